"""Each entry's `id`, which depends on nothing but its own document's words and date."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b

from spacy.tokens import Doc, Span

from .reference_date import get_reference_date

#: Without figures no spreadsheet takes an id for a number, and without vowels it is no word.
_LETTERS, _LENGTH = "bcdfghjklmnpqrstvwxz", 10
#: So many characters of a text's opening, and around an event, tell it from others. Later lines
#: do not count, so the ids of a log hold as it grows.
_OPENING, _AROUND = 400, 200


def short_key(*parts: object) -> str:
    number = int.from_bytes(blake2b(ascii(parts).encode(), digest_size=8).digest())
    return "".join(_LETTERS[number // len(_LETTERS) ** i % len(_LETTERS)] for i in range(_LENGTH))


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def entry_ids(doc: Doc, text: str, mentions: Sequence[Sequence[Span]]) -> list[str]:
    """`text` is the Doc's, and `mentions` are those of each event, in text order."""
    date, seen, ids = get_reference_date(doc), Counter[str](), []
    opening = _on_one_line(text[:_OPENING])
    for first, *_ in mentions:
        start, end = first.start_char, first.end_char
        line_end = text.find("\n", end, end + _AROUND)
        end = end + _AROUND if line_end < 0 else line_end
        around = map(_on_one_line, (text[max(start - _AROUND, 0) : start], text[start:end]))
        key = short_key(date, opening if end >= _OPENING else _on_one_line(text[:end]), *around)
        ids.append(short_key(key, seen[key]) if seen[key] else key)
        seen[key] += 1
    return ids
