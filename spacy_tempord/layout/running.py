"""Find the running headers and footers of a text that was cut into pages."""

from collections import Counter

from .page import Page, is_dangling
from .shapes import DASH, shape

_PAGE_NUMBER = rf"(?i:\bpage \d+ ?(?:of|/) ?\d+\b|(?:^|[|·–—-] |  )page \d+$)|^{DASH} \d+ {DASH}$"
_SIGN_OF_PAGES = r"\f|[Pp](?:age|AGE) \d|[-‐‑–—] \d+ [-‐‑–—]"
_LONGEST = 120


def _is_page_number(body: str) -> bool:
    if not 0 < len(body) < _LONGEST or not (body[-1] in "-–—" or "page " in body.lower()):
        return False
    is_prose = body[0].islower() or body.endswith(".") or is_dangling(body)
    return not is_prose and shape(_PAGE_NUMBER).search(body) is not None


def mark_running(page: Page) -> None:
    """Mark page numbers, and the lines that recur only beside them or beside page breaks."""
    lines, bodies, edges = page.lines, page.bodies, []
    if not shape(_SIGN_OF_PAGES).search(page.text):
        return
    for index, line in enumerate(lines):
        if _is_page_number(bodies[index]):
            line.kind = "running"
        if line.kind == "running" or page.text.startswith("\f", line.end):
            edges.append(index)
    if not edges:
        return
    near = {
        index: shape(r"\b\d{1,3}$").sub("", bodies[index])
        for edge in (0, *edges, len(lines) - 1)
        for index in range(max(0, edge - 2), min(edge + 4, len(lines)))
        if 0 < len(bodies[index]) < _LONGEST
    }
    counts, everywhere = Counter(near.values()), Counter(bodies)
    for index, words in near.items():
        if counts[words] > 1 and everywhere[bodies[index]] <= counts[words]:
            lines[index].kind = "running"
