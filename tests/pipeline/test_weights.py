import shutil

import pytest
import spacy
import srsly

from spacy_tempord import TempordError
from spacy_tempord.pipeline.loading import load_pipeline
from spacy_tempord.pipeline.weights import BUNDLED


def edit_header(folder, **fields):
    srsly.write_json(folder / "tempord.json", srsly.read_json(folder / "tempord.json") | fields)


@pytest.mark.parametrize("component", ["timex_embedder", "event_pair_orderer"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (shutil.rmtree, "not a folder"),
        (lambda folder: [path.unlink() for path in folder.iterdir()], "holds 0 sets"),
        (lambda folder: (folder / "model").unlink(), "missing or damaged"),
        (lambda folder: (folder / "model").write_bytes(b"cut short"), "wrong checksum"),
        (lambda folder: (folder / "tempord.json").write_text("{"), "missing or damaged"),
        (lambda folder: (folder / "tempord.json").write_text("[]"), "damaged"),
        (lambda folder: edit_header(folder, format=99), "Upgrade"),
        (lambda folder: edit_header(folder, component="other"), "are for other"),
    ],
)
def test_bad_weights_get_a_clear_error(blank, root, tmp_path, component, damage, message):
    folder = shutil.copytree(root / "tests/data/format1/pipeline" / component, tmp_path / "weights")
    damage(folder)
    blank.add_pipe(component, config={"pretrained": str(folder)})
    with pytest.raises(TempordError, match=message):
        blank("It fell in 1990.")


def test_a_saved_pipeline_reads_only_its_own_weights(blank, tmp_path):
    folder = shutil.copytree(BUNDLED / "sm" / "timex_embedder", tmp_path / "weights")
    blank.add_pipe("timex_embedder", config={"pretrained": str(folder)})
    blank.to_disk(tmp_path / "saved")
    shutil.rmtree(folder)
    doc = spacy.load(tmp_path / "saved")("In 1990.")
    assert doc.spans["timexes"][0]._.timex_vector.any()
    shutil.rmtree(tmp_path / "saved" / "timex_embedder")
    with pytest.raises(TempordError, match="missing or damaged"):
        spacy.load(tmp_path / "saved")


def test_a_model_must_exist_and_order_events(blank, tmp_path):
    with pytest.raises(TempordError, match="There is no model"):
        load_pipeline("no_such_model")
    blank.to_disk(tmp_path)
    with pytest.raises(TempordError, match="has no event_pair_orderer"):
        load_pipeline(str(tmp_path))
