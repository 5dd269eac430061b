"""Find the missing century, year, month or week of a date."""

from ...bounds import CALENDAR
from ..gregorian import DAY, WEEK, add, civil, day_start, weekday
from ..moment import Moment
from ..partial import Mention, PartialDate
from ..tense import FUTURE, PAST
from .placing import in_year, nearest, needs_weekdays, next_towards
from .story import MONTH, SOME_DAY, Placed, Story, Unplaced

#: A story that seems to step back this far has gone on into the next year.
_ROLLOVER = 140 * DAY
#: How much further away a date feels when a weak tense points the other way.
_AGAINST_TENSE = 3


def place_named(story: Story, mention: Mention, date: PartialDate) -> Placed:
    """Place a date that is given by name or number rather than by counting."""
    if date.year is not None:
        year, frame = date.year, CALENDAR
        if date.short_year:
            year, frame = _full_year(story, mention, date.year)
        return in_year(date, year, frame) or Unplaced(None)
    if date.period == "QX":
        return story.last_quarter or Unplaced("XXXX-QX")
    if date.period == "WE" or (date.weekday and not (date.day or date.month)):
        return _find_week(story, mention, date)
    if date.day and not date.month:
        return _find_month(story, mention, date.day, date.weekday)
    return _find_year(story, mention, date)


def _full_year(story: Story, mention: Mention, digits: int) -> tuple[int, str]:
    """Find the century of a two-digit year: the story's, if close, or else the latest."""
    last = story.last_dated
    now = story.reference.year if story.reference else story.habits.latest_year
    if last and last.unknown in ("", "century"):
        near = last.year + (digits - last.year + 50) % 100 - 50
        if -2 <= near - last.year <= 10 and (now is None or near <= now):
            return near, last.frame
    if now is None:
        return 1940 + (digits - 40) % 100, "century"
    direction, firm = story.tense(mention)
    ahead = 50 if direction == FUTURE else 10
    if story.reference is None:
        ahead = 50
    elif direction == PAST and firm:
        ahead = 0
    return now + ahead - (now + ahead - digits) % 100, CALENDAR


def _follows_story(story: Story, mention: Mention, date: PartialDate) -> bool:
    """Say whether a date with no year belongs to the story rather than to the present."""
    last, habits = story.last_dated, story.habits
    if date.anchor:
        retold = habits.is_chronicle and last and story.is_distant(last)
        return date.anchor == "story" or bool(retold and date.direction == 0)
    if story.reference is None or habits.is_chronicle:
        return last is not None or story.reference is None
    if last is None:
        return False
    distant, (direction, firm) = story.is_distant(last), story.tense(mention)
    if habits.is_news:
        flashback = distant and last.within("month") and direction == PAST
        return flashback and story.sentences_since(mention) <= habits.is_mixed
    if distant:
        return (direction == FUTURE) == (last.at > story.reference.at)
    if firm and (not story.is_stated or (direction == FUTURE and last.at < story.reference.at)):
        return False
    return last.within("month") or story.sentences_since(mention) < 2


def _find_year(story: Story, mention: Mention, date: PartialDate) -> Placed:
    start = story.range_start(mention)
    start = start if start and start.has_month_names and not date.anchor else None
    in_story = start is not None or _follows_story(story, mention, date)
    anchor = start or (story.last_dated if in_story else story.reference)
    if anchor is None or not anchor.within("year"):
        anchor = story.some_year()
    if anchor.unknown == "year" and needs_weekdays(date):
        return Unplaced("XXXX-XX-XX")
    years = range(anchor.year - 1, anchor.year + 2)
    options = [moment for year in years if (moment := in_year(date, year, anchor.frame))]
    if not options:
        leap_day = (date.month, date.day) == (2, 29) and anchor.unknown
        return Unplaced("XXXX-02-29" if leap_day else None)
    if date.weekday and not anchor.unknown:
        options = [moment for moment in options if weekday(moment.at) == date.weekday] or options
    if date.direction:
        return next_towards(options, anchor, date.direction, strict=True)
    if anchor.unit == "year" or (date.direction == 0 and date.period != "WI"):
        return in_year(date, anchor.year, anchor.frame) or Unplaced(None)
    if start:
        return next_towards(options, start, FUTURE)
    if in_story:
        moment, now = _next_in_story(story, mention, options, anchor), story.reference
        if now and not moment.unknown and anchor.at <= now.at < moment.at:
            # What has happened cannot lie after the reference date.
            return (
                next_towards(options, now, PAST) if story.tense(mention) == (PAST, True) else moment
            )
        return moment
    direction, firm = story.tense(mention)
    end = mention.range_end
    if (
        (direction, firm) == (PAST, True)
        and end
        and end.month
        and not (end.has_year or end.numeric)
    ):
        # "It ran from February to June" is over, so count back from its end.
        ends = [moment for year in years if (moment := in_year(end, year, anchor.frame))]
        anchor = next_towards(ends, anchor, PAST) if ends else anchor
    if date.period and date.period[0] == "Q":
        # Reports discuss the quarter just ended in any tense.
        return nearest(options, anchor, ahead=0.5 if direction == FUTURE else 2)
    if firm:
        return next_towards(options, anchor, direction)
    return nearest(options, anchor, ahead=_AGAINST_TENSE**-direction if direction else 1.5)


def _next_in_story(story: Story, mention: Mention, options: list[Moment], last: Moment) -> Moment:
    """Stories move forwards, with short steps back."""
    if story.text.word_before(mention.start) == "since":
        return next_towards(options, last, PAST)
    if story.habits.newest_first or story.looks_back(mention):
        return nearest(options, last, ahead=2)
    same = [moment for moment in options if moment.year == last.year]
    if not same:
        return nearest(options, last)
    if last.at - same[0].at > _ROLLOVER:
        return options[-1]
    if same[0].at - last.at > 11 * MONTH and same[0].within("day") and last.within("day"):
        return options[0]  # 2 January, and then 30 December.
    return same[0]


def _find_month(story: Story, mention: Mention, day: int, wanted: int | None) -> Placed:
    last = story.last_dated
    in_story = last is not None and not story.habits.is_news
    if last and last.within("month") and story.sentences_since(mention) == 0:
        in_story = True
    anchor = last if in_story else story.reference
    if anchor is None or not anchor.within("month"):
        return Unplaced(f"XXXX-XX-{day:02}")
    steps = (0,) if anchor.unit == "month" else (-1, 0, 1)
    starts = [day_start(*civil(add(anchor.at, step, "month"))[:2], day) for step in steps]
    options = [Moment(at, "day", anchor.frame) for at in starts if at is not None]
    if not options:
        return Unplaced(None)
    if wanted and not anchor.unknown:
        options = [moment for moment in options if weekday(moment.at) == wanted] or options
    if in_story:
        return nearest(options, anchor, ahead=3 if story.looks_back(mention) else 0.3)
    direction = story.tense(mention).direction
    return next_towards(options, anchor, direction) if direction else nearest(options, anchor)


def _find_week(story: Story, mention: Mention, date: PartialDate) -> Placed:
    last = story.last if story.last and story.last.within("weekend") else None
    start = story.range_start(mention)
    # "From Monday to Friday" is one week; "from 14 September to Friday" ends near today.
    if start and not (start.within("day") and abs(start.at - story.today().at) < 2 * WEEK):
        start = start if start.unknown == "week" else None
    in_story = date.anchor == "story" or (date.anchor is None and story.habits.is_chronicle)
    anchor = (None if date.anchor else start) or (last if in_story else story.reference)
    unit, offset = ("day", (date.weekday - 1) * DAY) if date.weekday else ("weekend", 5 * DAY)
    if anchor is None or anchor.unknown not in ("", "week"):
        return Moment(SOME_DAY + offset, unit, story.new_frame("week"))
    monday = anchor.day // WEEK * WEEK
    options = [Moment(monday + step * WEEK + offset, unit, anchor.frame) for step in (-1, 0, 1)]
    if date.direction:
        return next_towards(options, anchor, date.direction, strict=True)
    if anchor is start:
        return next_towards(options, anchor, FUTURE)
    if in_story:
        if date.direction == 0:
            return options[1]
        return next_towards(options, anchor, PAST if story.looks_back(mention) else FUTURE)
    direction, firm = story.tense(mention)
    if direction == FUTURE and not firm and date.direction is None:
        return nearest(options, anchor, ahead=0.4)
    return next_towards(options, anchor, direction or (FUTURE if date.direction == 0 else PAST))
