"""Train a variant of configs/lstm.cfg's model, and record its own answer for every gold pair."""

import json
from functools import cache, lru_cache, partial
from random import Random
from typing import Any

from spacy.util import load_config, registry
from spacy.vocab import Vocab
from thinc.api import Model, fix_random_seed
from torch import Tensor, nn

from spacy_tempord.models.papers.lstm_inputs import DocInputs, frozen_states
from spacy_tempord.models.timex import build_timex_model
from spacy_tempord.pipeline.timex_embedder import TimexEmbedder

from .data import gold_pairs, load_docs
from .fitting import fit
from .pair_sets import PairSet, accuracy, networks
from .work import CONFIGS, Result, Work


def model_config(work: Work, **overrides: Any) -> dict[str, Any]:
    """Return the model's section of the config. The papers' models are given their events."""
    section = load_config(CONFIGS / "lstm.cfg")["components"]["event_pair_orderer"]["model"]
    frozen = {"transformer": work.transformer, "layer": work.layer, "precision": work.precision}
    small = dict.fromkeys(("word_width", "width", "hidden_width"), 8) if work.tiny else {}
    contextual = frozen if overrides.get("words") == "contextual" else {}
    return {**section, "find_events": False, **contextual, **overrides, **small}


def _with_paths(work: Work, model: dict[str, Any]) -> dict[str, Any]:
    counts = str(work.verb_counts) if model["verb_counts"] else None
    return {**model, "cache": str(work.states), "verb_counts": counts}


def encode_sentences(work: Work, model: dict[str, Any], sets: list[str]) -> Result:
    """Fill the cache in large batches, which are much faster than one Doc's sentences."""
    states, counts = frozen_states(_with_paths(work, model)), {}
    for name in sets:
        sentences = []
        for doc in load_docs(work, name):
            inputs = DocInputs(model, doc)
            sentences += inputs.sentences(inputs.parts_of(*gold_pairs(doc)[:2]))
        counts[name] = sum(1 for _ in states.each(sentences))
    return {"sentences": counts}


@cache
def _timex_weights(work: Work, corpus: str) -> bytes:
    """The distant data has an embedder of its own, as in the paper."""
    if corpus == "distant":
        return work.date_embedder.read_bytes()
    pipe = TimexEmbedder(Vocab(), build_timex_model(), "timex_embedder", work.timex)
    return pipe.encoder.to_bytes()


def new_model(work: Work, config: dict[str, Any], corpus: str, seed: int) -> Model:
    model = registry.resolve({"model": _with_paths(work, config)})["model"]
    model.get_ref("timex_encoder").from_bytes(_timex_weights(work, corpus))
    fix_random_seed(seed)
    return model.initialize()


@lru_cache(maxsize=4)
def _pair_set(work: Work, config: str, corpus: str, name: str) -> PairSet:
    """Runs of one variant follow each other, and differ in nothing that shapes the inputs."""
    return PairSet(new_model(work, json.loads(config), corpus, 0), load_docs(work, name))


def train_orderer(
    work: Work,
    model: dict[str, Any],
    corpus: str,
    tests: list[str],
    seed: int,
    epochs: int,
    learn_rate: float,
    run_length: int,
    runs_a_batch: int,
    word_dropout: float = 0.0,
    share: float = 1.0,
) -> Result:
    """Train on a share of the pairs, which is the same for every variant with that seed."""
    pair_set = partial(_pair_set, work, json.dumps(model), corpus)
    train, dev = pair_set(f"{corpus}-train"), pair_set(f"{corpus}-dev")
    runs = list(train.runs(run_length))
    runs = Random(seed).sample(runs, len(runs))[: max(round(share * len(runs)), 1)]
    orderer = new_model(work, model, corpus, seed)

    def loss(batch: list[range]) -> Tensor:
        numbers = [number for run in batch for number in run]
        logits = train.logits(orderer, numbers, word_dropout)
        return nn.functional.cross_entropy(logits, train.labels[numbers])

    def dev_accuracy() -> float:
        return accuracy(dev.answer(orderer))

    history = fit(
        networks(orderer), runs, loss, dev_accuracy, seed, epochs, learn_rate, runs_a_batch
    )
    return {
        "train_pairs": sum(map(len, runs)),
        "dev_accuracy": history,
        "answers": {name: pair_set(name).answer(orderer) for name in (f"{corpus}-dev", *tests)},
    }
