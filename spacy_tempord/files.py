"""Write files that are either whole or absent."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def keep_mode(path: Path, successor: Path) -> None:
    """Give the file that will take the place of `path` the permissions that it has, if any."""
    with suppress(OSError):  # There is no such file, or the file system has no modes.
        shutil.copymode(path, successor)
        successor.chmod(successor.stat().st_mode | 0o200)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to. It takes the place of `path` only if no error follows."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.touch()  # So that a folder which cannot be written to fails before the long part.
        keep_mode(path, partial)
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
