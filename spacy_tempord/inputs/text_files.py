"""Read text files as people save them, a line at a time."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from ..errors import CorpusError

#: The longest document, in characters. It is spaCy's default limit too.
MAX_CHARACTERS = 1_000_000
#: What stands for a byte that belongs to no encoding, or for half of a surrogate pair.
UNDECODED = re.compile("[\ud800-\udfff]")

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]
#: A longer file is streamed, in the encoding of so many bytes at its start.
_HEAD_BYTES = 1 << 23
#: Formats that start with plain text, and what bytes that are no text come out as.
_NOT_TEXT = re.compile(r"%PDF-|\{\\rtf|\x00+\Z|[^\x00-\x7f\ufeff]{4,}\Z")
#: Colour codes, padding, the marks inside files that were joined, and DOS's end of file.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*[mK]|[\x00\ufeff\x1a]")


def _binary_error(name: str) -> CorpusError:
    return CorpusError(
        f"{name} is binary, damaged or in an unknown encoding. Save it as plain text in UTF-8."
    )


def read_lines(file: BinaryIO, name: str, limit: int) -> Iterator[str]:
    """Yield the lines of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain ends.

    A line of more than `limit` characters is an error, so that no file can fill the memory.
    """
    from charset_normalizer import from_bytes

    head = file.read(_HEAD_BYTES)
    if rest := file.readline(_HEAD_BYTES):  # The head ends with a whole character.
        head += rest + bytes(-len(rest) % 4)
    # They come best first, but a few Chinese words can put Windows-1252 above valid UTF-8.
    matches = from_bytes(head, cp_isolation=_ENCODINGS)
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if best is None or _NOT_TEXT.match(str(best)):
        raise _binary_error(name)
    file.seek(0)
    stream = io.TextIOWrapper(file, best.encoding, "surrogateescape", newline=None)
    del head, matches, best
    try:
        for number, line in enumerate(iter(lambda: stream.readline(limit + 1), ""), start=1):
            if len(line) > limit:
                raise CorpusError(
                    f"{name}:{number}: this line has more than {limit:,} characters, so the "
                    "file is not read from here on. Cut it into smaller documents."
                )
            yield _INVISIBLE.sub("", line)
    except UnicodeError:
        raise _binary_error(name) from None
    finally:
        if not file.closed:
            stream.detach()


def decode(data: bytes, name: str) -> str:
    return "".join(read_lines(io.BytesIO(data), name, len(data)))


def read_text(file: BinaryIO, name: str) -> str:
    """Return a file as one document."""
    lines, length = [], 0
    for line in read_lines(file, name, MAX_CHARACTERS):
        lines.append(line)
        length += len(line)
        check_length(length, name)
    text = "".join(lines)
    if UNDECODED.search(text):
        raise _binary_error(name)
    return text


def check_size(text: str, name: str) -> None:
    check_length(len(text), name)


def check_length(length: int, name: str) -> None:
    if length > MAX_CHARACTERS:
        raise CorpusError(
            f"{name} has more than {MAX_CHARACTERS:,} characters. Cut it into smaller documents."
        )
