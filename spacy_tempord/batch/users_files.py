"""A table to hand over is a file that people work in, so writing one loses nothing of theirs."""

import shutil
from itertools import count
from pathlib import Path

from ..errors import TempordError
from ..formats.table_edits import is_edited_csv
from ..inputs.own_outputs import is_edited_table, is_own_output

_SUFFIXES = (".xlsx", ".docx", ".md", ".markdown")


def check_replaceable(path: Path) -> None:
    if path.is_file() and path.stat().st_size and not is_own_output(path):
        raise TempordError(
            f"{path} is there already, and spacy-tempord did not write it. Choose another "
            "--output, or delete that file."
        )


def keep_if_edited(path: Path) -> tuple[Path, ...]:
    """Copy a table that the user has saved since, and return the copy if there is one.

    Some programs drop our mark when they save, so the suffix counts too.
    """
    if not (path.is_file() and path.stat().st_size):
        return ()
    is_unmarked = path.suffix.lower() in _SUFFIXES and not is_own_output(path)
    if not (is_unmarked or is_edited_table(path) or is_edited_csv(path)):
        return ()
    copies = (path.with_name(f"{path.stem}.edited-{n}{path.suffix}") for n in count(1))
    copy = next(one for one in copies if not one.exists())
    shutil.copy2(path, copy)
    return (copy,)
