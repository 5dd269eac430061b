"""Which candidates each node gets, and what the heads are told of them."""

import numpy
import pytest

from spacy_tempord.models.chronology.pair_features import PairFeatures
from spacy_tempord.models.chronology.questions import Questions
from spacy_tempord.models.modules.story import N_VALUES

TABLES = ("anchors", "repeats", "origins")
DAY = "## {day} May 2020\n\nThe pump failed at 10:00. Two days after the repair it leaked.\n\n"
FILLER = "".join(f"It rained in {year}. " for year in range(1900, 1940))


def tables(outline):
    return Questions(outline).tables


def days(outline_of, n):
    text = "".join(DAY.format(day=1 + i % 28) for i in range(n))
    return outline_of(text, "failed repair leaked", "2020-06-01")


def candidates(outline, table, row):
    """Return the text of a row's candidates."""
    doc, ranges = outline.places.doc, [(0, 0), *outline.times.ranges, *outline.mentions]
    nodes = tables(outline)[table][row, 1:]
    return [doc[slice(*ranges[node])].text for node in nodes[nodes >= 0]]


@pytest.mark.parametrize("table", TABLES)
def test_rows_are_no_longer_in_a_long_text(outline_of, table):
    short, long = (tables(days(outline_of, n))[table] for n in (15, 120))
    assert len(long) == 8 * len(short) > 0
    assert long.shape[1] == short.shape[1] < 50


def test_each_row_has_each_candidate_once_and_of_the_right_kind(outline_of):
    outline = days(outline_of, 15)
    first = outline.first_mention
    anchors, repeats, origins = (tables(outline)[table].tolist() for table in TABLES)
    for row in anchors + repeats + origins:
        real = [node for node in row if node >= 0]
        assert len(real) == len(set(real))
    assert (
        [row[0] for row in anchors] == [row[0] for row in repeats] == [*range(first, len(outline))]
    )
    assert all(0 in row and max(row[1:]) < first for row in anchors)
    assert all(node == -1 or first <= node < row[0] for row in repeats for node in row[1:])
    assert [row[0] for row in origins] == [*outline.times.countable]
    assert all(node == -1 or node >= first for row in origins for node in row[1:])


def test_a_heading_far_above_is_a_candidate(outline_of):
    outline = outline_of(f"{FILLER}\n\n# 9 June 2020\n\n{FILLER}We left.", "left")
    own = candidates(outline, "anchors", 0)
    assert "9 June 2020" in own
    assert "1910" not in own


def test_a_namesake_far_back_is_a_candidate(outline_of):
    outline = outline_of(
        f"It fell. Ola was admitted. {FILLER}Her admission.", "fell admitted rained admission"
    )
    own = candidates(outline, "repeats", -1)
    assert "admitted" in own
    assert "fell" not in own


def test_the_event_that_a_count_names_is_a_candidate(outline_of):
    text = f"{FILLER}Ola had surgery. It fell. {FILLER}She left two days after surgery."
    own = candidates(outline_of(text, "rained surgery fell left"), "origins", -1)
    assert own.count("surgery") == 2
    assert "fell" not in own


@pytest.mark.parametrize(("text", "words"), [("It fell.", "fell"), ("In 1990.", ""), (" ", "")])
def test_there_may_be_no_times_or_no_mentions(outline_of, text, words):
    own = tables(outline_of(text, words))
    n = len(words.split())
    assert [len(own[table]) for table in TABLES] == [n, n, 0]


def test_every_feature_has_a_vector_of_its_own(outline_of):
    text = (
        "In 44 BC, the 1960s, weekly, for two days, now, 1998–02, in 9999 and a few weeks later. "
    )
    outline = outline_of(
        text + DAY.format(day=1) + FILLER * 4, "failed repair rained", "2020-06-01"
    )
    states = numpy.random.default_rng(0).normal(size=(len(outline), 4))
    features = PairFeatures([Questions(outline)], states)
    nodes = numpy.arange(len(outline))
    pairs = numpy.array([(a, b) for a in (*nodes[1:16], nodes[-1]) for b in nodes])
    for values in (outline.places.features, outline.features(), features(pairs, True)):
        assert 0 <= values.min() < values.max() < N_VALUES


def test_a_pairs_features_do_not_depend_on_the_texts_before_its_own(outline_of):
    texts = [Questions(days(outline_of, n)) for n in (3, 2)]
    first, n = (len(one.outline) for one in texts)
    states = numpy.random.default_rng(0).normal(size=(first + n, 4))
    pairs = numpy.array([(a, b) for a in range(1, n) for b in range(n)])
    alone = PairFeatures(texts[1:], states[first:])(pairs, True)
    assert alone.any(axis=0).all()
    assert numpy.array_equal(alone, PairFeatures(texts, states)(pairs + first, True))
