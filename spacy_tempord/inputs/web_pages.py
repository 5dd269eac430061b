"""Convert HTML. Nothing that it names is fetched or run."""

import re
from typing import Any

from lxml import etree

from ..errors import CorpusError
from . import limits, markdown
from .markdown import Converted

_UNSEEN = frozenset("head script style template nav del svg select button xml title".split())
_PARAGRAPHS = frozenset(
    "p hr dl figure section article header footer main aside address form details center".split()
)
_LINES = frozenset("div dt dd figcaption caption summary legend tr td th".split())
_HIDDEN = re.compile(r"display\s*:\s*none", re.I)
#: Where a line must end, and where a paragraph must. Several in a row count as one.
_LINE_END, _BLOCK_END = "\x1e", "\x1d"
_BREAKS = re.compile(f"[ \n{_LINE_END}{_BLOCK_END}]+")
_NOTE_LINK = re.compile(r"#_?(?:fn|ftn|edn|sdfootnote|footnote|endnote|cite_note)(?!ref)(?!.*anc)")


def _settle(text: str) -> str:
    """Turn the ends of elements into line breaks, as a browser shows them."""

    def breaks(run: re.Match[str]) -> str:
        lines = run[0].count("\n") + run[0].lstrip(" ").startswith(_LINE_END)
        return "\n\n" if _BLOCK_END in run[0] or lines > 1 else "\n" if lines else " "

    return markdown.tidy(_BREAKS.sub(breaks, text))


def _words(text: str | None, verbatim: bool) -> str:
    return re.sub(r"[^\S\n]+" if verbatim else r"\s+", " ", text or "")


def _block(text: str) -> str:
    return f"{_BLOCK_END}{text}{_BLOCK_END}"


def _integer(value: str | None, default: int) -> int:
    return int(value) if value and re.fullmatch(r"\d{1,6}", value) else default


class _Page:
    def __init__(self, root: Any, name: str) -> None:
        self.name = name
        self.targets = {
            one.get("id") or one.get("name"): one for one in root.xpath("//*[@id] | //a[@name]")
        }
        #: The elements of the running lines, and of the footnotes that follow their paragraphs.
        self.moved: set[Any] = set()
        self.notes: list[str] = []
        self.depth = 0

    def inside(self, element: Any, verbatim: bool = False) -> str:
        self.depth += 1
        if self.depth > limits.MAX_ELEMENT_DEPTH:
            raise CorpusError(
                f"{self.name} nests elements more than {limits.MAX_ELEMENT_DEPTH} deep. Save it "
                "as plain text."
            )
        pieces = [_words(element.text, verbatim)]
        for child in element:
            pieces += [self.render(child, verbatim), _words(child.tail, verbatim)]
        self.depth -= 1
        return "".join(pieces)

    def take_notes(self) -> str:
        notes, self.notes = self.notes, []
        return "".join(map(_block, notes))

    def render(self, element: Any, verbatim: bool = False) -> str:
        tag = element.tag
        hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style") or "")
        if tag in _UNSEEN or hidden or element in self.moved:
            return ""
        if tag == "br":
            return "\n"
        if tag == "a" and self._cites_note(element):
            return ""
        if tag in ("ul", "ol"):
            return self._list(element)
        if tag == "table" and (rows := self._rows(element)):
            caption = "".join(map(self.render, element.findall("caption")))
            return _block(caption) + _block("\n".join(rows)) + self.take_notes()
        text = self.inside(element, verbatim or tag == "pre")
        if re.fullmatch("h[1-6]", tag):
            return _block(markdown.heading(int(tag[1]), _settle(text))) + self.take_notes()
        if tag == "blockquote":
            return _block(markdown.quote(text)) if (text := _settle(text)) else ""
        if tag in _PARAGRAPHS or tag in ("pre", "table", "li"):
            return _block(text) + self.take_notes()
        if tag in _LINES:
            return f"{_LINE_END}{text}{_LINE_END}"
        return markdown.raised(text) if tag == "sup" else text

    def _cites_note(self, link: Any) -> bool:
        """Take a footnote from where it stands, and drop the links that lead back from it."""
        address, role = link.get("href") or "", link.get("role")
        label = "".join(link.itertext()).strip("[] \n")
        if role == "doc-backlink" or (self.moved.intersection(link.iterancestors()) and not label):
            return True
        target = self.targets.get(address[1:])
        if target is None or not label.isdigit():
            return False
        if role != "doc-noteref" and not _NOTE_LINK.match(address):
            return False
        if target.tag == "a":  # The note's own number.
            self.moved.add(target)
            target = target.getparent()
        if target not in self.moved and target not in link.iterancestors():
            self.moved.add(target)
            earlier, self.notes = self.notes, []
            self.notes = [*earlier, markdown.note(label, _settle(self.inside(target)))]
        return True

    def _list(self, element: Any) -> str:
        number = _integer(element.get("start"), 1) - 1
        style = element.get("type") if element.get("type") in ("a", "A", "i", "I") else "1"
        pieces = [_words(element.text, False)]
        for child in element:
            text = self.render(child)
            if child.tag == "li":
                number = _integer(child.get("value"), number + 1)
                label = "-" if element.tag == "ul" else f"{markdown.numeral(number, style)}."
                text = _block(f"{label} {text}") if (text := _settle(text)) else ""
            pieces += [text, _words(child.tail, False)]
        return _block("".join(pieces))

    def _rows(self, table: Any) -> list[str]:
        """Return a table's rows, or none if it only lays the page out."""
        grid = [(row, row.xpath("td | th")) for row in table.xpath("tr | */tr")]
        lays_out = table.xpath("boolean(self::*[@role='presentation'] | .//table | .//h1 | .//h2)")
        if lays_out or all(len(cells) < 2 for _, cells in grid):
            return []
        rows: list[str] = []
        notes: list[str] = []
        #: By column, a merged cell's text and the last row that it reaches.
        merged: dict[int, tuple[str, int]] = {}
        for index, (_, cells) in enumerate(grid):
            texts: list[str] = []
            for cell in cells:
                while (above := merged.get(len(texts))) and above[1] >= index:
                    texts.append(above[0])
                text = _settle(self.inside(cell))
                repeated = text if len(text) <= markdown.MAX_REPEATED_CELL else ""
                merged[len(texts)] = repeated, index + _integer(cell.get("rowspan"), 1) - 1
                texts.append(text)
            notes, self.notes = notes + self.notes, []
            rows.append(markdown.row(texts))
        self.notes = notes
        return [row for row in rows if row] or [""]


def convert_html(markup: str, name: str) -> Converted:
    limits.check_bytes(len(markup), limits.MAX_MARKUP_BYTES, f"{name} has")
    # Browsers show what follows these tags, and the parser would drop it.
    markup = re.sub(r"(?i)</(?:body|html)\s*>|^\s*<\?xml[^>]*>", "", markup)
    parser = etree.HTMLParser(huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup, parser) if markup.strip() else None
    if root is None:
        return Converted("")
    page = _Page(root, name)
    # Word processors write a page's running lines once.
    running = root.xpath(
        "//div[@title='header' or @title='footer' or contains(@style, 'mso-element:header')"
        " or contains(@style, 'mso-element:footer;') or @style='mso-element:footer']"
    )
    margins = _settle("".join(map(page.render, running)))
    page.moved.update(running)
    text = _settle(page.inside(root) + page.take_notes())
    author = root.xpath("string(//meta[@name='author' or @name='Author']/@content)")
    return markdown.assemble([text], margins, " ".join(author.split()) or None)
