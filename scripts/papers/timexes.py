"""Table 1: order pairs of time expressions from their words, or from their characters."""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

import numpy
from spacy.util import load_config, registry
from thinc.api import Adam, Model, fix_random_seed, warmup_linear
from torch import Tensor, nn

from spacy_tempord.models.losses import softmax_loss
from spacy_tempord.models.modules.bilstm import BiLSTM
from spacy_tempord.models.modules.timex import TimexHead
from spacy_tempord.models.papers.word_vectors import FrozenStates, Sentence, static_vectors
from spacy_tempord.models.timex import build_timex_model
from spacy_tempord.models.timex_targets import pair_label
from spacy_tempord.models.torch_layer import shim_of, torch_layer
from spacy_tempord.pipeline.timex_embedder import TimexEmbedder
from spacy_tempord.relations import RELATIONS
from spacy_tempord.training.synthetic.timex_grammar import Expression
from spacy_tempord.training.synthetic.timex_pairs import held_out_pairs, training_groups

from .data import base_pipeline
from .orderers import Answers, accuracy
from .work import CONFIGS, Result, Work

_GROUPS_A_BATCH = 8
_WIDTH = 64


class _Group(NamedTuple):
    """Expressions, the pairs of them whose order is known, and those pairs' labels."""

    texts: list[str]
    pairs: list[tuple[int, int]]
    labels: list[int]


def _group(expressions: list[Expression]) -> _Group:
    labels = {
        (i, j): label
        for (i, a), (j, b) in combinations(enumerate(expressions), 2)
        if (label := pair_label(a.bounds, b.bounds)) is not None
    }
    return _Group([one.text for one in expressions], list(labels), list(labels.values()))


def _joined(groups: list[_Group]) -> _Group:
    joined = _Group([], [], [])
    for texts, pairs, labels in groups:
        joined.pairs.extend((a + len(joined.texts), b + len(joined.texts)) for a, b in pairs)
        joined.texts.extend(texts)
        joined.labels.extend(labels)
    return joined


@cache
def _splits(train: int, dev: int, test: int) -> dict[str, list[_Group]]:
    """Return the same groups for every cell; the arguments are numbers of pairs."""
    groups, stream = [], training_groups(0)
    while train > 0:
        if (group := _group(next(stream))).pairs:
            groups.append(group)
            train -= len(group.pairs)
    sizes = {"dev": dev, "test": test}
    held_out = {name: list(map(_group, held_out_pairs(name)[:n])) for name, n in sizes.items()}
    return {"train": groups, **held_out}


def _sentences(pairs: list[int]) -> dict[str, Sentence]:
    splits, tokenizer = _splits(*pairs), base_pipeline().tokenizer
    texts = sorted({text for groups in splits.values() for one in groups for text in one.texts})
    return {text: tuple((t.text, bool(t.whitespace_)) for t in tokenizer(text)) for text in texts}


def encode_expressions(
    work: Work, frozen: list, pairs: list[int], shard: int, shards: int
) -> Result:
    own = list(_sentences(pairs).values())[shard::shards]
    return {"sentences": sum(1 for _ in FrozenStates(*frozen, str(work.states)).each(own))}  # type: ignore[call-arg]


class WordModel(nn.Module):
    """A linear layer on the difference of the mean word vectors, or a BiLSTM over them."""

    def __init__(self, n_in: int, lstm: bool) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(n_in, 2 * _WIDTH), nn.LayerNorm(2 * _WIDTH))
        self.lstm = BiLSTM(2 * _WIDTH, _WIDTH) if lstm else None
        self.head = TimexHead(2 * _WIDTH, 2 * _WIDTH, 1) if lstm else nn.Linear(n_in, 3)

    def forward(self, words: Tensor, lengths: Tensor, pairs: Tensor) -> Tensor:
        words = words.detach().float()
        if self.lstm is None:
            means = words.sum(dim=1) / lengths[:, None]
            return self.head(means[pairs[:, 0]] - means[pairs[:, 1]])
        states = self.lstm(self.project(words), lengths)
        return self.head(states.sum(dim=1) / lengths[:, None], pairs)[0]


#: From a model, a group and whether it is training, to the pairs' logits and their callback.
_Scorer = Callable[[Model, _Group, bool], tuple[Any, Callable]]


def _score_characters(model: Model, group: _Group, is_train: bool) -> tuple[Any, Callable]:
    (logits, fields), backprop = model((group.texts, numpy.array(group.pairs)), is_train)
    # The paper learns from the pairs alone, not from the dates' fields.
    return logits, lambda d_logits: backprop((d_logits, fields * 0))


def _word_model(
    work: Work, frozen: list | None, lstm: bool, pairs: list[int]
) -> tuple[Model, _Scorer]:
    sentences, vocab = _sentences(pairs), base_pipeline().vocab
    if frozen:
        arrays = FrozenStates(*frozen, str(work.states))(list(sentences.values()))  # type: ignore[call-arg]
    else:
        arrays = static_vectors(vocab, list(sentences.values()), vocab.vectors_length)
    vectors, width = dict(zip(sentences, arrays, strict=True)), arrays[0].shape[1]

    def score(model: Model, group: _Group, is_train: bool) -> tuple[Any, Callable]:
        lengths = numpy.array([len(vectors[text]) for text in group.texts])
        words = numpy.zeros((len(lengths), lengths.max(), width), "float16")
        for row, text in zip(words, group.texts, strict=True):
            row[: len(vectors[text])] = vectors[text]
        return model((words, lengths, numpy.array(group.pairs)), is_train)

    model = torch_layer("timex_words", WordModel)
    shim_of(model).build(n_in=width, lstm=lstm)
    return model, score


def _answer(model: Model, score: _Scorer, groups: list[_Group]) -> Answers:
    answers = []
    for offset in range(0, len(groups), 250):
        batch = _joined(groups[offset : offset + 250])
        rows = zip(batch.pairs, batch.labels, score(model, batch, False)[0].argmax(1), strict=True)
        answers.append([[*pair, RELATIONS[gold], RELATIONS[given]] for pair, gold, given in rows])
    return answers


def train_cell(
    work: Work, encoder: str, frozen: list | None, pairs: list[int], epochs: int, learn_rate: float
) -> Result:
    """`encoder` is "linear", "bilstm" or "characters". Without `frozen`, words are static."""
    splits, rng = _splits(*pairs), Random(0)
    fix_random_seed(0)
    score: _Scorer
    if encoder == "characters":
        config = load_config(CONFIGS / "timex.cfg")["components"]["timex_embedder"]["model"]
        model, score = registry.resolve({"model": config})["model"], _score_characters
        model.initialize()
    else:
        model, score = _word_model(work, frozen, encoder == "bilstm", pairs)
    starts = range(0, len(splits["train"]), _GROUPS_A_BATCH)
    optimizer = Adam(warmup_linear(learn_rate, len(starts) // 4, epochs * len(starts)))
    history: list[float] = []
    for _ in range(epochs):
        groups = rng.sample(splits["train"], len(splits["train"]))
        for start in starts:
            batch = _joined(groups[start : start + _GROUPS_A_BATCH])
            logits, backprop = score(model, batch, True)
            backprop(softmax_loss(model.ops, logits, batch.labels)[1])
            model.finish_update(optimizer)
            optimizer.step_schedules()
        history.append(accuracy(_answer(model, score, splits["dev"])))
        if history[-1] > max(history[:-1], default=-1):
            weights = model.to_bytes()
    return {
        "train_pairs": sum(len(group.pairs) for group in splits["train"]),
        "expressions": len({text for group in splits["train"] for text in group.texts}),
        "dev_accuracy": history,
        "answers": {"timex-test": _answer(model.from_bytes(weights), score, splits["test"])},
    }


def score_embedder(work: Work, pairs: list[int]) -> Result:
    """Score the timex weights that the orderers use, which had a longer training."""
    pipe = TimexEmbedder(base_pipeline().vocab, build_timex_model(), "timex_embedder", work.timex)
    pipe.from_bytes(pipe.to_bytes())  # Saving is what loads them.
    return {
        "answers": {"timex-test": _answer(pipe.model, _score_characters, _splits(*pairs)["test"])}
    }
