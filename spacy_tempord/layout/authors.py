"""Read who wrote a statement from its title, and a letter from its sign-off."""

import re
from collections.abc import Iterator

from .records import Layout

SALUTATION = re.compile(r"(?i)(?:dear\b[^!?]{1,60}|sirs?,?|madam,?|to whom it may concern[,:]?)\Z")
#: How many lines a court's heading or a letterhead, and a letter's foot, may take.
HEAD_LINES, _FOOT_LINES = 40, 20
_TITLE = re.compile(
    r"(?i)(?:(?:first|second|third|fourth|fifth|\d\w\w|supplementa\w+|further|amended|sworn"
    r"|written|expert|draft) )*(?:witness statement|affidavit|affirmation|testimony"
    r"|statement|declaration) (?:of|by):? (?P<name>[^,(]+?)(?: (?:in|dated|on) .*| ?[,(].*)?"
)
_CLOSING = re.compile(
    r"(?i)(?:(?P<formal>yours (?:sincerely|faithfully|truly)|(?:very truly|sincerely) yours)"
    r"|sincerely|yours|respectfully(?: submitted| yours)?|best wishes|cordially"
    r"|(?:with )?(?:(?:kind|kindest|best|warm|warmest) )?regards)"
    r"(?:[,.]?|(?(formal),? (?P<name>.+)|\Z))"
)
_SIGNATURE = re.compile(r"(?i)/s/|[\[(]sign\w+[\])]|^(?:signed|by):|^p\.?p\.? |[_.…-]{3,}")
_PARTICLES = frozenset("& and de del della da di du la le van von der den bin al".split())
#: Words that show a title's subject, or what follows a closing, to be no name.
_NO_NAME = re.compile(
    r"(?i)\b(?:the|my|our|claims?|case|defen[cs]e|facts?|truth|work|service|means|intent|purpose"
    r"|interests?|independence|rights|trust|loss|support|compliance|conformity|accounts?|costs"
    r"|financial|cash|income|affairs|reasons|issues|principles|policy|witness|name|plaintiff"
    r"|claimant|defendant|applicant|respondent|encl?|encs|enclosures?|cc|ps|sent|page)\b"
)


def plain_line(line: str) -> str:
    """Return a line without Markdown's marks."""
    return " ".join(line.replace("*", "").lstrip("# ").split())


def _is_name(words: str, least: int) -> bool:
    parts = words.split()
    return (
        least <= len(parts) <= 6
        and re.fullmatch(r"(?:[^\W\d_]|[ .'’&-])+", words) is not None
        and all(one[0].isupper() or one in _PARTICLES for one in parts)
        and not _NO_NAME.search(words)
    )


def _in_titles(lines: list[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines):
        if line.lower().endswith(" of") and number + 1 < len(lines):
            line = f"{line} {lines[number + 1]}"
        found = _TITLE.fullmatch(line) if len(line) < 200 and not line[:1].islower() else None
        if found and _is_name(name := found["name"].rstrip(".:"), 2):
            yield number, name


def _in_sign_offs(lines: list[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines):
        if found := _CLOSING.fullmatch(line):
            after = [found["name"] or "", *lines[number + 1 : number + 4]]
            names = (_SIGNATURE.sub("", one).partition(",")[0].strip() for one in after)
            if _is_name(name := next(filter(None, names), ""), 1):
                yield number, name


def _as_written(name: str, text: str) -> str:
    """A title is often in capitals, and the signature not."""
    spellings = re.finditer(re.escape(name), text, re.IGNORECASE) if name.isupper() else ()
    usual = name.title() if name.isupper() and " " in name else name
    return next((one[0] for one in spellings if one[0][0].isupper() > one[0].isupper()), usual)


def named_author(text: str, layout: Layout) -> str | None:
    """Several people's statements or letters in one text give none, as does a letter it quotes."""
    own = (x for x in layout.lines if not x.depth and x.kind not in ("blank", "running", "item"))
    lines = [plain_line(text[x.body : x.end]) for x in own if not x.message]
    titles = list(_in_titles(lines))
    if titles and re.search(r"\bI\b", text):
        names, is_own = titles, titles[0][0] < HEAD_LINES and _is_head(lines[: titles[0][0]])
    else:
        names = list(_in_sign_offs(lines))
        opening = next((n for n, line in enumerate(lines) if SALUTATION.match(line)), 0)
        is_own = bool(names) and names[-1][0] >= len(lines) - _FOOT_LINES
        is_own = is_own and _is_head(lines[:opening])
    if not is_own or len({name.lower() for _, name in names}) > 1:
        return None
    return _as_written(names[0][1], text)


def is_prose(line: str) -> bool:
    """Tell a sentence from a line of an address, a title or a date."""
    lower = len(re.findall(r"(?<!\S)[a-z]+\b(?![@.]\w)", line))
    return lower > 6 or (lower > 0 and re.search(r"[.!?:][\"'”’)]?\Z", line) is not None)


def _is_head(lines: list[str]) -> bool:
    return not any(map(is_prose, lines))
