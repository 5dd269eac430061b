import random
import textwrap

import pytest

from spacy_tempord.corrections.applying import apply_corrections

OPENING = "Dear Ms Hale, " + "this letter is about the lease of the shop in Mill Lane. " * 5
BODY = "On 3 May 2021 the old pump in the cellar failed and water ran over the floor for hours."
TEXT = f"{OPENING}\n\n{BODY}\n\nYours, A. Finch"
LOG = "".join(f"10:0{n} The pump tripped and the night crew had to reset it.\n" for n in (1, 4, 7))
PLAIN_LOG = "The pump tripped and the night crew had to reset it by hand.\n" * 12


def noted(docs, change):
    """Return the name and the offset of each row that the change reaches, or else the reason."""
    result = apply_corrections(docs, [change | {"note": "mine"}])
    rows = [x for doc in result.docs for x in doc._.timeline if x.note]
    assert bool(rows) != bool(result.unfit)
    return [(x.citations[0].source, x.event.start_char) for x in rows] or result.unfit[0].reason


@pytest.fixture
def change(read, row):
    return row(read(TEXT, date="2021-06-01"), "failed")


@pytest.mark.parametrize("name", ["case/letter.txt", "D:\\old\\letter.txt", "Exhibit 4.txt"])
def test_wrapping_and_moving(read, change, name):
    text = textwrap.fill(TEXT, 33).replace("\n", "\r\n")
    reply = read("Thanks.\n\n" + textwrap.indent(TEXT, "> "), "case/reply.txt", "2021-06-01")
    assert noted([reply, read(text, name, "2021-06-01")], change) == [(name, text.index("failed"))]


@pytest.mark.parametrize("name", ["case/letter.txt", "moved/letter.txt"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("old pump", "new sump pump"),
        ("cellar failed and", "cellar suddenly failed, so that"),
        ("cellar", "cel-\nlar"),
        ("Dear Ms Hale", "A new first line, in which a fuse failed.\nDear Mrs Hale"),
        ("failed", "faled"),
    ],
)
def test_small_edits(read, change, name, old, new):
    text = TEXT.replace(old, new)
    place = text.rindex("faled" if new == "faled" else "failed")
    assert noted([read(text, name, "2021-06-01")], change) == [(name, place)]


def test_a_file_that_is_renamed_and_edited_further_down(read, change):
    doc = read(TEXT + "\nPS. Write soon.", "v2.txt", "2021-06-01")
    assert noted([doc], change) == [("v2.txt", TEXT.index("failed"))]


def test_an_old_copy_does_not_take_it_from_the_edited_file(read, change):
    docs = read(TEXT, "case/old.txt", "2021-06-01"), read(f"{TEXT} PS.", date="2021-06-01")
    assert noted(docs, change)[0][0] == "case/letter.txt"


@pytest.mark.parametrize(
    ("text", "name", "date", "reason"),
    [
        (
            TEXT.replace(BODY, "Then a fuse failed."),
            "case/letter.txt",
            "2021-06-01",
            "no longer has",
        ),
        (TEXT.replace("3 May", "3 June"), "case/letter.txt", "2021-06-01", "a date or time"),
        (f"Thanks.\n\n> {BODY}", "case/reply.txt", "2021-06-02", "same words are in case/reply"),
        (TEXT.replace("Hale", "Voss"), "case/other.txt", "2021-06-01", "not among those read"),
        (TEXT, "case/july.txt", "2021-07-01", "not among those read"),
        (TEXT.replace("Hale", "Voss"), "case/letter.txt", "2021-07-01", "another text and date"),
    ],
)
def test_a_look_alike_is_not_taken(read, change, text, name, date, reason):
    assert reason in noted([read(text, name, date)], change)


def test_a_namesake_in_another_folder_is_not_taken(read, change):
    other = read(TEXT.replace("Hale", "Voss"), "case/voss/letter.txt", "2021-06-01")
    assert "not among" in noted([other, read("It rained.", "case/notes.txt")], change)


def test_a_record_is_followed_to_its_new_line(read, row):
    def records(*days):
        lines = enumerate(days, start=2)
        return [read("Pump failed.", f"log.csv:{n}", f"2021-05-0{day}") for n, day in lines]

    change = row(records(1, 2)[1], "failed")
    assert noted(records(3, 1, 2), change) == [("log.csv:4", 5)]
    assert isinstance(noted(records(1, 3), change), str)


def test_the_same_line_in_a_log(read, row):
    change, lines = row(read(LOG), "tripped", 2), LOG.splitlines(keepends=True)
    for text in (LOG, "09:00 The pump tripped and the night crew had to reset it.\n" + LOG):
        assert noted([read(text)], change)[0][1] == text.index("10:04") + 15
    for text in (lines[0] + lines[2], LOG.replace("10:04", "10:05"), LOG.replace("10:", "11:")):
        assert isinstance(noted([read(text)], change), str)


def test_lines_that_nothing_tells_apart_are_counted(read, row):
    change, line = row(read(PLAIN_LOG), "tripped", 6), len(PLAIN_LOG) // 12
    for text in (PLAIN_LOG, PLAIN_LOG * 2):
        assert noted([read(text)], change)[0][1] == 5 * line + 9
    for text in (PLAIN_LOG[line:], "It tripped.\n" + PLAIN_LOG):
        assert "repeated" in noted([read(text)], change)


def test_a_quote_in_the_same_file(read, row):
    thread = f"I agree.\n\nOn 1 June 2021, A. Finch wrote:\n{textwrap.indent(TEXT, '> ')}\n\n{TEXT}"
    assert noted([read(thread)], row(read(TEXT), "failed"))[0][1] == thread.rindex("failed")
    assert noted([read(thread)], row(read(thread), "failed"))[0][1] == thread.index("failed")


def test_words_typed_by_hand(read):
    docs = [read(LOG, "a/log.txt"), read(TEXT)]
    assert noted(docs, {"event": {"word": "Failed"}})[0][0] == "case/letter.txt"
    assert "in 3 places" in noted(docs, {"event": {"source": "log.txt", "word": "tripped"}})
    assert noted(docs, {"event": {"before": "10:01 the pump", "word": "tripped"}})[0][1] == 15
    assert "several events" in noted(docs, {"event": {"word": "failed and water ran"}})


@pytest.mark.parametrize("seed", range(12))
def test_whatever_lines_come_and_go_it_lands_on_its_own_or_on_none(read, row, seed):
    rng = random.Random(seed)
    shapes = ["The pump tripped again.", "The pump tripped and was reset.", "Fan two tripped."]
    lines = [f"{8 + n}:{rng.randrange(10, 60)} {rng.choice(shapes)}\n" for n in range(12)]
    old = [line for line in lines if rng.random() < 0.7]
    new = [line for line in lines if rng.random() < 0.7]
    before, after = read("".join(old)), read("".join(new))
    for nth, line in enumerate(old, start=1):
        found = noted([after], row(before, "tripped", nth))
        if line in new:
            assert found == [("case/letter.txt", after.text.index(line) + line.index("tripped"))]
        else:
            assert isinstance(found, str)
