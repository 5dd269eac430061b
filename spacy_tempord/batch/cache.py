"""Annotated documents on disk, so that a run needs the model only for those that have changed."""

import hashlib
import json
import re
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.util import get_package_version
from spacy.vocab import Vocab

from ..annotations.groups import trust_groups
from ..annotations.store import share_strings
from ..files import replacing
from ..inputs.items import UserText
from .workers import Job, model_state

_PACKAGE = Path(__file__).parent.parent
_DOCUMENT = re.compile(r"[0-9a-f]{64}\.tempord|\.[0-9a-f]{64}\.tempord\.\d+\.partial")
#: Hidden, so that it is no document if the cache lies among the inputs.
_ROWS = ".rows"


def unpack(data: bytes, vocab: Vocab) -> Doc:
    """A DocBin holds only data, so a folder that came from someone else can run no code."""
    doc = next(DocBin(store_user_data=True).from_bytes(data).get_docs(vocab))
    trust_groups(doc)
    share_strings(doc)
    return doc


def _settings(job: Job) -> bytes:
    """Sum up all that a Doc depends on but its document. An upgrade need not change the version."""
    files = sorted(one for one in _PACKAGE.rglob("*") if one.suffix in (".py", ".json"))
    state = [(one.name, one.stat().st_size, one.stat().st_mtime_ns) for one in files]
    installed = job.model and job.model.isidentifier() and get_package_version(job.model)
    model = [job.model, job.base, job.events, job.statuses, model_state(job.model, job.run)]
    return hashlib.sha256(json.dumps([version("spacy"), state, installed, model]).encode()).digest()


class Cache:
    """Keeps one run's documents in `folder`, or nothing if that is None."""

    def __init__(self, folder: Path | None, job: Job) -> None:
        self.folder, self._settings = folder, _settings(job)
        self._used: set[str] = set()

    def key(self, one: UserText) -> str:
        """A document's name and places do not count, so a folder can be moved."""
        said = one if one.export else (one.text, one.reference_date, one.day_first, one.stamped)
        key = hashlib.sha256(self._settings + json.dumps(said).encode()).hexdigest()
        self._used.add(key)
        return key

    def load(self, key: str, vocab: Vocab) -> Doc | None:
        try:
            return (
                unpack((self.folder / f"{key}.tempord").read_bytes(), vocab)
                if self.folder
                else None
            )
        except Exception:  # It is absent, or damaged in any way, and is made anew.
            return None

    def save(self, key: str, data: bytes) -> None:
        self._write(f"{key}.tempord", data)

    def _write(self, name: str, data: bytes) -> None:
        if self.folder is None:
            return
        if not self.folder.is_dir():
            self.folder.mkdir(0o700, parents=True)
            (self.folder / ".gitignore").write_text("*\n")
        with replacing(self.folder / name) as partial:
            partial.write_bytes(data)

    def prune(self) -> None:
        """Remove the text of the documents that have changed or gone."""
        for path in self.folder.glob("*") if self.folder else ():
            if _DOCUMENT.fullmatch(path.name) and path.stem not in self._used:
                path.unlink(missing_ok=True)

    def seen_rows(self) -> set[str]:
        """Return the ids of the entries that earlier runs have shown."""
        path = self.folder and self.folder / _ROWS
        return set(path.read_text("ascii", "replace").split()) if path and path.exists() else set()

    def save_rows(self, ids: Iterable[str]) -> None:
        self._write(_ROWS, "\n".join(sorted(ids)).encode())
