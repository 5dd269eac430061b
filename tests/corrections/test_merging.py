import pytest

from spacy_tempord import export_doc, merge_timelines, read_export
from spacy_tempord.corrections.quoting import Quoter
from spacy_tempord.merging import merge

STORY = "The old pump in the cellar failed on 3 May 2021, and the night crew called the fitter."


@pytest.fixture
def docs(read):
    return [
        read(STORY, "case/mail.txt", "2021-05-04"),
        read("Our unit broke on 5 May 2021. A man came on 9 May 2021.", "case/statement.txt"),
        read(f"Thanks.\n\n> {STORY}", "case/reply.txt", "2021-05-06"),
    ]


@pytest.fixture
def matched(monkeypatch):
    """Whatever the weights, "failed" and "broke" are one event, and no others are."""

    def matches(documents):
        own = [x for one in documents for x in one.tellings if not x.original]
        pair = tuple(x for x in own if x.entry.event.text in ("failed", "broke"))
        return {pair: 1.0} if len(pair) == 2 else {}

    monkeypatch.setattr(merge, "_matches", matches)


@pytest.fixture
def unmatched(monkeypatch):
    monkeypatch.setattr(merge, "_matches", lambda documents: {})


def rows(docs, *changes):
    return {x.event.text: x for x in merge_timelines(docs, list(changes))}


def at(word, source):
    return {"word": word, "source": source}


FAILED, BROKE = at("failed", "mail.txt"), at("broke", "statement.txt")


def test_a_merge_shows_the_dispute_until_a_date_settles_it(docs, unmatched):
    joined = {"event": FAILED, "merge": BROKE}
    entry = rows(docs, joined)["failed"]
    assert entry.disputed and len(entry.citations) == 3
    entry = rows(docs[::-1], joined, {"event": BROKE, "date": "4 May 2021"})["broke"]
    assert (entry.when, entry.disputed, len(entry.citations)) == ("4 May 2021", False, 3)


def test_a_split_outranks_the_matcher(docs, matched):
    assert "broke" not in rows(docs)
    found = rows(docs, {"event": FAILED, "split": BROKE})
    assert (found["failed"].disputed, found["broke"].similar) == (False, ())


def test_rows_that_were_checked_apart_are_only_suggested(docs, matched):
    found = rows(docs, *({"event": words, "checked": True} for words in (FAILED, BROKE)))
    assert found["failed"].similar == (found["broke"].id,)


def test_a_settled_date_does_not_hide_a_new_source(docs, matched):
    change = Quoter().row(rows(docs[:1])["failed"])
    for fields in ({"date": "2 May 2021"}, {"checked": True}):
        assert rows(docs, change | fields)["broke"].when == "5 May 2021"
    assert "broke" not in rows(docs, change | {"date": "5 May 2021"})
    assert "broke" not in rows(docs, {"event": FAILED, "date": "2 May 2021"})


def test_a_missing_document_is_reported_once(docs, unmatched):
    changes = [{"event": at(word, "gone.txt"), "drop": True} for word in ("failed", "called")]
    with pytest.warns(UserWarning, match="Corrections 1, 2 do not fit, in gone.txt"):
        assert "failed" in rows(docs, *changes)


def test_an_event_can_be_added_in_a_quote(docs, unmatched):
    added = rows(docs, {"event": at("crew", "reply.txt"), "add": True})["crew"]
    assert added.citations[0].source == "case/reply.txt"


def test_a_drop_takes_later_copies_but_no_new_account(docs, matched):
    change = Quoter().row(rows(docs[:1])["failed"]) | {"drop": True}
    assert rows(docs, change).keys() == {"called", "broke", "came"}
    assert rows(docs, {"event": FAILED, "drop": True}).keys() == {"called", "came"}


def test_events_added_in_the_same_words_stay_two(docs, unmatched):
    added = [{"add": True, "wording": "I rang them", "date": f"{n} June 2021"} for n in (1, 2)]
    *_, last = timeline = merge_timelines(docs, added)
    assert [x.when for x in timeline][-2:] == ["1 Jun 2021", "2 Jun 2021"]
    *_, first, last = merge_timelines(docs, [*added, Quoter().row(last) | {"note": "mine"}])
    assert (first.note, last.note) == ("", "mine")


def test_what_does_not_fit_is_a_warning(docs, unmatched):
    changes = [{"event": at("sank", "mail.txt"), "drop": True}, {"event": BROKE, "note": "kept"}]
    with pytest.warns(UserWarning, match="Correction 1 .*sank"):
        timeline = merge_timelines(docs, changes)
    assert len(timeline.corrections.unfit) == 1 and timeline.corrections.changes == changes
    assert "kept" in [entry.note for entry in timeline]


def test_a_merge_within_a_document_does_not_pick_a_date_in_silence(docs, unmatched):
    change = {"event": BROKE, "merge": at("came", "statement.txt")}
    with pytest.warns(UserWarning, match="5 May 2021 with one of 9 May 2021"):
        assert rows(docs, change)["broke"].when == "5 May 2021"
    assert not merge_timelines(docs, [change | {"date": "9 May 2021"}]).corrections.unfit


def test_json_lines_keeps_them(docs, nlp, tmp_path, unmatched):
    fields = {"date": "about 2020", "wording": "It gave out", "note": "Ask", "checked": True}
    changes = [{"event": BROKE, **fields}, {"event": FAILED, "drop": True}]
    changes += [{"add": True, "wording": "I rang them", "date": "2022"}]
    timeline = merge_timelines(docs, changes)
    (path := tmp_path / "all.jsonl").write_text(export_doc(timeline, "jsonl"), "utf8")
    stored = [doc for _, doc in read_export(path, nlp)]
    for again in (merge_timelines(stored), merge_timelines(stored, changes)):
        assert again.to_records() == timeline.to_records()
