"""Load the pipeline that a command's `--model` names."""

from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import TempordError
from . import weights
from .orderer import EventPairOrderer
from .timex_finder import TimexFinder

ORDERER = "event_pair_orderer"


def load_pipeline(name: str, base: str | None = None, events: str | None = None) -> Language:
    """Return a pipeline with an orderer, from bundled weights, a folder or an installed package."""
    nlp = _load(name, base)
    if events is not None:
        set_events(nlp, events)
    return nlp


def _load(name: str, base: str | None) -> Language:
    bundled = weights.bundled_names(ORDERER)
    if name in bundled or (Path(name).is_dir() and not (Path(name) / "config.cfg").exists()):
        weights.locate(name, ORDERER)
        nlp = spacy.blank("en")
        nlp.add_pipe(ORDERER, config={"pretrained": name, "base": base})
        return nlp
    if not (Path(name).is_dir() or spacy.util.is_package(name)):
        raise TempordError(
            f"There is no model {name!r}. Give {' or '.join(map(repr, bundled))}, the folder of a "
            "saved pipeline, or the name of an installed one."
        )
    try:
        nlp = spacy.load(name)
    except TempordError:
        raise
    except Exception as error:  # A pipeline's parts each fail in their own way.
        raise TempordError(
            f"Cannot load the pipeline {name!r} ({error}). Save it again."
        ) from error
    if ORDERER not in nlp.pipe_factories.values():
        raise TempordError(f"The pipeline {name!r} has no {ORDERER}. Add one, and save it again.")
    return nlp


def orderer_of(nlp: Language) -> EventPairOrderer:
    return next(pipe for _, pipe in nlp.components if isinstance(pipe, EventPairOrderer))


def set_events(nlp: Language, events: str) -> None:
    """Say which events the orderer finds, "all" or "verbs", here and once the pipeline is saved."""
    orderer = orderer_of(nlp)
    orderer.events = nlp.get_pipe_config(orderer.name)["events"] = events


def set_day_first(nlp: Language, day_first: bool | None) -> None:
    """Say how the pipeline reads 03/04/2020; None leaves it as it is."""
    finders = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, TimexFinder)]
    if day_first is not None and not finders:
        nlp.add_pipe("timex_finder", first=True, config={"day_first": day_first})
    for finder in finders:
        finder.day_first = finder.day_first if day_first is None else day_first
