"""Split a text into lines, and tell what kind each is."""

from collections import Counter
from re import Match

from .records import Line
from .shapes import (
    AUTHOR,
    BULLET,
    CLOCK,
    DANGLING,
    DASH,
    DAY,
    DAY_AND_CLOCK,
    INVISIBLE,
    LOOSE_DAY,
    MAIL_DIVIDER,
    MAIL_FIELD,
    MILITARY,
    NUMERIC_DATE,
    PERIOD,
    SET_OFF,
    STAMP,
    TOPIC_LABEL,
    WRITTEN_LABEL,
    YEAR,
    has_year,
    shape,
)

#: The ranks of headings that have no Markdown marks: "Timeline", then "4 May", then "Plan:".
TITLE, DATED, LABEL = 7, 8, 9
#: A document's own date stands within this many characters of its start, unless labelled.
HEAD = 600
#: No more of a line than this is read to tell its kind.
_REACH = 200
_LINE = (
    rf"(?P<lead>(?:[ \t{INVISIBLE}]*+>(?![=\d]))*+[ \t\xa0{INVISIBLE}]*+)"
    r"[^\n\r\f]*(?P<end>\r\n|[\n\r\f]|\Z)"
)
_PAGE_NUMBER = rf"(?i:\bpage \d+ ?(?:of|/) ?\d+\b|(?:^|[|·–—-] |  )page \d+$)|^{DASH} \d+ {DASH}$"
#: A numbered paragraph: "5.2 The firm".
_NUMBERED = r"\d{1,3}(?:\.\d{1,3}){1,3}\.?[ \t]+(?=[A-Z])"
_SENTENCE_END = r"[.!?:…][\"'”’)\]*_]*$"
#: After a date, these show that it is part of a sentence.
_PROSE = r"'s|,? (?:was|is|will|saw|marked|marks|and|or|when|which|that|but|to [a-z]|had|has)\b"


def _split(text: str) -> list[Line]:
    lines = []
    for match in shape(_LINE).finditer(text):
        depth = match["lead"].count(">")
        lines.append(Line(match.start(), match.start("end"), match.end("lead"), depth))
        if not match["end"]:
            break
    return lines


def _is_dangling(words: str) -> bool:
    return words.endswith(",") or words.rpartition(" ")[2] in DANGLING


class _Reader:
    """Tells the kinds of a text's lines, from the first to the last."""

    def __init__(self, text: str) -> None:
        self.text, self.lines = text, _split(text)
        #: Each line's content; two empty ones follow, so that every line has neighbours.
        self.bodies = [text[line.body : line.end].rstrip() for line in self.lines] + ["", ""]
        self.in_code = False

    def read(self) -> list[Line]:
        self._mark_running()
        for index, line in enumerate(self.lines):
            if line.kind != "text":
                continue
            body = self.bodies[index]
            if body.startswith(("```", "~~~")):
                self.in_code, line.kind = not self.in_code, "blank"
            elif not body or shape(r"[-=_*~ ]{3,}").fullmatch(body):
                line.kind = "blank"
            else:
                line.kind = self._kind(index, body[:_REACH])
                line.continues = line.kind == "text" and self._follows_prose(index)
        self._mark_letter_date()
        self._nest()
        return self.lines

    def _mark_running(self) -> None:
        """Mark page numbers, and the lines that recur beside them or beside page breaks."""
        edges = []
        for index, line in enumerate(self.lines):
            body = self.bodies[index]
            numbered = 0 < len(body) < 120 and shape(r"\d").search(body)
            if numbered and shape(_PAGE_NUMBER).search(body) and not body.endswith((".", ",")):
                if not (body[0].islower() or _is_dangling(body)):
                    line.kind = "running"
                    edges.append(index)
            elif self.text[line.end : line.end + 1] == "\f":
                edges.append(index)
        if not edges:
            return
        near = {
            index: shape(r"\b\d{1,3}$").sub("", body)
            for edge in (0, *edges, len(self.lines) - 1)
            for index in range(max(0, edge - 2), min(edge + 4, len(self.lines)))
            if 0 < len(body := self.bodies[index]) < 120
        }
        counts = Counter(near.values())
        everywhere = Counter(self.bodies)
        for index, words in near.items():
            if counts[words] > 1 and everywhere[self.bodies[index]] <= counts[words]:
                self.lines[index].kind = "running"

    def _follows_prose(self, index: int) -> bool:
        before = self.lines[index - 1]
        same_block = index > 0 and before.depth == self.lines[index].depth
        if before.kind == "stamp" and before.stamp:
            same_block &= len(self.bodies[index - 1]) > before.stamp[1] - before.body + 1
        return same_block and before.kind in ("text", "item", "stamp")

    def _is_cut_short(self, index: int) -> bool:
        """Say whether a line ends well before the margin that its neighbours show."""
        body, following = self.bodies[index], self.bodies[index + 1]
        margin = max(len(self.bodies[index - 1]), len(following))
        return len(body) + len(following[:40].partition(" ")[0]) < 0.7 * margin

    def _is_mid_sentence(self, index: int) -> bool:
        """Say whether the line before was wrapped in the middle of a sentence."""
        if not self._follows_prose(index):
            return False
        before = self.bodies[index - 1][-40:]
        if _is_dangling(before):
            return True
        if self.lines[index - 1].kind != "text" or shape(_SENTENCE_END).search(before):
            return False
        return not self._is_cut_short(index - 1)

    def _kind(self, index: int, body: str) -> str:
        line = self.lines[index]
        if marks := not self.in_code and shape(r"#{1,6}[ \t]").match(body):
            return self._heading(line, body, marks.end() - 1)
        if self._is_row(index, body):
            if stamp := shape(rf"(?:^|[|\t])[ *`~]{{0,20}}({STAMP})").search(body):
                line.stamp = line.body + stamp.start(1), line.body + stamp.end(1)
            return "row"
        if self._is_mail_header(index, body):
            return "header"
        if self._is_attribution(index, body):
            return "attribution"
        wrapped = self._is_mid_sentence(index)
        bullet = shape(BULLET).match(body)
        if not (bullet or self._follows_prose(index) or shape(STAMP).match(body)):
            bullet = shape(_NUMBERED).match(body)
        if bullet and wrapped and _is_dangling(self.bodies[index - 1][-40:]):
            bullet = bullet if self.lines[index - 1].kind == "item" else None
        dated = self._dated_kind(index, body, bullet.end() if bullet else 0, wrapped)
        if dated or bullet:
            return dated or "item"
        level = 0 if wrapped or self.in_code else self._title_level(index, body)
        return self._heading(line, body, level) if level else "text"

    def _is_row(self, index: int, body: str) -> bool:
        neighbours = self.bodies[index - 1], self.bodies[index + 1]
        return body[0] == "|" or any(
            body.count(bar) > 1 and any(other.count(bar) > 1 for other in neighbours)
            for bar in "|\t"
        )

    def _heading(self, line: Line, body: str, level: int) -> str:
        line.level = level
        if stamp := shape(rf"(?<![\w.]){STAMP}|^[#* ]*{LOOSE_DAY}\W*$").search(body):
            line.stamp = line.body + stamp.start(), line.body + stamp.end()
        return "heading"

    def _title_level(self, index: int, body: str) -> int:
        following = self.bodies[index + 1]
        if len(body) > 80 or not (following or self.bodies[index + 2]):
            return 0
        if shape(r"={3,}|-{3,}").fullmatch(following) and not self._follows_prose(index):
            return 0 if ": " in body else 1 if following[0] == "=" else 2
        if shape(r"\*\*[^*]+\*\*:?").fullmatch(body) and not self._follows_prose(index):
            return TITLE
        if self._follows_prose(index) or body.count(" ") > 7 or _is_dangling(body):
            return 0
        if not shape(r"(?:[\d.]+ )?[A-Z]").match(body) or shape(r"[.!?;\"”]$").search(body):
            return 0
        if following and (following[0].islower() or not self._is_cut_short(index)):
            return 0
        return LABEL if body.endswith(":") else 0 if ": " in body else TITLE

    def _is_mail_header(self, index: int, body: str) -> bool:
        """Say whether a line is one of several mail fields in a row, or carries one on."""
        line = self.lines[index]
        in_block = index > 0 and self.lines[index - 1].kind == "header"
        field = shape(MAIL_FIELD).match(body)
        if not field:
            folded = line.body - line.start > 2 * line.depth and not line.depth
            if in_block and (folded or shape(MAIL_FIELD).match(self.bodies[index + 1])):
                line.continues = True
            return line.continues or shape(MAIL_DIVIDER).match(body) is not None
        name = field["field"].lower()
        if not in_block:
            others = [shape(MAIL_FIELD).match(other) for other in self.bodies[index : index + 3]]
            names = {other["field"].lower() for other in others if other}
            if len(names) < 2 or (
                names == {"from", "to"} and shape(STAMP).match(body, field.end())
            ):
                return False
        if name in ("date", "sent") and field.end() < len(body):
            line.stamp = line.body + field.end(), line.body + len(body)
        elif name == "from":
            line.author = name_in(body[field.end() :])
        return True

    def _is_attribution(self, index: int, body: str) -> bool:
        """Recognise "On ... wrote:", which mail programs may wrap."""
        line, last = self.lines[index], index
        if body.startswith("On ") and not self._is_mid_sentence(index):
            while last < index + 2 and "wrote" not in self.bodies[last] and self.bodies[last + 1]:
                last += 1
        if not self.bodies[last].endswith(":"):
            return False
        words = self.text[line.body : self.lines[last].end]
        verb = len(words) < 2 * _REACH and shape(r"\b(?:wrote|writes)(?: on .{6,50})?:\s*$").search(
            words
        )
        if not verb:
            return False
        flat = shape(r"[\r\n>]").sub(" ", words)
        stamp = shape(rf"\b(?:{DAY}(?:[, ]{{1,8}}(?:at +)?{CLOCK})?|{DAY_AND_CLOCK})").search(flat)
        quoted = any(other.depth > line.depth for other in self.lines[last + 1 : last + 3])
        if not (quoted or (stamp and ("@" in words or shape(CLOCK).search(stamp[0])))):
            return False
        after_date = stamp.end() if stamp and stamp.end() <= verb.start() else 0
        author = name_in(flat[after_date : verb.start()])
        if author and author.count(" ") > 6:
            return False
        line.author = author
        line.stamp = stamp and (line.body + stamp.start(), line.body + stamp.end())
        for other in self.lines[index + 1 : last + 1]:
            other.kind, other.continues = "attribution", True
        return True

    def _dated_kind(self, index: int, body: str, start: int, wrapped: bool) -> str | None:
        """Return the kind of a line that opens with a date, or that is there to state one."""
        line = self.lines[index]
        dangling = wrapped and _is_dangling(self.bodies[index - 1][-40:]) and not start
        opening = shape(
            rf"[\[(*_`~]{{0,3}}(?:({STAMP})|({LOOSE_DAY})|({PERIOD}|{MILITARY}))"
        ).match(body, start)
        if opening and not dangling:
            kind = self._opened_kind(index, body, opening, wrapped and not start)
            if kind:
                first, last = opening.span(opening.lastindex or 0)
                line.stamp = line.body + first, line.body + last
                return kind
        if dangling or not shape(r"\d").search(body, 0, 80):
            return None
        label = rf"[*_]*(?:{WRITTEN_LABEL}|{TOPIC_LABEL})[*_]*(?::[*_]*| on|(?<=[Dd]ated))"
        labelled = shape(rf"{label}[ \t\"']+(?:this |the )?({STAMP})").match(body, start)
        if labelled and (":" in labelled[0] or (not wrapped and labelled.end() > len(body) - 2)):
            line.stamp = line.body + labelled.start(1), line.body + labelled.end(1)
            return "date_line"
        return None if wrapped or start else self._signed_kind(index, body)

    def _opened_kind(self, index: int, body: str, opening: Match[str], wrapped: bool) -> str | None:
        line, rest = self.lines[index], body[opening.end() :]
        exact, loose, period = opening.groups()
        in_list = opening.pos > 0
        if not in_list and shape(r"[\])*_`:.]*").fullmatch(rest):
            following = self.bodies[index + 1]
            goes_on = shape(rf"[a-z]|{YEAR}(?![-/.]\d| [A-Z])").match(following)
            is_time = shape(CLOCK).fullmatch(body)
            if (wrapped and not is_time) or (
                goes_on and (wrapped or not shape(CLOCK).search(body))
            ):
                return None
            line.level = TITLE if period else DATED
            return "heading"
        set_off = shape(SET_OFF).match(rest)
        in_digits = bool(exact and shape(rf"{NUMERIC_DATE}|\d:\d\d").search(exact))
        if wrapped and not (in_digits and (set_off or shape(r" [A-Z<\[]").match(rest))):
            return None
        if not set_off:
            starts_anew = shape(r"[.,]? [A-Z<]" if exact else r"\.? [A-Z]").match(rest) or not rest
            if loose:
                starts_anew = rest.startswith(". ") and not self._follows_prose(index)
            elif not in_list and not in_digits and self._follows_prose(index):
                in_series = self.lines[index - 1].kind == "stamp" or self._is_cut_short(index - 1)
                starts_anew = starts_anew and (in_series or self._next_is_like(index))
            if shape(_PROSE).match(rest) or not (in_digits or starts_anew):
                return None
        speaker = shape(rf"\]?(?: {DASH})? +(?:<[ @+]?([^<>]{{1,30}})>|({AUTHOR}): )").match(rest)
        if speaker and exact and shape(CLOCK).search(exact):
            line.author = speaker[1] or speaker[2]
        return "stamp"

    def _next_is_like(self, index: int) -> bool:
        return shape(rf"(?:{STAMP}|{PERIOD}) +[A-Z]").match(self.bodies[index + 1]) is not None

    def _signed_kind(self, index: int, body: str) -> str | None:
        """Recognise "Ana Ruiz  9:03 AM" above a chat message, and "Leeds, 4 May 1907"."""
        line = self.lines[index]
        signed = shape(rf"\**({AUTHOR})\**(?:,| {DASH})?[ \t]+[\[(]?({STAMP})[\])]?:?").match(body)
        if not signed or signed[1].partition(" ")[0].lower() in DANGLING:
            return None
        alone, stamp = signed.end() == len(body), signed[2]
        if shape(CLOCK).search(stamp):
            if not (alone or shape(rf"{NUMERIC_DATE} {CLOCK}").fullmatch(stamp)):
                return None
            kind, line.author = "stamp", signed[1]
        elif alone and "," in body[: signed.start(2)] and shape(YEAR).search(stamp):
            kind = "date_line"
        else:
            return None
        line.stamp = line.body + signed.start(2), line.body + signed.end(2)
        return kind

    def _mark_letter_date(self) -> None:
        """A text's only date heading is its date line, if it comes before the first sentence."""
        days = [line for line in self.lines if line.level == DATED]
        if len(days) != 1 or days[0].start > HEAD or not has_year(self.text, days[0].stamp):
            return
        if not shape(r"[a-z]{4}[.!?]\s").search(self.text, 0, days[0].start):
            days[0].kind, days[0].level = "date_line", 0

    def _nest(self) -> None:
        """Put each line under its heading."""
        above: list[int] = []
        for index, line in enumerate(self.lines):
            if line.kind in ("header", "attribution"):
                above.clear()
            while line.kind == "heading" and above and self.lines[above[-1]].level >= line.level:
                above.pop()
            line.heading = above[-1] if above else None
            if line.kind == "heading":
                above.append(index)


def name_in(sender: str) -> str | None:
    """Return the name in a sender's name and address, or failing that the address."""
    name = shape(r"<[^<>]*>?|\[mailto:[^\]]*\]").sub("", sender).strip(" ,\"'*\t")
    if commented := shape(r"\S+@\S+ \((.+)\)").fullmatch(name):
        return commented[1]
    return " ".join(name.split()) or sender.strip(" ,<>") or None


def read_lines(text: str) -> list[Line]:
    """Return every line of a text, with all but its message."""
    return _Reader(text).read()
