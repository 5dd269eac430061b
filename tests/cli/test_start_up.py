"""What the command can say at once, it says without spaCy, and so without torch or a model."""

import os
import subprocess
import sys

import pytest


def run_alone(arguments, folder):
    command = [sys.executable, "-m", "spacy_tempord", *arguments.split()]
    environment = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    return result, imported


@pytest.mark.parametrize(
    ("arguments", "status", "answer"),
    [
        ("--help", 0, "What happened in which order"),
        ("timeline --format pdf", 2, "Invalid value"),
        ("timeline missing.txt", 1, "Cannot read missing.txt"),
        ("finetune missing.spacy model", 1, "Cannot read missing.spacy"),
    ],
)
def test_quick_answers_need_no_spacy(arguments, status, answer, tmp_path):
    result, imported = run_alone(arguments, tmp_path)
    assert result.returncode == status
    assert answer in result.stdout + result.stderr
    assert "typer" in imported
    assert imported.isdisjoint({"spacy", "thinc", "torch"})
