import pytest

from spacy_tempord.annotations.event_rows import (
    EventRow,
    OriginRow,
    write_event_rows,
    write_origins,
)
from spacy_tempord.corrections.applying import apply_corrections
from spacy_tempord.corrections.file import Corrections
from spacy_tempord.corrections.quoting import Quoter
from spacy_tempord.corrections.summary import were_seen

TEXT = (
    "The pump failed on 3 May 2021. We called the fitter. He replaced the seal on 9 May 2021. "
    "The inspection came later."
)


def at(word):
    return {"event": {"word": word}}


def extent(doc, words):
    return doc.text.index(words), doc.text.index(words) + len(words)


@pytest.fixture
def doc(read):
    return read(TEXT)


@pytest.fixture
def twice(read):
    """One event with two mentions, the first of which has its date."""
    doc = read("He was admitted on 3 May 2021. The admission upset her.", events="admitted")
    write_event_rows(doc, {extent(doc, "admitted"): EventRow(mentions=(extent(doc, "admission"),))})
    return doc


def test_fields_reach_the_row_and_leave_the_original_alone(doc, row, corrected):
    before = doc._.tempord
    fields = {"status": "Planned", "wording": "Pump down", "note": "See p. 3", "checked": True}
    rows = corrected(doc, row(doc, "failed") | fields | {"date": "20 May 2021", "end": "June 2021"})
    entry = rows["failed"]
    assert (entry.when, entry.date_basis) == ("20 May to June 2021", "given")
    assert (entry.status, entry.context, entry.note) == ("planned", "Pump down", "See p. 3")
    assert entry.checked and entry.rank > rows["replaced"].rank
    assert doc._.tempord == before


@pytest.mark.parametrize(
    "typed",
    [
        "before 1 May 2021",
        "by June 2021",
        "after 2020",
        "2020 or later",
        "about 2021",
        "early May 2021",
        "between 4 and 6 May 2021",
        "4 to 6 May 2021",
        "4 May 2021, 09:30",
        "the 1990s",
    ],
)
def test_a_row_says_the_date_that_was_typed(doc, corrected, typed):
    assert corrected(doc, at("called") | {"date": typed})["called"].when == typed


@pytest.mark.parametrize("word", ["failed", "called"])
def test_no_date_takes_away_bounds_too(doc, corrected, word):
    assert corrected(doc)[word].earliest
    entry = corrected(doc, at(word) | {"date": "no date"})[word]
    assert (entry.when, entry.earliest, entry.latest) == ("", None, None)


def test_an_end_can_be_taken_away(read, corrected):
    doc = read("She worked there from 1998 to 2002.")
    assert corrected(doc)["worked"].when == "1998 to 2002"
    assert corrected(doc, at("worked") | {"end": ""})["worked"].when == "1998"


def test_a_later_change_outranks_field_by_field(doc, corrected):
    first = at("failed") | {"date": "2020", "note": "one", "checked": True, "drop": True}
    entry = corrected(doc, first, at("failed") | {"note": "", "drop": False})["failed"]
    assert (entry.when, entry.note, entry.checked) == ("2020", "", True)


def test_an_end_that_a_later_date_contradicts_is_reported(doc):
    changes = [at("failed") | {"end": "4 May 2021"}, at("failed") | {"date": "6 May 2021"}]
    result = apply_corrections([doc], changes)
    assert [(x.number, "gives way to correction 2" in x.message) for x in result.unfit] == [
        (0, True)
    ]
    assert "6 May 2021" in [entry.when for entry in result.docs[0]._.timeline]


def test_drop_and_add(doc, corrected):
    added = at("inspection") | {"add": True, "date": "1 May 2021"}
    rows = corrected(doc, at("called") | {"drop": True}, added)
    assert list(rows) == ["inspection", "failed", "replaced", "came"]


def test_what_was_counted_from_a_dropped_event_keeps_its_date(read, corrected):
    doc = read("It failed on 3 May 2021. We called him three days later.")
    count = OriginRow(extent(doc, "failed"), None, "+P3D")
    write_origins(doc, {extent(doc, "three days later"): count})
    assert corrected(doc, at("failed") | {"date": "1 June 2021"})["called"].when == "4 Jun 2021"
    assert corrected(doc, at("failed") | {"drop": True})["called"].when == "6 May 2021"


def test_an_event_that_no_document_tells_gets_its_own_once(doc):
    change = {"add": True, "wording": "The insurer rang", "date": "5 May 2021", "source": "Diary"}
    docs = apply_corrections([doc], [change]).docs
    (entry,) = docs[1]._.timeline
    assert (entry.context, entry.when) == ("The insurer rang", "5 May 2021")
    assert list(map(str, entry.citations)) == ["Diary (added by hand)"]
    assert len(apply_corrections(docs, [change]).docs) == 2
    later = Quoter().row(entry) | {"drop": True}
    assert not len(apply_corrections([doc], [change, later]).docs[1]._.timeline)


def test_a_merge_takes_the_better_date(doc, corrected):
    rows = corrected(doc, at("called") | {"merge": {"word": "replaced"}, "note": "one visit"})
    entry = rows["replaced"]
    assert "called" not in rows
    assert (entry.when, len(entry.mentions), entry.note) == ("9 May 2021", 2, "one visit")


@pytest.mark.parametrize(("a", "b"), [("admitted", "admission"), ("admission", "admitted")])
def test_a_split_leaves_the_date_with_its_own_mention(twice, corrected, a, b):
    split = at(a) | {"split": {"word": b}}
    rows = corrected(twice, split)
    assert (rows["admitted"].date, rows["admission"].date) == ("2021-05-03", None)
    assert len(corrected(twice, split, at(b) | {"merge": {"word": a}})) == 1


def test_any_mention_names_its_event(twice, corrected):
    assert corrected(twice, at("admission") | {"date": "2019"})["admitted"].when == "2019"
    assert corrected(twice, at("admission") | {"drop": True}) == {}


def test_rows_corrected_apart_stay_apart_when_a_model_joins_them(twice, read, row, corrected):
    old = read(twice.text, events="admitted admission")
    changes = row(old, "admitted") | {"date": "2019"}, row(old, "admission") | {"date": "2020"}
    assert [entry.when for entry in corrected(twice, *changes).values()] == ["2019", "2020"]


def test_a_row_stays_whole_when_a_model_parts_it(twice, read, row, corrected):
    new = read(twice.text, events="admitted admission")
    (entry,) = corrected(new, row(twice, "admitted") | {"checked": True}).values()
    assert (len(entry.mentions), entry.checked) == (2, True)


def test_rows_of_two_documents_become_pairs(doc, read, row):
    other = read("The pump broke in May 2021, and a man came.", "case/mail.txt")
    merge = row(doc, "failed") | {"merge": row(other, "broke")["event"]}
    split = row(doc, "came") | {"split": row(other, "came")["event"]}
    result = apply_corrections([doc, other], [merge, split])
    assert [(a.text, b.text) for a, b in result.joins] == [("failed", "broke")]
    assert [[span.doc for span in pair] for pair in result.splits] == [result.docs]


def test_an_event_that_a_new_model_misses_stays_as_it_was_seen(doc, read, row, corrected):
    rows = corrected(read(TEXT, events="called"), row(doc, "failed") | {"note": "key"})
    assert (rows["failed"].when, rows["failed"].note) == ("3 May 2021", "key")


@pytest.mark.parametrize(
    ("text", "old", "new", "rows"),
    [
        ("The tank began to leak at noon.", "leak", "began", ["began"]),
        ("She underwent emergency surgery there.", "underwent", "surgery", ["surgery"]),
        ("She had surgery there.", "surgery had", "had", ["surgery"]),
        ("He reported the failure at once.", "failure", "reported", ["failure"]),
        ("It began and leaked at noon.", "leaked", "began", ["leaked"]),
    ],
)
def test_another_word_for_the_event(read, row, corrected, text, old, new, rows):
    change = row(read(text, events=old), old.split()[0]) | {"note": "mine"}
    found = corrected(read(text, events=new), change)
    assert [word for word, entry in found.items() if entry.note] == rows


def test_a_check_lapses_when_the_date_is_no_longer_the_one_seen(read, row):
    text = "The pump failed yesterday."
    change = row(read(text, date="2021-05-04"), "failed") | {"checked": True, "note": "kept"}
    result = apply_corrections([read(text, date="2021-06-04")], [change])
    (entry,), (unfit,) = result.docs[0]._.timeline, result.unfit
    assert (entry.checked, entry.note) == (False, "kept")
    assert "checked as 3 May 2021, and is now 3 Jun 2021" in unfit.message


def test_a_row_is_new_unless_it_was_seen_or_corrected(doc, read, row):
    seen = [mark for entry in doc._.timeline for mark in Quoter().marks(entry.mentions)]
    corrections = Corrections([row(doc, "failed") | {"checked": True}], seen)
    longer = read(f"A new start.\n\n{TEXT}\nWe called the fitter.".replace(" the ", "\nthe "))
    entries = apply_corrections([longer], corrections).docs[0]._.timeline
    assert sorted(were_seen(entries, seen)) == [False, True, True, True, True]
    assert sum(were_seen(entries, [])) == 1
