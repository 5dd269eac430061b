"""Turn a parsed Doc into the arrays that the LSTM models read."""

from typing import Any, NamedTuple

import numpy
from spacy.tokens import Doc
from thinc.api import Model

from ...annotations import store
from ...annotations.sentences import part_numbers, sentence_parts
from ...annotations.timexes import read_timexes
from ...errors import TempordError
from ..interface import Pair, Range
from ..timex import embed
from .common_sense import usual_order
from .modules.lstm import CLOSE_FIRST, CLOSE_SECOND, OPEN_FIRST, OPEN_SECOND, PAD
from .syntax import Syntax, dependency_paths
from .word_vectors import FrozenStates, Sentence, static_vectors


class TokenInputs(NamedTuple):
    """The arguments of `TokenReader`. Row 0 of `timexes` is the zero vector."""

    words: numpy.ndarray
    tags: numpy.ndarray
    timexes: numpy.ndarray
    timex_rows: numpy.ndarray
    lengths: numpy.ndarray


class PairInputs(NamedTuple):
    """The arguments of `PairClassifier`, less the states."""

    sequences: numpy.ndarray
    pairs: numpy.ndarray
    extra: numpy.ndarray


def frozen_states(config: dict[str, Any]) -> FrozenStates:
    return FrozenStates(*(config[key] for key in ("transformer", "layer", "precision", "cache")))


class DocInputs:
    """One Doc as a model with the given config sees it."""

    def __init__(self, config: dict[str, Any], doc: Doc) -> None:
        self.config, self.doc = config, doc
        self.syntax = Syntax(doc)
        self.parts = sentence_parts(doc)
        self.timexes = self.syntax.timex_tokens() if config["timexes"] == "vectors" else {}
        self.masked: set[int] = set()
        if config["timexes"] == "masked":
            for where in read_timexes(doc):
                self.masked.update(token.i for token in store.span_at(doc, where))

    def parts_of(self, events: list[Range], pairs: list[Pair]) -> list[Range]:
        """Return the sentences that the pairs need. Each is read alone, so the rest can go."""
        paired = {event for pair in pairs for event in pair}
        tokens = {i for event in paired for i in self.syntax.climb(self.syntax.root(events[event]))}
        return [self.parts[number] for number in sorted(set(part_numbers(self.parts, [*tokens])))]

    def sentences(self, parts: list[Range]) -> list[Sentence]:
        return [
            tuple(
                (None if token.i in self.masked else token.text, bool(token.whitespace_))
                for token in self.doc[start:end]
            )
            for start, end in parts
        ]

    def tokens(self, model: Model, parts: list[Range]) -> TokenInputs:
        sentences = self.sentences(parts)
        if self.config["words"] == "contextual":
            words = frozen_states(self.config)(sentences)
        else:
            words = static_vectors(self.doc.vocab, sentences, self.config["vector_width"])
        tokens = [i for part in parts for i in range(*part)]
        dated = [row for row, i in enumerate(tokens) if i in self.timexes]
        texts = [self.timexes[tokens[row]] for row in dated]
        vectors = model.ops.to_numpy(embed(model.get_ref("timex_encoder"), texts))
        timex_rows = numpy.zeros(len(tokens), "int64")
        timex_rows[dated] = range(1, len(dated) + 1)
        return TokenInputs(
            numpy.concatenate(words),
            numpy.array([self.syntax.tags[i] for i in tokens], "int64"),
            numpy.pad(vectors, ((1, 0), (0, 0))),
            timex_rows,
            numpy.array([end - start for start, end in parts], "int64"),
        )

    def rows(self, parts: list[Range]) -> numpy.ndarray:
        """Return the row of each token among the states of the given sentences."""
        read = numpy.zeros(len(self.doc), "int64")
        for start, end in parts:
            read[start:end] = 1
        return read.cumsum() - 1

    def pairs(
        self, model: Model, events: list[Range], pairs: list[Pair], rows: numpy.ndarray
    ) -> PairInputs:
        """Return the sequences that stand for each pair; one that pairs share is listed once."""
        roots = {event: self.syntax.root(events[event]) for pair in pairs for event in pair}
        tokens = [(roots[a], roots[b]) for a, b in pairs]
        numbers: dict[tuple[int, ...], int] = {}
        own = [
            [numbers.setdefault(sequence, len(numbers)) for sequence in sequences]
            for sequences in self._sequences(tokens)
        ]
        padded = numpy.full((len(numbers), max(map(len, numbers))), PAD, "int64")
        for sequence, number in numbers.items():
            padded[number, : len(sequence)] = sequence
        padded = numpy.where(padded < 0, padded, rows[padded.clip(0)])
        return PairInputs(padded, numpy.array(own, "int64"), self._extra(model, tokens))

    def _sequences(self, pairs: list[Pair]) -> list[tuple[tuple[int, ...], ...]]:
        if self.config["pairs"] == "concat":
            return [((a,), (b,)) for a, b in pairs]
        tokens = sorted({token for pair in pairs for token in pair})
        if self.config["pairs"] == "paths":
            climbs = {token: self.syntax.climb(token) for token in tokens}
            return [dependency_paths(climbs[a], climbs[b]) for a, b in pairs]
        homes = dict(zip(tokens, part_numbers(self.parts, tokens), strict=True))
        sequences: list[tuple[tuple[int, ...], ...]] = []
        for a, b in pairs:
            marked = [i for home in sorted({homes[a], homes[b]}) for i in range(*self.parts[home])]
            for event, opener, closer in (
                (a, OPEN_FIRST, CLOSE_FIRST),
                (b, OPEN_SECOND, CLOSE_SECOND),
            ):
                at = marked.index(event)
                marked[at : at + 1] = opener, event, closer
            sequences.append((tuple(marked),))
        return sequences

    def _extra(self, model: Model, pairs: list[Pair]) -> numpy.ndarray:
        if not self.config["verb_counts"]:
            return numpy.zeros((len(pairs), 0), "float32")
        lemmas = [(self.doc[a].lemma_.lower(), self.doc[b].lemma_.lower()) for a, b in pairs]
        if not any(map(any, lemmas)):
            raise TempordError(
                "The common sense encoder reads lemmas, and the events have none. Add a lemmatizer "
                "before event_pair_orderer."
            )
        return usual_order(model.get_ref("common_sense"), lemmas)


def join_tokens(inputs: list[TokenInputs]) -> TokenInputs:
    """Lay several Docs' sentences end to end."""
    offsets = numpy.cumsum([0, *(len(one.timexes) for one in inputs)])
    moved = [
        one._replace(timex_rows=one.timex_rows + offset)
        for one, offset in zip(inputs, offsets, strict=False)
    ]
    return TokenInputs(*map(numpy.concatenate, zip(*moved, strict=True)))


def join_pairs(inputs: list[PairInputs], first_rows: list[int]) -> PairInputs:
    """Join several Docs' pairs, given the row at which each Doc's states start."""
    counts = numpy.cumsum([0, *(len(one.sequences) for one in inputs)])
    sequences = numpy.full((counts[-1], max(one.sequences.shape[1] for one in inputs)), PAD)
    pairs = []
    for one, count, first in zip(inputs, counts, first_rows, strict=False):
        own = numpy.where(one.sequences < 0, one.sequences, one.sequences + first)
        sequences[count : count + len(own), : own.shape[1]] = own
        pairs.append(one.pairs + count)
    extra = numpy.concatenate([one.extra for one in inputs])
    return PairInputs(sequences, numpy.concatenate(pairs), extra)
