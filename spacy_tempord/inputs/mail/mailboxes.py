"""Cut an mbox file into its messages, one at a time."""

import io
import re
from collections.abc import Iterator
from itertools import chain

from .. import limits
from ..items import Problem, Source

#: The standard library's reader also cuts at any sentence that starts a line with "From".
_DIVIDER = re.compile(
    r"(?:\xef\xbb\xbf)?From (?:\S+(?: at \S+)? +(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .*\d:\d\d.*"
    r"|-|\Z)\s*$"
)
_ESCAPED = re.compile(r">+From ")


def split_mailbox(source: Source) -> Iterator[Source | Problem]:
    """Each message is named by the mailbox and its number there."""
    lines: list[str] = []
    number = size = 0
    # Latin-1 keeps every byte as it is, for each message to be decoded by its own header.
    with io.TextIOWrapper(source.open(), "latin-1", newline="") as file:
        for line in chain(iter(lambda: file.readline(1 << 20), ""), ["From "]):
            if not _DIVIDER.match(line):
                size += len(line)
                if size <= limits.MAX_BYTES:
                    lines.append(line[1:] if _ESCAPED.match(line) else line)
                continue
            if data := "".join(lines).encode("latin-1").strip():
                number += 1
                name = f"{source.name}#{number}"
                if size > limits.MAX_BYTES:
                    limit = f"{limits.MAX_BYTES / 1e6:g} MB"
                    yield Problem(f"{name} has more than {limit}. Save its parts apart.", name)
                else:
                    yield Source(name, "eml", data, source.depth)
            lines, size = [], 0
    if not number:
        yield Problem(f"{source.name} is empty. Save it again, or leave it out.", source.name)
