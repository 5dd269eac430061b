"""`read_documents`."""

import os
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations.reference_date import parse_reference_date
from ..errors import CorpusError, TempordError
from ..inputs.docs import bare_doc
from ..inputs.items import Notice, Problem, ReadOptions, Skipped, UserText
from ..inputs.listing import read_listing
from ..inputs.sources import KINDS
from ..inputs.user_files import read_user_files, some_of
from ..pipeline.timex_finder import TimexFinder
from .exports import bare_again, exported_doc

AnyPath = str | os.PathLike[str]


def read_documents(
    paths: AnyPath | Iterable[AnyPath],
    nlp: Language,
    *,
    date: object = None,
    day_first: bool | None = None,
    text_field: str = "text",
    id_field: str | None = None,
    date_field: str | None = None,
    keep_fields: Iterable[str] = (),
    listing: AnyPath | None = None,
    input_format: str | None = None,
) -> Iterator[tuple[str, Doc]]:
    """Yield the id and a bare Doc, with its source and reference date, for each document.

    The options are those of the `timeline` command. What is skipped, guessed or unreadable gives
    a warning; it is an error if nothing can be read.
    """
    places = [Path(one) for one in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    if not isinstance(nlp, Language):
        raise TempordError(f"{nlp!r:.60} is not a pipeline. Call read_documents(paths, nlp).")
    if missing := [path for path in places if not os.path.exists(path)]:
        raise CorpusError(f"There is no file or folder {missing[0]}. Check the path.")
    if input_format not in (None, *KINDS.values()):
        kinds = ", ".join(dict.fromkeys(KINDS.values()))
        raise TempordError(f"{input_format!r} is not an input format. Use one of {kinds}.")
    finders = (pipe for _, pipe in nlp.pipeline if isinstance(pipe, TimexFinder))
    if day_first is None and any(finder.day_first for finder in finders):
        day_first = True
    options = ReadOptions(
        date if isinstance(date, str) else parse_reference_date(date),
        day_first,
        text_field,
        id_field,
        date_field,
        input_format,
        keep_fields=(keep_fields,) if isinstance(keep_fields, str) else tuple(keep_fields),
        listing=None if listing is None else Path(listing),
        overrides={} if listing is None else read_listing(Path(listing), day_first),
    )
    return _docs(places, nlp, options)


def _doc(nlp: Language, one: UserText) -> Doc | Problem:
    try:
        if one.export is None:
            return bare_doc(nlp, one)
        return bare_again(nlp, exported_doc(nlp, one), one)
    except ValueError as error:  # Ours, or spaCy's for a text beyond `nlp.max_length`.
        return Problem(f"{one.place}: {error}")


def _docs(paths: list[Path], nlp: Language, options: ReadOptions) -> Iterator[tuple[str, Doc]]:
    skipped, first, has_read = [], None, False
    for item in read_user_files(paths, options):
        found = _doc(nlp, item) if isinstance(item, UserText) else item
        if isinstance(found, Skipped):
            skipped.append(f"{found.name or found.path} ({found.reason})")
        elif isinstance(found, Problem | Notice):
            first = first or found.message
            warnings.warn(found.message, stacklevel=2)
        else:
            has_read = True
            yield item.name, found  # type: ignore[union-attr]
    if skipped:
        warnings.warn(f"Skipped: {some_of(skipped)}.", stacklevel=2)
    if first and not has_read:
        raise CorpusError(f"No document could be read. {first}")
