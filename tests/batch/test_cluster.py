"""What can go wrong on a Dask cluster is told in a line."""

import io
import os
import pickle
import shutil
import socket
from pathlib import Path

import pytest

from spacy_tempord.batch import cluster, workers
from spacy_tempord.cli import inputs

distributed = pytest.importorskip("distributed", reason="needs the dask extra")
cloudpickle = pytest.importorskip("cloudpickle", reason="needs the dask extra")
TEXT = b"It fell in 1990."


@pytest.fixture
def local():
    """One worker in this process, so that a test can watch and change it."""
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": 0}
    with distributed.LocalCluster(n_workers=1, processes=False, protocol="tcp", **settings) as one:
        yield one


@pytest.fixture
def timeline(run, local, stand_in):
    def run_there(*arguments, model=stand_in):
        address = ["--scheduler", local.scheduler_address]
        return run("timeline", *arguments, "--model", model, *address, stdin=TEXT)

    return run_there


def test_files_and_a_relative_model_reach_a_worker(timeline, stand_in, root, monkeypatch):
    monkeypatch.chdir(Path(stand_in).parent)
    seen, convert = [], workers.convert

    def convert_elsewhere(source, options):
        seen.append(source)
        os.chdir(root)
        return convert(source, options)

    monkeypatch.setattr(workers, "convert", convert_elsewhere)
    pdf = root / "tests/data/documents/statement-writer.pdf"
    status, printed, errors = timeline(pdf, model="./sm")
    assert (status, errors, "[p. 2, para. 3]" in printed) == (0, "", True)
    assert [source.content for source in seen] == [pdf.read_bytes()]


def test_a_model_saved_anew_is_loaded_anew(timeline, stand_in, tmp_path):
    model = shutil.copytree(stand_in, tmp_path / "model")
    assert timeline(model=model)[0] == 0
    loads = workers._pipeline.cache_info().misses
    assert (timeline(model=model)[0], workers._pipeline.cache_info().misses) == (0, loads)
    (model / "event_pair_orderer" / "model").write_bytes(b"other")
    assert timeline(model=model)[0].startswith("Error: On a Dask worker: ")


def test_it_says_that_it_waits_for_a_worker(timeline, local, monkeypatch):
    local.scale(0)
    with distributed.Client(local, set_as_default=False) as client:
        client.retire_workers(list(client.nthreads()), close_workers=True)
    report = inputs.Reporter.report
    monkeypatch.setattr(inputs.Reporter, "report", lambda *x: (report(*x), local.scale(1)))
    status, printed, errors = timeline()
    assert (status, "1990" in printed) == (0, True)
    assert errors.startswith("Waiting for a Dask worker")


@pytest.mark.parametrize(
    ("found", "message"), [("0.0.1", "has spacy-tempord 0.0.1"), (ImportError(), "lacks")]
)
def test_the_workers_are_checked_first(timeline, monkeypatch, found, message):
    monkeypatch.setattr(distributed.Client, "run", lambda *_, **__: {"tcp://127.0.0.1:1": found})
    assert timeline()[0].startswith(f"Error: The Dask worker at tcp://127.0.0.1:1 {message}")


def test_a_document_that_kills_its_workers_costs_only_itself(timeline, tmp_path, monkeypatch):
    result = distributed.Future.result

    def killed_by_bad(future):
        if b"It burst" in (answer := result(future)):
            raise distributed.KilledWorker(future.key, None, 3)
        return answer

    monkeypatch.setattr(distributed.Future, "result", killed_by_bad)
    (tmp_path / "a.txt").write_text("It burst.")
    (tmp_path / "b.txt").write_text("It fell.")
    status, printed, errors = timeline(tmp_path)
    assert (status, "fell" in printed) == (1, True)
    assert "a.txt: the workers that tried it died" in errors


def test_a_worker_that_joins_later_checks_itself():
    answer = cluster.run_task(pickle.dumps(("0.0.1", None)), b"")
    assert "Install 0.0.1" in pickle.loads(answer)


def test_a_task_unpacks_without_the_package():
    imported = []

    class Watcher(pickle.Unpickler):
        def find_class(self, module, name):
            imported.append(module)
            return super().find_class(module, name)

    Watcher(io.BytesIO(cloudpickle.dumps(cluster._entry_point()))).load()
    assert imported and not any("tempord" in module for module in imported)


@pytest.mark.slow
def test_a_scheduler_that_stops(timeline, local, monkeypatch):
    submit = cluster.Cluster.submit

    def submit_and_stop(*arguments):
        pending = submit(*arguments)
        if local.status.name == "running":
            local.close()
        return pending

    monkeypatch.setattr(cluster.Cluster, "submit", submit_and_stop)
    monkeypatch.setattr(cluster, "_TIMEOUT", 2)
    status, _, errors = timeline()
    assert "is gone" in status and "\n" not in status
    assert "Traceback" not in errors


def test_no_scheduler(run, monkeypatch):
    monkeypatch.setattr(cluster, "_TIMEOUT", 0.2)
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{taken.getsockname()[1]}"
        status, _, errors = run("timeline", "--scheduler", address, stdin=TEXT)
    assert (status.startswith("Error: Cannot reach"), errors) == (True, "")
