"""Where a job's results go: a stream, one file, or a file for each document in a folder."""

import json
import math
import os
import re
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from ..errors import TempordError
from ..files import keep_mode, replacing
from ..inputs.own_outputs import is_own_output
from .users_files import keep_if_edited

Progress = dict[str, Any]


def _encoded(header: str, text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else (header + text).encode()


class Output:
    """Writes to a stream as results come. It keeps no progress, so it cannot resume."""

    #: How many files of an earlier run have been removed.
    removed = 0
    #: The copies of the files that it has replaced although the user had edited them.
    kept: tuple[Path, ...] = ()

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream

    def saved_progress(self) -> Progress | None:
        return None

    def start(self, header: str, progress: Progress | None) -> None:
        """Go on from `progress`, or begin anew."""
        self._header = "" if progress and progress["written"] else header

    def write(self, number: int, name: str, text: str | bytes) -> None:
        self.stream.write(_encoded(self._header, text))
        self._header = ""

    def save_progress(self, progress: Progress) -> None:
        self.stream.flush()

    def finish(self, *, keep: bool) -> None:
        """End a job that has read all its input."""
        self.stream.flush()

    def close(self) -> None:
        """Let go, whether or not the job finished."""


class _Resumable(Output):
    """Keeps its progress in a hidden file beside `path`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        self._journal = self._beside("progress")
        self._lock = FileLock(self._beside("lock"))
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise TempordError(
                f"Another run is writing {path}. Wait for it, or choose another --output."
            ) from None

    def _beside(self, suffix: str) -> Path:
        return self.path.with_name(f".{self.path.name}.{suffix}")

    def saved_progress(self) -> Progress | None:
        try:
            return json.loads(self._journal.read_bytes())
        except (OSError, ValueError):
            return None

    def save_progress(self, progress: Progress) -> None:
        with replacing(self._journal) as partial:
            partial.write_text(json.dumps(progress))

    def finish(self, *, keep: bool) -> None:
        self._journal.unlink(missing_ok=True)

    def close(self) -> None:
        self._lock.release()
        self._beside("lock").unlink(missing_ok=True)


class FileOutput(_Resumable):
    """Appends to a hidden file, which takes the final name when the job is done."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._partial = self._beside("partial")
        self.stream = self._partial.open("ab")
        keep_mode(path, self._partial)

    def saved_progress(self) -> Progress | None:
        progress = super().saved_progress()
        return progress if progress and progress["bytes"] <= self.stream.tell() else None

    def start(self, header: str, progress: Progress | None) -> None:
        if progress is None:
            self._journal.unlink(missing_ok=True)
        # What was written after the last saved progress is written again.
        self.stream.seek(self.stream.truncate(progress["bytes"] if progress else 0))
        super().start(header, progress)

    def save_progress(self, progress: Progress) -> None:
        self.stream.flush()
        os.fsync(self.stream.fileno())
        super().save_progress({**progress, "bytes": self.stream.tell()})

    def finish(self, *, keep: bool) -> None:
        self.stream.close()
        if keep:
            self.kept += keep_if_edited(self.path)
            self._partial.replace(self.path)
        super().finish(keep=keep)

    def close(self) -> None:
        self.stream.close()
        if not self._journal.exists():
            self._partial.unlink(missing_ok=True)
        super().close()


class FolderOutput(_Resumable):
    """Each file is whole or absent. Its name is the document's number and a safe form of its id.

    What an earlier run wrote there in this format is removed, as this one passes its number.
    """

    def __init__(self, path: Path, suffix: str) -> None:
        if path.is_file():
            raise TempordError(f"{path} is a file, and the documents need a folder. Name one.")
        super().__init__(path)
        self._suffix = suffix

    def saved_progress(self) -> Progress | None:
        return super().saved_progress() if self.path.is_dir() else None

    def start(self, header: str, progress: Progress | None) -> None:
        self._header = header
        for left_over in self.path.glob(".*.partial"):
            left_over.unlink()
        done = progress["done"] if progress else 0
        earlier = (
            (int(named[1]), path)
            for path in self.path.glob(f"*{self._suffix}")
            if (named := re.fullmatch(r"(\d{6,})-[\w-]*", path.stem)) and int(named[1]) > done
            if path.is_file() and is_own_output(path)
        )
        self._earlier = sorted(earlier, reverse=True)

    def write(self, number: int, name: str, text: str | bytes) -> None:
        if not text:
            return
        safe = re.sub(r"[^\w-]+", "-", name[-50:]).strip("-")
        path = self.path / f"{number:06}-{safe}{self._suffix}"
        with replacing(path) as partial:
            partial.write_bytes(_encoded(self._header, text))
            self.kept += keep_if_edited(path)
        self._remove_earlier(number, but=path)

    def finish(self, *, keep: bool) -> None:
        if keep:
            self._remove_earlier(math.inf)
        super().finish(keep=keep)

    def _remove_earlier(self, last: float, but: Path | None = None) -> None:
        while self._earlier and self._earlier[-1][0] <= last:
            _, path = self._earlier.pop()
            if path.exists() and not (but and path.samefile(but)):
                self.kept += keep_if_edited(path)
                path.unlink()
                self.removed += 1
