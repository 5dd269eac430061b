"""A text's lines before their kinds are known, and where they were only wrapped."""

from .records import Extent, Line
from .shapes import DANGLING, INVISIBLE, MONTH, YEAR, shape

#: A document's own date stands within this many characters of its start, unless labelled.
HEAD = 600
_LINE = (
    rf"(?P<lead>(?:[ \t{INVISIBLE}]*+>(?![=\d]))*+[ \t\xa0{INVISIBLE}]*+)"
    r"[^\n\r\f]*(?P<end>\r\n|[\n\r\f]|\Z)"
)
_SENTENCE_END = r"[.!?:…][\"'”’)\]*_]*$"
_DAY_OR_YEAR = rf"[0-3]?\d\b(?![:/.-]\d| {MONTH})|{YEAR}(?![-/.–]\d| [A-Z]|:)"
_ABBREVIATION = r"(?:\b(?:c|ca|fl|vs?|Inc|Mrs?|Ms|Dr|No)\.| @)$"


def is_dangling(words: str) -> bool:
    """Say whether words cannot be the end of a line that stands alone."""
    words = words[-20:]
    if words.endswith((",", " –")) or words.rpartition(" ")[2] in DANGLING:
        return True
    return words.endswith((".", "@")) and shape(_ABBREVIATION).search(words) is not None


def extent_in(line: Line, span: Extent) -> Extent:
    """Turn offsets in a line's content into offsets in the text."""
    return line.body + span[0], line.body + span[1]


def _split(text: str) -> list[Line]:
    lines = []
    for match in shape(_LINE).finditer(text):
        depth = match["lead"].count(">")
        lines.append(Line(match.start(), match.start("end"), match.end("lead"), depth))
        if not match["end"]:
            break
    for before, line, after in zip(lines, lines[1:], lines[2:], strict=False):
        is_alone = line.depth == 1 and not (before.depth or after.depth)
        if (
            is_alone
            and text[line.body : line.body + 1].isdigit()
            and text[before.end - 1].isalnum()
        ):
            line.body, line.depth = line.start, 0  # "> 3 cm" means more than that.
    return lines


class Page:
    """The lines of a text. Their kinds are told from the first to the last."""

    def __init__(self, text: str) -> None:
        self.text, self.lines = text, _split(text)
        #: Each line's content; two empty ones follow, so that every line has neighbours.
        self.bodies = [text[line.body : line.end].rstrip() for line in self.lines] + ["", ""]

    def follows_prose(self, index: int) -> bool:
        """Say whether the line before is one that this one could carry on."""
        before = self.lines[index - 1]
        if index == 0 or before.depth != self.lines[index].depth:
            return False
        if before.kind == "stamp" and before.stamp:
            return len(self.bodies[index - 1]) > before.stamp[1] - before.body + 1
        return before.kind in ("text", "item")

    def is_cut_short(self, index: int) -> bool:
        """Say whether a line ends well before the margin that its neighbours show."""
        body, following = self.bodies[index], self.bodies[index + 1]
        margin = max(len(self.bodies[index - 1]), len(following))
        return len(body) + len(following[:40].partition(" ")[0]) < 0.7 * margin

    def must_carry_on(self, index: int) -> bool:
        """Say whether the line before ends in words that cannot do without this one."""
        before = self.bodies[index - 1]
        if not self.follows_prose(index):
            return False
        if is_dangling(before) or shape(r"\([^()]{4,}$").search(before[-40:]):
            return True
        is_day_or_year = shape(_DAY_OR_YEAR).match(self.bodies[index])
        return bool(is_day_or_year and shape(rf"\b{MONTH}$").search(before[-12:]))

    def is_mid_sentence(self, index: int) -> bool:
        """Say whether the line before seems to have been wrapped in the middle of a sentence."""
        if not self.follows_prose(index) or self.lines[index - 1].kind != "text":
            return self.must_carry_on(index)
        is_open = not shape(_SENTENCE_END).search(self.bodies[index - 1][-8:])
        return (is_open and not self.is_cut_short(index - 1)) or self.must_carry_on(index)
