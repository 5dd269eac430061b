"""Read a Doc's chronology: find its mentions window by window, then ask the story heads."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy
from thinc.api import Model

from ...annotations.events import token_range
from ...annotations.stretches import read_parts
from ...annotations.timexes import read_timexes
from ...relations import RELATIONS, VAGUE
from ..chances import softmax
from ..interface import Pair, Range, Request, Scores
from ..reading import Batch, Reading, read_in_batches
from ..threads import one_thread
from ..transformer import encoder_shims
from .grouping import group_mentions
from .heads import Heads, end_tokens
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


def predict(model: Model, requests: Iterable[Request]) -> Iterator[list[Scores]]:
    """Yield the scores of a few Docs at a time. Meanwhile the encoder goes on with the next."""
    verbs, searches = model.get_ref("verbs"), dict[Reading, _Search]()
    encoder_shims(verbs)[0].use_story_adapter(True)
    threshold = model.attrs.get("calibration", {}).get("event_from", EVENT_FROM)
    for batch, encoded in read_in_batches(verbs, requests):
        searches |= {one: _Search(one, threshold) for one, number in batch.windows if not number}
        with one_thread():
            if encoded:
                _tag(model, searches, batch, encoded)
            texts = [searches.pop(one).texts() if one.windows else [] for one in batch.finished]
            scores = _tell(model, [one.request for one in batch.finished], texts)
        yield scores


class _Text(NamedTuple):
    """One of several joined Docs, with the states of its nodes' ends and its mentions' tags."""

    outline: Outline
    ends: list[Any]
    tags: numpy.ndarray


def _tag(
    model: Model, searches: dict[Reading, "_Search"], batch: Batch, encoded: list[Any]
) -> None:
    ops: Any = model.ops
    states, features = [], []
    for (reading, number), own in zip(batch.windows, encoded, strict=True):
        tokens = reading.new_tokens(number)
        states.append(own[reading.new_pieces(number)])
        features.append(searches[reading].places.features[tokens.start : tokens.stop])
    inputs = ops.xp.concatenate(states), ops.asarray(numpy.concatenate(features))
    logits = ops.to_numpy(model.get_ref("tags").predict(inputs))
    chances = 1 - softmax(logits, axis=1)[:, 0]
    rows = pairwise(accumulate(map(len, states), initial=0))
    for (reading, number), own, (first, end) in zip(batch.windows, states, rows, strict=True):
        tokens = reading.new_tokens(number)
        searches[reading].read(tokens, own, logits[first:end], chances[first:end])


def _tell(model: Model, requests: list[Request], texts: list[list[_Text]]) -> list[Scores]:
    """Ask the story heads about all the texts of some Docs."""
    flat, told = [text for own in texts for text in own], list[Story]()
    if flat:
        ends = model.ops.xp.stack([end for text in flat for end in text.ends])
        heads = Heads(model, [text.outline for text in flat], ends, is_train=False)
        told = heads.tell([text.tags for text in flat])
    places = pairwise(accumulate(map(len, texts), initial=0))
    docs = [_Pairs(one, told[a:b]) for one, (a, b) in zip(requests, places, strict=True)]
    if flat:
        orders = heads.order([pairs for doc in docs for pairs in doc.mention_pairs])
        for story, order in zip(told, orders, strict=True):
            story.order = order
    return [doc.scores(model.ops) for doc in docs]


class _Pairs:
    """The events that are chosen from a Doc's stories, and which story orders which pairs."""

    def __init__(self, request: Request, stories: list[Story]) -> None:
        self.stories, self.events = stories, list[Range]()
        best, firsts, story_of = [], [], []
        for number, story in enumerate(stories):
            story.events = group_mentions(story, request)
            firsts.append(len(self.events))
            self.events += [story.outline.mentions[event.best] for event in story.events]
            best += [event.best for event in story.events]
            story_of += [number] * len(story.events)
        self.pairs = pairs = request.get_pairs(self.events) if self.events else []
        self.rows: list[list[int]] = [[] for _ in stories]
        for row, (i, j) in enumerate(pairs):
            if story_of[i] == story_of[j]:
                self.rows[story_of[i]].append(row)
        self.mention_pairs: list[list[Pair]] = []
        for story, first, rows in zip(stories, firsts, self.rows, strict=True):
            own = [pairs[row] for row in rows]
            story.pairs = [(i - first, j - first) for i, j in own]
            self.mention_pairs.append([(best[i], best[j]) for i, j in own])

    def scores(self, ops: Any) -> Scores:
        logits: Any = numpy.full((len(self.pairs), len(RELATIONS)), _UNRELATED, dtype="float32")
        for story, rows in zip(self.stories, self.rows, strict=True):
            logits[rows] = story.order
        return Scores(self.events, self.pairs, ops.asarray2f(logits), stories=self.stories)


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

    def __init__(self, reading: Reading, threshold: float) -> None:
        self.threshold = threshold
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

    def read(self, tokens: range, own: Any, logits: numpy.ndarray, chances: numpy.ndarray) -> None:
        """Take some tokens' states, tag logits and chances of being an event."""
        places, needed, taken = self.places, self.needed, self.taken
        kept = needed[bisect_left(needed, tokens.start) : bisect_left(needed, tokens.stop)]
        sentences = places.sentence[tokens.start : tokens.stop]
        found = _event_tokens(chances, self.threshold, sentences)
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

    def texts(self) -> list[_Text]:
        places, mentions, extents = self.places, sorted(self.mentions), list(self.timexes)
        starts = [int(places.starts[start]) for start, _ in mentions]
        texts = []
        for part in read_parts(places.doc, places.text) if mentions else ():
            if own := mentions[bisect_left(starts, part.start) : bisect_left(starts, part.end)]:
                first, end = (bisect_left(extents, (at,)) for at in (part.start, part.end))
                times = Times(places, part, {at: self.timexes[at] for at in extents[first:end]})
                ends = [self.states[i] for i in end_tokens(times.ranges + own)]
                tags = numpy.array([self.tags[i] for i, _ in own])
                texts.append(_Text(Outline(places, times, own), ends, tags))
        return texts
