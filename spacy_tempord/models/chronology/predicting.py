"""Read a Doc's chronology: find its mentions window by window, then ask the story heads."""

import re
from bisect import bisect_left, bisect_right
from typing import Any

import numpy
from thinc.api import Model

from ...annotations.events import token_range
from ...annotations.stretches import read_parts
from ...annotations.timexes import read_timexes
from ...relations import RELATIONS, VAGUE
from ..chances import softmax
from ..interface import Range, Request, Scores
from ..orderer import Reading
from .grouping import group_mentions
from .heads import Heads, end_tokens, node_states
from .outline import Outline, Times
from .places import Places
from .story import EVENT_FROM

#: A word can be an event; a file name, an address or a code cannot.
_WORD = re.compile(r"[^\W\d_]+(?:(?:[-‐‑]\s*|['’/\xad])[^\W\d_]+)*\.?")
#: Words so near, each so likely, and together less likely than this, are rivals.
_RIVALS_WITHIN, _RIVAL_FROM, _ONE_EVENT = 3, 0.15, 1.2
#: The logits of two events that come from different joined Docs.
_UNRELATED = [20.0 * (relation == VAGUE) for relation in RELATIONS]


def predict(model: Model, request: Request) -> Scores:
    """Each of several joined Docs is a story of its own."""
    ops: Any = model.ops
    doc = request.doc
    if not len(doc):
        return Scores([], [], ops.alloc2f(0, len(RELATIONS)), stories=[])
    places, timexes = Places(doc), read_timexes(doc)
    extents = list(timexes)
    needed = end_tokens([token_range(doc, where) for where in extents] + request.events)
    mentions, states, tags = _find_mentions(model, request, places, sorted(set(needed)))
    starts = [int(places.starts[start]) for start, _ in mentions]
    stories, readers, firsts = [], [], []
    events: list[Range] = []
    for part in read_parts(doc, places.text):
        if own := mentions[bisect_left(starts, part.start) : bisect_left(starts, part.end)]:
            within = extents[
                bisect_left(extents, (part.start,)) : bisect_left(extents, (part.end,))
            ]
            outline = Outline(places, Times(places, part, {at: timexes[at] for at in within}), own)
            ends = ops.xp.stack([states[i] for i in end_tokens(outline.times.ranges + own)])
            readers.append(Heads(model, outline, node_states(ops, ends), is_train=False))
            stories.append(story := readers[-1].story(numpy.array([tags[i] for i, _ in own])))
            story.events = group_mentions(story, request)
            firsts.append(len(events))
            events += [own[event.best] for event in story.events]
    pairs = request.get_pairs(events)
    best = [event.best for story in stories for event in story.events or ()]
    logits = numpy.tile(numpy.array(_UNRELATED, dtype="float32"), (len(pairs), 1))
    story_of = [bisect_right(firsts, event) - 1 for event in range(len(events))]
    rows: list[list[int]] = [[] for _ in stories]
    for row, (i, j) in enumerate(pairs):
        if story_of[i] == story_of[j]:
            rows[story_of[i]].append(row)
    for story, heads, first, some in zip(stories, readers, firsts, rows, strict=True):
        story.pairs = [(pairs[row][0] - first, pairs[row][1] - first) for row in some]
        logits[some] = story.order = heads.order(
            [(best[pairs[row][0]], best[pairs[row][1]]) for row in some]
        )
    return Scores(events, pairs, ops.asarray2f(logits), stories=stories)


def _event_tokens(chances: numpy.ndarray, threshold: float, sentences: numpy.ndarray) -> list[int]:
    """Return the tokens that name events.

    In "antibiotics were given" either word may name the one event, and both get a middling chance.
    The likelier of such rivals takes it.
    """
    found, open_ones = [], chances.copy()
    for token in (-chances).argsort(kind="stable")[: (chances >= _RIVAL_FROM).sum()].tolist():
        if not (chance := open_ones[token]):
            continue
        open_ones[token], first = 0, max(token - _RIVALS_WITHIN, 0)
        near = slice(first, token + _RIVALS_WITHIN + 1)
        others = open_ones[near] * (sentences[near] == sentences[token])
        rival = int(others.argmax())
        if others[rival] >= _RIVAL_FROM and chance + others[rival] < _ONE_EVENT:
            chance += others[rival]
            open_ones[first + rival] = 0
        if chance >= threshold:
            found.append(token)
    return sorted(found)


def _find_mentions(
    model: Model, request: Request, places: Places, needed: list[int]
) -> tuple[list[Range], dict[int, Any], dict[int, numpy.ndarray]]:
    """Return the known and found mentions, and the state and tag logits of some tokens.

    Those are the mentions' first and last tokens, and the `needed` ones.
    """
    ops: Any = model.ops
    taken = {i for start, end in request.events for i in range(start, end)}
    mentions, states, tags = set(request.events), {}, {}
    threshold = model.attrs.get("calibration", {}).get("event_from", EVENT_FROM)
    reading = Reading(model.get_ref("verbs"), request)
    for number, encoded in reading.encode(model.get_ref("verbs")):
        tokens, own = reading.new_tokens(number), encoded[reading.new_pieces(number)]
        features = ops.asarray(places.features[tokens.start : tokens.stop])
        logits = ops.to_numpy(model.get_ref("tags").predict((own, features)))
        chances = 1 - softmax(logits, axis=1)[:, 0]
        kept = needed[bisect_left(needed, tokens.start) : bisect_left(needed, tokens.stop)]
        for token in _event_tokens(chances, threshold, places.sentence[tokens.start : tokens.stop]):
            token += tokens.start
            start, end = places.whole_word(token)
            start, end = max(start, tokens.start), min(end, tokens.stop)
            if _WORD.fullmatch(request.doc[start:end].text) and taken.isdisjoint(range(start, end)):
                mentions.add((start, end))
                taken.update(range(start, end))
                kept += [start, end - 1]
                logits[start - tokens.start] = logits[token - tokens.start]
        for token in kept:
            states[token] = own[token - tokens.start].copy()
            tags[token] = logits[token - tokens.start]
    return sorted(mentions), states, tags
