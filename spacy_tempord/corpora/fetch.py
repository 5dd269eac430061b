"""Fetch corpora from git at a pinned commit, or copy them from a folder, and verify them."""

import hashlib
import json
import os
import posixpath
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..errors import CorpusError


@dataclass(frozen=True)
class Source:
    """One entry of a manifest."""

    #: Where the files go, within the corpora folder.
    folder: str
    #: Glob patterns of the files to take. The repositories hold others too.
    files: list[str]
    sha256: str
    #: Without a repository, the files can only come from a folder.
    repository: str | None = None
    commit: str = ""
    path: str = ""
    optional: bool = False
    licence: str = ""
    credit: str = ""


def read_manifest(path: Path) -> list[Source]:
    try:
        return [Source(**entry) for entry in json.loads(path.read_bytes())]
    except (OSError, ValueError, TypeError) as error:
        raise CorpusError(
            f"Cannot read the manifest {path}: {error}. It is a JSON list like assets/corpora.json."
        ) from None


def _files(folder: Path, patterns: list[str]) -> list[str]:
    paths = {path for pattern in patterns for path in folder.glob(pattern) if path.is_file()}
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def checksum(folder: Path, patterns: list[str]) -> str:
    """Return one SHA-256 for the files' names and contents, whatever their line ends."""
    digest = hashlib.sha256()
    for name in _files(folder, patterns):
        content = (folder / name).read_bytes().replace(b"\r\n", b"\n")
        digest.update(f"{hashlib.sha256(content).hexdigest()}  {name}\n".encode())
    return digest.hexdigest()


def fetch(source: Source, corpora: Path, local: Path | None = None) -> str:
    """Put one source under `corpora`, and say what was done. Only verified files get there."""
    destination = corpora / source.folder
    if destination.is_dir():
        if checksum(destination, source.files) == source.sha256:
            return "already there, verified"
        raise CorpusError(
            f"{destination} has the wrong checksum: its files were changed. "
            "Move or delete the folder, then fetch again."
        )
    origin = None if local is None else local / source.folder
    if not (source.repository if origin is None else origin.is_dir()):
        if source.optional:
            return "not available, and optional"
        raise CorpusError(
            f"There is no {origin or source.folder}. Name a folder that holds {source.folder}."
        )
    corpora.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=corpora, prefix=".fetch-") as scratch:
        found = origin or _checkout(source, Path(scratch) / "clone")
        actual = checksum(found, source.files)
        if actual != source.sha256:
            raise CorpusError(
                f"{source.folder} from {origin or source.repository} has the wrong checksum: "
                f"{actual}, not {source.sha256}. Use an unchanged copy of the corpus."
            )
        staged = Path(scratch) / "staged"
        for name in _files(found, source.files):
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(found / name, staged / name)
        destination.parent.mkdir(parents=True, exist_ok=True)
        staged.rename(destination)
    return f"{'fetched' if origin is None else 'copied'} and verified"


def _checkout(source: Source, clone: Path) -> Path:
    """Fetch one commit, and only the files wanted."""
    clone.mkdir()
    wanted = [posixpath.join("/", source.path, pattern) for pattern in source.files]
    commands: Iterable[list[str]] = (
        ["init", "--quiet"],
        ["remote", "add", "--", "origin", str(source.repository)],
        ["sparse-checkout", "set", "--no-cone", *wanted],
        ["fetch", "--quiet", "--depth=1", "--filter=blob:none", "--", "origin", source.commit],
        ["checkout", "--quiet", "FETCH_HEAD"],
    )
    environment = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
    for command in commands:
        try:
            subprocess.run(
                ["git", *command], cwd=clone, env=environment, check=True, capture_output=True
            )
        except (OSError, subprocess.CalledProcessError) as error:
            detail = getattr(error, "stderr", b"").decode(errors="replace").strip() or error
            raise CorpusError(
                f"Cannot fetch {source.repository} at {source.commit}: {detail}\nCheck that git is "
                "installed and the repository can be reached, or name a folder of the corpora."
            ) from None
    return clone / source.path
