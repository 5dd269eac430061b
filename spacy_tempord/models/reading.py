"""Take Docs through the encoder, window by window."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import torch
from thinc.api import Model, Ops

from .encoding import Passage, cut_runs, encode_batches, passage_pieces
from .interface import Pair, Range, Request, add_found_events
from .windows import cut_into_pieces, sentence_windows

#: The pieces of a batch. The heads are quicker on large ones, but with several threads small ones
#: leave less work for the end, when the encoder is done.
_ALONE, _WITH_THREADS = 4000, 1000


class Reading:
    """The events of one Doc, and their states, gathered window by window.

    An event in the sentence that two windows share has a state in each, so that both events of a
    pair can come from the same window.
    """

    def __init__(self, model: Model, request: Request) -> None:
        shim: Any = model.get_ref("encoder").shims[0]
        self.request = request
        self.windows = [
            cut_into_pieces(request.doc, where, shim.tokenizer, shim.max_pieces)
            for where in sentence_windows(request.doc, model.attrs["config"]["window_size"])
        ]
        self.events: list[Range] = []
        #: The first window in which each event lies.
        self.homes: list[int] = []
        #: The row of `states` for each window and event in it.
        self.slots: dict[tuple[int, int], int] = {}
        self.states: list[Any] = []

    def new_tokens(self, number: int) -> range:
        """Return the tokens that no earlier window has."""
        return range(self.windows[number - 1].end if number else 0, self.windows[number].end)

    def new_pieces(self, number: int) -> list[int]:
        window = self.windows[number]
        return window.first_pieces[self.new_tokens(number).start - window.start :]

    def token_states(self, ops: Ops, encoded: list[Any]) -> Any:
        return ops.xp.concatenate([own[self.new_pieces(n)] for n, own in enumerate(encoded)])

    def add_token_gradients(self, ops: Ops, d_encoded: list[Any], d_tokens: Any) -> None:
        for number, d_states in enumerate(d_encoded):
            tokens, rows = self.new_tokens(number), ops.asarray1i(self.new_pieces(number))
            ops.scatter_add(d_states, rows, d_tokens[tokens.start : tokens.stop])

    def pieces_of(self, number: int, event: int) -> list[int]:
        window, (start, end) = self.windows[number], self.events[event]
        return window.first_pieces[start - window.start : end - window.start]

    def read(self, number: int, states: Any, found: list[int]) -> None:
        tokens, known = self.new_tokens(number), self.request.events
        known = known[bisect_left(known, (tokens.start,)) : bisect_left(known, (tokens.stop,))]
        found = [i for i in found if self.request.doc[i].is_alpha]
        self.events += add_found_events(known, found)
        self.homes += [number] * (len(self.events) - len(self.homes))
        first = bisect_left(self.events, (self.windows[number].start,))
        for event in range(first, len(self.events)):
            self.slots[number, event] = len(self.states)
            self.states.append(states[self.pieces_of(number, event)].mean(axis=0))

    def slots_of(self, pair: Pair) -> Pair:
        first, second = pair
        number = self.homes[second]
        fallback = self.slots[self.homes[first], first]
        return self.slots.get((number, first), fallback), self.slots[number, second]


class Batch(NamedTuple):
    """Some short Docs, or a part of a long one."""

    #: Each window's reading and number.
    windows: list[tuple[Reading, int]]
    #: The readings that have no windows after these.
    finished: list[Reading]


def read_in_batches(model: Model, requests: Iterable[Request]) -> Iterator[tuple[Batch, list[Any]]]:
    """Yield each batch with its windows' states. The encoder may be some batches ahead."""
    encoder, waiting = model.get_ref("encoder"), deque[Batch]()

    def passages() -> Iterator[list[Passage]]:
        for batch, own in _batches(model, requests, passage_pieces(encoder)):
            waiting.append(batch)
            yield own

    for states in encode_batches(encoder, passages()):
        yield waiting.popleft(), states


def _batches(
    model: Model, requests: Iterable[Request], pieces: int
) -> Iterator[tuple[Batch, list[Passage]]]:
    """Where a Doc is cut into passages does not depend on the other Docs."""
    batch, passages, size = Batch([], []), list[Passage](), 0
    enough = _ALONE if torch.get_num_threads() == 1 else _WITH_THREADS
    for request in requests:
        reading = Reading(model, request)
        for run in cut_runs([len(window.ids) for window in reading.windows], pieces):
            if size >= enough:
                yield batch, passages
                batch, passages, size = Batch([], []), [], 0
            batch.windows.extend((reading, number) for number in run)
            passages.append([reading.windows[number].ids for number in run])
            size += sum(map(len, passages[-1]))
        batch.finished.append(reading)
    yield batch, passages
