"""Ctrl-C ends the command and its workers, and prints nothing."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from spacy_tempord.batch.pools import Processes
from spacy_tempord.batch.workers import Job

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="needs signals")]


def test_while_the_command_imports():
    with subprocess.Popen(
        [sys.executable, "-m", "spacy_tempord", "timeline"],
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stderr if "thinc" in line)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130


class Endless:
    """A worker that unpickles it sleeps for an hour."""

    def __reduce__(self):
        return time.sleep, (3600,)


def test_closing_a_pool_ends_its_busy_workers():
    before = set(multiprocessing.active_children())
    pool = Processes(Job("text"), 1)
    pool.submit(max, [Endless()])
    (worker,) = set(multiprocessing.active_children()) - before
    pool.close()
    assert worker.exitcode == -signal.SIGKILL
