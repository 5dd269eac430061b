import threading
from contextlib import closing

import pytest
import torch

from spacy_tempord.models.threads import Crew


def where():
    return threading.get_ident(), torch.get_num_threads()


def test_the_caller_does_the_jobs_that_wait_and_each_job_has_one_core(set_threads):
    set_threads(3)
    started, released = threading.Event(), threading.Event()

    def slow():
        started.set()
        assert released.wait(60)
        return where()

    with closing(Crew(1)) as crew:
        finish = crew.start([slow, lambda: (where(), released.set())[0]])
        assert started.wait(60)
        first, second = finish()
    assert second == (threading.get_ident(), 1)
    assert first[0] != second[0]
    assert (first[1], torch.get_num_threads()) == (1, 3)


def test_a_jobs_error_reaches_the_caller(set_threads):
    set_threads(2)
    with closing(Crew(1)) as crew, pytest.raises(ZeroDivisionError):
        crew.start([lambda: 1, lambda: 1 / 0])()
    assert torch.get_num_threads() == 2
