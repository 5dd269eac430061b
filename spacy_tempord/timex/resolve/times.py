"""Find the day of a clock time, across midnight too."""

from ..gregorian import DAY, HOUR
from ..moment import Moment
from ..partial import Clock, Mention, PartialDate
from .story import Story

#: The slack of a time that may be in either half of the day.
_EITHER_HALF = (0, 12 * HOUR)
#: In news, a day mentioned more characters ago than this is no longer in mind.
_MEMORY = 400


def on_day(story: Story, day: Moment, date: PartialDate) -> Moment:
    """Put a date's time, or part of the day, on a day."""
    clock = date.clock
    if clock is None:
        return day.in_part(date.day_part or "DT")
    if date.on_eve or (date.day_part == "NI" and clock.hour < 6):
        day = Moment(day.day + (-DAY if date.on_eve else DAY), "day", day.frame)
    if clock.ambiguous and clock.hour < 7 and not story.habits.uses_24_hours:
        return day.at_time(clock)._replace(slack=_EITHER_HALF)
    return day.at_time(clock)


def place_time(story: Story, mention: Mention, date: PartialDate) -> Moment:
    """Place a time that names no day."""
    last = story.range_start(mention) or story.last
    if last and last.within("day"):
        in_mind = last.clock or mention.start - story.last_end < _MEMORY
        if in_mind or not story.habits.is_news:
            if date.clock and last.within("day_part"):
                return _after(story, mention, date.clock, last)
            if date.day_part == "MO" and last.at - last.day >= 16 * HOUR:
                last = Moment(last.day + DAY, "day", last.frame)
            return on_day(story, last, date)
    day = story.today() if last is None or story.habits.is_news else story.some_day()
    return on_day(story, day, date)


def _next_reading(clock: Clock, last: Moment) -> Moment:
    """Read a 12-hour time as the first such time from a little before the last."""
    morning, evening = (last.at_time(clock._replace(hour=clock.hour % 12 + h)) for h in (0, 12))
    readings = [moment for moment in (morning, evening) if moment.at >= last.at - 2 * HOUR]
    moment = readings[0] if readings else morning._replace(at=morning.at + DAY)
    return moment._replace(slack=_EITHER_HALF) if last.slack == _EITHER_HALF else moment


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
    logged = story.text.starts_line(mention.start)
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
