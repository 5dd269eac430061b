"""A worker's two tasks: convert a batch of files, and annotate and write a batch of documents."""

import os
import threading
from collections.abc import Callable
from functools import lru_cache
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..annotations.timeline import Timeline
from ..annotations.timeline_filters import Filter
from ..dating.statuses import NEGATED, POSSIBLE
from ..errors import TempordError
from ..formats.writers import FORMATS
from ..inputs.converting import convert
from ..inputs.docs import bare_doc
from ..inputs.items import Item, Problem, ReadOptions, Report, Source, UserText
from ..pipeline.weights import bundled_names
from .exports import bare_again, exported_doc

#: A Dask worker's threads take turns: they share one pipeline, and PDFium is not thread-safe.
_TURN = threading.Lock()


class Job(NamedTuple):
    """What to do. Without a model or `events`, text gets `sm`, and an export stays as it is."""

    format: str
    model: str | None = None
    base: str | None = None
    events: str | None = None
    options: ReadOptions = ReadOptions()
    #: Tells one run from the next, for workers that outlive it.
    run: str = ""
    filter: Filter | None = None

    @property
    def statuses(self) -> tuple[str, ...]:
        """Those that the filter asks for, and that a pipeline does not keep unless it is told."""
        return tuple(x for x in (NEGATED, POSSIBLE) if self.filter and x in self.filter.statuses)


Result = str | bytes | Problem
Step = Callable[[Job, UserText, Doc], str | bytes]


def model_folder(model: str | None) -> Path | None:
    if model is None or model in bundled_names("event_pair_orderer") or not os.path.isdir(model):
        return None
    return Path(model).absolute()


@lru_cache(maxsize=8)
def model_state(model: str | None, run: str) -> tuple[tuple[str, int, int], ...]:
    """Return the sizes and times of a model folder's files, as a run first found them."""
    folder = model_folder(model)
    files = sorted(filter(Path.is_file, folder.rglob("*"))) if folder else []
    return tuple((str(one), one.stat().st_size, one.stat().st_mtime_ns) for one in files)


@lru_cache(maxsize=1)
def _pipeline(
    model: str, base: str | None, events: str | None, statuses: tuple[str, ...], state: object
) -> Language:
    """With another `state`, a folder that was saved anew is loaded anew."""
    from ..pipeline.loading import load_pipeline, orderer_of

    nlp = load_pipeline(model, base, events)
    orderer_of(nlp).statuses |= frozenset(statuses)
    nlp("It began on Monday and ended.")  # Faulty weights stop the job, not each document.
    return nlp


def pipeline_of(job: Job) -> Language:
    state = model_state(job.model, job.run)
    return _pipeline(job.model or "sm", job.base, job.events, job.statuses, state)


def convert_batch(job: Job, batch: list[Source | Report]) -> list[list[Item]]:
    with _TURN:
        return [convert(one, job.options) if isinstance(one, Source) else [one] for one in batch]


def process_batch(job: Job, batch: list[UserText]) -> list[Result]:
    """Return each document's part of the output, or why it has none."""
    wanted = [not (job.filter and job.filter.sources) or job.filter.names(x.name) for x in batch]
    results = iter(_each(job, list(compress(batch, wanted)), _write))
    return [next(results) if is_wanted else "" for is_wanted in wanted]


def pack_batch(job: Job, batch: list[UserText]) -> list[Result]:
    """Return each annotated document as a DocBin, or why there is none."""
    return _each(job, batch, _pack)


def _write(job: Job, one: UserText, doc: Doc) -> str | bytes:
    timeline = Timeline(doc)
    return written(job, timeline.filtered(job.filter) if job.filter else timeline, one.name)


def written(job: Job, timeline: Timeline, name: str) -> str | bytes:
    """A document is left out if none of its events passes the filter."""
    is_left_out = timeline.is_filtered and not timeline
    return "" if is_left_out else FORMATS[job.format].write(timeline, name)


def _pack(job: Job, one: UserText, doc: Doc) -> bytes:
    return DocBin(store_user_data=True, docs=[doc]).to_bytes()


def _each(job: Job, batch: list[UserText], step: Step) -> list[Result]:
    with _TURN:
        nlp = pipeline_of(job)
        # The zone frees the batch's new words, which the vocabulary would keep for ever.
        with nlp.memory_zone():
            return _guarded(step, nlp, job, batch)


def _guarded(step: Step, nlp: Language, job: Job, batch: list[UserText]) -> list[Result]:
    """Short documents are quicker together. If that fails, each is tried alone."""
    try:
        return [step(job, *one) for one in zip(batch, annotate(nlp, job, batch), strict=True)]
    except Exception as error:  # One document must not end a long job.
        if len(batch) != 1:
            return [_guarded(step, nlp, job, [one])[0] for one in batch]
        if isinstance(error, TempordError):
            return [Problem(f"{batch[0].place}: {error}")]
        return [
            Problem(f"{batch[0].place} could not be processed: {type(error).__name__}: {error}")
        ]


def annotate(nlp: Language, job: Job, batch: list[UserText]) -> list[Doc]:
    is_anew = job.model is not None or job.events is not None
    docs = [_as_doc(nlp, job, one, is_anew) for one in batch]
    is_bare = [is_anew or one.export is None for one in batch]
    annotated = iter(nlp.pipe(compress(docs, is_bare)))
    return [next(annotated) if bare else doc for doc, bare in zip(docs, is_bare, strict=True)]


def _as_doc(nlp: Language, job: Job, one: UserText, is_anew: bool) -> Doc:
    if one.export is None:
        return bare_doc(nlp, one)
    # A table has the same columns in all its rows.
    doc = exported_doc(nlp, one, same_fields=job.format == "csv")
    return bare_again(nlp, doc, one) if is_anew else doc
