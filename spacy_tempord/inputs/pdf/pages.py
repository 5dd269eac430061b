"""Read each page of a PDF as runs of words, with their positions."""

import ctypes
import math
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from ...errors import CorpusError
from .. import limits, markdown
from ..text_files import check_length

#: PDFium must not be entered by two threads at once.
_TURN = threading.Lock()
#: A gap of so many times the font's size parts cells, or a number from its paragraph.
_WIDE_GAP = 1.0
#: A space that was typed may be stretched to this, in justified text.
_WIDE_SPACE = 2.5


@dataclass
class Run:
    """Words on one line with no wide gap between them. Lengths are in points, from top left."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    #: The width of its first word.
    first_word: float = 0.0
    #: Whether the file tags it as no part of the content, as Word does a running header.
    is_artifact: bool = False


@dataclass
class Page:
    width: float
    height: float
    #: In the order in which they were drawn, which is nearly always the order of reading.
    runs: list[Run]
    #: Text at an angle, such as a watermark or a stamp in the margin.
    slanted: list[str]
    is_scan: bool


class _Character(NamedTuple):
    """Its position is measured along its own angle."""

    text: str
    #: "", "typed", or "inferred" by PDFium.
    space_before: str
    angle: int
    left: float
    right: float
    baseline: float
    size: float
    number: int


def _characters(text_page: Any) -> Iterator[_Character]:
    box, matrix = raw.FS_RECTF(), raw.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    high, space = 0, ""
    for index in range(raw.FPDFText_CountChars(text_page)):
        code = raw.FPDFText_GetUnicode(text_page, index)
        if 0xD800 <= code < 0xDC00:
            high = code
            continue
        if 0xDC00 <= code < 0xE000:
            code, high = 0x10000 + (high - 0xD800 << 10) + code - 0xDC00 if high else 0xFFFD, 0
        # PDFium gives a hyphen at the end of a line as 2.
        character = "-" if code == 2 else chr(code) if 0 < code < 0x110000 else "\ufffd"
        if character.isspace() or character < " ":
            is_typed = space == "typed" or not raw.FPDFText_IsGenerated(text_page, index)
            space = "typed" if is_typed else "inferred"
            continue
        raw.FPDFText_GetLooseCharBox(text_page, index, box)
        raw.FPDFText_GetMatrix(text_page, index, matrix)
        raw.FPDFText_GetCharOrigin(text_page, index, x, y)
        size = abs(raw.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d)
        turn = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(turn), math.sin(turn)
        left = x.value * cos + y.value * sin
        width = abs((box.right - box.left) * cos) + abs((box.top - box.bottom) * sin)
        angle = round(math.degrees(turn) / 10) * 10 % 360
        baseline = x.value * sin - y.value * cos
        yield _Character(character, space, angle, left, left + width, baseline, size or 1.0, index)
        space = ""


def _along_lines(characters: Iterator[_Character]) -> Iterator[_Character]:
    """Characters of another font may be drawn after the rest of their line."""
    for _, line in groupby(characters, lambda one: (one.angle, round(one.baseline))):
        drawn = list(line)
        goes_back = any(b.left < a.left - a.size for a, b in pairwise(drawn))
        yield from sorted(drawn, key=lambda one: one.left) if goes_back else drawn


def _is_artifact(text_page: Any, index: int) -> bool:
    item = raw.FPDFText_GetTextObject(text_page, index)
    for number in range(raw.FPDFPageObj_CountMarks(item)):
        name, length = (raw.FPDF_WCHAR * 9)(), ctypes.c_ulong()
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(item, number), name, 18, length)
        if bytes(name) == "Artifact\0".encode("utf-16-le"):
            return True
    return False


def _runs(text_page: Any, number: int) -> list[tuple[int, Run]]:
    runs: list[tuple[int, Run]] = []
    was_raised = False
    characters = _along_lines(_characters(text_page))
    for character, before, angle, left, right, baseline, size, index in characters:
        space, typed = bool(before), before == "typed"
        run = runs[-1][1] if runs and runs[-1][0] == angle else None
        reach = max(size, run.size) if run else 0
        if (
            run is None
            or abs(baseline - run.baseline) > 0.6 * reach
            or not -reach < left - run.right < (_WIDE_SPACE if typed else _WIDE_GAP) * reach
        ):
            run = Run(character, number, left, right, baseline, size)
            run.is_artifact = _is_artifact(text_page, index)
            runs.append((angle, run))
            was_raised = False
        else:
            is_raised = size < 0.9 * run.size and baseline < run.baseline - 0.15 * run.size
            if size > run.size / 0.9 and len(run.text) <= 3:  # It began with a note's number.
                space |= run.text.isdigit()
                run.baseline, run.size = baseline, size
            space = left - run.right > (0.1 if space else 0.25) * size
            run.text += " " * space
            run.text += markdown.raised(character) if is_raised and not was_raised else character
            run.right, was_raised = max(run.right, right), is_raised
        if not (space and len(run.text) > 1) and " " not in run.text[:40] and len(run.text) < 40:
            run.first_word = run.right - run.left
    return runs


def _read_page(page: Any, number: int) -> Page:
    with closing(page.get_textpage()) as text_page:
        found = _runs(text_page.raw, number)
    angles: Counter[int] = Counter()
    for angle, run in found:
        angles[angle] += len(run.text)
    upright = max(angles, key=angles.__getitem__, default=0)
    cos, sin = math.cos(math.radians(upright)), math.sin(math.radians(upright))
    left, bottom, right, top = page.get_bbox()
    corners = [(x, y) for x in (left, right) for y in (bottom, top)]
    across = [x * cos + y * sin for x, y in corners]
    down = [x * sin - y * cos for x, y in corners]
    runs = [run for angle, run in found if angle == upright]
    for run in runs:
        run.left, run.right = run.left - min(across), run.right - min(across)
        run.baseline -= min(down)
    slanted = [run.text for angle, run in found if angle != upright]
    width, height = max(across) - min(across), max(down) - min(down)
    return Page(width, height, runs, slanted, angles.total() < 100 and _is_picture(page, found))


def _is_picture(page: Any, found: list[tuple[int, Run]]) -> bool:
    """A scan may have a line of real text on it, such as an exhibit's number."""
    width, height = page.get_size()
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        if not found or (right - left) * (top - bottom) > width * height / 2:
            return True
    return False


def outer_pages(path: Path) -> Iterator[str]:
    """Yield the bare text of the first page, and then of the last."""
    for index in (0, -1):
        with _TURN, closing(pypdfium2.PdfDocument(path)) as document:
            text = document[index % len(document)].get_textpage().get_text_range()
        yield text


def read_pages(data: bytes, name: str) -> list[Page]:
    with _TURN:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise CorpusError(f"{name} is encrypted. Save a copy without a password.") from None
            raise
        with closing(document):
            if len(document) > limits.MAX_PAGES:
                raise CorpusError(
                    f"{name} has more than {limits.MAX_PAGES:,} pages. Cut it into smaller files."
                )
            pages, length = [], 0
            for index in range(len(document)):
                with closing(document[index]) as page:
                    pages.append(_read_page(page, index + 1))
                length += sum(len(run.text) for run in pages[-1].runs)
                check_length(length, name)
            return pages
