import json
import random
import runpy
from itertools import product
from types import SimpleNamespace

import pytest

from spacy_tempord.errors import TempordError
from spacy_tempord.order.chronology import Chronology
from spacy_tempord.order.links import Link
from spacy_tempord.relations import RELATIONS


@pytest.fixture(scope="module")
def script(root):
    return SimpleNamespace(**runpy.run_path(str(root / "scripts" / "exact_decoding.py")))


def test_the_solver_matches_enumeration_on_a_ring_without_triangles(script):
    pairs = [(0, 1), (1, 2), (2, 3), (3, 4), (0, 4)]
    allowed = []
    for choice in product(RELATIONS, repeat=len(pairs)):
        labels = dict(zip(pairs, choice, strict=True))
        links = [Link(*pair, label, 1, "model") for pair, label in labels.items()]
        chronology = Chronology(5, links, [None] * 5)
        if all(chronology.relation(*pair) == label for pair, label in labels.items()):
            allowed.append(labels)
    rng = random.Random(0)
    for _ in range(15):
        scores = {pair: [rng.random() for _ in RELATIONS] for pair in pairs}
        for pair in pairs:  # Favour a cycle.
            scores[pair][pair == (0, 4)] += 0.5
        best = max(allowed, key=lambda labels: script.objective(scores, labels))
        assert script.solve(scores, 60) == (best, True)


def test_the_report_compares_three_methods(script, tmp_path):
    table = {
        "n_events": 3,
        "pairs": [[0, 1], [1, 2], [0, 2]],
        "scores": [[0.9, 0.1, 0, 0], [0.8, 0.2, 0, 0], [0.4, 0.6, 0, 0]],
        "gold": [[0, 1, "BEFORE"], [0, 2, "BEFORE"]],
    }
    path = tmp_path / "tables.jsonl"
    path.write_text(json.dumps(table))
    assert script.report(script.read_tables(path), 60).splitlines()[2:5] == [
        "| argmax | 50.00 | 50.00 | 2.30 | 3 | 0.00 | 33.33 | 33.33 |",
        "| decode | 100.00 | 100.00 | 2.10 | 0 | 33.33 | 0.00 | 0.00 |",
        "| exact | 100.00 | 100.00 | 2.10 | 0 | 33.33 | 0.00 | 0.00 |",
    ]
    path.write_text(json.dumps(table) + "\n{}")
    with pytest.raises(TempordError, match=r"tables\.jsonl:2"):
        script.read_tables(path)
