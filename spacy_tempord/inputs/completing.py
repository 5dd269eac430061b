"""Settle a document's date, day order and author, from all that can tell them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ..errors import CorpusError
from ..layout import read_layout
from ..layout.places import own_author, own_mail
from ..timex import find_timexes, own_date
from .items import GUESSED, Item, Override, ReadOptions, Skipped, UserText
from .written_dates import read_date, shown_order

LISTING = "the listing"
_IN_FIGURES = re.compile(r"(?<![\d/.-])(\d\d?)([/.-])(\d\d?)\2(?:\d{4}|\d\d)(?![\d/]|[.-]\d)")
#: A header with a bare date may only show when the file was printed.
_DATED = re.compile(r"(?i)\bdated?:? +(.{6,60})")


def distinct_name(name: str, place: str) -> str:
    """Return the id of a document whose own id is taken."""
    return f"{name} ({place})"


def override_of(name: str, place: str, options: ReadOptions) -> Override:
    overrides = options.overrides
    return overrides.get(distinct_name(name, place)) or overrides.get(name) or Override()


def _day_order(
    text: str, told: bool | None, in_table: Callable[[], bool | None]
) -> tuple[bool | None, str]:
    """As in `timex_finder`, the text's own dates outweigh what it is told."""
    dates = [one for one in _IN_FIGURES.finditer(text) if max(int(one[1]), int(one[3])) <= 31]
    votes = sum({True: 1, False: -1, None: 0}[shown_order(one[0])] for one in dates)
    if votes:
        return votes > 0, "its own dates"
    if told is not None:
        return told, "the option"
    if re.search(r"\d[/.-]\d", text) and (order := in_table()) is not None:
        return order, "the table's dates"
    for date in islice(dates, 20):
        near = text[max(0, date.start() - 20) : date.end() + 20]
        if find_timexes(near, day_first=True) != find_timexes(near, day_first=False):
            return None, GUESSED
    return None, ""


def _first_date(words: str, day_first: bool | None) -> str | None:
    words = " ".join(words.replace("*", " ").split())
    for found in find_timexes(words)[:1]:
        with suppress(CorpusError):
            return read_date(words[found.start : found.end], bool(day_first))
    return None


def _own_date(text: str, margins: str, day_first: bool | None) -> tuple[str | None, str]:
    layout = read_layout(text)
    mail = own_mail(layout)
    extent = layout.messages[mail].date
    if mail and extent and (date := _first_date(text[slice(*extent)], day_first)):
        return date, "its header"
    if own := own_date(text, bool(day_first)):
        return own.date, "a date line"
    dates = {_first_date(one[1], day_first) for one in _DATED.finditer(margins)} - {None}
    return (dates.pop(), "a running header") if len(dates) == 1 else (None, "")


def complete(
    one: UserText,
    options: ReadOptions,
    order_in_table: Callable[[], bool | None] = lambda: None,
    margins: str = "",
) -> Iterator[Item]:
    """The user's listing comes first, then the file, then the text, and last the options."""
    override = override_of(one.name, one.place, options)
    if not override.read:
        yield Skipped(Path(one.place), f"left out by {LISTING}", one.name)
        return
    day_first, order_from = _day_order(one.text, options.day_first, order_in_table)
    if override.day_first not in (None, day_first):
        day_first, order_from = override.day_first, LISTING
    date, date_from, author = one.reference_date, one.date_from, one.author
    if one.export is None:
        author = author or own_author(one.text)
        if date is None:
            date, date_from = _own_date(one.text, margins, day_first)
    if date is None and options.date:
        date, date_from = read_date(options.date, options.day_first), "the option --date"
    if override.date not in (None, date or ""):
        date, date_from = override.date or None, LISTING
    yield one._replace(
        reference_date=date,
        date_from=date_from if date else "",
        author=author if override.author is None else override.author or None,
        day_first=day_first,
        order_from=order_from,
        stamped=one.stamped and date is not None,
    )
