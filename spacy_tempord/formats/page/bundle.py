"""Join the page's modules and style sheets, so that it is one file and needs no Node."""

import re
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.M)
_EXPORT = re.compile(r"^export (?=(?:const|function) (\w+))", re.M)
_COMMENT = re.compile(r"/\*.*?\*/|^ *//[^\n]*", re.M | re.S)
#: A later sheet outranks an earlier one.
_SHEETS = ("base", "frame", "overview", "list", "details", "text", "narrow", "print")


def _read(*path: str) -> str:
    text = _COMMENT.sub("", files(__package__).joinpath(*path).read_text("utf8"))
    return "".join(f"{line.strip()}\n" for line in text.splitlines() if line.strip())


@cache
def styles() -> str:
    return "".join(_read("styles", f"{name}.css") for name in _SHEETS)


@cache
def script() -> str:
    """Modules run in the order that a browser would give them, each in a scope of its own.

    What they export shares one scope, so no two may export the same name.
    """
    seen, parts = set(), []

    def add(name: str) -> None:
        if name in seen:
            return
        seen.add(name)
        source = _read("script", f"{name}.js")
        for imported in _IMPORT.findall(source):
            add(imported)
        names, body = ", ".join(_EXPORT.findall(source)), _EXPORT.sub("", _IMPORT.sub("", source))
        parts.append(f"const {{{names}}} = (() => {{\n{body}return {{{names}}};\n}})();\n")

    add("main")
    return "".join(parts)
