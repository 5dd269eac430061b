"""Carry out `spacy-tempord timeline`: choose where it runs and writes, and tell how it goes."""

import os
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from spacy.tokens import Doc
from tqdm import tqdm

from ..batch.cache import Cache
from ..batch.chronology import summarise, write_timelines
from ..batch.cluster import Cluster
from ..batch.collection import Collection
from ..batch.correcting import corrected_timelines
from ..batch.gathering import all_within_limits, gather
from ..batch.outputs import FileOutput, FolderOutput, Output
from ..batch.pools import Pool, Processes
from ..batch.users_files import check_replaceable
from ..batch.workers import Job
from ..corrections.file import Corrections
from ..errors import TempordError
from ..formats.writers import FORMATS
from .inputs import Reporter, is_device


def format_of(file: Path | None) -> str:
    suffix = file.suffix.lower() if file else ""
    names = [name for name, one in FORMATS.items() if suffix in one.suffixes]
    if suffix and not names:
        raise TempordError(f"{suffix} is the suffix of no format. Choose one with --format.")
    return names[0] if names else "text"


def open_pool(job: Job, processes: int, scheduler: str | None, say: Callable[[str], None]) -> Pool:
    if scheduler is not None:
        return Cluster(job, scheduler, say)
    return Processes(job, processes) if processes > 1 else Pool(job)


@dataclass
class Run:
    path: Path | None
    is_folder: bool
    merges: bool
    corrections: Corrections | None
    cache: Path | None
    may_cache: bool
    reporter: Reporter = field(default_factory=Reporter)

    def write(self, pool: Pool, paths: list[Path]) -> None:
        """Documents stream through, unless they are needed all at once."""
        collection, name = Collection(pool, paths), pool.job.format
        several = collection.has_several
        fills_table = several and FORMATS[name].write_all and not self.is_folder
        # Such a file is no file unless it is written, even if no event passes the filter.
        is_single = bool(pool.job.filter) and not (several or FORMATS[name].appends)
        with closing(self._open_output(name, several and not (self.merges or fills_table))) as out:
            if self.merges or self.corrections or self.cache or fills_table or is_single:
                self._write_whole(collection, out)
                return
            hidden = not several or (self.path is None and sys.stdout.isatty())
            with tqdm(unit=" documents", disable=hidden or None) as bar:
                for done in collection.write(out, self.reporter.note, self.reporter.report):
                    bar.update(done - bar.n)

    def _write_whole(self, collection: Collection, output: Output) -> None:
        job = collection.pool.job
        cache = Cache(self._cache_folder(), job)
        if not (docs := self._gather(collection, cache)):
            return
        corrections = self.corrections or Corrections()
        whole, unfit = corrected_timelines(docs, corrections, self.merges, job.format)
        shown = [one.filtered(job.filter) for one in whole] if job.filter else whole
        write_timelines(job, shown, output, self.reporter.report)
        cache.prune()
        for message in unfit:
            self.reporter.report(f"Warning: {message}")
        if self.merges or self.corrections:
            summarise(whole, shown, cache, corrections, self.reporter.report)

    def _gather(self, collection: Collection, cache: Cache) -> list[Doc]:
        texts = all_within_limits(collection.texts(self.reporter.note))
        if texts and cache.folder and not cache.folder.exists():
            self.reporter.report(
                f"The documents' text and annotations are kept in {cache.folder}, for the next "
                "run. Give --no-cache to keep none."
            )
        coming = gather(collection.pool, texts, cache, self.reporter.note)
        hidden = len(texts) < 2 or None
        found = list(tqdm(coming, total=len(texts), unit=" documents", disable=hidden))
        if cached := sum(one.is_cached for one in found):
            read = f"Documents read: {len(found) - cached:,}."
            self.reporter.report(f"{read} Unchanged, and so taken from {cache.folder}: {cached:,}.")
        return [one.doc for one in sorted(found, key=lambda one: one.number)]

    def _cache_folder(self) -> Path | None:
        """Outputs that differ only in their suffix share one."""
        if self.cache and self.cache.exists() and not self.cache.is_dir():
            raise TempordError(f"{self.cache} is a file, and --cache needs a folder. Name one.")
        is_wanted = self.may_cache and (self.merges or self.corrections)
        if self.cache or not is_wanted or self.path is None or is_device(self.path):
            return self.cache
        path = self.path.absolute() if self.path.name in ("", "..") else self.path
        return path.parent / f".{path.stem}.cache"

    def _open_output(self, name: str, several: bool) -> Output:
        path, format = self.path, FORMATS[name]
        needs_folder = several and not format.appends and not self.is_folder
        stream = path is None or is_device(path)
        if needs_folder and (stream or (path and path.suffix.lower() in format.suffixes)):
            raise TempordError(
                f"A {name} file holds one document, and the input has more. Give --output a folder"
                + (", or add --merge." if format.selects else ".")
            )
        if path is None and name in ("xlsx", "docx") and sys.stdout.isatty():
            raise TempordError(f"A terminal cannot show a {name} file. Give --output its name.")
        if path is None or stream:
            return Output(sys.stdout.buffer if path is None else path.open("wb"))
        path = Path(os.path.realpath(path))
        if needs_folder or self.is_folder:
            return FolderOutput(path, format.suffixes[0])
        if format.write_all:
            check_replaceable(path)
        return FileOutput(path)
