"""What reading takes and gives. All of it can be pickled."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from ..errors import CorpusError
from ..layout.places import Mark
from . import limits


class Override(NamedTuple):
    """What a user's edited listing says of one document."""

    #: An ISO date; "" takes the date away, and None leaves it.
    date: str | None = None
    day_first: bool | None = None
    author: str | None = None
    read: bool = True


@dataclass(frozen=True)
class ReadOptions:
    #: The reference date of documents that give none.
    date: str | None = None
    day_first: bool | None = None
    #: Each of these three may name several fields, with commas between: a table uses the first
    #: that it has. A comma at the end lets a table have none of them.
    text_field: str = "text"
    id_field: str | None = None
    date_field: str | None = None
    #: One of the values of `KINDS`, for all files whatever their suffix.
    kind: str | None = None
    #: The command's output, which is never input.
    output: Path | None = None
    #: What to call the files that hold a pipe's content.
    names: dict[Path, str] = field(default_factory=dict)
    #: The fields of records that go with their documents.
    keep_fields: tuple[str, ...] = ()
    #: The file that `overrides` came from, which is never input.
    listing: Path | None = None
    #: By document id.
    overrides: dict[str, Override] = field(default_factory=dict)


class Source(NamedTuple):
    """One file, attachment or message of a mailbox, not yet converted."""

    name: str
    #: One of the values of `KINDS`.
    kind: str
    content: Path | bytes
    #: How many mails it is attached within.
    depth: int = 0

    @property
    def streams(self) -> bool:
        """Whether it is a table of any length, which is cheap to read and is never held whole."""
        return self.kind in ("csv", "jsonl")

    def open(self) -> BinaryIO:
        return open_file(self.content, self.name)

    def read_bytes(self) -> bytes:
        with self.open() as file:
            size = file.seek(0, io.SEEK_END)
            limits.check_bytes(size, limits.MAX_BYTES, f"{self.name} has")
            file.seek(0)
            return file.read(size)

    def loaded(self) -> "Source":
        """Return it with its bytes, for a machine that cannot see the file."""
        return self._replace(content=self.read_bytes())


def open_file(content: Path | bytes, name: str) -> BinaryIO:
    try:
        return io.BytesIO(content) if isinstance(content, bytes) else content.open("rb")
    except OSError as error:
        raise CorpusError(f"Cannot read {name}: {error.strerror}. Check the path.") from None


class UserText(NamedTuple):
    """One document. `place` is its file and line, and `name` its id or else that place."""

    name: str
    place: str
    text: str
    reference_date: str | None
    #: The whole record, if it is one of our own exports.
    export: dict[str, Any] | None = None
    author: str | None = None
    #: For `places.locate`.
    places: tuple[Mark, ...] = ()
    #: Where the date came from, in words; empty without one.
    date_from: str = ""
    #: How to read 03/04/2020 in the text; None if nothing says.
    day_first: bool | None = None
    #: What says so, in words; `GUESSED` if nothing does and it matters.
    order_from: str = ""
    #: Whether the date is a log's stamp, which says when the text's events happened.
    stamped: bool = False
    #: The name and the value of each of `ReadOptions.keep_fields`.
    kept: tuple[tuple[str, str], ...] = ()


GUESSED = "guessed"
OTHER_KIND = "another kind of file"


class Problem(NamedTuple):
    """A file or record that cannot be read."""

    message: str
    #: The id that it would have had.
    name: str = ""


class Skipped(NamedTuple):
    """A file, attachment or sheet that is passed over."""

    path: Path
    reason: str = OTHER_KIND
    #: Its id, if that is not its path.
    name: str = ""


class Notice(NamedTuple):
    """Something was read, in a way that the user should check."""

    message: str


Report = Problem | Skipped | Notice
Item = UserText | Report
