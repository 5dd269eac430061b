"""Check training and inference on a GPU or, without one, take the same steps on the CPU.

Each config trains for a few steps on one batch of assets/tiny, and its loss must fall. It is saved
and loaded on the CPU, where it must answer as it did. Then both copies are timed.
"""

import argparse
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy
import spacy
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.util import load_config, registry, resolve_dot_names
from thinc.api import require_gpu, use_ops

from spacy_tempord.inputs.timeml import read_timeml_folder
from spacy_tempord.pipeline.loading import ORDERER
from spacy_tempord.training.converting import convert_source
from spacy_tempord.training.run import choose_device

ROOT = Path(__file__).parent.parent
TINY = ROOT / "assets" / "tiny"
CONFIGS = {path.stem: path for path in sorted((ROOT / "configs").glob("*.cfg"))}
#: A batch takes examples until it has so many tokens.
BATCH_TOKENS = 60
#: The last loss must be under this share of the first.
FALLS_TO = 0.9
#: A CPU multiplies in 8 bits and a GPU in floats, so on average their answers may differ by this.
TOLERANCE, TOLERANCE_ON_ONE_DEVICE = 0.03, 0.0001


def small_config(path: Path, data: Path, steps: int) -> Any:
    """Point a config at the tiny corpus, and warm its learning rate up within the steps."""
    config = load_config(path)
    marked = data / "marked" if "invented" in config.get("paths", {}) else data
    paths = {name: marked / f"{name}.spacy" for name in ("train", "invented", "dev")}
    for name, place in (paths | {"matres": data / "train.spacy"}).items():
        if name in config.get("paths", {}):
            config["paths"][name] = str(place)
    corpus = config["corpora"]["train"]
    for reader in (corpus, corpus.get("verbs", {})):
        reader |= {size: 10 for size in ("stories", "limit") if size in reader}
    config["training"]["optimizer"]["learn_rate"]["warmup_steps"] = steps // 2
    return config


def train(nlp: Language, steps: int) -> list[float]:
    """Return the loss at each step."""
    config = nlp.config.interpolate()
    training, batch = config["training"], []
    (corpus,) = resolve_dot_names(config, [training["train_corpus"]])
    for example in islice(corpus(nlp), BATCH_TOKENS):
        if sum(map(len, batch)) < BATCH_TOKENS:
            batch.append(example)
    optimizer = registry.resolve({"optimizer": training["optimizer"]})["optimizer"]
    losses = []
    for _ in range(steps):
        optimizer.step_schedules()
        own = nlp.update(batch, sgd=optimizer, exclude=training["frozen_components"])
        losses.append(float(sum(own.values())))
    return losses


def answers(nlp: Language, text: str) -> numpy.ndarray:
    """Return the probabilities for the pairs of past forms or, with no orderer, timex vectors."""
    doc = nlp.make_doc(text)
    if not nlp.has_pipe(ORDERER):
        return numpy.array([span._.timex_vector for span in nlp(doc).spans["timexes"]])
    doc.spans["events"] = [doc[one.i : one.i + 1] for one in doc if one.text.endswith("ed")]
    orderer: Any = nlp.get_pipe(ORDERER)
    return numpy.array(orderer.probabilities(*orderer.predict([nlp(doc, disable=[ORDERER])])))


def words_a_second(nlp: Language, texts: list[str]) -> float:
    start = time.perf_counter()
    for doc in nlp.pipe(texts):
        doc._.timeline.to_records()
    return sum(len(text.split()) for text in texts) / (time.perf_counter() - start)


def check(name: str, data: Path, gpu: int, steps: int, texts: list[str]) -> list[str]:
    """Print what one config does, and return its faults."""
    nlp = init_nlp(small_config(CONFIGS[name], data, steps), use_gpu=gpu)
    losses = train(nlp, steps)
    trained, speed = answers(nlp, texts[0]), words_a_second(nlp, texts)
    with tempfile.TemporaryDirectory() as folder, use_ops("numpy"):
        nlp.to_disk(folder)
        nlp = spacy.load(folder)
        gap, cpu_speed = abs(answers(nlp, texts[0]) - trained).mean(), words_a_second(nlp, texts)
    print(
        f"{name}: loss {losses[0]:.2f} to {losses[-1]:.2f}; the CPU's answers differ by {gap:.4f}; "
        f"{speed:.0f} words a second, and {cpu_speed:.0f} on the CPU",
        flush=True,
    )
    tolerance = TOLERANCE if gpu >= 0 else TOLERANCE_ON_ONE_DEVICE
    passed = {
        "the loss did not fall": losses[-1] < FALLS_TO * losses[0],
        "the saved model answers differently": gap <= tolerance,
    }
    return [f"{name}: {fault}." for fault, is_fine in passed.items() if not is_fine]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--configs", nargs="+", choices=list(CONFIGS), default=list(CONFIGS))
    parser.add_argument("--gpu-id", type=int, help="by default CUDA's first; -1 for the CPU")
    parser.add_argument("--steps", type=int, default=6)
    parser.add_argument("--texts", type=int, help="to time: by default 200, or 2 without a GPU")
    arguments = parser.parse_args()
    gpu = choose_device() if arguments.gpu_id is None else arguments.gpu_id
    if gpu >= 0:
        require_gpu(gpu)
    print(f"Training on {'the CPU' if gpu < 0 else f'GPU {gpu}'}.")
    news = [one.text for one in read_timeml_folder(TINY / "TempEval3" / "Training")]
    texts = list(islice(cycle(news), arguments.texts or (2 if gpu < 0 else 200)))
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        list(convert_source(TINY, data, 1, None))
        list(convert_source(TINY / "chronologies", data / "marked", 1, None))
        faults = [
            fault
            for name in arguments.configs
            for fault in check(name, data, gpu, arguments.steps, texts)
        ]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
