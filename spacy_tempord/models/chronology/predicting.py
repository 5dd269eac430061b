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
from ..orderer import Reading, encode, read_in_groups
from .grouping import group_mentions
from .heads import Heads, end_tokens, node_states, tell_stories
from .outline import Outline, Times
from .places import Places
from .story import EVENT_FROM, Story

#: A word can be an event; a file name, an address or a code cannot.
_WORD = re.compile(r"[^\W\d_]+(?:(?:[-‐‑]\s*|['’/\xad])[^\W\d_]+)*\.?")
#: Words so near, each so likely, and together less likely than this, are rivals.
_RIVALS_WITHIN, _RIVAL_FROM, _ONE_EVENT = 3, 0.15, 1.2
#: A sentence with a date has an event if its words' chances sum to so much. Chosen on dev data.
_DATED_FROM = 0.1
#: The logits of two events that come from different joined Docs.
_UNRELATED = [20.0 * (relation == VAGUE) for relation in RELATIONS]


def predict(model: Model, requests: list[Request]) -> list[Scores]:
    verbs, scores = model.get_ref("verbs"), []
    for readings in read_in_groups(verbs, requests):
        searches = {reading: _Search(model, reading) for reading in readings if reading.windows}
        for reading, number, states in encode(verbs, readings):
            searches[reading].read(number, states)
        texts = [searches[one].stories() if one.windows else [] for one in readings]
        told = iter(tell_stories([part for text in texts for part in text]))
        for reading, text in zip(readings, texts, strict=True):
            readers, stories = [heads for heads, _ in text], [next(told) for _ in text]
            scores.append(_order(model, reading.request, readers, stories))
    return scores


def _order(model: Model, request: Request, readers: list[Heads], stories: list[Story]) -> Scores:
    """Choose the events of a Doc's stories, and score their pairs."""
    events: list[Range] = []
    best, firsts = [], []
    for story in stories:
        story.events = group_mentions(story, request)
        firsts.append(len(events))
        events += [story.outline.mentions[event.best] for event in story.events]
        best += [event.best for event in story.events]
    pairs = request.get_pairs(events) if events else []
    logits: Any = numpy.full((len(pairs), len(RELATIONS)), _UNRELATED, dtype="float32")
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
    return Scores(events, pairs, model.ops.asarray2f(logits), stories=stories)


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


def _best_tokens(chances: numpy.ndarray, sentences: numpy.ndarray, chosen: set[int]) -> list[int]:
    """Return the likeliest token of each chosen sentence whose words together suggest an event."""
    within = (chances * (sentences == sentence) for sentence in chosen)
    return [int(own.argmax()) for own in within if own.sum() >= _DATED_FROM]


class _Search:
    """A Doc's known and found mentions, with what the story heads need to know of their tokens."""

    def __init__(self, model: Model, reading: Reading) -> None:
        self.model, self.reading = model, reading
        doc, known = reading.request.doc, reading.request.events
        self.places, self.timexes = Places(doc), read_timexes(doc)
        self.needed = sorted(set(end_tokens([token_range(doc, at) for at in self.timexes] + known)))
        self.mentions, self.taken = set(known), {i for a, b in known for i in range(a, b)}
        dates = [at for at, one in self.timexes.items() if one.bounds and one.bounds.closed]
        sentence = self.places.sentence
        #: The sentences that name a date, and have none of the known events.
        self.dated = {sentence[token_range(doc, at)[0]] for at in dates}
        self.dated -= {sentence[start] for start, _ in known}
        #: Of the first and last tokens of times and mentions.
        self.states: dict[int, Any] = {}
        self.tags: dict[int, numpy.ndarray] = {}

    def read(self, number: int, encoded: Any) -> None:
        ops: Any = self.model.ops
        places, needed, taken = self.places, self.needed, self.taken
        tokens, own = self.reading.new_tokens(number), encoded[self.reading.new_pieces(number)]
        features = ops.asarray(places.features[tokens.start : tokens.stop])
        logits = ops.to_numpy(self.model.get_ref("tags").predict((own, features)))
        chances = 1 - softmax(logits, axis=1)[:, 0]
        threshold = self.model.attrs.get("calibration", {}).get("event_from", EVENT_FROM)
        kept = needed[bisect_left(needed, tokens.start) : bisect_left(needed, tokens.stop)]
        sentences = places.sentence[tokens.start : tokens.stop]
        found = _event_tokens(chances, threshold, sentences)
        bare = self.dated.intersection(sentences.tolist()) - set(sentences[found].tolist())
        for token in sorted(found + _best_tokens(chances, sentences, bare)):
            token += tokens.start
            start, end = places.whole_word(token)
            start, end = max(start, tokens.start), min(end, tokens.stop)
            if _WORD.fullmatch(places.doc[start:end].text) and taken.isdisjoint(range(start, end)):
                self.mentions.add((start, end))
                taken.update(range(start, end))
                kept += [start, end - 1]
                logits[start - tokens.start] = logits[token - tokens.start]
        for token in kept:
            self.states[token] = own[token - tokens.start].copy()
            self.tags[token] = logits[token - tokens.start]

    def stories(self) -> list[tuple[Heads, numpy.ndarray]]:
        """Start the heads on each of several joined Docs, and give its mentions' tag logits."""
        ops: Any = self.model.ops
        places, mentions, extents = self.places, sorted(self.mentions), list(self.timexes)
        starts = [int(places.starts[start]) for start, _ in mentions]
        stories = []
        for part in read_parts(places.doc, places.text) if mentions else ():
            if own := mentions[bisect_left(starts, part.start) : bisect_left(starts, part.end)]:
                first, end = (bisect_left(extents, (at,)) for at in (part.start, part.end))
                times = Times(places, part, {at: self.timexes[at] for at in extents[first:end]})
                ends = ops.xp.stack([self.states[i] for i in end_tokens(times.ranges + own)])
                outline = Outline(places, times, own)
                heads = Heads(self.model, outline, node_states(ops, ends), is_train=False)
                stories.append((heads, numpy.array([self.tags[i] for i, _ in own])))
        return stories
