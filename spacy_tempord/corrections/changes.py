"""What a change may hold. Changes are plain JSON objects, here as in the file and the page."""

from difflib import get_close_matches
from typing import Any

from ..dating.given_dates import ends_too_early
from ..dating.statuses import HAPPENED, parse_status
from ..errors import TempordError
from .typed_dates import read_end, read_typed

#: The words of a source that tell an event: `word` between `before` and `after`, in `source`.
Words = dict[str, Any]
Change = dict[str, Any]

_TEXT, _FLAG, _WORDS = "text in quotes", "true or false", "an object with a 'word'"
_WORDS_FIELDS = {
    **dict.fromkeys(("source", "before", "word", "after", "written", "check", "nth"), _TEXT),
    "repeated": _FLAG,
    "beside": "a list",
}
#: What a change can do. The rest of `_FIELDS` says to which event.
DEEDS = {
    **dict.fromkeys(("date", "end", "status", "wording", "note"), _TEXT),
    **dict.fromkeys(("checked", "drop", "add"), _FLAG),
    **dict.fromkeys(("merge", "split"), _WORDS),
}
_FIELDS = {"event": _WORDS, "also": "a list", **DEEDS}
_FIELDS |= dict.fromkeys(("was", "was_status", "source"), _TEXT)
_TYPES = {_TEXT: str, _FLAG: bool, _WORDS: dict, "a list": list}


def checked_change(change: object) -> Change:
    """Return a change in its plain form, or say what is wrong with it."""
    if not isinstance(change, dict):
        raise TempordError('it is not an object. Write it as {"event": {...}, "date": "..."}.')
    change = _checked_fields(change, _FIELDS)
    for field in ("event", "merge", "split"):
        if field in change:
            change[field] = _checked_words(change[field])
    if "also" in change:
        change["also"] = [_checked_words(words) for words in change["also"]]
    if "event" not in change and not (change.get("add") and change.get("wording", "").strip()):
        raise TempordError(
            "it names no 'event'. Give the event's words or, for one that no document tells, "
            "\"add\": true and a 'wording'."
        )
    if not change.keys() & DEEDS.keys():
        raise TempordError(f"it changes nothing. Give one of {', '.join(DEEDS)}.")
    parse_status(change.get("was_status", HAPPENED))
    said = said_by(change)
    if ends_too_early(said.get("date"), said.get("end")):
        raise TempordError("its 'end' is before its 'date'. Correct one of the two.")
    return change


def _checked_fields(entry: dict[str, Any], fields: dict[str, str]) -> dict[str, Any]:
    """A text may be null for an empty one, and a year a number."""
    entry = dict(entry)
    for key, value in entry.items():
        if key not in fields:
            near = get_close_matches(str(key).lower(), fields, n=1)
            fix = f"Did you mean {near[0]!r}?" if near else f"Use {', '.join(fields)}."
            raise TempordError(f"{key!r:.40} is not a field. {fix}")
        if fields[key] == _TEXT and (value is None or type(value) is int):
            entry[key] = "" if value is None else str(value)
        elif not isinstance(value, _TYPES[fields[key]]):
            raise TempordError(f"{key!r} is {value!r:.40}. Give {fields[key]}.")
    return entry


def _checked_words(words: object) -> Words:
    if not isinstance(words, dict) or not str(words.get("word") or "").strip():
        raise TempordError(f"{words!r:.60} names no words. Give {_WORDS}.")
    return _checked_fields(words, _WORDS_FIELDS)


def said_by(change: Change) -> dict[str, Any]:
    """Return what a change says of its event, with the dates as values."""
    said = {key: x for key, x in change.items() if key in ("wording", "note", "checked", "drop")}
    if "status" in change:
        said["status"] = parse_status(change["status"])
    if "date" in change:
        start, end = read_typed(change["date"])
        said |= {key: value for key, value in (("date", start), ("end", end)) if value}
    if "end" in change:
        said["end"] = read_end(change["end"])
    return said


def quoted(words: Words) -> str:
    """Show an event's words to a person: "… the pump [failed] at noon …" in log.txt."""
    before, after = words.get("before", "").split(" ")[-6:], words.get("after", "").split(" ")[:6]
    text = " ".join(f"{' '.join(before)}[{words['word'][:80]}]{' '.join(after)}".split())
    return f'"{text}"' + (f" in {words['source']}" if words.get("source") else "")
