"""Stream the records of a JSON Lines file."""

import json
from collections.abc import Iterator

from ...errors import CorpusError
from ..items import Source
from ..text_files import MAX_CHARACTERS, read_lines
from .fields import Record, field_key

#: An export of the longest document, with all its links, fits in a line.
_MAX_LINE = 200 * MAX_CHARACTERS


def json_records(source: Source) -> Iterator[Record]:
    started = False
    with source.open() as file:
        for number, line in enumerate(read_lines(file, source.name, _MAX_LINE), start=1):
            if not line.strip():
                continue
            if not started and line.strip() in ("[", "{", "[{"):
                raise CorpusError(
                    f"{source.name} is indented JSON, not JSON Lines. Put one whole object on "
                    "each line."
                )
            started = True
            try:
                record = json.loads(line, strict=False)
                if not isinstance(record, dict):
                    raise ValueError(f"it is a {type(record).__name__}")
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", error)
                message = f"this is not a JSON object ({cause}). Put one whole object on each line."
                yield number, CorpusError(message)
            else:
                yield number, {field_key(key): value for key, value in record.items()}
