"""A run that needs all its documents at once: to merge them, correct them or fill one table."""

from collections.abc import Callable, Iterator, Sequence

from ..annotations.source import get_source
from ..annotations.timeline import Timeline
from ..corrections.file import Corrections
from ..corrections.summary import were_seen
from ..corrections.untold import is_untold
from ..formats.writers import FORMATS, MERGED_NAME
from .cache import Cache
from .collection import finish
from .outputs import FolderOutput, Output
from .workers import Job, written


def write_timelines(
    job: Job, timelines: Sequence[Timeline], output: Output, say: Callable[[str], None]
) -> None:
    """Write the merged timeline, or that of each document."""
    format = FORMATS[job.format]
    kept = timelines[0].kept_names if timelines[0].is_merged else job.options.keep_fields
    output.start(format.header(kept), None)
    if len(timelines) > 1 and format.write_all and not isinstance(output, FolderOutput):
        output.write(1, MERGED_NAME, format.write_all([x for x in timelines if x] or timelines))
    else:
        for number, one in enumerate(timelines, start=1):
            name = MERGED_NAME if one.is_merged else get_source(one.doc) or ""
            part = written(job, one, name) if len(timelines) > 1 else format.write(one, name)
            output.write(number, name, part)
    finish(job, output, True, any(timelines), say)


def _ids(timeline: Timeline) -> Iterator[list[str]]:
    return ([part.id for part in timeline.account.parts(event)] for event in timeline.order)


def summarise(
    whole: Sequence[Timeline],
    shown: Sequence[Timeline],
    cache: Cache,
    corrections: Corrections,
    say: Callable[[str], None],
) -> None:
    """A row is new if the user has not seen what any of its sources tells of it.

    Corrections that say which rows their table or page had outrank what earlier runs have shown.
    """
    seen = cache.seen_rows() & {key for one in whole for ids in _ids(one) for key in ids}
    rows = [ids for one in shown for ids in _ids(one)]
    cache.save_rows(seen.union(*rows))
    is_new = [bool(corrections.seen) or seen.isdisjoint(ids) for ids in rows]
    if any(corrections):
        known = were_seen((entry for one in shown for entry in one), corrections.seen)
        is_new = [new and not old for new, old in zip(is_new, known, strict=True)]
    total = sum(map(len, whole))
    documents = sum(not is_untold(doc) for one in whole for doc in one.docs)
    count = f"{len(rows):,} of " * shown[0].is_filtered + f"{total:,} row" + "s" * (total != 1)
    say(
        f"{count} from {documents:,} document{'s' * (documents != 1)}: "
        f"{sum(is_new):,} new, "
        f"{sum(entry.disputed for one in shown for entry in one):,} disputed, "
        f"{sum(not entry.checked for one in shown for entry in one):,} unchecked."
    )
