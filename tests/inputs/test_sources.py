import os
from pathlib import Path

import pytest

from spacy_tempord import TempordError, export_doc
from spacy_tempord.formats.writers import FORMATS
from spacy_tempord.inputs.items import ReadOptions
from spacy_tempord.inputs.sources import check_output


@pytest.fixture(scope="module")
def outputs(nlp):
    doc = nlp("The pump failed in 1990, and a fitter replaced it in 1991.")
    return {f"out{one.suffixes[0]}": export_doc(doc, name) for name, one in FORMATS.items()}


def test_our_own_outputs_in_a_folder_are_not_input(read, outputs):
    found = read({"a.txt": "It fell.", **outputs})
    assert (found.one.name, found.problems, set(found.skipped)) == ("a.txt", [], set(outputs))


def test_a_folder_of_exports_alone_is_input(read, outputs):
    assert read({"out.jsonl": outputs["out.jsonl"]}).one.export is not None


def test_only_our_own_output_is_replaced(read, outputs):
    read({"cases.csv": "text\nIt fell.\n", **outputs})
    for name in [*outputs, "new.csv"]:
        check_output([Path()], ReadOptions(output=Path(name)))
    with pytest.raises(TempordError, match="both input and output"):
        check_output([Path()], ReadOptions(output=Path("cases.csv")))


def test_an_output_folder_hides_no_input(read, outputs):
    Path("out").mkdir()
    read({"out/a.html": outputs["out.html"]})
    check_output([Path()], ReadOptions(output=Path("out")))
    read({"out/mine.txt": "It fell."})
    with pytest.raises(TempordError, match=r"mine\.txt is both input and output"):
        check_output([Path()], ReadOptions(output=Path("out")))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_pipes_and_lock_files_in_a_folder(read, tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    found = read({"a.txt": "It fell.", "~$a.docx": "lock"})
    assert (found.one.name, found.problems) == ("a.txt", [])
    assert found.skipped == {"pipe.txt": "a pipe or a device"}
