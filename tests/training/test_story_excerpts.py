"""What fine-tuning makes of a user's chronology."""

import pytest

from spacy_tempord.annotations.anchor_rows import read_anchors
from spacy_tempord.annotations.event_rows import read_event_rows, read_origins
from spacy_tempord.annotations.events import event_extents
from spacy_tempord.corpora.marked import parse_marked
from spacy_tempord.formats.json_lines.reading import doc_from_record
from spacy_tempord.formats.json_lines.writing import to_record
from spacy_tempord.training.marked_references import marked_reference
from spacy_tempord.training.story_excerpts import story_excerpts
from spacy_tempord.training.story_labels import complete_labels

FILLER = "The sky is wide and grey here. " * 12
LONG = f"""long | note | 2020-06-01
[[4 May 2020|t1 2020-05-04]]

{FILLER}The dam {{{{burst|1 then=t1}}}}. {FILLER}We {{{{left|2}}}}. {FILLER}
[[Two days after|t2 2020-05-06 @3]] the {{{{flood|3 same=1}}}} nobody {{{{came|4 no in=t2}}}}.
{FILLER}They {{{{paid|5}}}}.
--- order
2 < 5
"""


def labels(doc):
    def words(at):
        return doc.text[at[0] : at[1]]

    events, rows = event_extents(doc), read_event_rows(doc)
    return {
        words(event): (rows[event].status, [(one.kind, words(one.where)) for one in anchors])
        for event, anchors in zip(events, read_anchors(doc, events), strict=True)
    }


def test_an_excerpt_brings_along_what_its_labels_point_to(blank):
    doc = marked_reference(blank, parse_marked(LONG))
    excerpts = list(story_excerpts(doc, 30))
    assert max(map(len, excerpts)) < len(doc) / 4
    assert all(labels(one).items() <= labels(doc).items() for one in excerpts if labels(one))
    counted = next(one for one in excerpts if "came" in labels(one))
    assert labels(counted)["burst"] == ("happened", [("then", "4 May 2020")])
    (origin,) = read_origins(counted).values()
    (mention,) = read_event_rows(counted)[origin.event].mentions
    assert [counted.text[slice(*at)] for at in (origin.event, mention)] == ["burst", "flood"]
    links = {(x.source.text, x.target.text) for one in excerpts for x in one._.temporal_links}
    assert ("left", "paid") in links


@pytest.mark.parametrize(
    ("field", "value", "expected"),
    [
        ("status", "planned", ("planned", [("in", "2 May")])),
        ("date", "2020-05-02", ("happened", [("in", "2 May")])),
        ("date", "2020-05-03", ("happened", [("in", "3 May")])),
        ("date", "2020-04-28", ("happened", [("then", "28 April")])),
        ("date", "1999", ("happened", [])),
        ("end", "2020-05-03", ("happened", [("in", "2 May"), ("until", "3 May")])),
    ],
)
def test_what_is_given_becomes_a_label(blank, word, field, value, expected):
    text = (
        "a | note | 2020-06-01\nIt was [[28 April|t1 2020-04-28]]. "
        "It {{rained|1 in=t2}} on [[2 May|t2 2020-05-02]] or [[3 May|t3 2020-05-03]]."
    )
    doc = marked_reference(blank, parse_marked(text))
    word(doc, "rained")._.set(f"given_{field}", value)
    assert labels(complete_labels(blank, doc)) == {"rained": expected}
    assert labels(doc) == {"rained": ("happened", [("in", "2 May")])}


@pytest.mark.slow
def test_statuses_alone_leave_the_models_dates_but_a_removed_date_stays_away(
    overfitted, marked_texts, word
):
    nlp, text = overfitted[0], marked_texts["clinic"].text
    doc = nlp.make_doc(text)
    word(doc, "admitted")._.given_status = "planned"
    expected = ("planned", [("in", "12 March 2021")])
    completed = labels(complete_labels(nlp, doc))
    assert completed["admitted"] == expected
    assert "fell" in completed
    doc.spans["events"] = [word(doc, "admitted")]
    assert labels(complete_labels(nlp, doc)) == {"admitted": expected}
    record = to_record(nlp(text)._.timeline, "clinic")
    record["events"] = [event | {"date": None} for event in record["events"]]
    edited = doc_from_record(nlp, record, text, None)
    assert labels(complete_labels(nlp, edited))["admitted"] == ("happened", [])
