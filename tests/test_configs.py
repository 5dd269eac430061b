"""spaCy's own commands on the files in configs/."""

from pathlib import Path

import pytest
import spacy
from spacy.cli._util import app
from typer.testing import CliRunner

CONFIGS = sorted((Path(__file__).parent.parent / "configs").glob("*.cfg"))
ORDERER = "event_pair_orderer"

pytestmark = pytest.mark.slow


def spacy_command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(params=CONFIGS, ids=lambda path: path.stem)
def config(request):
    for component in spacy.util.load_config(request.param)["components"].values():
        if "source" in component and not spacy.util.is_package(component["source"]):
            pytest.skip(f"needs {component['source']}: get it with python -m spacy download")
    return request.param


@pytest.fixture
def small(config, run, root, tiny_encoder, tmp_path):
    """Options that give a config a tiny corpus, and a tiny encoder in place of one to download."""
    if config.stem == "timex":
        return ["--corpora.train.limit", 100]
    if config.stem == "lstm":
        pytest.importorskip("spacy_lookups_data")
    run("convert", root / "assets/tiny", tmp_path, "--dev-documents", 1)
    if config.stem.startswith("chronology"):
        run("convert", root / "assets/tiny/chronologies", tmp_path / "marked")
        encoder = f"--components.{ORDERER}.model.encoder"
        options = ["--paths.matres", tmp_path / "train.spacy", "--paths.start", "null"]
        for split in ("train", "invented", "dev"):
            options += [f"--paths.{split}", tmp_path / "marked" / f"{split}.spacy"]
        options += ["--corpora.train.verbs.stories", 100, "--corpora.train.steps", 1]
        options += [f"{encoder}.adapted_blocks", 1] if config.stem.endswith("trf") else []
        return [*options, f"{encoder}.name", tiny_encoder]
    options = ["--paths.train", tmp_path / "train.spacy", "--paths.dev", tmp_path / "dev.spacy"]
    options += ["--corpora.train.stories", 100]
    if "name" in spacy.util.load_config(config)["components"][ORDERER]["model"]:
        model = f"--components.{ORDERER}.model"
        options += [f"{model}.name", tiny_encoder]
        options += [f"{model}.adapted_blocks", 1] if config.stem == "trf" else []
    return options


def test_debug_config(config):
    assert "Config is valid" in spacy_command("debug", "config", config)


def test_debug_data(config, small):
    assert "Corpus is loadable" in spacy_command("debug", "data", config, *small)


def test_debug_model(config, small):
    component = spacy.util.load_config(config)["nlp"]["pipeline"][-1]
    assert "model looks good" in spacy_command("debug", "model", config, component, *small)


@pytest.mark.filterwarnings("ignore:.*saved untrained")
def test_assemble(config, small, tmp_path):
    spacy_command("assemble", config, tmp_path / "out", *small)
    doc = spacy.load(tmp_path / "out")("It shut in 1998.")
    assert [span.text for span in doc.spans["timexes"]] == ["1998"]


def test_assemble_keeps_the_pretrained_weights(blank, tmp_path):
    names = ("timex_embedder", ORDERER)
    for name in names:
        blank.add_pipe(name, config={"pretrained": "sm"})
    blank.config.to_disk(tmp_path / "config.cfg")
    spacy_command("assemble", tmp_path / "config.cfg", tmp_path / "out")
    assembled = spacy.load(tmp_path / "out")
    for name in names:
        same = assembled.get_pipe(name).to_bytes() == blank.get_pipe(name).to_bytes()
        assert same, name
