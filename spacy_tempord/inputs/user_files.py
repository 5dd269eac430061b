"""Stream the documents that users hand to a command.

It takes three steps, of which the second may run in workers: `list_sources`, `convert` or
`read_source` for each source, and `check_documents` over all that they give, in order.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from .completing import LISTING, distinct_name
from .converting import read_source
from .items import GUESSED, Item, Notice, Problem, ReadOptions, Skipped, Source, UserText
from .sources import KINDS, list_sources
from .written_dates import read_date

__all__ = [
    "KINDS",
    "Item",
    "Notice",
    "Problem",
    "ReadOptions",
    "Skipped",
    "UserText",
    "check_documents",
    "read_user_files",
]


def read_user_files(paths: Iterable[Path], options: ReadOptions) -> Iterator[Item]:
    """Read each file once, in a fixed order, going on past bad files and records."""
    items = (
        item
        for source in list_sources(paths, options)
        for item in (read_source(source, options) if isinstance(source, Source) else [source])
    )
    return check_documents(items, options)


def some_of(names: list[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3:,} more" * (len(names) > 3)


def check_documents(items: Iterable[Item], options: ReadOptions) -> Iterator[Item]:
    """Give each document an id of its own, and say at the end what the user should look at."""
    read_date(options.date, options.day_first)  # A bad one stops the run, not each document.
    ids: set[str] = set()
    unused = dict.fromkeys(key for key, one in options.overrides.items() if one.read)
    repeated: dict[str, None] = {}
    guessed: list[str] = []
    empty = dict.fromkeys(options.keep_fields)
    for item in items:
        if isinstance(item, UserText):
            if item.name in ids:
                repeated[item.name] = None
                item = item._replace(name=distinct_name(item.name, item.place))
            elif item.name != item.place:  # A place is distinct, so it need not be kept.
                ids.add(item.name)
            if item.order_from == GUESSED:
                guessed.append(item.name)
            empty = {name: None for name, value in item.kept if name in empty and not value}
        elif not isinstance(item, Notice):  # Ids stay the same when one is left out or mended.
            if item.name in ids and isinstance(item, Skipped):
                item = item._replace(name=distinct_name(item.name, str(item.path)))
            ids.update(filter(None, [item.name]))
        if not isinstance(item, Notice):
            unused.pop(item.name, None)
        yield item
    for names, message in (
        (list(repeated), "Ids that were taken, and so have their file and line added: {}."),
        (
            guessed,
            "Dates such as 03/04/2020 are read month first, which is only a guess, in {}. "
            "Give --day-first or --month-first.",
        ),
        (list(unused), f"Ids in {LISTING} that no document has: {{}}."),
        (list(empty), "Fields to keep that no record has a value in: {}."),
    ):
        if names:
            yield Notice(message.format(some_of(names)))
