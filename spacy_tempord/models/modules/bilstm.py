"""A BiLSTM that never reads padding, so that its output does not depend on the batch."""

from typing import Any

import torch
from torch import Tensor, nn


class BiLSTM(nn.Module):
    """Runs the backward direction over reversed rows, which is faster on a CPU than packing."""

    def __init__(self, n_in: int, width: int, depth: int = 1) -> None:
        super().__init__()
        sizes = [n_in] + [2 * width] * (depth - 1)
        self.forwards: Any = nn.ModuleList(nn.LSTM(n, width, batch_first=True) for n in sizes)
        self.backwards: Any = nn.ModuleList(nn.LSTM(n, width, batch_first=True) for n in sizes)

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        """Map padded rows `(batch, time, n_in)` to states that are zero past each length."""
        steps = torch.arange(inputs.shape[1], device=inputs.device)
        real = steps < lengths[:, None]
        mirror = torch.where(real, lengths[:, None] - 1 - steps, steps)[:, :, None]

        def reverse(rows: Tensor) -> Tensor:
            return rows.gather(1, mirror.expand_as(rows))

        for ahead, back in zip(self.forwards, self.backwards, strict=True):
            inputs = torch.cat([ahead(inputs)[0], reverse(back(reverse(inputs))[0])], dim=-1)
        return inputs * real[:, :, None]
