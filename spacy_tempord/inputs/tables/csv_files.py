"""Stream the rows of a CSV file."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from ...errors import CorpusError
from ..items import Source
from ..text_files import MAX_CHARACTERS, read_lines
from .fields import DATE_FIELDS, HEADER_LINES, Record, Wanted, choose, find_header, is_data

_MAX_LINE = 10 * MAX_CHARACTERS
_DELIMITERS = ",;\t|"
#: A single column has no delimiter, so its commas are text.
_NO_DELIMITER = "\x1f"


def _rows(
    again: deque[str], lines: Iterator[str], delimiter: str, number: int
) -> Iterator[tuple[int, list[str] | CorpusError, str]]:
    """Yield each row's first line, its cells, and the row as it is written.

    A quote that is never closed costs only its own line: those that it swallowed are read again.
    """
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(lines, None)) is not None:
            taken.append(line)
            yield line

    csv.field_size_limit(max(csv.field_size_limit(), _MAX_LINE))
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, skipinitialspace=True, strict=True
            ):
                yield number, cells, "".join(taken)
                number += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            message = (
                f"the quotes in this row do not match ({error}). Put the whole cell in quotes, "
                'and write a quote inside it as "".'
            )
            yield number, CorpusError(message), ""
            again.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()


def _runs_over(text: str, following: str, written: str, spaced: bool, spare: bool) -> bool:
    """Say whether a text was cut at a comma of its own, so that its rest is in the next cell.

    `written` is the text and that comma, and what follows them in the file.
    """
    if not following.strip() or re.search(r"""[.!?]["'”’)]*\s*$""", text[-9:]):
        return False
    in_number = text[-1:].isdigit() and re.match(r"\d{3} [a-z]", following)
    return spare or bool(in_number) or (" " in text and not spaced and written.startswith(" "))


def csv_records(source: Source, wanted: Wanted) -> Iterator[Record]:
    """Yield the rows below the header."""
    with source.open() as file:
        lines = read_lines(file, source.name, _MAX_LINE)
        top = list(islice(lines, HEADER_LINES))
        ways = [
            [next(csv.reader([one[:10_000]], delimiter=mark, skipinitialspace=True)) for one in top]
            for mark in _DELIMITERS
        ]
        way, line, keys = find_header(ways, source.name, wanted)
        delimiter = _DELIMITERS[way] if len(keys) > 1 else _NO_DELIMITER
        at = keys.index(wanted.text_key(keys) or "")
        beside = keys[at + 1] if at + 1 < len(keys) else None
        # Words in a date's column are reported as such.
        may_hide = beside not in (None, *DATE_FIELDS) and not any(
            beside == choose(one, keys) for one in wanted.others[-1:]
        )
        spaced = f"{delimiter} " in top[line - 1]
        advice = f"Put quotes around a cell that holds {delimiter!r}."
        for number, cells, written in _rows(deque(top[line:]), lines, delimiter, line + 1):
            if isinstance(cells, CorpusError):
                yield number, cells
            elif any(cell.strip() for cell in cells[len(keys) :]):
                fault = f"this row has {len(cells)} cells and the header {len(keys)}."
                yield number, CorpusError(f"{fault} {advice}")
            elif is_data(cells, keys):
                text, following = [*cells[at : at + 2], "", ""][:2]
                _, is_bare, rest = written.partition(text + delimiter)
                if may_hide and is_bare and _runs_over(text, following, rest, spaced, not beside):
                    fault = f"the text seems to go on in the next cell, {following!r:.60}."
                    yield number, CorpusError(f"{fault} {advice}")
                else:
                    yield number, dict(zip(keys, cells + [""] * len(keys), strict=False))
