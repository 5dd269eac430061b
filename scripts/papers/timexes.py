"""Models that order pairs of time expressions: Table 1's, and the embedder of the distant data."""

from functools import cache
from random import Random
from typing import Any

import torch
from thinc.api import Model, fix_random_seed
from torch import Tensor, nn

from spacy_tempord.models.modules.bilstm import BiLSTM
from spacy_tempord.models.modules.timex import TimexHead
from spacy_tempord.models.papers.word_vectors import FrozenStates, Sentence, static_vectors
from spacy_tempord.models.timex import build_timex_model, character_codes, vector_width
from spacy_tempord.models.torch_layer import shim_of
from spacy_tempord.relations import RELATIONS

from .data import base_pipeline, load_docs
from .distant import YEAR
from .fitting import fit
from .grammar import Group, explicit_dates, joined, table_1_splits
from .pair_sets import Answers, accuracy
from .work import Result, Work, write_whole

_WIDTH = 64
#: The authors' character encoder has two layers of so many units a direction.
CHARACTER_WIDTH = 25


class WordModel(nn.Module):
    """A linear layer on the difference of the mean word vectors, or a BiLSTM over them."""

    def __init__(self, vectors: dict[str, Tensor], lstm: bool) -> None:
        super().__init__()
        self.vectors, n_in = vectors, next(iter(vectors.values())).shape[1]
        self.project = nn.Sequential(nn.Linear(n_in, 2 * _WIDTH), nn.LayerNorm(2 * _WIDTH))
        self.lstm = BiLSTM(2 * _WIDTH, _WIDTH) if lstm else None
        self.head = TimexHead(2 * _WIDTH, 2 * _WIDTH, 1) if lstm else nn.Linear(n_in, 2)

    def forward(self, group: Group) -> Tensor:
        rows, pairs = [self.vectors[text] for text in group.texts], torch.tensor(group.pairs)
        words = nn.utils.rnn.pad_sequence(rows, batch_first=True).float()
        lengths = torch.tensor([len(row) for row in rows])
        if self.lstm is None:
            means = words.sum(dim=1) / lengths[:, None]
            return self.head(means[pairs[:, 0]] - means[pairs[:, 1]])
        states = self.lstm(self.project(words), lengths)
        return self.head(states.sum(dim=1) / lengths[:, None], pairs)[0][:, :2]


class CharacterModel(nn.Module):
    """The networks of a `timex_embedder` model, which here learn from the pairs alone."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.encoder = shim_of(model.get_ref("encoder").layers[0])._model
        self.head = shim_of(model.layers[1])._model

    def forward(self, group: Group) -> Tensor:
        vectors = self.encoder(torch.from_numpy(character_codes(group.texts)))
        return self.head(vectors, torch.tensor(group.pairs))[0][:, :2]


class DateScale(nn.Module):
    """Compares dates by one linear score of each vector, which lays them out in order of time.

    Noise on the vectors in training makes them spread that scale wide, over many units.
    """

    def __init__(self, encoder: Model, noise: float) -> None:
        super().__init__()
        self.noise = noise
        self.encoder = shim_of(encoder.layers[0])._model
        self.score = nn.Linear(vector_width(encoder), 1)

    def forward(self, group: Group) -> Tensor:
        vectors = self.encoder(torch.from_numpy(character_codes(group.texts)))
        if self.training:
            vectors = vectors + self.noise * torch.randn_like(vectors)
        return -self.score(vectors)[:, 0][torch.tensor(group.pairs)]


@cache
def _sentences(work: Work, *pairs: int) -> dict[str, Sentence]:
    splits, tokenizer = table_1_splits(*pairs), base_pipeline(work.base).tokenizer
    texts = sorted({text for groups in splits.values() for one in groups for text in one.texts})
    return {text: tuple((t.text, bool(t.whitespace_)) for t in tokenizer(text)) for text in texts}


def encode_expressions(work: Work, frozen: list, pairs: list[int]) -> Result:
    own = list(_sentences(work, *pairs).values())
    return {"sentences": sum(1 for _ in FrozenStates(*frozen, str(work.states)).each(own))}


def _word_vectors(work: Work, frozen: list | None, pairs: list[int]) -> dict[str, Tensor]:
    sentences, vocab = _sentences(work, *pairs), base_pipeline(work.base).vocab
    if frozen:
        arrays = FrozenStates(*frozen, str(work.states))(list(sentences.values()))
    else:
        arrays = static_vectors(vocab, list(sentences.values()), vocab.vectors_length)
    return dict(zip(sentences, map(torch.tensor, arrays), strict=True))


@torch.no_grad()
def _answer(network: nn.Module, groups: list[Group]) -> Answers:
    answers = []
    for offset in range(0, len(groups), 250):
        batch = joined(groups[offset : offset + 250])
        rows = zip(batch.pairs, batch.labels, network(batch).argmax(1).tolist(), strict=True)
        answers.append([[*pair, RELATIONS[gold], RELATIONS[given]] for pair, gold, given in rows])
    return answers


def _fit(network: nn.Module, train: list[Group], dev: list[Group], **settings: Any) -> list[float]:
    def loss(groups: list[Group]) -> Tensor:
        batch = joined(groups)
        return nn.functional.cross_entropy(network(batch), torch.tensor(batch.labels))

    return fit(network, train, loss, lambda: accuracy(_answer(network, dev)), **settings)


def train_cell(
    work: Work, encoder: str, frozen: list | None, pairs: list[int], seed: int, **settings: Any
) -> Result:
    """`encoder` is "linear", "bilstm" or "characters". Without `frozen`, words are static."""
    splits = table_1_splits(*pairs)
    fix_random_seed(seed)
    if encoder == "characters":
        network = CharacterModel(build_timex_model(width=CHARACTER_WIDTH).initialize())
    else:
        network = WordModel(_word_vectors(work, frozen, pairs), encoder == "bilstm")
    return {
        "train_pairs": sum(len(group.pairs) for group in splits["train"]),
        "expressions": len({text for group in splits["train"] for text in group.texts}),
        "dev_accuracy": _fit(network, splits["train"], splits["dev"], seed=seed, **settings),
        "answers": {"timex-test": _answer(network, splits["test"])},
    }


def find_unknown_words(work: Work, pairs: list[int]) -> Result:
    """Say for each test pair whether it has a word without a static vector."""
    sentences, vocab = _sentences(work, *pairs), base_pipeline(work.base).vocab
    return {
        "unknown": [
            not all(vocab.has_vector(word) for text in group.texts for word, _ in sentences[text])
            for group in table_1_splits(*pairs)["test"]
        ]
    }


def train_date_embedder(work: Work, groups: int, noise: float, **settings: Any) -> Result:
    """Train an embedder on explicit dates alone, of the years that the distant training set has."""
    rng = Random(0)
    written = [x for doc in load_docs(work, "distant-train") for x in YEAR.findall(doc.text)]
    years = [int(year) + shift for year in written for shift in range(-2, 3)]
    train, dev = ([explicit_dates(rng, years, 16) for _ in range(n)] for n in (groups, 50))
    fix_random_seed(0)
    encoder = build_timex_model(width=CHARACTER_WIDTH).initialize().get_ref("encoder")
    history = _fit(DateScale(encoder, noise), train, dev, seed=0, **settings)
    write_whole(work.date_embedder, encoder.to_bytes())
    return {"dev_accuracy": history}
