"""How the heads' probabilities become anchors, with the stand-in's sure ones."""

import numpy
import pytest
from stand_in import read_stories

from spacy_tempord.models.chronology.grouping import group_mentions
from spacy_tempord.models.chronology.story import Choices
from spacy_tempord.models.interface import Request


@pytest.mark.parametrize(
    ("text", "earliest", "latest"),
    [
        ("It broke after 3 May 2020, but before 9 May 2020.", "2020-05-04", "2020-05-08"),
        ("It broke after 3 May 2020, and by June 2020.", "2020-05-04", "2020-06-30"),
        ("It broke after 9 May 2020, but before 3 May 2020.", None, "2020-05-02"),
        ("It broke after 3 May 2020.", "2020-05-04", None),
    ],
)
def test_limits_on_both_sides_are_kept_if_they_agree(nlp, text, earliest, latest):
    (entry,) = nlp(text)._.timeline
    assert [end and end[:10] for end in (entry.earliest, entry.latest)] == [earliest, latest]


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("It failed next Friday.", None),
        ("It failed last Friday.", "2024-03-08"),
        ("It failed on 22 March 2024.", "2024-03-22"),
    ],
)
def test_what_has_happened_takes_no_date_that_was_completed_into_the_future(nlp, text, date):
    doc = nlp.make_doc(text)
    doc._.reference_date = "2024-03-13"
    assert [entry.date for entry in nlp(doc)._.timeline] == [date]


@pytest.mark.parametrize(("day", "events"), [("3 May", 1), ("9 May", 2)])
def test_mentions_whose_own_dates_differ_are_not_joined(nlp, day, events):
    doc = nlp(f"It failed on 3 May 2020. It failed on {day} 2020.")
    (story,) = read_stories(doc, [(span.start, span.end) for span in doc.spans["events"]])
    first = story.outline.first_mention
    story.tags = numpy.array([[0.0, 9, 0, 0, 0]] * 2)
    nodes = numpy.array([[first, -1], [first + 1, first]])
    story.repeats = Choices(nodes, numpy.array([[[9.0], [0]], [[0], [9]]]))
    request = Request(doc, [], True, lambda _: [], frozenset(["happened"]))
    assert len(group_mentions(story, request)) == events
