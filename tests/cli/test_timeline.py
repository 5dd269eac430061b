import json
import os
import textwrap

import pytest

from spacy_tempord.batch import outputs, stages, workers

pytestmark = pytest.mark.usefixtures("stand_in_as_sm")

TEXT = '"We didn\'t flee," said Zoë. She toured Peru yesterday and moved to Chile in 1961.\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(stages, "_BATCH_MEMBERS", 2)
    (tmp_path / "a.txt").write_text(TEXT, "utf8")
    records = [{"id": f"d/{i}", "text": TEXT, "date": f"2024-03-{i + 10}"} for i in range(7)]
    lines = [json.dumps(record) for record in records]
    (tmp_path / "many.jsonl").write_text("\n".join([*lines[:2], "broken", *lines[2:]]))
    return tmp_path


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_file_and_standard_input(run):
    status, printed, errors = run("timeline", "a.txt", "--date", "13 March 2024")
    assert (status, errors) == (0, "")
    assert printed.startswith("a.txt (written 2024-03-13)\n")
    assert printed.index("1961") < printed.rindex("12 Mar 2024")
    piped = run("timeline", "--date", "2024-03-13", stdin=TEXT.encode("utf-16"))[1]
    assert piped == printed.replace("a.txt", "stdin")


def test_saved_otherwise_it_reads_the_same(run, root, folder):
    def events(data):
        printed = run("timeline", "-f", "jsonl", "--date", "2024-03-13", stdin=data)[1]
        keys = ("event", "rank", "date", "earliest", "latest")
        return [[event[key] for key in keys] for event in json.loads(printed)["events"]]

    text = (root / "examples/report.txt").read_text("utf8") + "\n" + TEXT
    curly = text.replace('"We', "“We").replace('"', "”").replace("'", "’")
    wrapped = "\n".join(textwrap.fill(line, 33) for line in curly.split("\n"))
    assert events(wrapped.replace("\n", "\r\n").encode("cp1252")) == events(text.encode())


def test_each_record_has_its_date_and_a_bad_one_stops_nothing(run, folder):
    status, _, errors = run("timeline", "many.jsonl", "-o", "out/all.csv")
    assert status == 1
    assert "many.jsonl:3: this is not a JSON object" in errors
    table = (folder / "out/all.csv").read_text("utf8")
    assert table.count("doc,rank") == 1
    for i in range(7):
        assert any(f"d/{i}," in x and f",2024-03-{i + 9:02}," in x for x in table.splitlines())
    assert names(folder / "out") == ["all.csv"]


def test_a_page_for_each_document(run, folder):
    run("timeline", "many.jsonl", "-f", "html", "-o", "pages")
    assert names(folder / "pages") == [f"00000{i + 1}-d-{i}.html" for i in range(7)]


def test_the_output_is_not_read_as_input(run, folder):
    (folder / "many.jsonl").unlink()
    for _ in range(2):
        assert run("timeline", ".", "-o", "out.jsonl")[0] == 0
    assert len((folder / "out.jsonl").read_text("utf8").splitlines()) == 1


def test_day_first_reaches_the_text(run):
    for flag, date in (("--day-first", "3 Apr 2020"), ("--month-first", "4 Mar 2020")):
        assert date in run("timeline", flag, stdin=b"The dam failed on 03/04/2020.")[1]


def test_an_export_shows_its_corrections_until_a_model_is_named(run, folder):
    record = json.loads(run("timeline", "-f", "jsonl", stdin=b"It fell and then it rose.")[1])
    record["links"][0]["relation"] = "AFTER"

    def first(*options):
        (folder / "fixed.jsonl").write_text(json.dumps(record))
        return json.loads(run("timeline", "fixed.jsonl", "-f", "jsonl", *options)[1])["events"][0]

    assert (first()["event"], first("--model", "sm")["event"]) == ("rose", "fell")
    record["links"][0]["basis"] = "given"
    assert first("--model", "sm")["event"] == "rose"


@pytest.fixture
def interrupt(run, monkeypatch):
    """Stop a run in the middle of writing its sixth document."""

    def interrupted_run(*arguments):
        with monkeypatch.context() as patch:
            for kind in (outputs.Output, outputs.FolderOutput):

                def write(self, number, name, text, original=kind.write):
                    if number == 6:
                        raise KeyboardInterrupt
                    original(self, number, name, text)

                patch.setattr(kind, "write", write)
            assert run("timeline", *arguments)[0] == 130

    return interrupted_run


@pytest.mark.parametrize("target", [["-o", "out.csv"], ["-o", "out", "-f", "timeml"]])
def test_an_interrupted_run_resumes(run, interrupt, folder, monkeypatch, target):
    def take_output():
        files = sorted(path for path in folder.glob("out*/*")) or [folder / target[1]]
        contents = [path.read_bytes() for path in files]
        for path in files:
            path.unlink()
        return contents

    run("timeline", "many.jsonl", *target)
    expected = take_output()
    interrupt("many.jsonl", *target)
    assert not (folder / "out.csv").exists()
    redone, process = [], workers.annotate
    monkeypatch.setattr(
        workers, "annotate", lambda *x: redone.extend(y.name for y in x[2]) or process(*x)
    )
    status, _, errors = run("timeline", "many.jsonl", *target)
    assert (status, errors.count("many.jsonl:3")) == (1, 1)
    assert redone == ["d/4", "d/5", "d/6"]
    assert take_output() == expected
    assert not list(folder.glob(".*"))


def test_changed_input_starts_anew(run, interrupt, folder):
    (folder / "out.csv").write_text("older")
    interrupt("many.jsonl", "-o", "out.csv")
    assert (folder / "out.csv").read_text() == "older"
    (folder / "many.jsonl").write_text((folder / "many.jsonl").read_text().replace("d/0", "new"))
    assert "starting anew" in run("timeline", "many.jsonl", "-o", "out.csv")[2]
    assert (folder / "out.csv").read_text("utf8") == run("timeline", "many.jsonl", "-f", "csv")[1]


def test_two_runs_do_not_share_an_output(run, folder):
    other = outputs.FileOutput(folder / "out.csv")
    assert "Another run" in run("timeline", "a.txt", "-o", "out.csv")[0]
    other.close()


def test_a_device_is_written_to_and_not_replaced(run, folder):
    if not hasattr(os, "mkfifo"):
        pytest.skip("needs named pipes")
    os.mkfifo(folder / "pipe")
    end = os.open(folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert run("timeline", "a.txt", "-o", "pipe")[0] == 0
    assert os.read(end, 5) == b"a.txt"
    os.close(end)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.txt -o out.csv", "Cannot read missing.txt"),
        ("-", "stdin is empty"),
        ("a.txt --date soon", "not a full date"),
        ("a.txt --date 03/04/2024", "--day-first"),
        ("a.txt --model lg -o out.csv", "There is no model 'lg'"),
        ("a.txt --model .", "holds 0 sets"),
        ("a.txt --format pdf", "pdf"),
        ("a.txt -o out.rtf", "--format"),
        ("a.txt -o a.txt", "both input and output"),
        ("a.txt -o a.txt/out.csv", "a.txt"),
        ("many.jsonl -f html", "a folder"),
        ("many.jsonl -o out.tml", "a folder"),
        ("many.jsonl --text-field body", "--text-field"),
        ("a.txt --processes 2 --scheduler x", "exclude each other"),
    ],
)
def test_mistakes_end_in_a_message_and_write_nothing(run, folder, arguments, message):
    status, printed, errors = run("timeline", *arguments.split())
    assert status != 0
    assert message in f"{status} {errors}"
    assert (printed, names(folder)) == ("", ["a.txt", "many.jsonl"])
