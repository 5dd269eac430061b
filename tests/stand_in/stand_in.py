"""An architecture without weights, whose answers a test can tell beforehand.

Its events are past forms. They happen in the order of the text, unless the second follows "had",
or "after" in the same sentence. Pairs grow less sure with distance. The rules date the events.
"""

from thinc.api import Model

from spacy_tempord.models.interface import Scores, add_found_events
from spacy_tempord.relations import AFTER, BEFORE, RELATIONS

_IRREGULAR = frozenset(
    "began broke built burst came fell found left met ran rang rose said sank shut sold swam "
    "took went woke wrote".split()
)


def build():
    config = {"@architectures": "tests.StandInOrderer.v1"}
    return Model("stand_in", _forward, attrs={"config": config})


def _forward(model, requests, is_train):
    return [_predict(model.ops, request) for request in requests], None


def _predict(ops, request):
    doc = request.doc
    found = [token.i for token in doc if request.find_events and _is_past(token.text)]
    events = add_found_events(request.events, found)
    pairs = request.get_pairs(events)
    looks_back = [_looks_back(doc, start) for start, _ in events]
    logits = ops.alloc2f(len(pairs), len(RELATIONS))
    for row, (i, j) in zip(logits, pairs, strict=True):
        row[RELATIONS.index(AFTER if looks_back[j] else BEFORE)] = 2 + 2 / (j - i)
    return Scores(events, pairs, logits)


def _is_past(word):
    return word in _IRREGULAR or (word.islower() and word.isalpha() and word[2:].endswith("ed"))


def _looks_back(doc, start):
    for token in reversed(doc[max(start - 5, 0) : start]):
        if token.lower_ in ("after", "had"):
            return True
        if token.is_punct or _is_past(token.text):
            break
    return False
