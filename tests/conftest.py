import io
import os
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def pytest_xdist_auto_num_workers(config):
    """The whole suite gets two workers. Tests that are named run in this process."""
    if config.args_source == config.ArgsSource.ARGS:
        return 0
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    return 2


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora, which is not part of the repository."""
    folder = Path(os.environ.get("TEMPORD_CORPORA") or ROOT / "output" / "corpora")
    if not (folder / "MATRES").is_dir():
        pytest.skip("needs the corpora: set TEMPORD_CORPORA to their folder")
    return folder


@pytest.fixture(scope="session")
def stand_in(tmp_path_factory):
    """The folder of the orderer in tests/stand_in, for `pretrained` and `--model`."""
    import stand_in as architecture

    from spacy_tempord.pipeline import weights

    folder, model = tmp_path_factory.mktemp("bundled") / "sm", architecture.build()
    header = weights.make_header("event_pair_orderer", model.attrs["config"], model.to_bytes())
    weights.write_folder(folder / "event_pair_orderer", header, model.to_bytes())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT / "tests" / "stand_in"), prepend=os.pathsep)
        yield str(folder)


@pytest.fixture(scope="module")
def stand_in_as_sm(stand_in):
    """In this process, the stand-in is the default model until the module's tests end."""
    from spacy_tempord.batch import workers
    from spacy_tempord.pipeline import weights

    def locate(name, component, original=weights.locate):
        is_default = (name, component) == ("sm", "event_pair_orderer")
        return original(stand_in if is_default else name, component)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(weights, "locate", locate)
        workers._pipeline.cache_clear()
        yield
    workers._pipeline.cache_clear()


def _pipeline(pretrained):
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("event_pair_orderer", config={"pretrained": pretrained})
    return pipeline


@pytest.fixture(scope="session")
def nlp(stand_in):
    """A pipeline with the stand-in orderer, for tests of logic. Tests must not change it."""
    return _pipeline(stand_in)


@pytest.fixture(scope="session")
def annotate(nlp):
    def run(text, date=None, source=None):
        doc = nlp.make_doc(text)
        doc._.reference_date, doc._.source = date, source
        return nlp(doc)

    return run


@pytest.fixture(scope="session")
def sm():
    """The default pipeline, for floors under its scores. Tests must not change it."""
    return _pipeline("sm")


@pytest.fixture
def set_threads():
    """`torch.set_num_threads`, for one test."""
    import torch

    before = torch.get_num_threads()
    yield torch.set_num_threads
    torch.set_num_threads(before)


@pytest.fixture
def blank():
    import spacy

    return spacy.blank("en")


@pytest.fixture
def web_sm():
    import spacy

    if not spacy.util.is_package("en_core_web_sm"):
        pytest.skip("needs en_core_web_sm: python -m spacy download en_core_web_sm")
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="session")
def rows():
    """A function that gives a Doc's links as comparable values."""

    def as_rows(doc, offset=0):
        return [
            (
                link.source.start_char - offset,
                link.target.start_char - offset,
                link.relation,
                pytest.approx(link.score, abs=2e-4),
                link.basis,
            )
            for link in doc._.temporal_links
            if link.source.start_char >= offset
        ]

    return as_rows


@pytest.fixture(scope="session")
def word():
    """A function that gives the span of a word's first occurrence."""

    def find(doc, text):
        i = next(token.i for token in doc if token.text == text)
        return doc[i : i + 1]

    return find


def save_tiny_encoder(folder, words=()):
    """Save a small random BERT that spells other words out, so that no test downloads one."""
    import string

    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    characters = string.ascii_lowercase + string.digits + ".,'"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    pieces += [f"##{character}" for character in characters] + sorted(words)
    BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=256,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    return save_tiny_encoder(tmp_path_factory.mktemp("tiny_encoder"))


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command here; return its exit status or message, its output and its errors."""
    from spacy_tempord.cli import main

    def run_command(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["spacy-tempord", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run_command


@pytest.fixture(scope="session")
def report(nlp):
    """The example report, annotated by the stand-in. Tests must not change it."""
    doc = nlp.make_doc((ROOT / "examples" / "report.txt").read_text("utf8"))
    doc._.reference_date = "2024-03-13"
    return nlp(doc)


@pytest.fixture(scope="session")
def marked_texts():
    """The texts of data/marked.txt, by name."""
    from spacy_tempord.corpora.marked import read_marked

    return {one.name: one for one in read_marked(ROOT / "tests" / "data" / "marked.txt")}


@pytest.fixture(scope="session")
def story_model(marked_texts, tmp_path_factory):
    """The config of a tiny chronology model. It has a piece for each word that it must learn."""
    words = re.findall("[a-z]{2,}", " ".join(one.text for one in marked_texts.values()).lower())
    words += ["recall", "audit", "shipped", "logged"]  # For the tests of fine-tuning.
    name = save_tiny_encoder(tmp_path_factory.mktemp("story_encoder"), set(words))
    encoder = {"name": name, "hidden_width": 8, "dropout": 0.0, "head_lr_scale": 1.0}
    return {
        "@architectures": "spacy-tempord.ChronologyOrderer.v1",
        "encoder": {"@architectures": "spacy-tempord.TransformerOrderer.v1", **encoder},
        "story_width": 32,
        "pair_width": 32,
        "dropout": 0.0,
        "head_lr_scale": 1.0,
    }


@pytest.fixture(scope="session")
def story_example():
    """A function that turns a marked text into an Example, whose verbs are its -ed events."""
    from spacy.training import Example

    from spacy_tempord.annotations.soft_labels import VERBS
    from spacy_tempord.training.marked_references import marked_reference

    def example(nlp, text):
        doc, gold = nlp.make_doc(text.text), marked_reference(nlp, text)
        doc._.reference_date = text.date
        gold.spans[VERBS] = [span for span in gold.spans["events"] if span.text.endswith("ed")]
        return Example(doc, gold)

    return example


@pytest.fixture(scope="session")
def overfitted(story_model, story_example, marked_texts, tmp_path_factory):
    """A tiny chronology pipeline that knows the marked texts by heart, and its saved folder."""
    import spacy
    from thinc.api import fix_random_seed

    fix_random_seed(0)
    pipeline = spacy.blank("en")
    pipeline.add_pipe("event_pair_orderer", config={"model": story_model})
    examples = [story_example(pipeline, text) for text in marked_texts.values()]
    optimizer = pipeline.initialize(lambda: examples)
    optimizer.learn_rate = 0.01
    for _ in range(50):
        pipeline.get_pipe("event_pair_orderer").update(examples, sgd=optimizer)
    folder = tmp_path_factory.mktemp("overfitted")
    pipeline.to_disk(folder)
    return pipeline, str(folder)
