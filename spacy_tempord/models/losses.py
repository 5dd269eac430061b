"""Summed losses on logits, with their gradients."""

from typing import Any

import numpy
from thinc.api import Ops


def softmax_loss(ops: Ops, logits: Any, labels: list[int]) -> tuple[float, Any]:
    if not labels:
        return 0.0, logits * 0
    gradient = ops.softmax(logits)
    rows, columns = ops.xp.arange(len(labels)), ops.asarray1i(labels)
    loss = -ops.xp.log(gradient[rows, columns] + 1e-12).sum()
    gradient[rows, columns] -= 1
    return float(loss), gradient


def sigmoid_loss(ops: Ops, logits: Any, targets: numpy.ndarray) -> tuple[float, Any]:
    """A NaN among the targets means unlabelled: it gives no loss and no gradient."""
    known: Any = ops.asarray(~numpy.isnan(targets))
    truth: Any = ops.asarray(numpy.nan_to_num(targets), dtype="float32")
    loss = ((ops.xp.logaddexp(0, logits) - logits * truth) * known).sum()
    return float(loss), (ops.sigmoid(logits) - truth) * known
