"""Run a BERT or RoBERTa encoder on windows laid end to end.

It computes what the encoder's own forward pass does, with no padding and in fewer, larger steps.
"""

from collections.abc import Callable
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

import torch
from torch import Tensor

from .attention import attend, attend_within
from .bert import Norm, Tables, embed, norm_of, normalize
from .compiling import compiled
from .eight_bit import ROW_STEP, PackedMatrix, multiply
from .fixed_point import FixedMatrix, activate, add_to, project, round_to


def train(transformer: Any, windows: list[list[int]]) -> Tensor:
    """Return the last states of all the windows' pieces, with their graph."""
    lengths, embeddings = list(map(len, windows)), transformer.embeddings
    states = embeddings(*embeddings.end_to_end(windows))
    for block in transformer.encoder.layer:
        attention, heads = block.attention.self, block.attention.self.num_attention_heads
        parts = [layer(states) for layer in (attention.query, attention.key, attention.value)]
        projected = torch.cat(parts, dim=1).split(lengths)
        attended = torch.cat([attend_within(own, heads) for own in projected])
        states = block.feed_forward(block.attention.output(attended, states))
    return states


class _Run(NamedTuple):
    ids: Tensor
    counts: Tensor
    shapes: list[tuple[int, int]]


class _FixedBlock(NamedTuple):
    projection: FixedMatrix
    mixing: FixedMatrix
    widening: FixedMatrix
    narrowing: FixedMatrix
    first_norm: Norm
    last_norm: Norm


class _PackedBlock(NamedTuple):
    projection: PackedMatrix
    mixing: PackedMatrix
    widening: PackedMatrix
    narrowing: PackedMatrix
    first_norm: Norm
    last_norm: Norm


class EightBitEncoder:
    """An encoder's weights as they are now, packed for 8-bit products."""

    def __init__(self, transformer: Any) -> None:
        blocks = transformer.encoder.layer
        #: With fixed scales, a window's states do not depend on the windows beside it.
        self.fixed = is_bounded(transformer)
        self._embeddings, self._heads = (
            transformer.embeddings,
            transformer.config.num_attention_heads,
        )
        self._blocks = [self._gather(block) for block in blocks]
        function: Callable = _run_fixed if self.fixed else _run_packed
        self._run = compiled(function)
        #: Whether its jobs let go of the interpreter's lock, and so gain from threads of their own.
        self.is_compiled = self._run is not function

    def _gather(self, block: Any) -> _FixedBlock | _PackedBlock:
        attention, mixing, output = block.attention.self, block.attention.output, block.output
        layers = [[attention.query, attention.key, attention.value], [mixing.dense]]
        layers += [[block.intermediate.dense], [output.dense]]
        matrices = ((x.fixed if self.fixed else x.joint)(*others) for x, *others in layers)
        norms = norm_of(mixing.LayerNorm), norm_of(output.LayerNorm)
        return (_FixedBlock if self.fixed else _PackedBlock)._make([*matrices, *norms])

    def job(self, windows: list[list[int]]) -> Callable[[], list[Any]]:
        """Return a call that gives each window's last states. Any thread may make it."""
        spare = -sum(map(len, windows)) % ROW_STEP
        filled = [*windows, [0] * spare] if self.fixed and spare else windows
        shapes = [(len(list(same)), length) for length, same in groupby(map(len, filled))]
        ids, counts = self._embeddings.end_to_end(filled)
        run, tables = _Run(ids, counts, shapes), self._embeddings.tables()
        ends = list(accumulate(map(len, windows), initial=0))

        def encode() -> list[Any]:
            with torch.inference_mode():
                states = self._run(self._blocks, tables, run, self._heads).numpy()
            return [states[first:end] for first, end in pairwise(ends)]

        return encode


def is_bounded(transformer: Any) -> bool:
    return transformer.encoder.layer[0].output.dense.grid is not None


def _run_packed(blocks: list[_PackedBlock], tables: Tables, run: _Run, heads: int) -> Tensor:
    states, shapes = embed(tables, run.ids, run.counts), run.shapes
    for projection, mixing, widening, narrowing, first_norm, last_norm in blocks:
        attended = attend(multiply(projection, states), shapes, heads)
        states = normalize(first_norm, multiply(mixing, attended).add_(states))
        hidden = torch.ops.aten.gelu_(multiply(widening, states))
        states = normalize(last_norm, multiply(narrowing, hidden).add_(states))
    return states


def _run_fixed(blocks: list[_FixedBlock], tables: Tables, run: _Run, heads: int) -> Tensor:
    states, shapes = embed(tables, run.ids, run.counts), run.shapes
    for projection, mixing, widening, narrowing, first_norm, last_norm in blocks:
        attended = attend(project(projection, round_to(projection.grid, states)), shapes, heads)
        states = normalize(first_norm, add_to(states, mixing, round_to(mixing.grid, attended)))
        hidden = activate(widening, round_to(widening.grid, states), narrowing.grid)
        states = normalize(last_norm, add_to(states, narrowing, hidden))
    return states
