"""Encode a stream of batches of windows, the next ones while the caller works on the last."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Any

import torch
from thinc.api import Model

from .modules.bert import Bert
from .modules.fixed_point import has_fused_products
from .modules.unpadded import EightBitEncoder, is_bounded
from .threads import Crew

#: The word pieces of a window, and those of several from one text.
Pieces = list[int]
Passage = list[Pieces]

#: One pass in 8 bits takes about so many pieces, whose states stay in the processor's cache.
_RUN_PIECES = 512
#: With fewer passes for each thread than this, some threads would stand idle.
_ENOUGH_RUNS = 2
#: So many passes for each thread are under way before the caller gets a batch.
_RUNS_AHEAD = 8
#: The pieces of a passage, where windows share passes as they like and where they do not.
_SHORT_PASSAGE, _LONG_PASSAGE = 1000, 12_000


def passage_pieces(encoder: Model) -> int:
    shim: Any = encoder.shims[0]
    return _SHORT_PASSAGE if _is_unpadded(shim) and is_bounded(shim._model) else _LONG_PASSAGE


def cut_runs(lengths: list[int], pieces: int) -> Iterator[range]:
    """Cut a row of windows into runs of about so many pieces."""
    first = size = 0
    for number, length in enumerate(lengths, start=1):
        size += length
        if size >= pieces or number == len(lengths):
            yield range(first, number)
            first, size = number, 0


def encode_batches(encoder: Model, batches: Iterable[list[Passage]]) -> Iterator[list[Any]]:
    """Yield the states of each batch's windows.

    Passages share a pass only where that changes no bit of their states.
    """
    shim: Any = encoder.shims[0]
    if not _is_unpadded(shim):
        for batch in batches:
            yield [states for passage in batch for states in encoder.predict(passage)]
        return
    packed, threads = EightBitEncoder(shim._model), torch.get_num_threads()
    plans = (_Plan(packed, batch) for batch in batches)
    first: list[_Plan] = []
    enough = _ENOUGH_RUNS * threads
    while _runs_of(first) < enough and (plan := next(plans, None)):
        first.append(plan)
    # Too few passes to go round are quicker one by one, with all the threads on each product.
    if threads > 1 and _runs_of(first) >= enough and packed.is_compiled:
        yield from _ahead(chain(first, plans), threads)
    else:
        yield from (plan.arrange(job() for job in plan.jobs()) for plan in chain(first, plans))


def _is_unpadded(shim: Any) -> bool:
    if not (shim.in_8_bits and isinstance(shim._model, Bert)):
        return False
    return not is_bounded(shim._model) or has_fused_products()


class _Plan:
    """A batch's windows, in runs of like length."""

    def __init__(self, encoder: EightBitEncoder, batch: list[Passage]) -> None:
        self.encoder, self.windows = encoder, list(chain(*batch))
        self.runs: list[list[int]] = []
        numbers = iter(range(len(self.windows)))
        for passage in [self.windows] if encoder.fixed else batch:
            order = sorted(islice(numbers, len(passage)), key=lambda n: len(self.windows[n]))
            runs = cut_runs([len(self.windows[n]) for n in order], _RUN_PIECES)
            self.runs += [order[run.start : run.stop] for run in runs]

    def jobs(self) -> Iterator[Callable[[], list[Any]]]:
        return (self.encoder.job([self.windows[n] for n in run]) for run in self.runs)

    def arrange(self, results: Iterable[list[Any]]) -> list[Any]:
        states = dict(zip(chain(*self.runs), chain(*results), strict=True))
        return [states[number] for number in range(len(states))]


def _runs_of(plans: Iterable[_Plan]) -> int:
    return sum(len(plan.runs) for plan in plans)


def _ahead(plans: Iterator[_Plan], threads: int) -> Iterator[list[Any]]:
    started: dict[_Plan, Callable] = {}

    def finish_first() -> list[Any]:
        plan = next(iter(started))
        return plan.arrange(started.pop(plan)())

    with closing(Crew(threads - 1)) as crew:
        for plan in plans:
            started[plan] = crew.start(list(plan.jobs()))
            while _runs_of(islice(started, 1, None)) >= _RUNS_AHEAD * threads:
                yield finish_first()
        while started:
            yield finish_first()
