"""A merged timeline answers all that a Doc's does, and goes to the formats."""

import csv
import datetime
import io
import json

import pytest

from spacy_tempord import TempordError, Timeline, export_doc, merge_timelines, read_export
from spacy_tempord.merging import limits


@pytest.fixture(scope="module")
def docs(annotate):
    return [
        annotate("The dam opened in 1950. It burst on 3 May 2022. We left.", None, "case/a.txt"),
        annotate("The wall burst on 9 May 2022. They repaired it in 2023.", None, "case/b.txt"),
    ]


@pytest.fixture
def timeline(merged, docs):
    return merged(*docs)


def test_it_is_a_timeline(timeline, docs):
    opened, burst, left, repaired = timeline
    assert isinstance(timeline, Timeline)
    assert (timeline[-1], timeline[1:3], timeline.conflicts) == (repaired, [burst, left], [])
    assert timeline.relation(docs[0][2], docs[1].spans["events"][0]) == "BEFORE"
    assert timeline.relation(docs[0].spans["events"][1], docs[1][2]) == "EQUAL"
    assert [x.text for x in timeline.explain(opened, repaired)[0].timexes] == ["1950", "2023"]
    assert [x.when for x in timeline.explain(burst)] == ["3 May 2022", "9 May 2022"]
    assert [x.when for x in timeline.parts(burst)] == ["3 May 2022", "9 May 2022"]
    assert timeline.to_records()[1]["citations"] == "case/a.txt, line 1; case/b.txt, line 1"
    assert "repaired" in timeline._repr_html_()
    with pytest.raises(TempordError, match="not an event of these Docs"):
        timeline.relation(opened, docs[0][0])


def test_a_period_is_a_timeline_too(timeline, docs):
    part = timeline.between(datetime.date(2022, 5, 3), None)
    assert [x.event.text for x in part] == ["burst", "left", "repaired"]
    assert len(part.between(None, "2022")) == len(part.to_networkx()) - 1
    assert [x.event.text for x in timeline.between("9 May 2022", "2022")] == ["burst"]
    assert timeline.between("2023", "2024").docs == (docs[1],)


def test_a_dataframe_has_its_columns_even_when_empty(timeline):
    pytest.importorskip("pandas", reason="needs pandas")
    frame, empty = timeline.to_dataframe(), timeline.between("1900", "1901").to_dataframe()
    assert list(frame["disputed"]) == [False, True, False, False]
    assert (len(empty), list(empty)) == (0, list(frame))


def test_links_that_two_documents_give_can_conflict(annotate, merged):
    docs = annotate("It cracked and burst."), annotate("The tank cracked, then burst.")
    for doc, relation in zip(docs, ("BEFORE", "AFTER"), strict=True):
        doc._.temporal_links = [(*doc.spans["events"], relation)]
    (conflict,) = merged(*docs).conflicts
    assert "contradicts another document" in conflict.message


def test_the_released_formats_show_a_dispute(timeline):
    assert "Disputed: 3 May 2022 (a.txt) or 9 May 2022 (b.txt)\n" in export_doc(timeline, "text")
    assert timeline[1].when in export_doc(timeline, "dot")
    rows = list(csv.DictReader(io.StringIO(export_doc(timeline, "csv"))))
    assert [(x["doc"], x["when"]) for x in rows[1::2]] == [
        ("case/a.txt", timeline[1].when),
        ("case/b.txt", "2023"),
    ]
    with pytest.raises(TempordError, match="cannot hold a merged"):
        export_doc(timeline, "timeml")


def test_the_text_format_offers_only_likely_duplicates(merged, docs):
    assert export_doc(merged(*docs, chance=0.5), "text").splitlines()[2].endswith("Same as 4?")
    assert "Same as" not in export_doc(merged(*docs, chance=0.1), "text")


def test_json_lines_merge_again_to_the_same(timeline, merged, tmp_path):
    (path := tmp_path / "case.jsonl").write_text(export_doc(timeline, "jsonl"), "utf8")
    events = [x for line in path.read_text("utf8").splitlines() for x in json.loads(line)["events"]]
    assert [x["merged"]["rank"] for x in events] == [0, 1, 2, 1, 3]
    assert merged(*(doc for _, doc in read_export(path))).to_records() == timeline.to_records()


def test_nothing_gives_an_empty_timeline(annotate, tmp_path):
    (tmp_path / "a.jsonl").write_text(export_doc(annotate("Hi."), "jsonl"))
    assert not merge_timelines(doc for _, doc in read_export(tmp_path / "a.jsonl"))
    assert list(merge_timelines([])) == list(merge_timelines([annotate(""), annotate("Hi.")])) == []


def test_mistakes_are_named(docs, blank, monkeypatch):
    for wrong, message in (
        (docs[0], "a list of Docs"),
        ([("a", docs[0])], "is not a Doc"),
        ([blank("The dam burst.")], "has not been annotated"),
    ):
        with pytest.raises(TempordError, match=message):
            merge_timelines(wrong)
    monkeypatch.setattr(limits, "MAX_DOCUMENTS", 1)
    with pytest.raises(TempordError, match="takes up to 1 documents"):
        merge_timelines(docs)


@pytest.mark.parametrize("format", ["text", "html", "csv", "jsonl", "dot", "markdown"])
def test_an_event_without_a_row_breaks_no_format(annotate, format):
    reply = annotate("It fell.\n\nOn 3 May 2022 at 10:00, Ann Roe wrote:\n> It cracked in 2020.")
    timeline = merge_timelines([reply])
    assert (len(reply._.timeline), len(timeline)) == (3, 2)
    assert "cracked" in export_doc(timeline, format)
