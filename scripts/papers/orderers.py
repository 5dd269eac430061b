"""Train a variant of configs/lstm.cfg, and record its own answer for every gold pair."""

from random import Random
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_config, registry
from thinc.api import Model, fix_random_seed

from spacy_tempord.annotations import store
from spacy_tempord.annotations.anchor_rows import event_bounds, read_anchors
from spacy_tempord.annotations.links import read_links
from spacy_tempord.models.interface import Request
from spacy_tempord.models.papers.lstm_inputs import DocInputs, frozen_states
from spacy_tempord.order.evidence import order_by_dates
from spacy_tempord.pipeline.loading import load_pipeline
from spacy_tempord.relations import RELATIONS
from spacy_tempord.training.references import bare_copy

from .data import base_pipeline, gold_pairs, load_docs, read_saved
from .silver import PAPER_PAIRS, first_pairs
from .work import CONFIGS, Result, Work

#: For each Doc, a row for each pair: its two events' numbers, the gold label and the answer.
Answers = list[list[list[Any]]]


def model_config(work: Work, **overrides: Any) -> dict[str, Any]:
    """Return the model's section of the config. The papers' models are given their events."""
    section = load_config(CONFIGS / "lstm.cfg")["components"]["event_pair_orderer"]["model"]
    frozen = {"transformer": work.transformer, "layer": work.layer, "precision": work.precision}
    small = dict.fromkeys(("word_width", "width", "hidden_width"), 8) if work.tiny else {}
    contextual = frozen if overrides.get("words") == "contextual" else {}
    return {**section, "find_events": False, **contextual, **small, **overrides}


def _with_paths(work: Work, model: dict[str, Any]) -> dict[str, Any]:
    counts = str(work.verb_counts) if model["verb_counts"] else None
    return {**model, "cache": str(work.states), "verb_counts": counts}


def encode_sentences(
    work: Work, model: dict[str, Any], sets: list[str], shard: int, shards: int
) -> Result:
    """Fill the cache in large batches, which are much faster than one Doc's sentences."""
    sentences = []
    for doc in (doc for name in sets for doc in load_docs(work, name)):
        inputs = DocInputs(model, doc)
        sentences += inputs.sentences(inputs.parts_of(*gold_pairs(doc)[:2]))
    own = list(dict.fromkeys(sentences))[shard::shards]
    return {"sentences": sum(1 for _ in frozen_states(_with_paths(work, model)).each(own))}


def answer(model: Model, docs: list[Doc]) -> Answers:
    answers = []
    for doc in docs:
        events, pairs, labels = gold_pairs(doc)
        [scores] = model.predict([Request(doc, events, False, lambda _, pairs=pairs: pairs)])  # type: ignore[misc]
        best = scores.pair_logits.argmax(axis=1).tolist()
        rows = zip(pairs, labels, best, strict=True)
        answers.append([[*pair, label, RELATIONS[column]] for pair, label, column in rows])
    return answers


def accuracy(answers: Answers) -> float:
    rows = [row for rows in answers for row in rows]
    return sum(gold == given for *_, gold, given in rows) / len(rows)


def train_orderer(
    work: Work,
    model: dict[str, Any],
    corpus: str,
    tests: list[str],
    seed: int,
    epochs: int,
    learn_rate: float,
    batch_words: int,
    size: int | None = None,
) -> Result:
    """Keep the epoch with the best dev accuracy. `size` shrinks if too few pairs were mined."""
    train, dev = load_docs(work, f"{corpus}-train"), load_docs(work, f"{corpus}-dev")
    if size is not None:
        mined = sum(len(read_links(doc)) for doc in train)
        train = first_pairs(train, max(size * min(mined, PAPER_PAIRS) // PAPER_PAIRS, 1))
    # The model reads no links, so one Doc can be both the input and the reference.
    examples = [Example(doc, doc) for doc in train]
    training = load_config(CONFIGS / "lstm.cfg", interpolate=True)["training"]
    batcher = registry.resolve({"batcher": {**training["batcher"], "size": batch_words}})["batcher"]
    rng = Random(seed)
    plan = [list(batcher(rng.sample(examples, len(examples)))) for _ in range(epochs)]
    schedule = training["optimizer"]["learn_rate"]
    schedule.update(initial_rate=learn_rate, total_steps=sum(map(len, plan)))
    optimizer = registry.resolve({"optimizer": training["optimizer"]})["optimizer"]

    nlp = base_pipeline()
    pipe: Any = nlp.create_pipe("event_pair_orderer", config={"model": _with_paths(work, model)})
    fix_random_seed(seed)
    pipe.initialize(lambda: examples, nlp=nlp, timex_weights=work.timex)
    history: list[float] = []
    for batches in plan:
        for batch in batches:
            pipe.update(batch, sgd=optimizer)
            optimizer.step_schedules()
        answers = answer(pipe.model, dev)
        history.append(accuracy(answers))
        if history[-1] > max(history[:-1], default=-1):
            weights, dev_answers = pipe.model.to_bytes(), answers
    pipe.model.from_bytes(weights)
    return {
        "train_pairs": sum(len(read_links(doc)) for doc in train),
        "dev_accuracy": history,
        "answers": {
            f"{corpus}-dev": dev_answers,
            **{name: answer(pipe.model, load_docs(work, name)) for name in tests},
        },
    }


def order_by_rules(work: Work) -> Result:
    """Answer each dev pair from the dates of its events' timexes; VAGUE where they do not tell."""
    answers, nlp = [], load_pipeline("sm", events="verbs")
    for doc in read_saved(work, "matres-dev"):
        events, pairs, labels = gold_pairs(doc)
        extents = [store.extent(doc[start:end]) for start, end in events]
        anchors = read_anchors(nlp(bare_copy(nlp, doc, gold_events=True)), extents)
        bounds = [event_bounds([row for row in own if row.kind != "then"]) for own in anchors]
        rows = zip(pairs, labels, strict=True)
        answers.append(
            [[a, b, gold, order_by_dates(bounds[a], bounds[b])] for (a, b), gold in rows]
        )
    return {"answers": {"matres-dev": answers}}
