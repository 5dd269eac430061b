"""Tell what kind each line of a text is."""

from .headings import make_heading, nest, title_level
from .mail import read_attribution, read_header
from .page import Page, extent_in
from .records import Line
from .running import mark_running
from .shapes import first_stamp, shape, stamp_at
from .stamps import dated_kind, mark_letter_date

#: No more of a line than this is read to tell its kind.
_REACH = 200
_BULLET = r"(?:[-*+•◦▪‣·–]|\d{1,3}[.)]|\[\^\w{1,9}\]:|\(?[a-z]\)|\(\d{1,2}\)|[ivx]{1,4}\.)[ \t]+"
#: A numbered paragraph: "5.2 The firm".
_NUMBERED = r"\d{1,3}(?:\.\d{1,3}){1,3}\.?[ \t]+(?=[A-Z])"
#: How no label, stamp or attribution starts.
_PROSE = r"(?!On )[\"`'“]{0,2}[A-Za-z][A-Za-z,'’]* [A-Za-z][A-Za-z ,.'’\"”-]{40}"
#: The next item of a list comes within this many lines.
_ITEM_LINES = 8


def _is_row(page: Page, index: int, body: str) -> bool:
    neighbours = page.bodies[index - 1], page.bodies[index + 1]
    return body[0] == "|" or any(
        body.count(bar) > 1 and any(other.count(bar) > 1 for other in neighbours) for bar in "|\t"
    )


def _bullet_end(page: Page, index: int, body: str) -> int:
    """Return where a line's bullet ends, or 0. In mid-sentence a lone one is just punctuation."""
    bullet = shape(_BULLET).match(body)
    if not bullet:
        numbered = shape(_NUMBERED).match(body)
        is_item = numbered and not (page.follows_prose(index) or stamp_at(body))
        return numbered.end() if numbered and is_item else 0
    if not page.is_mid_sentence(index):
        return bullet.end()
    is_number = body[0].isdigit()
    if page.lines[index - 1].kind != "text" and not is_number:
        return bullet.end()
    first = max(0, index - _ITEM_LINES)
    others = page.bodies[first:index] + page.bodies[index + 1 : index + _ITEM_LINES]
    if is_number:
        number = int(bullet[0].rstrip()[:-1])
        marks = tuple(f"{number + step}{bullet[0].rstrip()[-1]} " for step in (-1, 1))
    else:
        marks = (body[:2] if body[1] in " \t" else body[0],)
    return bullet.end() if any(other.startswith(marks) for other in others) else 0


def _is_plainly_prose(page: Page, index: int, body: str) -> bool:
    """Spare most lines of most texts the other tests."""
    if page.lines[index - 1].kind == "header" or "|" in body or "\t" in body:
        return False
    return len(body) > 80 and not body.endswith(":") and shape(_PROSE).match(body) is not None


def _kind(page: Page, index: int, body: str, in_code: bool) -> str:
    line = page.lines[index]
    if _is_plainly_prose(page, index, body):
        return "text"
    if marks := not in_code and shape(r"#{1,6}[ \t]").match(body):
        return make_heading(line, body, marks.end() - 1)
    if _is_row(page, index, body):
        if stamp := first_stamp(body, r"(?:^|[|\t])[ *`~]{0,20}"):
            line.stamp = extent_in(line, stamp.span())
        return "row"
    if read_header(page, index, body):
        return "header"
    if read_attribution(page, index, body):
        return "attribution"
    start = _bullet_end(page, index, body)
    if (dated := dated_kind(page, index, body, start)) or start:
        return dated or "item"
    level = 0 if in_code else title_level(page, index, body)
    return make_heading(line, body, level) if level else "text"


def read_lines(text: str) -> list[Line]:
    """Return every line of a text, with all but its message."""
    page, in_code = Page(text), False
    mark_running(page)
    for index, line in enumerate(page.lines):
        body = page.bodies[index]
        if line.kind != "text":
            continue
        if body.startswith(("```", "~~~")):
            in_code, line.kind = not in_code, "blank"
        elif not body or shape(r"[-=_*~ ]{3,}").fullmatch(body):
            line.kind = "blank"
        else:
            line.kind = _kind(page, index, body[:_REACH], in_code)
            if line.kind == "text":
                line.continues = page.follows_prose(index)
    mark_letter_date(page)
    nest(page.lines)
    return page.lines
