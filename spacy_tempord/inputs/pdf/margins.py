"""Take running headers, footers, page numbers and line numbers off the pages."""

import re
from collections import defaultdict
from collections.abc import Iterator

from .pages import Page, Run

#: Headers and footers lie within this share of the page's height from its edge.
_ZONE = 0.14
#: No body text lies within so many points of the edge, where browsers print the day and address.
_EDGE = 30
_MAX_LINES = 4
_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[( ]*(?:(?:page|p\.) ?)?"
    r"(?:\d{1,3}(?: ?(?:of|/) ?(?P<last>\d+))?|[ivx]{1,5})[-–—\]) ]*"
)
_NAMES_PAGE = re.compile(r"(?i)\bpage \d+(?: ?(?:of|/) ?\d+|$)")
#: A number that can count pages, as that of a date cannot.
_COUNTER = re.compile(
    r"(?i)(?:(?<=page )|(?<=p\. )|(?<=[|·–—-] ))\d{1,4}\b|\b0\d{3,9}\b|(?<=\D)0\d{3,9}$"
)


def _edge_lines(page: Page, at_top: bool) -> Iterator[tuple[list[Run], float, bool]]:
    """Yield the lines nearest an edge, each with its distance and whether a gap sets it off."""

    def distance(run: Run) -> float:
        return run.baseline if at_top else page.height - run.baseline

    lines: list[list[Run]] = []
    for run in sorted(page.runs, key=distance):
        if lines and distance(run) - distance(lines[-1][0]) < run.size / 2:
            lines[-1].append(run)
        else:
            lines.append([run])
    for line, following in zip(lines[:_MAX_LINES], [*lines[1:], None], strict=False):
        away = distance(line[0])
        if away < _ZONE * page.height:
            yield line, away, not following or distance(following[0]) - away > 1.45 * line[0].size


def _key(run: Run, away: float) -> tuple[str, int]:
    """Return what stays the same from page to page."""
    counted = _COUNTER.sub(lambda number: f"#{int(number[0]) - run.page}", run.text)
    return re.sub(rf"^{run.page} (?=[|·–—-] )", "#", counted), round(away / 6)


def _numbers_page(run: Run, pages: int) -> bool:
    if number := _PAGE_NUMBER.fullmatch(run.text):
        return "/" not in run.text or int(number["last"]) == pages  # 3/4 may be a day.
    return len(run.text) < 80 and run.text[0].isupper() and bool(_NAMES_PAGE.search(run.text))


def _line_numbers(page: Page) -> list[Run]:
    """Court papers number each line in the left margin."""
    numbers = [run for run in page.runs if run.text.isdigit() and run.right < page.width / 5]
    counts = [run.text for run in numbers] == [str(n + 1) for n in range(len(numbers))]
    return numbers if counts and len(numbers) >= 20 else []


def take_margins(pages: list[Page]) -> str:
    """Remove what is not the document's text, and return its words."""
    edges = [(page, [*_edge_lines(page, top)]) for page in pages for top in (True, False)]
    seen = defaultdict(set)
    for _, lines in edges:
        for line, away, _ in lines:
            for run in line:
                seen[_key(run, away)].add(run.page)

    def recurs(run: Run, away: float) -> bool:
        on = seen[_key(run, away)]
        # A heading that is only carried over to the next few pages stays where it first stands.
        is_usual = len(on) >= 0.45 * len(pages) or run.page - 1 in on
        return run.is_artifact or (len(on) > 1 and is_usual)

    taken: dict[int, Run] = {}
    for page, lines in edges:
        waiting: list[Run] = []
        for line, away, is_set_off in lines:
            numbers = [_numbers_page(run, len(pages)) for run in line]
            running = all(one or recurs(run, away) for run, one in zip(line, numbers, strict=True))
            named = any(_NAMES_PAGE.search(run.text) for run in line) and any(numbers)
            if not (running or named or (away < _EDGE and is_set_off)):
                break
            waiting += line
            if is_set_off:
                taken |= {id(run): run for run in waiting}
        taken |= {id(run): run for run in _line_numbers(page)}
    for page in pages:
        page.runs = [run for run in page.runs if id(run) not in taken]
    words = [run.text for run in taken.values()] + [one for page in pages for one in page.slanted]
    return "\n".join(dict.fromkeys(words))
