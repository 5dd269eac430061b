"""Find the day of a clock time, across midnight too."""

from ..gregorian import DAY, HOUR
from ..moment import Moment
from ..partial import Clock, Mention, PartialDate
from ..tense import PAST
from .story import MONTH, Story

#: The slack of a time that may be in either half of the day.
_OR_LATER, _OR_EARLIER = (0, 12 * HOUR), (12 * HOUR, 0)
#: In news, a day mentioned more characters ago than this is no longer in mind.
_MEMORY = 400
#: A day this near the end of its line announces the entries below.
_CLOSING = 24


def on_day(story: Story, day: Moment, date: PartialDate) -> Moment:
    """Put a date's time, or part of the day, on a day."""
    clock = date.clock
    if clock is None:
        return day.in_part(date.day_part or "DT")
    if date.on_eve or (date.day_part == "NI" and clock.hour < 6):
        day = Moment(day.day + (-DAY if date.on_eve else DAY), "day", day.frame)
    if clock.ambiguous and clock.hour < 7 and not story.habits.uses_24_hours:
        if clock.hour < 6 and date.year is None:
            # In prose, such an hour is nearly always the afternoon's.
            afternoon = day.at_time(clock._replace(hour=clock.hour + 12))
            return afternoon._replace(slack=_OR_EARLIER)
        return day.at_time(clock)._replace(slack=_OR_LATER)
    return day.at_time(clock)


def place_time(story: Story, mention: Mention, date: PartialDate) -> Moment:
    """Place a time that names no day."""
    last = story.range_start(mention) or _day_in_mind(story, mention)
    if last is None and (moment := _before_full_stamp(story, mention, date)):
        return moment
    if last is None:
        is_today = story.last is None or (story.habits.is_news and not story.has_drifted(mention))
        return on_day(story, story.today() if is_today else story.some_day(), date)
    if date.clock and last.within("day_part"):
        moment = _after(story, mention, date.clock, last)
        if _is_too_late(story, mention, moment, last):
            return moment._replace(at=moment.at - DAY)
        return moment
    if date.day_part == "MO" and last.at - last.day >= 16 * HOUR:
        last = Moment(last.day + DAY, "day", last.frame)
    return on_day(story, last, date)


def _is_too_late(story: Story, mention: Mention, moment: Moment, last: Moment) -> bool:
    """Say whether something that is over has been put after the time of writing."""
    if story.is_filed(mention) or (moment.clock and moment.clock.offset is not None):
        return False
    if story.is_ahead(last):
        return False
    now = story.reference
    is_later_today = now and now.clock and moment.day == now.day and moment.at > now.at + 3 * HOUR
    if is_later_today and moment.clock and not moment.clock.ambiguous:
        return story.tense(mention) == (PAST, True)
    return story.is_ahead(moment) and story.tense(mention).direction == PAST


def _before_full_stamp(story: Story, mention: Mention, date: PartialDate) -> Moment | None:
    """Date a log's first entry by the next full timestamp, if that comes within half a day."""
    stated = story.upcoming[0] if story.upcoming else None
    if not (stated and stated.clock and date.clock and story.is_filed(mention)):
        return None
    moment = stated.at_time(date.clock)
    if moment.at > stated.at + HOUR:
        moment = moment._replace(at=moment.at - DAY)
    return moment if stated.at - moment.at < 12 * HOUR else None


def _day_in_mind(story: Story, mention: Mention) -> Moment | None:
    """Return the day just named, or else go back to the one whose hours the text is telling."""
    last, scene = story.last, story.scene
    if last is None:
        return None
    is_fresh = story.sentences_since(mention) < 2
    if scene and scene.clock and story.is_filed(mention):
        # A log's next entry goes on from the last, whatever day that one spoke of in passing.
        is_fresh = is_fresh and mention.start - story.thread.end < _CLOSING
    if story.habits.is_wire and not last.clock and mention.start - story.thread.end >= _MEMORY:
        return None
    if scene is None or scene.frame != last.frame:
        return last if last.within("day") else None
    if not last.within("day"):
        has_moved_on = last.at > scene.at + MONTH and (is_fresh or story.habits.is_chronicle)
        return None if has_moved_on or (is_fresh and not scene.clock) else scene
    is_today = story.now is not None and abs(last.day - story.now.day) <= DAY
    if scene.clock and scene.day < last.day and not last.clock and story.looks_back(mention):
        return scene
    if is_fresh or last.day == scene.day:
        return last if is_fresh else scene
    if scene.clock and (last.day < scene.day or is_today):
        return scene
    if last.clock or story.is_filed(mention):
        return scene if last.day < scene.day or is_today else last
    return scene if is_today else story.some_day()  # It may be either of two days.


def _next_reading(clock: Clock, last: Moment) -> Moment:
    """Read a 12-hour time as the first such time from a little before the last."""
    morning, evening = (last.at_time(clock._replace(hour=clock.hour % 12 + h)) for h in (0, 12))
    readings = [moment for moment in (morning, evening) if moment.at >= last.at - 2 * HOUR]
    moment = readings[0] if readings else morning._replace(at=morning.at + DAY)
    if last.slack not in (_OR_LATER, _OR_EARLIER):
        return moment
    return moment._replace(slack=_OR_EARLIER if moment.at % DAY >= 12 * HOUR else _OR_LATER)


def _after(story: Story, mention: Mention, clock: Clock, last: Moment) -> Moment:
    """Place a time that follows another."""
    habits = story.habits
    if clock.ambiguous and not habits.uses_24_hours:
        return _next_reading(clock, last)
    moment = last.at_time(clock)
    old_zone, zone = (
        habits.offset or 0 if time is None or time.offset is None else time.offset
        for time in (last.clock, clock)
    )
    step = moment.at - last.at + (old_zone - zone) * 60
    logged = story.is_filed(mention)
    if mention.ends_range:
        days = int(step < 0)
    elif -3 * HOUR < step <= 12 * HOUR:
        days = 0
    elif (logged and habits.newest_first) or (not logged and story.looks_back(mention)):
        days = -(step > 0)
    elif step > 0:
        # A late entry just after midnight, or the same time told again in another zone.
        days = -(step > 23 * HOUR and (logged or zone != old_zone))
    else:
        days = int(logged or step <= -8 * HOUR)
    return moment._replace(at=moment.at + days * DAY)
