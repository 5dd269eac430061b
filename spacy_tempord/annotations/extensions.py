"""Register the extensions. Getters are module-level functions, so that workers can pickle them."""

from functools import partial

from spacy.tokens import Doc, Span

from .given_events import FIELDS, get_given, set_given
from .links import get_temporal_links, set_temporal_links
from .reference_date import get_reference_date, set_reference_date
from .source import get_source, set_source
from .store import get_rows, set_rows
from .timeline import Timeline
from .timexes import get_timex, get_timex_vector, set_timex


def register_extensions(timeline: type[Timeline]) -> None:
    Doc.set_extension(
        "reference_date", getter=get_reference_date, setter=set_reference_date, force=True
    )
    Doc.set_extension(
        "temporal_links", getter=get_temporal_links, setter=set_temporal_links, force=True
    )
    if not Doc.has_extension("source"):  # So common a name may be the program's own.
        Doc.set_extension("source", getter=get_source, setter=set_source)
    Doc.set_extension("timeline", getter=timeline, force=True)
    Doc.set_extension("tempord", getter=get_rows, setter=set_rows, force=True)
    for field in FIELDS:
        getter, setter = partial(get_given, field), partial(set_given, field)
        Span.set_extension(f"given_{field}", getter=getter, setter=setter, force=True)
    Span.set_extension("timex", getter=get_timex, setter=set_timex, force=True)
    Span.set_extension("timex_vector", getter=get_timex_vector, force=True)
