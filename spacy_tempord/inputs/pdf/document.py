"""Group a PDF's lines into headings, paragraphs, items, rows and footnotes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...errors import CorpusError
from ...layout.places import ITEM_NUMBER
from .. import markdown
from ..markdown import Converted
from .margins import take_margins
from .pages import Page, Run, read_pages
from .wrapping import Wrapping

#: The lines of each cell. A paragraph is a block of one cell.
Block = list[list[Run]]

_BULLET = re.compile(r"[•◦▪▫‣●○■□·∙⁃\ue000-\uf8ff] ?")
_LABEL = re.compile(r"[-–o*]|\d{1,3}(?:\.\d+)+\.?|[A-Z][\w ]{1,20}:")
_SENTENCE_END = re.compile(r"[.!?:;][\"'”’)\]]*(?:\^\d+)?$")
#: A longer one is a column of the page.
_MAX_CELL_LINES = 25


def _with_labels(runs: list[Run]) -> Iterator[Run]:
    """Join a bullet, a number or "From:" to the words that a tab sets off from it."""
    label = None
    for run in runs:
        if bullet := _BULLET.match(run.text):
            run = replace(run, text=f"- {run.text[bullet.end() :]}".strip())
        if label and abs(run.baseline - label.baseline) < run.size / 2 and run.left > label.left:
            text = "-" if label.text in "–o*" else label.text
            yield replace(run, text=f"{text} {run.text}", left=label.left, first_word=0.0)
            label = None
            continue
        if label:
            yield label
        is_label = _LABEL.fullmatch(run.text) or ITEM_NUMBER.fullmatch(f"{run.text} ")
        label = run if is_label else None
        if not label:
            yield run
    if label:
        yield label


def _take_notes(page: Page, wrapping: Wrapping) -> dict[tuple[int, str], str]:
    """Remove the footnotes that the page cites, and return them by page and number."""
    cited = {number for run in page.runs for number in re.findall(r"\^(\d+)", run.text)}
    notes: dict[str, list[Run]] = {}
    lines, body = None, []
    for run in page.runs:
        number = re.match(r"(\d+)(?: |$)", run.text)
        is_small = run.size < 0.95 * wrapping.size and run.baseline > page.height / 3
        if is_small and number and number[1] in cited and number[1] not in notes:
            rest = run.text[number.end() :]
            lines = notes[number[1]] = [replace(run, text=rest)] * bool(rest)
            top = run.baseline - run.size
        elif is_small and lines is not None and run.baseline > top:
            lines.append(run)
        else:
            lines = None
            body.append(run)
    page.runs = body
    return {(one[0].page, key): wrapping.unwrap(one) for key, one in notes.items() if one}


class _Grouper:
    def __init__(self, wrapping: Wrapping) -> None:
        self.wrapping = wrapping
        self.blocks: list[Block] = []

    def add(self, run: Run) -> None:
        block = self.blocks[-1] if self.blocks else None
        if block and (broken := self._broken_cell(block, run)):
            broken.append(run)
        elif block and self._is_beside(block, run):
            cell = block[0]
            if len(block) == 1 and (above := self._lines_above_row(cell, run)):
                block[0] = cell[:above]
                block = [cell[above:]]
                self.blocks.append(block)
            block.append([run])
        elif block and self._goes_on(block, run):
            block[-1].append(run)
        else:
            self.blocks.append([[run]])

    def _broken_cell(self, block: Block, run: Run) -> list[Run] | None:
        """Return the cell that a line carries on, where a row goes over the end of a page."""
        if len(block) < 2 or block[0][0].page == run.page:
            return None
        cell = next((one for one in block if abs(one[-1].left - run.left) < 2), None)
        if cell and cell[-1].page == run.page:
            return cell if run.baseline - cell[-1].baseline < self._reach(cell[-1], run) else None
        return cell if cell is not block[0] or run.text[0].islower() else None

    def _reach(self, last: Run, run: Run) -> float:
        """Return how far down a paragraph's next line can be. A raised number makes it taller."""
        return (self.wrapping.leading + (0.5 if "^" in run.text else 0.25)) * last.size

    @staticmethod
    def _is_beside(block: Block, run: Run) -> bool:
        cell = [line for line in block[-1][-_MAX_CELL_LINES:] if line.page == run.page]
        level = [line for line in cell if line.baseline > run.baseline - 3 * run.size] or cell[-1:]
        if not cell or (len(block[-1]) > _MAX_CELL_LINES and run.baseline < cell[0].baseline):
            return False
        bottom = max(one[-1].baseline for one in block)
        reach = run.size * (4 if len(block) > 1 or len(cell) == 1 else 0.5)  # Cells may be centred.
        in_row = cell[0].baseline - reach < run.baseline < bottom + run.size * 0.9
        below = [line for line in level if line.baseline > run.baseline - run.size / 2] or level[
            -1:
        ]
        return in_row and run.left > max(line.right for line in below)

    @staticmethod
    def _lines_above_row(cell: list[Run], run: Run) -> int:
        """Count the lines that were taken for the first cell's, and are a paragraph above it."""
        above = [
            index + 1
            for index, line in enumerate(cell[:-1])
            if line.right > run.left or line.page != run.page
        ]
        return max(above, default=0)

    def _goes_on(self, block: Block, run: Run) -> bool:
        last = block[-1][-1]
        step, reach = run.baseline - last.baseline, self._reach(last, run)
        if abs(run.size - last.size) > 0.1 * last.size:
            return False
        if len(block) > 1:
            in_cell = run.left > max(line.right for line in block[-2])
            return in_cell and run.page == last.page and 0 < step < reach
        is_full, ended = self.wrapping.is_full(last, run), _SENTENCE_END.search(last.text)
        if (ITEM_NUMBER.match(run.text) or run.text.startswith("- ")) and (ended or not is_full):
            return False
        if run.page != last.page or step < 0:  # A new page or column.
            is_heading = last.size > 1.1 * self.wrapping.size
            return is_full and not is_heading and (not ended or self._hangs(block[0], run))
        is_indented = run.left > last.left + run.size and len(block[0]) > 1 and ended
        return step < reach and not is_indented

    @staticmethod
    def _hangs(lines: list[Run], run: Run) -> bool:
        """A numbered paragraph goes on where a page starts with no number."""
        return bool(ITEM_NUMBER.match(lines[0].text)) and run.size < 1.05 * lines[0].size


def _texts(blocks: list[Block], wrapping: Wrapping, notes: dict[tuple[int, str], str]) -> list[str]:
    sizes = {round(block[0][0].size) for block in blocks if len(block) == 1}
    headings = sorted((size for size in sizes if size > 1.1 * wrapping.size), reverse=True)
    texts: list[str] = []
    waiting: list[str] = []
    for before, block in zip([[], *blocks], blocks, strict=False):
        if len(block) == 1:
            texts, waiting = texts + waiting if waiting else texts, []
        for run in (run for cell in block for run in cell if "^" in run.text):
            for number in re.findall(r"\^(\d+)", run.text):
                if note := notes.pop((run.page, number), None):
                    run.text = re.sub(rf"\^{number}\b", "", run.text, count=1) or " "
                    waiting.append(markdown.page_mark(run.page) + markdown.note(number, note))
        first = block[0][0]
        if len(block) > 1:
            cells = [wrapping.unwrap(cell) for cell in block]
            if any(cell[-1].page != first.page for cell in block):
                cells = [markdown.page_mark(first.page) + cell for cell in cells]
            text = markdown.row(cells)
        elif round(first.size) in headings and len(block[0]) < 4:
            text = markdown.heading(
                headings.index(round(first.size)) + 1, wrapping.unwrap(block[0])
            )
        else:
            text = wrapping.unwrap(block[0], hard_breaks=True)
        if len(block) > 1 and len(before) > 1:
            texts[-1] += f"\n{markdown.page_mark(first.page)}{text}"
        else:
            texts.append(markdown.page_mark(first.page) + text)
    uncited = [markdown.page_mark(page) + markdown.note(n, one) for (page, n), one in notes.items()]
    return texts + waiting + uncited


def convert_pdf(data: bytes, name: str) -> tuple[Converted, list[int]]:
    """Return the text, and the numbers of the pages that are scans."""
    pages = read_pages(data, name)
    scans = [number for number, page in enumerate(pages, start=1) if page.is_scan]
    margins = take_margins(pages)
    if all(page.is_scan or not page.runs for page in pages):
        raise CorpusError(
            f"{name} has no text layer, so it is probably a scan. Run OCR on it, for example with "
            "OCRmyPDF, and give the result."
        )
    for page in pages:
        page.runs = list(_with_labels(page.runs))
    wrapping = Wrapping(pages)
    notes = {key: one for page in pages for key, one in _take_notes(page, wrapping).items()}
    grouper = _Grouper(wrapping)
    for run in (run for page in pages for run in page.runs):
        grouper.add(run)
    return markdown.assemble(_texts(grouper.blocks, wrapping, notes), margins), scans
