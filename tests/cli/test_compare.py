import json
from itertools import pairwise

import pytest
import spacy
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_tempord import TempordError
from spacy_tempord.cli import app

FILES = {"gold": "BBAA", "good": "BBAA", "fair": "BBAB", "short": "BB", "a,b": "BBAA"}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    nlp = spacy.blank("en")
    for name, labels in FILES.items():
        doc = nlp.make_doc("rained froze thawed flooded dried")
        doc._.temporal_links = [
            (a, b, "BEFORE" if label == "B" else "AFTER")
            for (a, b), label in zip(pairwise(doc), labels, strict=False)
        ]
        DocBin(docs=[doc], store_user_data=True).to_disk(f"{name}.spacy")


def compare(*arguments):
    """Return the report's lines, less the padding."""
    result = CliRunner().invoke(app, ["compare", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return [" ".join(line.split()) for line in result.output.splitlines()]


def test_report_and_json(tmp_path):
    lines = compare("good.spacy", "short.spacy", "--gold", "gold.spacy", "--json", "out/r.json")
    assert "A good.spacy 100.0 100.0 100.0 100.0 0 0" in lines
    assert "B short.spacy 50.0 66.7 66.7 61.1 2 0" in lines
    assert "McNemar's test: only A is right on 2 pairs, only B on 0; p = 0.500" in lines
    assert any(line.startswith("accuracy 100.0 [100.0, 100.0] 50.0 [") for line in lines)
    assert not any("t-test" in line for line in lines)
    assert json.loads((tmp_path / "out/r.json").read_text())["b"]["runs"][0]["missing"] == 2


def test_several_runs():
    lines = compare("good.spacy,fair.spacy", "short.spacy", "--gold", "gold.spacy")
    assert "A mean 87.5 87.5 87.5 87.5" in lines
    assert "McNemar's test: only A2 is right on 1 pairs, only B on 0; p = 1.000" in lines
    assert "accuracy +37.5 [-121.3, +196.3] 3.00 0.205" in lines


def test_a_comma_in_a_name():
    lines = compare("a,b.spacy", "fair.spacy", "--gold", "gold.spacy")
    assert "A a,b.spacy 100.0 100.0 100.0 100.0 0 0" in lines


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["good.spacy", "--gold", "gold.spacy", "--on", "tcr"], "Give one of them"),
        (["good.spacy"], "--corpora"),
        (["good.spacy,", "--gold", "gold.spacy"], "'' is not a system"),
    ],
)
def test_bad_options(arguments, message):
    with pytest.raises(TempordError, match=message):
        compare("fair.spacy", *arguments)


def test_the_default_is_matres_test(corpora):
    path = corpora / "published" / "ning2019_matres.csv"
    lines = compare(path, path, "--corpora", corpora)
    assert lines[0] == "matres-test: 837 gold pairs in 20 documents"
    assert "ning2019_matres.csv 69.9 74.9" in lines[3]
