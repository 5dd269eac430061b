"""One self-contained web page: the chronology beside its documents."""

import html
from functools import cache

from jinja2 import Environment, PackageLoader, Template

from ...annotations.source import get_source
from ...annotations.timeline import Timeline
from ..handover.rows import table_parts
from . import bundle
from .data import page_data

#: Without these, a frame could not apply a correction, save it, or print.
_ALLOWED = "allow-scripts allow-forms allow-downloads allow-modals"


@cache
def _template() -> Template:
    loader = PackageLoader("spacy_tempord.formats.page", "templates")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html")


def to_html(timeline: Timeline, name: str) -> str:
    (table,) = table_parts([timeline], "")
    return _template().render(
        data=page_data(timeline, name),
        plain=[*table.dated, *table.undated],
        styles=bundle.styles(),
        script=bundle.script(),
    )


def notebook_html(timeline: Timeline) -> str:
    """Put the page in a frame, so that neither its styles nor the notebook's reach the other."""
    name = "Chronology" if timeline.is_merged else get_source(timeline.doc) or "Timeline"
    style = "width: 100%; height: 42rem; border: 1px solid #8888"
    attributes = f'title="Timeline" sandbox="{_ALLOWED}" style="{style}"'
    return f'<iframe {attributes} srcdoc="{html.escape(to_html(timeline, name))}"></iframe>'
