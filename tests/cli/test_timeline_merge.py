"""`timeline --merge`: its cache, its limit and its workers."""

import csv
import io
import shutil

import pytest

from spacy_tempord.batch import cache, stages, workers
from spacy_tempord.merging import limits

pytestmark = pytest.mark.usefixtures("stand_in_as_sm")
MERGE = "timeline", "case", "--merge", "-o", "out.csv"


@pytest.fixture(autouse=True)
def folder(root, tmp_path, monkeypatch):
    shutil.copytree(root / "examples/case-file", tmp_path / "case")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(stages, "_BATCH_MEMBERS", 2)
    return tmp_path


@pytest.fixture
def annotated(monkeypatch):
    """The names of the documents that reach the model."""
    names, annotate = [], workers.annotate
    monkeypatch.setattr(
        workers, "annotate", lambda *x: names.extend(y.name for y in x[2]) or annotate(*x)
    )
    return names


def test_the_example_gives_one_table_whatever_the_order_of_its_files(run, folder):
    files = sorted(f"case/{path.name}" for path in (folder / "case").iterdir())
    status, printed, errors = run("timeline", "case", "--merge", "-f", "csv")
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert (status, errors.startswith(f"{len(rows)} rows from 6 documents: ")) == (0, True)
    (moved,) = (x for x in rows if "notice-of" in x["citations"] and x["event"] == "moved")
    assert "reply-from-ashgrove.eml" in moved["citations"]
    assert run("timeline", *files[::-1], "--merge", "-f", "csv")[1] == printed
    assert list(folder.iterdir()) == [folder / "case"]


def test_only_new_and_changed_documents_are_read(run, folder, annotated):
    run(*MERGE)
    first = (folder / "out.csv").read_text("utf8")
    assert ": 0 new" in run(*MERGE)[2]
    assert (len(annotated), (folder / "out.csv").read_text("utf8")) == (6, first)
    (folder / "case/new.txt").write_text("The landlord painted the fence in 1999.")
    (folder / "case/service-report.txt").rename(folder / "case/renamed.txt")
    with (folder / "case/alarm-panel.log").open("a") as log:
        log.write("2024-03-10 06:00 Battery charged\n")
    assert ": 2 new" in run("timeline", "case", "--merge", "-o", "out.txt")[2]
    assert annotated[6:] == ["case/alarm-panel.log", "case/new.txt"]
    assert "renamed.txt" in (folder / "out.txt").read_text("utf8")
    assert len(list(folder.glob(".out.cache/*.tempord"))) == 7


def test_another_option_or_a_damaged_cache_means_reading_anew(run, folder, annotated):
    run(*MERGE)
    next(folder.glob(".out.cache/*.tempord")).write_bytes(b"cut sho")
    assert (run(*MERGE)[0], len(annotated)) == (0, 7)
    assert (run(*MERGE, "--status", "negated")[0], len(annotated)) == (0, 13)


def test_an_interrupted_run_resumes(run, folder, annotated, monkeypatch):
    expected, save = run("timeline", "case", "--merge", "-f", "csv")[1], cache.Cache.save

    def save_four(self, key, data):
        save(self, key, data)
        if len(list(self.folder.glob("*.tempord"))) == 4:
            raise KeyboardInterrupt

    monkeypatch.setattr(cache.Cache, "save", save_four)
    assert (run(*MERGE)[0], (folder / "out.csv").exists()) == (130, False)
    annotated.clear()
    assert (run(*MERGE)[0], len(annotated)) == (0, 2)
    assert (folder / "out.csv").read_text("utf8") == expected


def test_no_cache_keeps_no_copy(run, folder):
    assert run(*MERGE, "--no-cache")[0] == 0
    assert sorted(path.name for path in folder.iterdir()) == ["case", "out.csv"]


def test_neither_the_output_nor_the_cache_is_read_as_a_document(run):
    for _ in range(2):
        status, _, errors = run(
            "timeline", "case", "--merge", "-o", "case/out.txt", "--cache", "case/kept"
        )
        assert (status, "from 6 documents" in errors) == (0, True)


def test_a_bad_file_stops_nothing(run, folder):
    (folder / "case/broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    status, _, errors = run(*MERGE)
    assert (status, "broken.pdf" in errors, "from 6 documents" in errors) == (1, True, True)


@pytest.mark.parametrize("limit", ["MAX_DOCUMENTS", "MAX_CHARACTERS"])
def test_too_much_is_refused_before_the_model_runs(run, folder, annotated, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 5)
    assert "split them" in run(*MERGE)[0]
    assert (annotated, list(folder.iterdir())) == ([], [folder / "case"])


@pytest.mark.slow
def test_processes_and_a_cluster_give_the_same(run, stand_in):
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    arguments = "timeline", "case", "--merge", "-f", "csv", "--model", stand_in
    expected = run(*arguments)[:2]
    assert run(*arguments, "--processes", 2)[:2] == expected
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": 0}
    with distributed.LocalCluster(n_workers=1, processes=False, protocol="tcp", **settings) as one:
        assert run(*arguments, "--scheduler", one.scheduler_address)[:2] == expected
