"""Recognise mail headers, and the line that introduces a quoted reply."""

from .page import Page, extent_in
from .shapes import CLOCK, DAY, DAY_AND_CLOCK, MAIL_DIVIDER, shape, stamp_at

_FIELD = (
    r"\**(?P<field>(?i:from|to|cc|bcc|date|sent|subject|reply-to|message-id|in-reply-to"
    r"|importance|attachments?|references|mime-version|content-[a-z-]+|x-[a-z-]+))\**:\**\s*"
)
_WROTE = r"\b(?:wrote|writes)(?: on .{6,50})?:\s*$"
_SENT_AT = rf"\b(?:{DAY}(?:[, ]{{1,12}}(?:at +)?{CLOCK})?|{DAY_AND_CLOCK})"
#: The most characters and lines that an attribution may have.
_LONGEST, _MOST_LINES = 400, 4


def name_in(sender: str) -> str | None:
    """Return the name in a sender's name and address, or failing that the address."""
    name = shape(r"<[^<>]*>?|\[mailto:[^\]]*\]").sub("", sender).strip(" ,\"'*\t")
    if commented := shape(r"\S+@\S+ \((.+)\)").fullmatch(name):
        return commented[1]
    return " ".join(name.split()) or sender.strip(" ,<>") or None


def read_header(page: Page, index: int, body: str) -> bool:
    """Say whether a line is one of several mail fields in a row, and note its date or sender."""
    line = page.lines[index]
    in_block = index > 0 and page.lines[index - 1].kind == "header"
    field = shape(_FIELD).match(body)
    if not field:
        if in_block:
            is_indented = (
                line.body - line.start > page.lines[index - 1].body - page.lines[index - 1].start
            )
            line.continues = is_indented or shape(_FIELD).match(page.bodies[index + 1]) is not None
        return line.continues or shape(MAIL_DIVIDER).match(body) is not None
    if not in_block:
        others = [shape(_FIELD).match(other) for other in page.bodies[index : index + 3]]
        names = {other["field"].lower() for other in others if other}
        is_period = names == {"from", "to"} and stamp_at(body, field.end())
        if len(names) < 2 or is_period:
            return False
    name = field["field"].lower()
    if name in ("date", "sent") and field.end() < len(body):
        line.stamp = extent_in(line, (field.end(), len(body)))
    elif name == "from":
        line.author = name_in(body[field.end() :])
    return True


def read_attribution(page: Page, index: int, body: str) -> bool:
    """Say whether a line starts "On ... wrote:", which may be wrapped, and note who and when."""
    lines, bodies, last = page.lines, page.bodies, index
    line = lines[index]
    if body.startswith("On ") and not page.is_mid_sentence(index):
        while last - index + 1 < _MOST_LINES and "wrote" not in bodies[last] and bodies[last + 1]:
            last += 1
    if not bodies[last].endswith(":") or lines[last].end - line.body > _LONGEST:
        return False
    words = shape(r"[\r\n>]").sub(" ", page.text[line.body : lines[last].end])
    if not (verb := shape(_WROTE).search(words)):
        return False
    stamp = shape(_SENT_AT).search(words)
    is_quoted = any(other.depth > line.depth for other in lines[last + 1 : last + 3])
    if not (is_quoted or (stamp and ("@" in words or shape(CLOCK).search(stamp[0])))):
        return False
    after_date = stamp.end() if stamp and stamp.end() <= verb.start() else 0
    author = name_in(shape(r"<\S*").sub("", words[after_date : verb.start()]))
    if author and author.count(" ") > 6:
        return False
    line.author, line.stamp = author, extent_in(line, stamp.span()) if stamp else None
    for other in lines[index + 1 : last + 1]:
        other.kind, other.continues = "attribution", True
    return True
