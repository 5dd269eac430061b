"""Read text files as people save them, a line at a time."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import CorpusError

#: The longest document, in characters. It is spaCy's default limit too.
MAX_CHARACTERS = 1_000_000
#: What stands for a byte that belongs to no encoding, or for half of a surrogate pair.
UNDECODED = re.compile("[\ud800-\udfff]")

_HEAD_BYTES = 65536
#: UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
#: Formats that can start with plain text.
_SIGNATURES = ("%PDF-", "{\\rtf")
#: Control characters, less white space and those that logs hold.
_CONTROL = re.compile("[\x01-\x06\x0e-\x19]")
#: Colour codes, padding, the marks inside files that were joined, and DOS's end of file.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*[mK]|[\x00\ufeff\x1a]")


def _stray_bytes(error: UnicodeError) -> tuple[str, int]:
    """Read bytes that are not UTF-8 as Windows-1252, as when such text was pasted in."""
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding != "utf-8":
        return "\udcff", error.end
    return error.object[error.start : error.end].decode("cp1252", "surrogateescape"), error.end


codecs.register_error("spacy-tempord", _stray_bytes)


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    # English in UTF-16 without a mark has a zero in nearly every second byte.
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if head[offset::2].count(0) > len(head) / 4:
            return encoding
    text = head.decode("utf-8", "surrogateescape")
    strays = len(UNDECODED.findall(text))
    accented = len(re.findall("[^\x00-\x7f]", text)) - strays
    return "cp1252" if accented < strays else "utf-8"


def _is_binary(head: str) -> bool:
    odd = len(_CONTROL.findall(head)) + len(UNDECODED.findall(head))
    padded = head.count("\0") > len(head) / 2
    return odd > max(2, len(head) / 50) or padded or head.startswith(_SIGNATURES)


def _binary_error(name: str) -> CorpusError:
    return CorpusError(
        f"{name} is binary, damaged or in an unknown encoding. Save it as plain text in UTF-8."
    )


def read_lines(path: Path, name: str, limit: int) -> Iterator[str]:
    """Yield the lines of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain ends.

    A line of more than `limit` characters is an error, so that no file can fill the memory.
    """
    try:
        with path.open("rb", buffering=_HEAD_BYTES) as file:
            head = file.peek(_HEAD_BYTES)  # type: ignore[attr-defined]
            encoding = _encoding(head)
            if _is_binary(head.decode(encoding, "spacy-tempord")):
                raise _binary_error(name)
            stream = io.TextIOWrapper(file, encoding, "spacy-tempord", newline=None)
            for number, line in enumerate(iter(lambda: stream.readline(limit + 1), ""), start=1):
                if len(line) > limit:
                    raise CorpusError(
                        f"{name}:{number}: this line has more than {limit:,} characters, so the "
                        "file is not read from here on. Cut it into smaller documents."
                    )
                yield _INVISIBLE.sub("", line)
    except OSError as error:
        raise CorpusError(f"Cannot read {name}: {error.strerror}. Check the path.") from None


def read_text(path: Path, name: str | None = None) -> str:
    """Return a file as one document."""
    name = name or str(path)
    lines, length = [], 0
    for line in read_lines(path, name, MAX_CHARACTERS):
        lines.append(line)
        length += len(line)
        if length > MAX_CHARACTERS:
            break
    text = "".join(lines)
    if UNDECODED.search(text):
        raise _binary_error(name)
    if not text.strip():
        raise CorpusError(f"{name} is empty. Save it again, or leave it out.")
    check_size(text, name)
    return text


def check_size(text: str, name: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise CorpusError(
            f"{name} has more than {MAX_CHARACTERS:,} characters. Cut it into smaller documents."
        )
