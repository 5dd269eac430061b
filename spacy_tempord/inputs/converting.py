"""Convert one source to its documents. Each format's library is imported at first use."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from ..errors import CorpusError, TempordError
from ..layout.places import find_places
from . import limits
from .completing import complete, override_of
from .items import Item, Problem, ReadOptions, Skipped, Source, UserText
from .mail.mailboxes import split_mailbox
from .markdown import Converted
from .sources import KINDS
from .tables.csv_files import csv_records
from .tables.fields import NoTextError
from .tables.json_lines import json_records
from .tables.records import Table, wanted_by
from .text_files import check_size, decode, read_text
from .timeml import parse_timeml
from .written_dates import read_date

if TYPE_CHECKING:
    from .mail.messages import Mail


def convert(source: Source, options: ReadOptions) -> list[Item]:
    """The task for a worker. It raises nothing for a bad file."""
    return list(read_source(source, options))


def read_source(source: Source, options: ReadOptions) -> Iterator[Item]:
    """Yield a source's documents, those of its attachments, and what could not be read."""
    name = source.name
    try:
        if override_of(name, name, options).read or source.kind in ("eml", "msg"):
            yield from _read(source, options)
        else:
            yield from complete(UserText(name, name, "", None), options)
    except TempordError as error:
        yield Problem(str(error), name)
    except ImportError:
        raise
    except Exception as error:  # Each library fails in its own ways on a damaged file.
        cause = f"{type(error).__name__}: {error}"
        yield Problem(
            f"{name} is damaged, or is no {source.kind} file ({cause:.100}). Open it in its own "
            "program, and save it again.",
            name,
        )


def _read(source: Source, options: ReadOptions) -> Iterator[Item]:
    name = source.name
    match source.kind:
        case "csv":
            records = partial(csv_records, source, wanted_by(options))
            yield from Table(records, name, "line", options).read()
        case "jsonl":
            yield from Table(partial(json_records, source), name, "line", options).read()
        case "xlsx":
            yield from _workbook(source, options)
        case "timeml":
            yield from _timeml(source, options)
        case "html":
            from .web_pages import convert_html

            yield from _document(
                name, convert_html(decode(source.read_bytes(), name), name), options
            )
        case "docx":
            from .word.document import convert_docx

            yield from _document(name, convert_docx(source.read_bytes(), name), options)
        case "pdf":
            yield from _pdf(source, options)
        case "eml":
            from .mail.messages import convert_eml

            yield from _mail(name, convert_eml(source.read_bytes(), name), source.depth, options)
        case "msg":
            from .mail.outlook import convert_msg

            yield from _mail(name, convert_msg(source.read_bytes(), name), source.depth, options)
        case "mbox":
            for one in split_mailbox(source):
                yield from read_source(one, options) if isinstance(one, Source) else [one]
        case _:
            with source.open() as file:
                text = read_text(file, name)
            yield from _document(name, Converted(text), options, by_line=True)


def _document(
    name: str,
    converted: Converted,
    options: ReadOptions,
    *,
    by_line: bool = False,
    created: str | None = None,
) -> Iterator[Item]:
    text = converted.text
    check_size(text, name)
    if not text.strip():
        raise CorpusError(f"{name} is empty, or holds no text. Save it again, or leave it out.")
    one = UserText(
        name,
        name,
        text,
        created,
        author=converted.author,
        places=find_places(text, converted.pages, by_line=by_line),
        date_from="its creation time",
        kept=tuple((field, "") for field in options.keep_fields),
    )
    return complete(one, options, margins=converted.margins)


def _pdf(source: Source, options: ReadOptions) -> Iterator[Item]:
    from .pdf.document import convert_pdf

    converted, scans = convert_pdf(source.read_bytes(), source.name)
    yield from _document(source.name, converted, options)
    if scans:
        pages = ", ".join(map(str, scans[:10])) + ", ..." * (len(scans) > 10)
        yield Problem(
            f"{source.name} has pages without a text layer, which are not read: {pages}. If they "
            "are scanned text, run OCR on the file.",
            f"{source.name} (scanned pages)",
        )


def _timeml(source: Source, options: ReadOptions) -> Iterator[Item]:
    document = parse_timeml(source.read_bytes(), Path(source.name))
    start, several = 0, len(document.parts) > 1
    for number, (end, time) in enumerate(document.parts, start=1):
        name, text, start = source.name + f"#{number}" * several, document.text[start:end], end
        time = time if several else document.creation_time
        try:
            try:
                created = read_date(None if "XX" in (time or "") else time, None)
            except CorpusError as error:
                raise CorpusError(f"{name}: the creation time {error}") from None
            converted = Converted(text.lstrip("\n") if several else text)
            yield from _document(name, converted, options, by_line=True, created=created)
        except CorpusError as error:
            yield Problem(str(error), name)


def _workbook(source: Source, options: ReadOptions) -> Iterator[Item]:
    from .tables.sheets import read_sheets, sheet_records

    sheets = read_sheets(source.read_bytes(), source.name)
    textless: dict[str, NoTextError] = {}
    for sheet in sheets:
        name = source.name + f"#{sheet.title}" * (len(sheets) > 1)
        try:
            records = partial(sheet_records, sheet, name, wanted_by(options))
            yield from Table(records, name, "row", options).read()
        except NoTextError as error:
            textless[name] = error
        except CorpusError as error:
            yield Problem(str(error), name)
    if len(textless) == len(sheets):
        empty = CorpusError(f"{source.name} is empty. Save it again, or leave it out.")
        raise next(iter(textless.values()), empty)
    yield from (Skipped(Path(name), "a sheet without a column of text") for name in textless)


def _mail(name: str, mail: "Mail", depth: int, options: ReadOptions) -> Iterator[Item]:
    try:
        yield from _document(name, Converted(mail.text), options)
    except CorpusError as error:
        yield Problem(str(error), name)
    if mail.attachments and depth >= limits.MAX_ATTACHMENT_DEPTH:
        yield Problem(
            f"{name} has attachments more than {limits.MAX_ATTACHMENT_DEPTH} deep, which are not "
            "read. Save them as files.",
            f"{name} (attachments)",
        )
        return
    taken: Counter[str] = Counter()
    for file_name, content in mail.attachments:
        path = PurePath(
            re.sub(r"[/\\\s\ud800-\udfff]+", " ", file_name).strip(". ") or "attachment"
        )
        taken[path.name] += 1
        copy = f" ({taken[path.name]})" * (taken[path.name] > 1)
        inner = f"{name}/{path.stem}{copy}{path.suffix}"
        if not isinstance(content, bytes):
            yield from _mail(inner, content, depth + 1, options)
        elif kind := KINDS.get(path.suffix.lower()):
            yield from read_source(Source(inner, kind, content, depth + 1), options)
        else:
            yield Skipped(Path(inner))
