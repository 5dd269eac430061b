import re
import shlex
import shutil
import sys

import pytest
import spacy
import srsly

from spacy_tempord.annotations.soft_labels import VERBS
from spacy_tempord.pipeline.chronology_scoring import has_chronology
from spacy_tempord.pipeline.loading import load_pipeline, orderer_of
from spacy_tempord.training.references import read_docs


@pytest.mark.slow
def test_from_corpus_to_scores(run, root, tiny_encoder, tmp_path):
    corpora, matres, model = (tmp_path / name for name in ("corpora", "matres", "trained"))
    assert (
        run("fetch", root / "assets/tiny.json", corpora, "--source", root / "assets/tiny")[0] == 0
    )
    _, printed, _ = run("convert", corpora, matres, "--dev-documents", 1)
    assert "test: 2 documents, 17 pairs\ndropped: 0 rows" in printed
    settings = [
        f"paths.train={matres}/train.spacy",
        f"paths.dev={matres}/dev.spacy",
        f"components.event_pair_orderer.model.name={tiny_encoder}",
        "training.max_steps=2",
        "corpora.train.stories=2",
    ]
    assert run("train", root / "configs/sm.cfg", model, *(f"--set={s}" for s in settings))[0] == 0
    assert str(matres) not in (model / "model" / "config.cfg").read_text()
    assert spacy.load(model / "model").pipe_names[-1] == "event_pair_orderer"

    options = ["--corpora", corpora, "--dev-documents", 1, "--output", tmp_path / "scores.json"]
    status, printed, _ = run("evaluate", model / "model", matres / "test.spacy", *options)
    assert status == 0
    assert "== Timexes: WikiWars\nnot scored" in printed
    scores = srsly.read_json(tmp_path / "scores.json")
    systems = scores["Links: test.spacy"]["systems"]
    assert {system["pairs"] for system in systems.values()} == {17}
    before = (root / "assets/tiny/MATRES/platinum.txt").read_text().count("BEFORE")
    assert systems["gold events, always BEFORE"]["accuracy"] == pytest.approx(before / 17)
    assert scores["Timexes: Platinum"]["value_f"] == 1.0


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*saved untrained")
def test_the_second_stage(run, root, tiny_encoder, tmp_path, blank, monkeypatch):
    from scripts import second_stage

    run("convert", root / "assets/tiny", tmp_path / "matres", "--dev-documents", 1)
    _, printed, _ = run("convert", root / "assets/tiny/chronologies", tmp_path / "chronologies")
    assert re.findall(r"(\w+): (\d) doc", printed) == [
        ("train", "2"),
        ("invented", "1"),
        ("dev", "1"),
    ]
    orderer = blank.add_pipe("event_pair_orderer", config={"model": {"name": tiny_encoder}})
    orderer.initialize(lambda: [])
    orderer.model.attrs["calibration"] = {"temperature": 2.0}
    for model in ("sm", "lstm"):
        (tmp_path / model / "verbs").mkdir(parents=True)
        blank.to_disk(tmp_path / model / "verbs/model")
        settings = ["paths.timex=sm", "training.max_steps=2", "corpora.train.verbs.stories=2"]
        options = [f"--set={one}" for one in settings]
        monkeypatch.setattr(sys, "argv", ["second_stage", model, str(tmp_path), *options])
        second_stage.main()
    assert not orderer_of(spacy.load(tmp_path / "lstm/model")).reads_chronology
    labelled = read_docs(blank, tmp_path / "sm/labelled/train.spacy")
    assert all(VERBS in doc.spans and has_chronology(doc) for doc in labelled)
    trained = load_pipeline(str(tmp_path / "sm/model"), events="verbs")
    assert orderer_of(trained).calibration.temperature == 2.0
    assert "chronology_score" in trained.meta["performance"]

    files = tmp_path / "matres/dev.spacy", tmp_path / "chronologies/dev.spacy"
    assert run("evaluate", tmp_path / "sm/model", *files, "--output", tmp_path / "s.json")[0] == 0
    scores = srsly.read_json(tmp_path / "s.json")
    assert [title.split(":")[0] for title in scores] == ["Links", "Chronology"]
    assert scores[f"Chronology: {files[1]}"]["marked_dates"] == 4

    # A config for verbs can start from the chronology model, and takes the orderer inside it.
    student = spacy.blank("en")
    inner = student.add_pipe("event_pair_orderer", config={"model": {"name": tiny_encoder}})
    inner.initialize(lambda: [], start_from=str(tmp_path / "sm/model"))
    heads = (
        one.get_ref("pair_head").to_bytes()
        for one in (inner.model, orderer_of(trained).active_model)
    )
    assert len(set(heads)) == 1


@pytest.mark.slow
def test_from_a_teacher_to_a_bundled_student(run, root, tiny_encoder, tmp_path, blank):
    corpora = shutil.copytree(root / "assets/tiny", tmp_path / "corpora")
    training = corpora / "TempEval3/Training"
    shutil.copytree(training / "TBAQ-cleaned/TimeBank", training / "TE3-Silver-data-0")
    run("convert", corpora, tmp_path / "matres", "--dev-documents", 1)
    (tmp_path / "labelled").mkdir()
    (tmp_path / "labelled/07.spacy").write_bytes(b"of an earlier, longer run")
    assert run("distil", "sm", corpora, tmp_path / "labelled")[:2] == (0, "Labelled 3 texts\n")
    assert [path.name for path in (tmp_path / "labelled").iterdir()] == ["00.spacy"]

    blank.add_pipe("event_pair_orderer", config={"model": {"name": tiny_encoder}})
    blank.initialize()
    blank.to_disk(tmp_path / "start")
    settings = [
        *(f"paths.{split}={tmp_path}/matres/{split}.spacy" for split in ("train", "dev")),
        f"paths.extra={tmp_path}/labelled",
        f"paths.start={tmp_path}/start",
        "initialize.components.event_pair_orderer.narrow_to=16",
        "training.max_steps=2",
        "corpora.train.stories=2",
    ]
    options = (f"--set={one}" for one in settings)
    assert run("train", root / "configs/distil.cfg", tmp_path / "student", *options)[0] == 0

    commands = srsly.read_yaml(root / "project.yml")["commands"]
    (finish,) = (one["script"][0] for one in commands if one["name"] == "release-chronicles")
    settings = [
        *(one for one in settings if "narrow_to" not in one),
        f"paths.start={tmp_path}/student/model",
        "paths.timex=sm",
        "corpora.train.chronicles=2",
        "training.eval_frequency=2",
    ]
    options = [*shlex.split(finish)[6:], *(f"--set={one}" for one in settings)]
    assert run("train", root / "configs/distil.cfg", tmp_path / "sm", *options)[0] == 0
    training = spacy.util.load_config(tmp_path / "sm/model/config.cfg")["training"]
    assert not any(training["score_weights"].values())
    assert training["optimizer"]["learn_rate"]["total_steps"] == training["max_steps"] == 2
    assert run("bundle", tmp_path / "sm/model", tmp_path / "bundle")[0] == 0
    for name in ("timex_embedder", "event_pair_orderer"):
        saved, bundled = (tmp_path / one / name / "model" for one in ("sm/model", "bundle"))
        assert bundled.stat().st_size == saved.stat().st_size
    assert str(tmp_path) not in (tmp_path / "sm/model/config.cfg").read_text()
    assert run("evaluate", tmp_path / "bundle", tmp_path / "matres/test.spacy")[0] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fetch assets/corpora.json {tmp}/out --source assets/tiny", "wrong checksum"),
        ("convert {tmp} {tmp}/out", "Fetch the corpora first"),
        ("convert assets/chronologies {tmp}/out", "Name their folder (--corpora)"),
        ("convert assets/chronologies {tmp}/out --corpora {tmp}", "Fetch the corpora first"),
        ("convert examples/report.txt {tmp}/out.spacy", "is no marked text"),
        ("distil sm {tmp}/in.spacy {tmp}", "ends in .spacy"),
        ("train configs/sm.cfg {tmp}/out --set steps", "not a setting"),
        ("distil sm {tmp} {tmp}/out", "no silver texts"),
        ("bundle {tmp}/missing {tmp}/out", "There is no model"),
        ("evaluate sm", "nothing to score"),
        ("evaluate sm README.md", "as a DocBin"),
        ("package {tmp} {tmp}/out", "not a saved pipeline"),
    ],
)
def test_mistakes_end_in_a_message(run, root, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(root)
    status, *_ = run(*(word.format(tmp=tmp_path) for word in arguments.split()))
    assert message in status


def test_smoke_has_the_same_steps_as_all(root):
    project = srsly.read_yaml(root / "project.yml")
    scripts = {command["name"]: command["script"] for command in project["commands"]}
    full, smoke = (
        [shlex.split(line)[:4] for name in project["workflows"][workflow] for line in scripts[name]]
        for workflow in ("all", "smoke")
    )
    assert smoke == full
