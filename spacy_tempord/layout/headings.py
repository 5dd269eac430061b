"""Recognise headings, and put each line under its own."""

from .page import Page, extent_in, is_dangling
from .records import Line
from .shapes import LOOSE_DAY, first_stamp, shape

#: The ranks of headings that have no Markdown marks: "Timeline", then "4 May", then "Plan:".
TITLE, DATED, LABEL = 7, 8, 9


def make_heading(line: Line, body: str, level: int) -> str:
    """Give a line its rank, and note the day or time that it names."""
    line.level = level
    stamp = first_stamp(body, r"(?<![\w.])") or shape(rf"[#* ]*{LOOSE_DAY}\W*$").match(body)
    if stamp:
        line.stamp = extent_in(line, stamp.span())
    return "heading"


def title_level(page: Page, index: int, body: str) -> int:
    """Return the rank of a short line that stands above a text, or 0 if it is no heading."""
    following = page.bodies[index + 1]
    if len(body) > 80 or page.follows_prose(index) or not (following or page.bodies[index + 2]):
        return 0
    if shape(r"={3,}|-{3,}").fullmatch(following):
        return 0 if ": " in body else 1 if following[0] == "=" else 2
    if shape(r"\*\*[^*]+\*\*:?").fullmatch(body):
        return TITLE
    if body.count(" ") > 7 or is_dangling(body) or shape(r"[.!?;\"”]$").search(body):
        return 0
    if not shape(r"(?:[\d.]+ )?[A-Z]").match(body):
        return 0
    if following and (
        following[0].islower() or not page.is_cut_short(index) or page.must_carry_on(index + 1)
    ):
        return 0
    return LABEL if body.endswith(":") else 0 if ": " in body else TITLE


def nest(lines: list[Line]) -> None:
    """Put each line under its heading. A mail starts afresh."""
    above: list[int] = []
    for index, line in enumerate(lines):
        if line.kind in ("header", "attribution"):
            above.clear()
        while line.kind == "heading" and above and lines[above[-1]].level >= line.level:
            above.pop()
        line.heading = above[-1] if above else None
        if line.kind == "heading":
            above.append(index)
