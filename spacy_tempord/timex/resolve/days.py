"""Place a named date: find the month of "the 9th" and the week of "Tuesday"."""

from ...bounds import CALENDAR
from ..gregorian import DAY, WEEK, add, civil, day_start, weekday
from ..moment import Moment
from ..partial import Mention, PartialDate
from ..parts import CLOSES, pattern
from ..tense import FUTURE, PAST, looks_ahead
from .placing import in_year, nearest, next_towards
from .story import MONTH, SOME_DAY, Placed, Story, Unplaced
from .years import find_year, full_year

#: Stories move forwards, so a step ahead feels this much shorter than one back.
_ONWARDS = 0.6


def place_named(story: Story, mention: Mention, date: PartialDate) -> Placed:
    """Place a date that is given by name or number rather than by counting."""
    if date.year is not None:
        year, frame = date.year, CALENDAR
        if date.short_year:
            year, frame = full_year(story, mention, date, date.year)
        return in_year(date, year, frame) or Unplaced(None)
    if date.period == "QX":
        return story.last_quarter or Unplaced("XXXX-QX")
    if date.period == "WE" or (date.weekday and not (date.day or date.month)):
        return _find_week(story, mention, date)
    if date.day and not date.month:
        return _find_month(story, mention, date.day, date.weekday)
    return find_year(story, mention, date)


def _day_in_story(story: Story, mention: Mention) -> bool:
    """Say whether a bare day of the month lies by the story's last date, not by the present."""
    last, habits = story.last_dated, story.habits
    if last is None or not last.within("month"):
        return last is not None and not habits.is_news
    if story.sentences_since(mention) == 0 or story.text.is_stamp(mention.start, mention.end):
        return True
    if habits.is_wire or not story.is_distant(last, WEEK):
        return not habits.is_news
    is_planned = story.tense(mention).direction == FUTURE
    if story.is_ahead(last):
        return is_planned and not story.is_distant(last, 3 * MONTH)
    return not is_planned and (last.within("day") or not habits.is_news)


def _find_month(story: Story, mention: Mention, day: int, wanted: int | None) -> Placed:
    in_story = _day_in_story(story, mention)
    anchor = story.last_dated if in_story else story.reference
    if anchor is None or not anchor.within("month"):
        return Unplaced(f"XXXX-XX-{day:02}")
    steps = (0,) if anchor.unit == "month" else (-1, 0, 1)
    starts = [day_start(*civil(add(anchor.at, step, "month"))[:2], day) for step in steps]
    options = [Moment(at, "day", anchor.frame) for at in starts if at is not None]
    if not options:
        return Unplaced(None)
    if wanted and not anchor.unknown:
        options = [moment for moment in options if weekday(moment.at) == wanted]
        if not options:
            return Unplaced(f"XXXX-XX-{day:02}")  # No month nearby has it on that weekday.
    if not in_story:
        direction = story.tense(mention).direction
        return next_towards(options, anchor, direction) if direction else nearest(options, anchor)
    if story.looks_back(mention):
        return nearest(options, anchor, ahead=3)
    if day >= civil(anchor.day)[2]:
        return next_towards(options, anchor, FUTURE)
    return nearest(options, anchor, ahead=_ONWARDS)


def _is_definite(story: Story, mention: Mention) -> bool:
    """Say whether this is "the Tuesday" or "the weekend" of a week that is being told."""
    if mention.date and not mention.date.weekday and story.sentences_since(mention) > 1:
        return False
    start = max(0, mention.start - len("the "))
    return bool(pattern(r"\bthe (?:\w+day|weekend)").search(story.text.lower, start, mention.end))


def _is_of_unknown_week(story: Story, mention: Mention, last: Moment | None) -> bool:
    """Recognise "the Monday after the game", and "on the Thursday" with no day to go by."""
    text, date = story.text, mention.date
    if story.habits.is_wire or not (date and date.weekday and _is_definite(story, mention)):
        return False
    if text.after(mention.end, r" (?:before|after) (?!that\b)"):
        return True
    is_cued = text.before(mention.start, r"\b(?:on|by|until) (?:the )?")
    return bool(last is None and is_cued and text.after(mention.end, CLOSES))


def _weekday_in_story(story: Story, mention: Mention) -> bool:
    """Say whether a bare weekday lies by the story's last date, not by the present."""
    last, habits = story.last, story.habits
    if last is None or habits.is_wire:
        return False
    if story.reference is None:
        return habits.is_chronicle or not last.unknown
    if story.text.is_stamp(mention.start, mention.end) and last.within("day"):
        return True
    if not story.is_distant(last, WEEK):
        return False
    direction = story.tense(mention).direction
    if story.is_ahead(last):
        is_near = not story.is_distant(last, 6 * MONTH) and story.sentences_since(mention) < 2
        return direction != PAST and is_near
    if habits.is_chronicle and story.is_distant(last):
        return story.tense(mention) != (FUTURE, True)
    return last.within("weekend") and _is_retold(story, mention, last)


def _is_retold(story: Story, mention: Mention, last: Moment) -> bool:
    """Say whether a weekday carries on the account of a day that is more than a week ago."""
    direction, wanted = story.tense(mention).direction, mention.date and mention.date.weekday
    step = (wanted - weekday(last.day)) % 7 if wanted else None
    if _is_definite(story, mention) or (direction == PAST and not story.habits.is_news):
        return True
    if step == 0 and last is story.scene and direction != FUTURE:
        return not story.is_distant(last, MONTH)
    is_near = story.sentences_since(mention) < 2 and story.is_distant(last, MONTH)
    return direction == PAST and (is_near or step == 1)


def _next_in_story(story: Story, mention: Mention, options: list[Moment], last: Moment) -> Moment:
    if story.looks_back(mention):
        return next_towards(options, last, PAST)
    runs_on = story.sentences_since(mention) == 0 and not _is_definite(story, mention)
    if runs_on or story.text.is_stamp(mention.start, mention.end):
        return next_towards(options, last, PAST if story.habits.newest_first else FUTURE)
    moment = nearest(options, last, ahead=_ONWARDS)
    if story.is_ahead(moment) and not story.is_ahead(last):
        return next_towards(options, story.today(), PAST)
    return moment


def _find_week(story: Story, mention: Mention, date: PartialDate) -> Placed:
    last = story.last if story.last and story.last.within("weekend") else None
    start = story.range_start(mention)
    # "From Monday to Friday" is one week; "from 14 September to Friday" ends near today.
    if start and not (start.within("day") and abs(start.at - story.today().at) < 2 * WEEK):
        start = start if start.unknown == "week" else None
    in_story = date.anchor == "story" or (date.anchor is None and _weekday_in_story(story, mention))
    anchor = (None if date.anchor else start) or (last if in_story else story.reference)
    if not (date.anchor or start) and _is_of_unknown_week(story, mention, last):
        anchor = None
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
        return (
            options[1] if date.direction == 0 else _next_in_story(story, mention, options, anchor)
        )
    direction, firm = story.tense(mention)
    is_open = not (firm or story.habits.is_wire)
    if is_open and looks_ahead(story.text, mention.start, mention.end):
        return next_towards(options, anchor, FUTURE)
    if direction == FUTURE and not firm and date.direction is None:
        return nearest(options, anchor, ahead=0.4)
    return next_towards(options, anchor, direction or (FUTURE if date.direction == 0 else PAST))
