"""The timeline that users get, which a notebook can draw."""

from ..annotations import timeline


class Timeline(timeline.Timeline):
    """A Doc's events in time order, as its links and dates stood when this was made."""

    def _repr_html_(self) -> str:
        from .page.writing import notebook_html

        return notebook_html(self)
