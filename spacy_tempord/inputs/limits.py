"""How large and how deep an input may be."""

import zipfile
from typing import BinaryIO

from ..errors import CorpusError

#: A file that is read whole, or one message of a mailbox; also what a file may unpack to.
MAX_BYTES = 200_000_000
#: The markup of a web page, a mail's body or one part of a Word file.
MAX_MARKUP_BYTES = 50_000_000
MAX_PAGES = 2_000
#: The cells of a sheet, with the empty ones to the left of others.
MAX_CELLS = 10_000_000
#: Attachments inside attachments.
MAX_ATTACHMENT_DEPTH = 10
#: HTML elements inside elements.
MAX_ELEMENT_DEPTH = 200

#: Office keeps encrypted files, and those of before 2007, in this container.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def check_bytes(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise CorpusError(f"{what} more than {limit / 1e6:g} MB. Cut it into smaller files.")


def check_package(file: BinaryIO, name: str, part_limit: int) -> None:
    """Refuse an Office file that is encrypted or unpacks to too much, without unpacking it."""
    if file.read(4) == _COMPOUND_FILE:
        raise CorpusError(
            f"{name} is encrypted, or is in a format from before Office 2007. Save a copy without "
            "a password, as .docx or .xlsx."
        )
    # zipfile gives no more of a member than the size that is declared here.
    with zipfile.ZipFile(file) as package:
        members = package.infolist()
    check_bytes(sum(one.file_size for one in members), MAX_BYTES, f"{name} unpacks to")
    markup = (one.file_size for one in members if one.filename.endswith(".xml"))
    check_bytes(max(markup, default=0), part_limit, f"{name} has a part that unpacks to")
    file.seek(0)
