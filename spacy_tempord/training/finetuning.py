"""Teach a trained orderer from a few corrected documents."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from thinc.api import Adam, fix_random_seed, warmup_linear

from ..annotations.events import EVENTS
from ..annotations.links import read_links
from ..annotations.store import Extent
from ..errors import TempordError
from ..models.transformer import tuning_rate
from ..pipeline.chronology_scoring import has_chronology
from ..pipeline.loading import orderer_of
from .corpus import cut_into_windows
from .mixed_corpus import keep_for_verbs, share_with_verbs
from .references import bare_copy, make_reference
from .story_excerpts import story_excerpts
from .story_labels import complete_labels
from .synthetic.stories import sample_story

_BATCH_WORDS = 300
#: Little data gets more epochs, so that it has this many steps.
_MIN_EPOCHS, _MIN_STEPS = 4, 40
#: Template stories for each excerpt in each epoch. They keep connectives and tense in the model.
_STORIES = 2
#: An excerpt's usual length. A chronology's are longer, as its dates come from further up.
_EXCERPT_WORDS, _CHRONOLOGY_WORDS = 150, 400


def finetune_steps(
    nlp: Language,
    docs: list[Doc],
    epochs: int | None,
    learn_rate: float | None,
    seed: int = 0,
    places: list[list[Extent]] | None = None,
) -> Iterator[tuple[int, float]]:
    """Update the pipeline's orderer, yielding the number of steps in all and each step's loss.

    With `places` in each Doc, a chronology model learns only from the excerpts that hold one.
    """
    fix_random_seed(seed)
    orderer, rng = orderer_of(nlp), Random(seed)
    nlp("It began.")  # The architecture is known once the weights are loaded.

    def example(reference: Doc) -> Example:
        doc = bare_copy(nlp, reference, gold_events=True, retokenize=False)
        for _, component in nlp.pipeline:  # A parser, for the models that read one.
            if component is orderer:
                break
            doc = component(doc)
        return Example(doc, reference)

    def story() -> Example:
        reference = make_reference(nlp, sample_story(rng))
        if orderer.reads_chronology:
            keep_for_verbs(reference)
        return example(reference)

    parts = [
        part
        for i, doc in enumerate(docs)
        for part in _excerpts(nlp, doc, places[i] if places else None)
    ]
    own = [example(part) for part in parts if EVENTS in part.spans or read_links(part)]
    if not own:
        raise TempordError('There is nothing to learn. Give the documents "events" or "links".')
    stories = _STORIES * sum(max(len(one) // _EXCERPT_WORDS, 1) for one in own)
    batches: list[list[Example]] = []
    epoch = 0
    while epoch < (epochs or _MIN_EPOCHS) or (epochs is None and len(batches) < _MIN_STEPS):
        mixed = own + [story() for _ in range(stories)]
        batches += minibatch_by_words(rng.sample(mixed, len(mixed)), _BATCH_WORDS)
        epoch += 1
    if learn_rate is None:
        learn_rate = tuning_rate(orderer.model)
    schedule: Any = warmup_linear(learn_rate, len(batches) // 10, len(batches) + 1)
    optimizer = Adam(schedule)
    for batch in batches:
        yield len(batches), orderer.update(batch, sgd=optimizer)[orderer.name]
        optimizer.step_schedules()


def _excerpts(nlp: Language, doc: Doc, places: Sequence[Extent] | None) -> Iterator[Doc]:
    """Annotations that are no chronology teach a chronology model's heads for verbs as well."""
    orderer = orderer_of(nlp)
    if not orderer.reads_chronology:
        size = orderer.active_model.attrs["config"].get("window_size", _EXCERPT_WORDS)
        yield from cut_into_windows(doc, size)
    elif has_chronology(doc):
        yield from story_excerpts(complete_labels(nlp, doc), _CHRONOLOGY_WORDS, places)
    else:
        for excerpt in story_excerpts(doc, _CHRONOLOGY_WORDS):
            share_with_verbs(excerpt)
            yield excerpt
