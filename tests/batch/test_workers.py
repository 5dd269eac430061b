"""Other processes and a Dask cluster give what one process gives."""

import json
import os

import pytest

from spacy_tempord.batch import outputs, pools, stages, workers


@pytest.fixture
def job(run, stand_in, root, tmp_path, monkeypatch):
    """The arguments of a run of several batches, and its output in one process."""
    monkeypatch.setattr(stages, "_BATCH_MEMBERS", 2)
    text = (root / "examples/report.txt").read_text("utf8")
    records = [{"text": text[20 * i :], "date": f"2024-03-{i + 13}"} for i in range(13)]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, records)))
    files = [root / "tests/data/documents" / x for x in ("statement-writer.pdf", "pump.msg")]
    arguments = ["timeline", tmp_path / "in.jsonl", *files, "-f", "jsonl", "--model", stand_in]
    expected = run(*arguments)
    assert expected[0] == 0
    assert len(expected[1].splitlines()) >= 15
    return arguments, expected


@pytest.mark.slow
def test_two_processes(run, job):
    arguments, expected = job
    assert run(*arguments, "--processes", 2) == expected


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker(run, job, monkeypatch):
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    arguments, expected = job
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": 0}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=2, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        pids, killed = client.run(os.getpid), []
        write = outputs.Output.write

        def write_and_kill(self, number, name, text):
            if number == 1:
                busy = [worker for worker, tasks in client.processing().items() if tasks]
                killed.append(pids[busy[0]])
                os.kill(killed[0], 9)
            write(self, number, name, text)

        monkeypatch.setattr(outputs.Output, "write", write_and_kill)
        assert run(*arguments, "--scheduler", cluster.scheduler_address)[:2] == expected[:2]
        assert killed and killed[0] not in client.run(os.getpid).values()
        loads = client.run(lambda: workers._pipeline.cache_info().misses)
        assert max(loads.values()) == 1


def test_it_reads_only_a_little_ahead():
    submitted = []
    for batch in pools.in_order((submitted.append(i) or i for i in range(50)), lambda: 4):
        assert len(submitted) <= batch + 5
    assert submitted == list(range(50))


def test_new_words_do_not_stay_in_memory(run, stand_in):
    run("timeline", "--model", stand_in, stdin=b"It fell.")
    strings = workers.pipeline_of(workers.Job("text", stand_in)).vocab.strings
    before = len(strings)
    assert "Zyxgrad" in run("timeline", "--model", stand_in, stdin=b"Zyxgrad fell in 1990.")[1]
    assert len(strings) == before
    assert "began" in strings


def test_a_document_that_fails_costs_its_batch_nothing(run, stand_in, tmp_path, monkeypatch):
    def timeline(doc, original=workers.Timeline):
        return 1 / 0 if "burst" in doc.text else original(doc)

    monkeypatch.setattr(workers, "Timeline", timeline)
    for word in ("began", "burst", "fell"):
        (tmp_path / f"{word}.txt").write_text(f"It {word}.")
    status, printed, errors = run("timeline", tmp_path, "--model", stand_in)
    assert (status, "It began" in printed, "It fell" in printed) == (1, True, True)
    assert "burst.txt could not be processed: ZeroDivisionError" in errors
