"""The factories. Every `spacy.blank` and `spacy.load` imports this, so the models come later."""

from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import Pipe
from thinc.api import Model

from ..errors import TempordError
from . import extensions  # noqa: F401


def _require_english(nlp: Language, factory: str) -> None:
    if nlp.lang != "en":
        raise TempordError(
            f"{factory} reads English only, and this pipeline's language is {nlp.lang!r}. "
            'Add it to spacy.blank("en") or another English pipeline.'
        )


@Language.factory(
    "timex_finder", assigns=["doc.spans", "span._.timex"], default_config={"day_first": False}
)
def make_timex_finder(nlp: Language, name: str, day_first: bool) -> Pipe:
    from .timex_finder import TimexFinder

    _require_english(nlp, "timex_finder")
    return TimexFinder(name, day_first=day_first)


@Language.factory(
    "timex_embedder",
    assigns=["doc.spans", "span._.timex", "span._.timex_vector"],
    default_config={
        "model": {"@architectures": "spacy-tempord.TimexCharLSTM.v1"},
        "pretrained": "sm",
    },
    default_score_weights={"timex_pair_acc": 1.0},
)
def make_timex_embedder(nlp: Language, name: str, model: Model, pretrained: str) -> Pipe:
    from .timex_embedder import TimexEmbedder

    _require_english(nlp, "timex_embedder")
    return TimexEmbedder(nlp.vocab, model, name, pretrained)


@Language.factory(
    "event_pair_orderer",
    assigns=["doc.spans", "doc._.temporal_links", "doc._.timeline", "token.is_sent_start"],
    default_config={
        "model": {"@architectures": "spacy-tempord.TransformerOrderer.v1"},
        "pretrained": "sm",
        "base": None,
        "candidates": {"@misc": "spacy-tempord.NearbyPairs.v1"},
        "reach": 16,
        "events": "all",
        "statuses": ["happened", "planned"],
        "scorer": {"@scorers": "spacy-tempord.LinkScorer.v1"},
    },
    default_score_weights={
        "temporal_f": 1.0,
        "temporal_p": 0.0,
        "temporal_r": 0.0,
        "temporal_acc": 0.0,
        "temporal_awareness": None,
        "temporal_average": None,
        "events_f": None,
    },
)
def make_event_pair_orderer(
    nlp: Language,
    name: str,
    model: Model,
    pretrained: str,
    base: str | None,
    candidates: Callable,
    reach: int,
    scorer: Callable | None,
    events: str,
    statuses: list[str],
) -> Pipe:
    from .orderer import EventPairOrderer

    _require_english(nlp, "event_pair_orderer")
    return EventPairOrderer(
        nlp.vocab, model, name, pretrained, base, candidates, reach, scorer, events, statuses
    )
