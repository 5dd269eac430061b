"""An architecture without weights, whose answers a test can tell beforehand.

Its events are past forms. They happen in the order of the text, unless the second follows "had",
or "after" in the same sentence. Pairs grow less sure with distance. Each time surely dates the
event before it in its sentence and line, or else the one after it, as the word before it says.
"""

import numpy
from thinc.api import Model, noop

from spacy_tempord.annotations.stretches import read_parts
from spacy_tempord.annotations.timexes import read_timexes
from spacy_tempord.models.chronology.outline import Outline, Times
from spacy_tempord.models.chronology.places import Places
from spacy_tempord.models.chronology.story import ROLES, Choices, Event, Story
from spacy_tempord.models.interface import Scores, add_found_events
from spacy_tempord.relations import AFTER, BEFORE, RELATIONS

_IRREGULAR = frozenset(
    "began broke built burst came fell found left met ran rang rose said sank shut sold swam "
    "took went woke wrote".split()
)
_ROLES = {"to": "until", "until": "until", "by": "by", "before": "before", "after": "after"}
_SURE = 30.0
#: Curves so steep that a sure date scores 1.
_CURVES = {f"{role}{kind}": [9.0, 0.0] for role in ROLES for kind in ("", ", completed")}


def build():
    config = {"@architectures": "tests.StandInOrderer.v1"}
    attrs = {"config": config, "calibration": {"date_curves": _CURVES}}
    story = noop()
    return Model("stand_in", _forward, layers=[story], refs={"story": story}, attrs=attrs)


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
    return Scores(events, pairs, logits, stories=list(read_stories(doc, events)))


def read_stories(doc, events):
    places, timexes = Places(doc), read_timexes(doc)
    for part in read_parts(doc, places.text) if events else ():
        own = [event for event in events if part.start <= doc[event[0]].idx < part.end]
        within = {at: timex for at, timex in timexes.items() if part.start <= at[0] < part.end}
        outline = Outline(places, Times(places, part, within), own)
        counted = numpy.array(list(outline.times.countable), dtype="int64")[:, None]
        origins = Choices(counted, numpy.zeros((len(counted), 1, 1)))
        kept = [Event(i, [i], "happened") for i in range(len(own))]
        if own:
            yield Story(outline, None, _anchors(outline), None, origins, events=kept)


def _anchors(outline):
    places, first = outline.places, outline.first_mention
    chosen = [{} for _ in outline.mentions]
    starts = outline.token[first:]
    for node, timex in enumerate(outline.times.timexes, start=1):
        at = outline.token[node]
        lead = places.doc[at - 1].lower_ if at else ""
        role = _ROLES.get(lead, "in") if timex.type != "DURATION" or timex.bounds else lead
        beside = places.sentence[starts] == places.sentence[at]
        near = (beside & (places.line[starts] == places.line[at])).nonzero()[0].tolist()
        if near and role in ROLES:
            earlier = [i for i in near if starts[i] < at]
            chosen[earlier[-1] if earlier else near[0]][role] = node
    nodes = numpy.full((len(chosen), 1 + len(ROLES)), -1)
    nodes[:, 0] = numpy.arange(first, len(outline))
    logits = numpy.full((*nodes.shape, len(ROLES)), -_SURE)
    logits[:, 0] = 0
    for i, roles in enumerate(chosen):
        for cell, (role, node) in enumerate(roles.items(), start=1):
            nodes[i, cell], logits[i, cell, ROLES.index(role)] = node, _SURE
    return Choices(nodes, logits)


def date_and_link(doc, events, pairs=(), probabilities=()):
    """Annotate a Doc with these events and probabilities, and the stand-in's dates."""
    from spacy_tempord.annotations.sentences import ensure_sentences
    from spacy_tempord.pipeline.calibration import Calibration
    from spacy_tempord.pipeline.linking import link_events
    from spacy_tempord.pipeline.story_dates import write_stories

    ensure_sentences(doc)
    write_stories(doc, list(read_stories(doc, events)), Calibration(date_curves=_CURVES))
    link_events(doc, events, list(pairs), list(probabilities))


def _is_past(word):
    return word in _IRREGULAR or (word.islower() and word.isalpha() and word[2:].endswith("ed"))


def _looks_back(doc, start):
    for token in reversed(doc[max(start - 5, 0) : start]):
        if token.lower_ in ("after", "had"):
            return True
        if token.is_punct or _is_past(token.text):
            break
    return False
