from spacy_tempord.annotations import store
from spacy_tempord.annotations.event_rows import EventRow, write_event_rows
from spacy_tempord.annotations.source import SourceRow, write_source


def with_event(doc, *words, **row):
    first, *others = (store.extent(token) for token in doc if token.text in words)
    doc.spans["events"] = [doc.char_span(*first)]
    write_event_rows(doc, {first: EventRow(mentions=tuple(others), **row)})
    return doc


def test_each_place_that_tells_an_event_is_cited_once(blank):
    doc = blank("It failed, and the failure was loud.\n\nAnn wrote of\nthe breakdown. So.")
    doc._.source = "a.txt"
    (entry,) = with_event(doc, "failed", "failure", "breakdown")._.timeline
    assert [(one.place, one.sentence) for one in entry.citations] == [
        ("line 1", "It failed, and the failure was loud."),
        ("line 4", "Ann wrote of the breakdown."),
    ]
    assert doc._.timeline.to_records()[0]["citations"] == "a.txt, line 1; a.txt, line 4"


def test_an_endless_sentence_is_cut_around_its_event(blank):
    (entry,) = with_event(blank("so " * 2000 + "fell " + "so " * 2000), "fell")._.timeline
    sentence = entry.citations[0].sentence
    assert (sentence[0], sentence[-1], "fell" in sentence) == ("…", "…", True)
    assert len(sentence) < 2100


def test_a_stamp_adds_its_hour_to_the_day_that_a_model_chose(blank):
    for row, score in (({"today": "2024-03-05", "score": 0.8}, 0.8), ({}, None)):
        doc = with_event(blank("It fell."), "fell", **row)
        write_source(doc, SourceRow(stamp="2024-03-05T14:03:00"))
        (entry,) = doc._.timeline
        assert (entry.earliest, entry.date_basis) == ("2024-03-05T14:03:00", "context")
        assert entry.date_score == score
