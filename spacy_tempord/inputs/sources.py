"""List the inputs, cheaply and in a fixed order, without converting any."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import CorpusError, TempordError
from .items import Problem, ReadOptions, Report, Skipped, Source
from .mail.mailboxes import split_mailbox
from .own_outputs import is_export, is_own_output
from .text_files import UNDECODED

#: What a folder gives. A file named on its own is text, unless it is one of `_OTHER_FORMATS`.
KINDS = {
    **dict.fromkeys((".txt", ".text", ".md", ".log"), "text"),
    **dict.fromkeys((".tml", ".xml"), "timeml"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".xlsx", ".xlsm"), "xlsx"),
    **{f".{kind}": kind for kind in ("docx", "pdf", "eml", "mbox", "msg")},
}
#: What to save these as. Some can pass for text, and their markup would be read as prose.
_OTHER_FORMATS = {
    ".json": "JSON Lines",
    **dict.fromkeys((".rtf", ".doc", ".odt"), ".docx"),
    **dict.fromkeys((".xls", ".ods"), ".xlsx"),
    **dict.fromkeys((".pst", ".ost"), ".mbox"),
}
_OWN_OUTPUT = "an earlier output of spacy-tempord"


def _name(path: Path, options: ReadOptions) -> str:
    # A file's name need not be valid Unicode.
    return options.names.get(path) or UNDECODED.sub("\ufffd", str(path))


def list_sources(paths: Iterable[Path], options: ReadOptions) -> Iterator[Source | Report]:
    """Yield each file once, and each message of a mailbox."""
    seen = {os.path.realpath(path) for path in (options.output, options.listing) if path}
    for path in paths:
        for entry in _folder(path, options) if os.path.isdir(path) else [path]:
            if not isinstance(entry, Path):
                yield entry
            elif (real := os.path.realpath(entry)) not in seen:
                seen.add(real)
                try:
                    yield from _sources(entry, options)
                except CorpusError as error:
                    yield Problem(str(error), _name(entry, options))


def _sources(path: Path, options: ReadOptions) -> Iterator[Source | Report]:
    name, suffix = _name(path, options), path.suffix.lower()
    if suffix in _OTHER_FORMATS and not options.kind:
        raise CorpusError(
            f"{name}: {suffix} files are not read. Save it as {_OTHER_FORMATS[suffix]}, or say "
            "what it is with --input-format."
        )
    source = Source(name, options.kind or KINDS.get(suffix, "text"), path)
    if source.kind in ("csv", "xlsx") and options.text_field == "text" and is_own_output(path):
        raise CorpusError(
            f"{name} is a table of ours, not a document. To use your edits to it, run: "
            f"spacy-tempord corrections {name}"
        )
    yield from split_mailbox(source) if source.kind == "mbox" else [source]


def _is_hidden(name: str) -> bool:
    """Office keeps a lock file beside each document that is open."""
    return name.startswith((".", "~$"))


def _is_wanted(path: Path, options: ReadOptions) -> bool:
    return bool(options.kind) or path.suffix.lower() in KINDS


def _folder(folder: Path, options: ReadOptions) -> Iterator[Path | Report]:
    errors: list[OSError] = []
    exports: list[Path] = []
    found = False
    output = options.output and os.path.realpath(options.output)
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        inside = [Path(parent, name) for name in sorted(folders) if not _is_hidden(name)]
        folders[:] = [path.name for path in inside if os.path.realpath(path) != output]
        # Links to folders are not followed, since they can form a loop.
        yield from (Skipped(path, "a link to a folder") for path in inside if path.is_symlink())
        for path in (Path(parent, name) for name in sorted(names) if not _is_hidden(name)):
            if os.path.realpath(path) == output:
                continue
            if not _is_wanted(path, options):
                yield Skipped(path)
            elif os.path.exists(path) and not os.path.isfile(path):
                yield Skipped(path, "a pipe or a device")
            elif not is_own_output(path):
                found = True
                yield path
            elif is_export(path):
                exports.append(path)
            else:
                yield Skipped(path, _OWN_OUTPUT)
    # Beside their originals, exports would double each row. A folder of them alone is input.
    yield from (Skipped(path, _OWN_OUTPUT) if found else path for path in exports)
    for error in errors:
        message = f"Cannot read {error.filename}: {error.strerror}. Check the path."
        yield Problem(message, str(error.filename))
    if not found and not exports:
        yield Problem(
            f"{folder} has no file that ends in {', '.join(KINDS)}. Rename its files, or say "
            "what they are with --input-format.",
            str(folder),
        )


def _links_to(folder: Path, target: Path, options: ReadOptions) -> bool:
    links = (one for one in folder.rglob("*") if _is_wanted(one, options) and one.is_symlink())
    return any(os.path.realpath(link) == str(target) for link in links)


def check_output(paths: Iterable[Path], options: ReadOptions) -> None:
    """Refuse to replace or pass over a file of the user's that would have been an input."""
    if options.output is None:
        return
    output = options.output.resolve()
    for path in map(Path.resolve, paths):
        if path == output:
            raise TempordError(
                f"{options.output} is both input and output. Choose another --output."
            )
        if not output.is_relative_to(path):
            if output.is_file() and not is_own_output(output) and _links_to(path, output, options):
                raise TempordError(
                    f"{options.output} is both input and output, through a link in {path}. "
                    "Choose another --output."
                )
            continue
        for one in output.rglob("*") if output.is_dir() else [output]:
            is_seen = not any(map(_is_hidden, one.relative_to(path).parts))
            is_input = is_seen and one.is_file() and _is_wanted(one, options)
            if is_input and one.stat().st_size and not is_own_output(one):
                raise TempordError(
                    f"{options.output / one.relative_to(output)} is both input and output, and "
                    "spacy-tempord did not write it. Choose another --output."
                )
