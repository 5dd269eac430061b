"""Read the lists and spans of a record, and say where a fault lies."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from spacy.tokens import Doc

from ...annotations import store
from ...annotations.store import Extent
from ...errors import CorpusError, TempordError


def span_id(text: str, where: Extent) -> str:
    """Name a span so that a person can read it, and a wrong offset shows: "left@9"."""
    return f"{text[where[0] : where[1]]}@{where[0]}"


@contextmanager
def faults_in(field: str, number: int) -> Iterator[None]:
    """Say where in the record a fault lies."""
    try:
        yield
    except TempordError as error:
        raise CorpusError(f"{field}[{number}]: {error}") from None
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"lacks {error}" if isinstance(error, KeyError) else "has the wrong shape"
        raise CorpusError(f"{field}[{number}] {cause}. Write it as an export does.") from None


class Fields:
    def __init__(self, doc: Doc, text: str, record: dict[str, Any]) -> None:
        self.doc, self.text, self.record = doc, text, record

    def entries(self, field: str) -> list[Any]:
        entries = self.record.get(field)
        if not isinstance(entries, list | None):
            raise CorpusError(f"{field!r} is not a list. Put its entries between [ and ].")
        return entries or []

    def extent(self, span: object) -> Extent:
        """Read "left@9", [9, 13], or an object with one of those as its id."""
        span = span["id"] if isinstance(span, dict) else span
        words = None
        if isinstance(span, str) and (match := re.fullmatch(r"(?s)(.+)@(\d{1,9})", span)):
            words, start = match[1], int(match[2])
            end = start + len(words)
        elif isinstance(span, list) and [type(one) for one in span] == [int, int]:
            start, end = span
        else:
            raise CorpusError(f'{span!r:.60} is not a span. Write "word@offset" or [start, end].')
        covered = self.text[max(start, 0) : end]
        if words is not None and covered != words:
            places = [found.start() for found in re.finditer(re.escape(words), self.text)]
            nearest = min(places, key=lambda place: abs(place - start), default=None)
            fix = "Use words of the text" if nearest is None else f"Try '{words}@{nearest}'"
            raise CorpusError(f"{span!r} is wrong: the text there is {covered!r}. {fix}.")
        if not 0 <= start < end <= len(self.text) or not covered.strip():
            raise CorpusError(
                f"{span!r} covers no word of this text of {len(self.text)} characters. "
                "Give character offsets, the start first."
            )
        whole = store.widened(self.doc, (start, end))
        if words is None and (whole != (start, end) or covered != covered.strip()):
            raise CorpusError(
                f"{span!r} covers {covered!r:.60}, which does not start and end with a whole word. "
                "Correct the offsets."
            )
        return whole
