"""`nlp.pipe` encodes the next Docs in other threads, which a caller must not notice."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch

from spacy_tempord import TempordError
from spacy_tempord.models import encoding, reading
from spacy_tempord.models.modules.fixed_point import has_fused_products

fast = pytest.mark.skipif(not has_fused_products(), reason="torch has no 8-bit products here")
LINES = [f"The mill shut in {1900 + n}, and opened again two days later." for n in range(30)]
TEXTS = [*LINES[:9], "", " ".join(LINES), "ok", *LINES[9:18], " "]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(encoding, "_RUN_PIECES", 32)
    monkeypatch.setattr(encoding, "_SHORT_PASSAGE", 100)
    monkeypatch.setattr(encoding, "_RUNS_AHEAD", 1)
    monkeypatch.setattr(reading, "_WITH_THREADS", 60)


def crew():
    return [one for one in threading.enumerate() if one.name.startswith("spacy-tempord")]


def stored(docs):
    return [(doc.text, doc.user_data) for doc in docs]


def test_any_number_of_threads_and_callers_give_the_same(sm, set_threads):
    set_threads(1)
    expected = stored(map(sm, TEXTS))
    assert sum(len(data) for _, data in expected) > 200
    for threads in (1, 2, 3):
        set_threads(threads)
        assert stored(sm.pipe(TEXTS)) == expected
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda _: stored(sm.pipe(TEXTS)), "ab")) == [expected] * 2


@fast
@pytest.mark.parametrize("threads", [1, 3])
def test_threads_are_kept_to_torchs_number_and_end_with_the_stream(sm, set_threads, threads):
    set_threads(threads)
    docs = sm.pipe(TEXTS)
    next(docs)
    assert torch.get_num_threads() == threads
    assert min(threads - 1, 1) <= len(crew()) < threads
    docs.close()
    assert not crew()
    with ThreadPoolExecutor(1) as later:
        assert later.submit(torch.get_num_threads).result() == threads


def test_it_reads_no_further_ahead_than_the_batch_size(sm, set_threads):
    set_threads(2)
    texts = iter(LINES)
    next(sm.pipe(texts, batch_size=4))
    assert next(texts) == LINES[4]


def test_an_error_handler_gets_the_docs_that_were_not_yielded(sm, set_threads):
    set_threads(2)
    nlp, failed = spacy.blank("en", vocab=sm.vocab), []
    orderer = nlp.add_pipe("event_pair_orderer", source=sm)
    docs = [nlp.make_doc(text) for text in LINES + LINES[:2]]
    docs[29].user_data["._.", "tempord_links", 0, 3] = {"format": 999}
    with pytest.raises(TempordError, match="999"):
        list(nlp.pipe(doc.copy() for doc in docs))
    raising = orderer.get_error_handler()
    orderer.set_error_handler(lambda name, pipe, docs, error: failed.extend(docs))
    try:
        done = list(nlp.pipe(docs, batch_size=30))
    finally:
        orderer.set_error_handler(raising)
    assert done[:-2] + failed + done[-2:] == docs
    assert docs[29] in failed
    assert all("events" in doc.spans for doc in done)
