"""Make training data of some documents and the user's corrections to them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import store
from ..annotations.given_events import give, read_given
from ..annotations.reference_date import get_reference_date
from ..annotations.store import Extent
from ..annotations.timexes import stored_timexes
from ..corrections.applying import apply_corrections
from ..corrections.file import Corrections
from ..corrections.finding import Finder
from ..corrections.fitting import Fitted
from ..corrections.placing import Lost
from ..corrections.quoting import mention_owners
from ..dating.given_dates import given_time
from ..errors import TempordError

#: A wording or a note teaches nothing, and a check teaches that the model was right.
_LESSONS = ("date", "end", "status", "checked", "add", "drop")


def corrected_docs(
    nlp: Language, bare: Iterable[Doc], corrections: Corrections, warn: Callable[[str], None]
) -> tuple[list[Doc], list[list[Extent]]]:
    """Return the Docs that have something to teach, and where in each the user has looked."""
    docs = list(bare)
    for number in _named(docs, corrections):
        docs[number] = nlp(docs[number])
    corrected = apply_corrections(docs, corrections)
    for message in corrected.applied().unfit:
        warn(message)
    places: dict[int, list[Extent]] = defaultdict(list)
    for one in filter(_teaches, corrected.fitted):
        for number, where in filter(None, [*one.mentions, one.merge, one.split]):
            places[number].append(where)
            _spare_own_date(corrected.docs[number], where)
    if not places:
        raise TempordError(
            "No correction teaches anything about these documents. The model learns from dates, "
            "ends, statuses, checks, and events that were added, dropped, merged or split."
        )
    return [corrected.docs[number] for number in places], list(places.values())


def _named(docs: list[Doc], corrections: Corrections) -> list[int]:
    """The model need not read the documents that no change names."""
    finder, numbers = Finder(docs), set()
    for change in corrections.changes:
        named = [change[key] for key in ("event", "merge", "split") if key in change]
        for words in [*named, *change.get("also", ())]:
            with suppress(Lost):
                numbers.add(finder.find(words).doc)
    return sorted(numbers)


def _teaches(one: Fitted) -> bool:
    """The model reads one document at a time, so it cannot learn to join or part two."""
    own, change = one.mentions[0].doc, one.change
    is_inside = any(other and other.doc == own for other in (one.merge, one.split))
    has_lesson = any(change.get(key, False) is not False for key in _LESSONS)
    return "event" in change and (is_inside or has_lesson)


def _spare_own_date(doc: Doc, mention: Extent) -> None:
    """A date from outside the text, as from another source, does not show that it was misread."""
    if (event := mention_owners(doc).get(mention)) is None:
        return
    kind, time = given_time(read_given(doc).get(event, {}).get("date", "")) or ("", None)
    values = [get_reference_date(doc), *(one.value for one in stored_timexes(doc).values())]
    if time and kind == "in" and not any(x and x.startswith(time.value or "") for x in values):
        give(store.span_at(doc, event), {"date": None})
