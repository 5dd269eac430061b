"""Summed losses on logits, with their gradients."""

from typing import Any

import numpy
from thinc.api import Ops


def softmax_loss(ops: Ops, logits: Any, labels: list[int]) -> tuple[float, Any]:
    return soft_label_loss(ops, logits, numpy.eye(logits.shape[1])[labels])


def soft_label_loss(ops: Ops, logits: Any, targets: Any) -> tuple[float, Any]:
    """Each row of the targets is a distribution, times the row's weight."""
    if not len(targets):
        return 0.0, logits * 0
    truth: Any = ops.asarray(targets, dtype="float32")
    probabilities: Any = ops.softmax(logits)
    loss = -(truth * ops.xp.log(probabilities + 1e-12)).sum()
    return float(loss), probabilities * truth.sum(axis=1, keepdims=True) - truth


def sigmoid_loss(ops: Ops, logits: Any, targets: numpy.ndarray) -> tuple[float, Any]:
    """A NaN among the targets means unlabelled: it gives no loss and no gradient."""
    known: Any = ops.asarray(~numpy.isnan(targets))
    truth: Any = ops.asarray(numpy.nan_to_num(targets), dtype="float32")
    loss = ((ops.xp.logaddexp(0, logits) - logits * truth) * known).sum()
    return float(loss), (ops.sigmoid(logits) - truth) * known
