import json

from spacy_tempord.layout.places import find_places, locate


def test_lines_are_counted_from_few_marks():
    text = "".join(f"It was entry {n} of the day.\n" + "\n" * (n % 2) for n in range(1000))
    places = json.loads(json.dumps(find_places(text, by_line=True)))
    assert len(places) < 10
    for offset in range(0, len(text), 997):
        line = text[:offset].count("\n") + 1
        assert locate(places, text, offset, "Ian") == (f"line {line}", "Ian")


def test_a_text_without_marks():
    assert locate((), "One.\nTwo.", 6) == ("line 2", None)


def test_one_short_list_does_not_number_the_paragraphs(read, cite):
    one = read({"a.txt": "It rained. " * 20 + "\n\n1. Mop\n2. Bucket\n"}).one
    assert cite(one, "Bucket")[0] == "line 4"


def test_form_feeds_part_pages(read, cite):
    one = read({"a.txt": "It fell.\n\fIt rose.\nIt ended.\n"}).one
    assert [cite(one, words)[0] for words in ("fell", "ended")] == ["p. 1, line 1", "p. 2, line 3"]


def test_a_chat_is_cited_by_stamp_and_speaker(read, cite):
    one = read(
        {"a.txt": "[13/02/2023, 19:02] Bev: it fell\n[13/02/2023, 19:06] Noor: it rose\n"}
    ).one
    assert cite(one, "rose") == ("13/02/2023, 19:06", "Noor")


def test_an_unnamed_reply_is_not_the_senders(read, cite):
    text = (
        "From: Ian Holt\nDate: 5 March 2024\n\nIt fell.\n\n"
        "-----Original Message-----\nSent: 4 March 2024\nSubject: Pump\n\nIt leaks.\n"
    )
    one = read({"a.txt": text}).one
    assert (cite(one, "fell")[1], cite(one, "leaks")[1]) == ("Ian Holt", None)
