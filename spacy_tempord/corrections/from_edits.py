"""Turn what a user has done to a table into changes."""

import re
from collections.abc import Callable
from itertools import product
from unicodedata import normalize

from ..dating.statuses import parse_status
from ..errors import TempordError
from .changes import Change, Words, checked_change
from .edited_dates import edited_dates
from .edits import Edit, EditedTable
from .file import Corrections, faults_error
from .respelling import Spelling

_YES = frozenset("yes y true x ok checked done 1 ✓ ✔ ☑ ✅ wahr vrai verdadero vero waar".split())
_NO = frozenset("no n false 0 - ☐ falsch faux falso onwaar".split()) | {""}
_DROP = frozenset("drop dropped delete deleted remove removed".split())


def _keyword(cell: str) -> str:
    return normalize("NFKC", cell).lower().rstrip(".\ufe0f")


def _is_checked(cell: str) -> bool:
    if _keyword(cell) not in _YES | _NO:
        raise TempordError(f"{cell!r:.40} does not say whether it is checked. Write yes or no.")
    return _keyword(cell) in _YES


def corrections_of(
    table: EditedTable, name: str, day_first: bool | None, warn: Callable[[str], None]
) -> Corrections:
    """Raise an error that names every row which cannot be read."""
    # A workbook's real dates may have been turned into text.
    spelling = Spelling(pair for edit in table.edits for pair in _limits(edit).values())
    day_first = next((x for x in (day_first, table.day_first) if x is not None), spelling.day_first)
    changes, faults = list[Change](), []
    for edit in table.edits:
        try:
            same = [name for name, pair in _limits(edit).items() if spelling.is_unchanged(*pair)]
            cells = {name: cell for name, cell in edit.cells.items() if name not in same}
            own, left_out = _changes(edit._replace(cells=cells), day_first)
            changes += map(checked_change, own)
        except TempordError as error:
            faults.append(f"{name}: {edit.where}: {error}")
        else:
            for reason in (*edit.warnings, *left_out):
                warn(f"{name}: {edit.where}: {reason}")
    if faults:
        raise faults_error(faults)
    return Corrections(changes, table.seen)


def _limits(edit: Edit) -> dict[str, tuple[str, str]]:
    names = {"earliest", "latest"}.intersection(edit.cells, edit.written)
    return {name: (edit.written[name], edit.cells[name]) for name in names}


def _changes(edit: Edit, day_first: bool | None) -> tuple[list[Change], list[str]]:
    """Return a row's changes, and which of its edits have none."""
    cells, row = edit.cells, edit.row
    if row is None:
        return _added(edit, day_first)
    fields = _fields(edit, day_first)
    changes, left_out = list[Change](), list[str]()
    if "sources" in cells:
        kept, gone = _parted([row["event"], *row.get("also", ())], cells["sources"])
        if not gone:
            left_out.append(
                "its sources cannot be reworded. Delete a whole document from them, and that gets "
                "a row of its own; to split a row within one document, use the HTML page."
            )
        else:
            changes += [{"event": a, "split": b} for a, b in product(*map(_firsts, (kept, gone)))]
            row = {"event": kept[0], **({"also": kept[1:]} if kept[1:] else {})}
    changes += [row | {"merge": other} for other in edit.merge if other != row["event"]]
    return changes + [row | fields] * bool(fields), left_out


def _fields(edit: Edit, day_first: bool | None) -> Change:
    cells = edit.cells
    fields = edited_dates(cells, edit.written, day_first)
    status = _keyword(cells.get("status", ""))
    if status not in ("", edit.written.get("status"), *_DROP):
        fields["status"] = parse_status(status)
    fields |= {x: cells[y] for x, y in (("wording", "event"), ("note", "note")) if y in cells}
    was_checked = _is_checked(edit.written.get("checked", ""))
    if "checked" in cells and _is_checked(cells["checked"]) != was_checked:
        fields["checked"] = not was_checked
    return fields | ({"drop": True} if edit.deleted or status in _DROP else {})


def _added(edit: Edit, day_first: bool | None) -> tuple[list[Change], list[str]]:
    fields = _fields(edit, day_first)
    if edit.merge:
        raise TempordError(
            "a row of your own cannot be merged before a run has it. Empty that cell."
        )
    if fields.pop("drop", False):
        return [], []
    if not fields.get("wording"):
        if fields:
            raise TempordError(
                "this row of your own has no event. Say what happened, or delete it."
            )
        return [], ["it has no event, and is left out."]
    source = "; ".join(edit.cells.get("sources", "").splitlines())
    return [{"add": True, **fields, **({"source": source} if source else {})}], []


def _parted(mentions: list[Words], cell: str) -> tuple[list[Words], list[Words]]:
    """Return the mentions whose documents a cell still cites, and the others if it is sure."""
    lines = [x.removeprefix("Repeated in ") for x in re.split(r"\n|; ", cell) if x.strip()]
    names = {words.get("source", "") for words in mentions}
    cited = [_cited(line, names) for line in lines]
    # Several places in one document may follow its name.
    is_place = [re.match(r"(?:p|para|line|row)s?\.? \d|\d", line) for line in lines]
    if not any(cited) or not all(a or b for a, b in zip(cited, is_place, strict=True)):
        return mentions, []
    kept = set().union(*cited)
    return (
        [words for words in mentions if words.get("source", "") in kept],
        [words for words in mentions if words.get("source", "") not in kept],
    )


def _cited(line: str, names: set[str]) -> set[str]:
    """A table leaves out the folders that its documents share, and says "line 7" for ":7"."""
    line = re.sub(r", (?:line|row) (?=\d)", ":", line.strip().replace("\\", "/"), count=1)
    lengths = {}
    for name in names:
        steps = name.replace("\\", "/").split("/")
        ends = ("/".join(steps[n:]) for n in range(len(steps)))
        lengths[name] = next((len(x) for x in ends if re.match(rf"{re.escape(x)}(?!\w)", line)), 0)
    return {name for name, length in lengths.items() if 0 < length == max(lengths.values())}


def _firsts(mentions: list[Words]) -> list[Words]:
    """One mention stands for all those of its document."""
    return list({words.get("source"): words for words in reversed(mentions)}.values())[::-1]
