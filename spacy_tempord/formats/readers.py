"""Read annotated Docs back from JSON Lines and TimeML."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import CorpusError, TempordError
from ..inputs.items import Source
from ..inputs.tables.json_lines import json_records
from ..inputs.text_files import UNDECODED, check_size
from ..inputs.timeml import read_timeml
from ..inputs.written_dates import read_date
from .json_lines.reading import doc_from_record
from .timeml.reading import timeml_record

_SHOWN_FAULTS = 20


def read_export(path: str | Path, nlp: Language | None = None) -> Iterator[tuple[str, Doc]]:
    """Yield the id and the Doc of each document in a JSON Lines or TimeML file.

    Bad lines are passed over, and raise one error at the end that names them.
    """
    path, nlp = Path(path), nlp or spacy.blank("en")
    if path.suffix.lower() in (".tml", ".xml"):
        records: Any = [(1, timeml_record(read_timeml(path), path))]
    else:
        records = json_records(Source(str(path), "jsonl", path))
    faults, count = [], 0
    for number, record in records:
        try:
            if isinstance(record, CorpusError):
                raise record
            text = record.get("text")
            if not isinstance(text, str) or UNDECODED.search(text):
                raise CorpusError('there is no readable "text". Add it, and save as UTF-8.')
            check_size(text, "the text")
            doc = doc_from_record(nlp, record, text, read_date(record.get("date"), None))
        except TempordError as error:
            faults += [f"{path}:{number}: {error}"] * (count < _SHOWN_FAULTS)
            count += 1
        else:
            yield str(record.get("id", f"{path}:{number}")), doc
    if faults:
        more = [f"... and {count - len(faults)} more lines."] * (count > len(faults))
        raise CorpusError("\n".join(faults + more))
