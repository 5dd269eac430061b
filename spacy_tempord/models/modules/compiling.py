"""Run many small steps of torch in one call, without the interpreter's lock.

That saves time at each step. More important, a thread that ran the steps from Python would wait for
the lock after each one, and so gain nothing. Compiled or not, a function gives the same bits.

Such a function and all that it calls must be valid TorchScript, which cannot read the constants of
a module. TorchScript is deprecated, so nothing but speed depends on it.
"""

import warnings
from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Any

import torch

_COMPILING = Lock()


@cache
def compiled(function: Callable) -> Callable:
    """Return the function itself where torch cannot compile it."""
    try:
        with _COMPILING, warnings.catch_warnings(action="ignore"):
            script = torch.jit.script(function)
    except Exception:
        return function

    def run(*arguments: Any) -> Any:
        with torch.jit.optimized_execution(False):  # Fusing steps would change their rounding.
            return script(*arguments)

    return function if script is function else run
