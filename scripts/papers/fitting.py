"""The training loop that all the experiments share."""

from collections.abc import Callable
from copy import deepcopy
from random import Random
from typing import TypeVar

import torch
from torch import Tensor, nn

Item = TypeVar("Item")
_WARM_UP_STEPS = 30


def fit(
    network: nn.Module,
    items: list[Item],
    loss: Callable[[list[Item]], Tensor],
    dev_accuracy: Callable[[], float],
    seed: int,
    epochs: int,
    learn_rate: float,
    batch_size: int,
) -> list[float]:
    """Train by AdamW at a falling rate. Keep the best epoch, and return each one's dev accuracy."""
    rng, starts = Random(seed), range(0, len(items), batch_size)
    optimizer = torch.optim.AdamW(network.parameters(), learn_rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP_STEPS, 1 - step / (epochs * len(starts)))
    )
    history: list[float] = []
    for _ in range(epochs):
        network.train()
        shuffled = rng.sample(items, len(items))
        for start in starts:
            optimizer.zero_grad()
            loss(shuffled[start : start + batch_size]).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
        network.eval()
        history.append(dev_accuracy())
        if history[-1] > max(history[:-1], default=-1):
            best = deepcopy(network.state_dict())
    network.load_state_dict(best)
    return history
