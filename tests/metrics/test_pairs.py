import random

import pytest

from spacy_tempord.errors import TempordError
from spacy_tempord.metrics.cycles import links_on_cycles
from spacy_tempord.metrics.pairs import align, prf, score_pairs
from spacy_tempord.relations import RELATIONS

SIGNS = dict(zip("<>=?", RELATIONS, strict=True))


def graph(text):
    return {(a, b): SIGNS[sign] for a, sign, b in text.split()}


def test_prf():
    assert prf(1, 2, 4) == pytest.approx((1 / 2, 1 / 4, 1 / 3))
    assert prf(0, 0, 0) == (0, 0, 0)


def test_vague_is_no_relation_and_a_missing_pair_is_vague():
    documents = [
        (graph("a<b c>d e?f"), graph("b>a e<f x<y")),
        (graph("a=b c?d"), graph("a<b")),
    ]
    scores = score_pairs(documents)
    assert scores["confusion"] == [[1, 0, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [1, 0, 0, 1]]
    assert (scores["pairs"], scores["accuracy"]) == (5, 2 / 5)
    assert [scores[key] for key in ("precision", "recall", "f1")] == pytest.approx([1 / 3] * 3)
    assert scores["average"] == pytest.approx((2 / 5 + 1 / 3 + 1 / 3) / 3)


def test_extra_predictions_cost_precision_once_when_counted():
    documents = [(graph("a<b"), graph("b>a c<d d>c e?f"))]
    assert score_pairs(documents)["precision"] == 1
    scores = score_pairs(documents, count_extra=True)
    assert (scores["precision"], scores["recall"], scores["accuracy"]) == (0.5, 1, 1)
    assert scores["awareness_precision"] == 0.5


@pytest.mark.parametrize(
    ("gold", "predicted", "precision", "recall"),
    [
        ("a<b b<c a<c", "a<b b<c", 1, 1),
        ("a<b b<c a?c", "a<b a<c", 1, 1 / 2),
        ("a<b b<c a<c", "a<b b>c a<c", 1 / 2, 1 / 2),
        ("a=b b<c a?c", "a=b a<c", 1, 1),
        ("a=b b=c a=c", "a=b", 1, 1 / 3),
        ("a=b a<c b<c", "a<c", 1, 1 / 4),
        # A cycle implies nothing, though each of its links is checked.
        ("a<b b<c a<c", "a<b b<c a>c", 2 / 3, 1),
        ("a>b b>c a<c", "a<b b<c a>c", 0, 0),
        ("a<b b<c a>c", "a<b b<c a>c", 1, 1),
        ("a?b", "a?b", 0, 0),
    ],
)
def test_awareness(gold, predicted, precision, recall):
    scores = score_pairs([(graph(gold), graph(predicted))])
    assert scores["awareness_precision"] == pytest.approx(precision)
    assert scores["awareness_recall"] == pytest.approx(recall)


def test_scores_ignore_the_order_of_the_input_and_gold_is_perfect():
    rng = random.Random(0)
    pairs = [(a, b) for a in range(9) for b in range(a + 1, min(a + 3, 9))]
    for _ in range(40):
        gold, predicted = ({pair: rng.choice(RELATIONS) for pair in pairs} for _ in range(2))
        shuffled = {pair: gold[pair] for pair in rng.sample(pairs, len(pairs))}
        assert score_pairs([(gold, predicted)]) == score_pairs([(shuffled, predicted)])
        assert score_pairs([(gold, shuffled)])["average"] == 1


def test_no_documents():
    scores = score_pairs([])
    assert (scores["pairs"], scores["average"]) == (0, 0)


def test_align():
    assert align(graph("a<b c=d"), graph("b<a")) == (["BEFORE", "EQUAL"], ["AFTER", "VAGUE"])


@pytest.mark.parametrize(
    ("predicted", "message"),
    [({("a", "b"): "DURING"}, "not a relation"), (graph("a<b b<a"), "say both")],
)
def test_bad_relations_are_refused(predicted, message):
    with pytest.raises(TempordError, match=message):
        score_pairs([(graph("a<b"), predicted)])


@pytest.mark.parametrize(
    ("links", "count"),
    [
        ("", 0),
        ("a<b b<c a<c", 0),
        ("a=b b=c a=c c<d", 0),
        ("a<b b<c a?c", 0),
        ("a<b b<c a>c c<d", 3),
        ("a=b b=c a<c x=y", 3),
        ("a<b b<a", 2),
        ("a<a", 1),
    ],
)
def test_links_on_cycles(links, count):
    assert links_on_cycles(graph(links)) == count
