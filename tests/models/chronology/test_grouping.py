"""Joining mentions and keeping events, from logits that the tests set."""

import numpy
import pytest

from spacy_tempord.models.chronology.grouping import group_mentions
from spacy_tempord.models.chronology.questions import Questions
from spacy_tempord.models.chronology.story import ROLES, TAGS, Choices, Story
from spacy_tempord.models.interface import Request

WORDS = ["crashed", "crash", "accident", "hearing"]
CHAIN = {"crash": {"crashed": 0.9}, "accident": {"crash": 0.9}}


@pytest.fixture
def group(outline_of):
    """Return each event's mentions by its best one. `same` gives the chances of joins."""
    outline = outline_of(
        "It crashed. The crash of 1990, an accident, led to a hearing.", " ".join(WORDS)
    )
    tables = Questions(outline).tables
    first = outline.first_mention

    def choices(nodes, width, chances):
        table = numpy.full((*nodes.shape, width), 1e-9)
        for row, word in enumerate(WORDS):
            for node, chance in chances(word).items():
                table[row, nodes[row] == node, 0] = chance
            table[row, 0, 0] = 1 - sum(chances(word).values())
        return Choices(nodes, numpy.log(table))

    def run(same=(), dated=(), tagged=(), given=(), find=True, statuses=("happened", "planned")):
        tags = numpy.eye(len(TAGS))[[TAGS.index(dict(tagged).get(x, "happened")) for x in WORDS]]
        anchors = choices(tables["anchors"], len(ROLES), lambda x: {1: 0.9} if x in dated else {})
        repeats = choices(
            tables["repeats"],
            1,
            lambda x: {first + WORDS.index(y): p for y, p in dict(same).get(x, {}).items()},
        )
        known = [outline.mentions[WORDS.index(word)] for word in given]
        request = Request(outline.places.doc, known, find, None, frozenset(statuses))
        events = group_mentions(Story(outline, tags, anchors, repeats, None), request)
        return {WORDS[one.best]: [WORDS[i] for i in one.mentions] for one in events}

    return run


def test_a_chain_of_mentions_is_one_event(group):
    assert group(CHAIN) == {"crashed": WORDS[:3], "hearing": ["hearing"]}


def test_the_mention_that_states_the_date_is_the_best(group):
    assert group(CHAIN, dated=["crash"])["crash"] == WORDS[:3]


def test_a_doubtful_mention_stays_apart_unless_its_candidates_are_one_event(group):
    split = {"accident": {"crashed": 0.4, "crash": 0.4}}
    assert list(group(split)) == WORDS
    assert group(split | {"crash": {"crashed": 0.9}})["crashed"] == WORDS[:3]


def test_the_first_mentions_status_decides_what_is_kept(group):
    tagged = {"crashed": "negated", "hearing": "planned"}
    assert list(group(CHAIN, tagged=tagged)) == ["hearing"]
    assert group(CHAIN, tagged=tagged, statuses=["negated"]) == {"crashed": WORDS[:3]}


def test_given_events_are_not_joined_even_through_another_mention(group):
    events = group(CHAIN, given=["crashed", "accident"], find=False)
    assert events == {"crashed": ["crashed", "crash"], "accident": ["accident"]}


def test_a_given_event_is_kept_and_is_the_best_mention(group):
    events = group(CHAIN, dated=["crash"], tagged={"crashed": "possible"}, given=["accident"])
    assert events == {"accident": WORDS[:3], "hearing": ["hearing"]}
