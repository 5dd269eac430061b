import networkx
import pandas
import pytest
from spacy.tokens import Doc

from spacy_tempord import TempordError

MILL = "The mill closed in 2011. Its staff moved away. The owner built it in May 1987."


@pytest.fixture
def ordered(nlp, word):
    """Run the pipeline with the named events, and links given as (word, word, relation)."""

    def run(text, events, links=(), date=None):
        doc = nlp.make_doc(text)
        doc._.reference_date = date
        doc.spans["events"] = [word(doc, event) for event in events.split()]
        doc._.temporal_links = [(word(doc, a), word(doc, b), label) for a, b, label in links]
        return nlp(doc)

    return run


@pytest.fixture
def mill(ordered):
    return ordered(
        MILL, "closed moved built", [("closed", "moved", "AFTER"), ("moved", "built", "AFTER")]
    )


def test_entries_come_in_time_order_with_implied_bounds(mill):
    assert [(e.event.text, e.rank, e.date, e.earliest, e.latest) for e in mill._.timeline] == [
        ("built", 0, "1987-05", "1987-05-01T00:00:00", "1987-05-31T23:59:59"),
        ("moved", 1, None, "1987-05-01T00:00:00", "2011-12-31T23:59:59"),
        ("closed", 2, "2011", "2011-01-01T00:00:00", "2011-12-31T23:59:59"),
    ]
    assert mill._.timeline[1].context.rstrip(".") == "Its staff moved away"


def test_relation_takes_spans_tokens_and_entries(mill, word):
    timeline = mill._.timeline
    assert timeline.relation(word(mill, "closed"), word(mill, "built")[0]) == "AFTER"
    assert timeline.relation(timeline[0], timeline[2]) == "BEFORE"
    with pytest.raises(TempordError, match="not an event"):
        timeline.relation(timeline[0], word(mill, "staff"))


def test_explain_names_the_dates(mill, word):
    steps = mill._.timeline.explain(word(mill, "closed"), word(mill, "built"))
    assert [str(step) for step in steps] == ["closed AFTER built (dates: 2011, May 1987)"]


@pytest.mark.parametrize(("reach", "expected"), [(0, "VAGUE"), (16, "BEFORE")])
def test_distant_events_are_ordered_within_reach(blank, stand_in, word, reach, expected):
    blank.add_pipe("event_pair_orderer", config={"pretrained": stand_in, "reach": reach})
    doc = blank.make_doc("A pipe had burst. It was old. It was iron. A van will come.")
    doc.spans["events"] = events = [word(doc, "burst"), word(doc, "come")]
    timeline = blank(doc)._.timeline
    assert doc._.temporal_links == []
    assert timeline.relation(*events) == expected
    assert len(timeline.explain(*events)) == (expected != "VAGUE")


def test_records_and_graph(mill):
    frame = pandas.DataFrame(mill._.timeline.to_records())
    assert list(frame.event) == ["built", "moved", "closed"]
    assert list(pandas.to_datetime(frame.latest).dt.year) == [1987, 2011, 2011]
    assert MILL[frame.start_char[0] : frame.end_char[0]] == "built"
    graph = mill._.timeline.to_networkx()
    assert sorted(graph.edges) == [(0, 1), (1, 2)]
    assert graph.nodes[2]["event"] == "closed"


def test_equal_events_share_a_rank_and_edges(ordered):
    links = [("sang", "danced", "EQUAL"), ("danced", "slept", "BEFORE")]
    timeline = ordered("They sang and danced, then slept.", "sang danced slept", links)._.timeline
    assert [entry.rank for entry in timeline] == [0, 0, 1]
    assert sorted(timeline.to_networkx().edges) == [(0, 2), (1, 2)]


def test_dates_outrank_the_model(ordered):
    doc = ordered("He woke at 09:00 on 4 May 2020 and then dressed on 3 May 2020.", "woke dressed")
    (link,) = doc._.temporal_links
    assert (link.relation, link.basis, link.score) == ("AFTER", "dates", 1.0)


def test_a_given_link_outranks_dates_and_the_clash_is_reported(ordered):
    doc = ordered(MILL, "closed built", [("closed", "built", "BEFORE")])
    assert [entry.event.text for entry in doc._.timeline] == ["closed", "built"]
    (conflict,) = doc._.timeline.conflicts
    assert conflict.kind == "dates"
    assert "contradicts the given link 'closed'" in conflict.message
    assert sum(entry.date is None for entry in doc._.timeline) == 1


def test_a_cycle_of_given_links_is_reported_on_every_run(ordered, nlp):
    links = [
        ("sang", "danced", "BEFORE"),
        ("danced", "slept", "BEFORE"),
        ("slept", "sang", "BEFORE"),
    ]
    doc = ordered("They sang and danced, then slept.", "sang danced slept", links)
    for _ in range(2):
        assert networkx.is_directed_acyclic_graph(doc._.timeline.to_networkx())
        assert [conflict.kind for conflict in doc._.timeline.conflicts] == ["given"]
        doc = nlp(Doc(doc.vocab).from_bytes(doc.to_bytes()))


def test_an_events_contradictory_dates_are_reported(marked):
    doc = marked(
        "It {{fell|1 after=t1 before=t2}} after [[1990|t1 1990]] and before [[1980|t2 1980]]."
    )
    (conflict,) = doc._.timeline.conflicts
    assert "'1990' and '1980'" in str(conflict)


def test_before_and_after_bound_without_dating(ordered):
    doc = ordered("The wall fell before 1990. The gate opened after 1995.", "fell opened")
    assert [(entry.date, entry.earliest, entry.latest) for entry in doc._.timeline] == [
        (None, None, "1989-12-31T23:59:59"),
        (None, "1996-01-01T00:00:00", None),
    ]


def test_dates_without_a_year_still_order(ordered):
    doc = ordered("It was sold on 9 May. It was listed on 2 May.", "sold listed")
    assert [(entry.date, entry.earliest) for entry in doc._.timeline] == [
        ("XXXX-05-02", None),
        ("XXXX-05-09", None),
    ]


def test_the_timeline_follows_corrected_links(mill, word):
    assert mill._.timeline[0].event.text == "built"
    mill._.temporal_links = [(word(mill, "moved"), word(mill, "built"), "BEFORE")]
    assert mill._.timeline[0].event.text == "moved"


def test_an_unprocessed_doc_has_an_empty_timeline(blank):
    assert blank("Nothing ran here.")._.timeline.to_records() == []
