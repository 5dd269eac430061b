"""Group lines into the parts of a text that have a "now" of their own."""

from collections.abc import Iterator

from .headings import DATED
from .mail import name_in
from .page import HEAD
from .records import Extent, Line, Message
from .shapes import (
    DASH,
    DATE_START,
    DAY,
    LOOSE_DAY,
    MAIL_DIVIDER,
    STAMP,
    TOPIC_LABEL,
    has_year,
    shape,
    stamp_at,
)

#: Where a text may state its own date, the surest first.
_DATE_LINE, _AT_HEAD, _OF_SUBJECT = range(3)
#: A longer line was not wrapped, so its end is a paragraph's.
_WIDEST_WRAP = 120
_AUTHOR_LABEL = r"\**(?i:from|authors?|(?:written |prepared )?by)\**:\**[ \t]+(?=\D)"
#: "Board meeting, 6 May 2021 (by phone)"
_TITLE, _AFTER_TITLE = rf"[^.,\d]{{3,60}}(?:,| {DASH}) ", r"(?:(?:,| \()[^.\d]{1,30})?"
#: "## Weekly call 2021-05-06"
_ISO_TITLE = r"[^.,\d]{3,60}\w (?=\d{4}-)"
#: "OSLO, Norway, May 6, 2021 (Wire) -"
_PLACE = r"[A-ZÀ-Þ]{3}[^\d\n]{0,50}, "
_DATELINE = rf"{_PLACE}({DAY})(?: [(/][\w -]{{2,30}}[)/])? ?{DASH}"


def _dateline(text: str, line: Line) -> Extent | None:
    """Return the date of a news report's dateline."""
    if not shape(_PLACE + DATE_START).match(text, line.body, line.end):
        return None
    dateline = shape(_DATELINE).match(text, line.body, line.end)
    return dateline.span(1) if dateline else None


def _title_date(text: str, line: Line) -> Extent | None:
    """Return the date that closes a title."""
    title = shape(_TITLE).match(text, line.body, line.end)
    if line.kind == "heading" and not title:
        title = shape(_ISO_TITLE).match(text, line.body, line.end)
    stamp = title and stamp_at(text, title.end(), line.end)
    closes = stamp and shape(_AFTER_TITLE).fullmatch(text, stamp.end(), line.end)
    return stamp.span() if stamp and closes else None


def _dates_at_head(text: str, lines: list[Line]) -> Iterator[tuple[int, Extent]]:
    """Yield a dateline, and a mail's or title's date that comes before the first sentence."""
    is_top = True
    for line in lines:
        if line.kind in ("header", "attribution") and line.stamp:
            if line.kind == "header" and is_top:
                yield _AT_HEAD, line.stamp
            return
        if line.kind not in ("text", "heading") or line.level == DATED:
            continue
        if line.start > HEAD:
            return
        if dateline := _dateline(text, line):
            yield _AT_HEAD, dateline
        elif is_top and (title := _title_date(text, line)):
            yield _OF_SUBJECT, title
        is_top = is_top and not shape(r"[a-z][.!?](?: |$)").search(text, line.body, line.end)


def _date_lines(text: str, lines: list[Line]) -> Iterator[tuple[int, Extent]]:
    """Yield the dates of the date lines above any mail or reply."""
    for line in lines:
        if line.stamp and line.kind in ("header", "attribution"):
            return
        if line.stamp and line.kind == "date_line":
            label = text[line.body : line.stamp[0]]
            if line.start < HEAD or not label.endswith(", "):
                yield _OF_SUBJECT if shape(TOPIC_LABEL).search(label) else _DATE_LINE, line.stamp


def _own_date(text: str, lines: list[Line]) -> Extent | None:
    """Find where a text states the day of its writing, or failing that the day that it is about."""
    ranked = sorted([*_date_lines(text, lines), *_dates_at_head(text, lines)])
    return next((extent for _, extent in ranked if has_year(text, extent)), None)


def _own_author(text: str, lines: list[Line]) -> str | None:
    """Find the writer that a "From:" or "Author:" line at the head names."""
    for line in lines:
        if line.start > HEAD or line.depth or line.kind == "attribution":
            break
        if shape(MAIL_DIVIDER).match(text, line.body, line.end):
            break
        if label := shape(_AUTHOR_LABEL).match(text, line.body, line.end):
            return name_in(text[label.end() : line.end])
    return None


class _Grouper:
    """Walks down the lines, and keeps the messages that are open at each depth of quotation."""

    def __init__(self, text: str, lines: list[Line]) -> None:
        self.text, self.lines = text, lines
        self.messages = [
            Message("document", 0, _own_date(text, lines), _own_author(text, lines), None)
        ]
        #: The open mails and replies with their depths, the outermost first.
        self.mails = [(0, 0)]
        #: The open entries, the outermost first.
        self.entries: list[int] = []
        #: The lines after an entry's paragraph. They are its own only if another entry follows.
        self.loose: list[Line] = []
        self.has_many_dates = sum(map(self._is_labelled_date, lines)) > 1

    def _is_labelled_date(self, line: Line) -> bool:
        label = shape(r"\W*(?i:date)\W*:")
        return line.kind == "date_line" and bool(label.match(self.text, line.body, line.end))

    def read(self) -> list[Message]:
        if not any(line.stamp or line.kind in ("header", "attribution") for line in self.lines):
            return self.messages
        for index, line in enumerate(self.lines):
            if line.kind == "header":
                self._read_header(index, line)
            elif line.kind == "attribution" and not line.continues:
                self._open_reply(index, line)
            elif line.kind == "attribution":
                line.message = len(self.messages) - 1
            else:
                self._read_line(index, line)
        self._close_entries(0)
        return self.messages

    def _mail_at(self, depth: int) -> int:
        return next(message for at, message in reversed(self.mails[: depth + 1]) if at <= depth)

    def _open_mail(self, message: Message, depth: int) -> None:
        self._close_entries(0)
        while self.mails and self.mails[-1][0] >= depth:
            self.mails.pop()
        self.mails.append((depth, len(self.messages)))
        self.messages.append(message)

    def _read_header(self, index: int, line: Line) -> None:
        last, before = self.messages[-1], self.lines[index - 1]
        divides = shape(MAIL_DIVIDER).match(self.text, line.body, line.end)
        is_empty = last.kind == "mail" and not (last.date or last.author) and index - last.line < 3
        if divides or not (is_empty or (index and before.kind == "header")):
            last = Message("mail", index, None, None, self._mail_at(line.depth))
            self._open_mail(last, line.depth)
        line.message = len(self.messages) - 1
        self.messages[-1] = last._replace(
            date=last.date or line.stamp, author=last.author or line.author
        )

    def _open_reply(self, index: int, line: Line) -> None:
        following = (
            other for other in self.lines[index + 1 : index + 6] if other.kind != "attribution"
        )
        depth = next(
            (other.depth for other in following if other.kind != "blank"),
            line.depth,
        )
        line.message = len(self.messages)
        reply = Message("reply", index, line.stamp, line.author, self._mail_at(line.depth))
        self._open_mail(reply, min(max(depth, line.depth), line.depth + 1))

    def _rank(self, line: Line) -> int:
        """Return the heading level down to which a line ends the entries above it."""
        if line.kind == "heading":
            return line.level
        return DATED if self._is_labelled_date(line) else DATED + 2

    def _close_entries(self, rank: int) -> None:
        while self.entries and self._rank(self.lines[self.messages[self.entries[-1]].line]) >= rank:
            parent = self.messages[self.entries.pop()].parent
            for line in self.loose:
                line.message = parent or 0
            self.loose.clear()

    def _opens_entry(self, line: Line) -> bool:
        if line.stamp is None or line.kind == "running":
            return False
        if line.kind == "date_line":
            return (self.has_many_dates or bool(self.entries)) and self._is_labelled_date(line)
        if line.kind == "heading" and self.text[line.body : line.stamp[0]].strip("#*_`~[( "):
            return False  # "The hearing of 4 May" tells of that day; it was not written on it.
        return any(shape(day).search(self.text, *line.stamp) for day in (STAMP, LOOSE_DAY))

    def _ends_paragraph(self, opener: Line, index: int) -> bool:
        """Say whether a line is past the paragraph that an unsigned stamp opens."""
        before = self.lines[index - 1]
        is_past = self.lines[index].kind == "blank" or before.end - before.start > _WIDEST_WRAP
        return is_past and opener.kind == "stamp" and not opener.author

    def _read_line(self, index: int, line: Line) -> None:
        opener = self.lines[self.messages[self.entries[-1]].line] if self.entries else None
        if opener and line.kind != "blank" and line.depth < opener.depth:
            self._close_entries(0)
        if self._opens_entry(line):
            self.loose.clear()
            self._close_entries(self._rank(line))
            parent = self.entries[-1] if self.entries else self._mail_at(line.depth)
            self.entries.append(len(self.messages))
            self.messages.append(Message("entry", index, line.stamp, line.author, parent))
        elif line.kind == "heading":
            is_greeting = opener and opener.author and line.level >= DATED - 1
            self._close_entries(DATED + 3 if is_greeting else line.level)
        elif opener and opener.kind == "row":
            self._close_entries(DATED + 2)
        elif self.loose or (opener and self._ends_paragraph(opener, index)):
            self.loose.append(line)
        line.message = self.entries[-1] if self.entries else self._mail_at(line.depth)


def read_messages(text: str, lines: list[Line]) -> list[Message]:
    """Return the messages, and give each line its own."""
    return _Grouper(text, lines).read()
