"""While the command starts, Ctrl-C ends it at once, without a traceback.

The package imports this first. It does nothing in any other program.
"""

import signal
import sys
from pathlib import Path


def is_command() -> bool:
    program = sys.orig_argv[1:3]
    return program == ["-m", "spacy_tempord"] or Path(*program[:1]).name == "spacy-tempord"


def catch_interrupts() -> None:
    """From here on there may be work to save or to stop, so Ctrl-C raises again."""
    if _is_held:
        signal.signal(signal.SIGINT, signal.default_int_handler)


_is_held = is_command() and signal.getsignal(signal.SIGINT) is signal.default_int_handler
if _is_held:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
