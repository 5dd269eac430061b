"""Find the missing century or year of a date."""

from collections.abc import Callable

from ...bounds import CALENDAR
from ..gregorian import DAY, WEEK, computer_year, weekday
from ..moment import Moment
from ..partial import Mention, PartialDate
from ..tense import FUTURE, PAST, runs_up_to_now, sentences_between
from .placing import in_year, nearest, needs_weekdays, next_towards
from .story import MONTH, YEAR, Placed, Story, Unplaced

#: A story that seems to step back this far has gone on into the next year.
_ROLLOVER = 140 * DAY
#: What follows the month of "They left that May", but not of "They said that May sales fell".
_CLAUSE_EDGE = r"[,.;]| (?:and|but|they|he|she|we|it|the)\b"
#: How much further away a date feels when a weak tense points the other way.
_AGAINST_TENSE = 3


def full_year(story: Story, mention: Mention, date: PartialDate, digits: int) -> tuple[int, str]:
    """Find the century of a two-digit year: the story's, if close, or else the latest."""
    last = story.last_dated
    now = story.reference.year if story.reference else story.habits.latest_year
    if last and last.unknown in ("", "century"):
        near = last.year + (digits - last.year + 50) % 100 - 50
        if -2 <= near - last.year <= 10 and (now is None or near <= now):
            return near, last.frame
    if now is None and date.clock and story.text.is_stamp(mention.start, mention.end):
        return computer_year(digits), CALENDAR  # Only computers stamp a line to the minute.
    if now is None:
        return 1940 + (digits - 40) % 100, "century"
    direction, firm = story.tense(mention)
    ahead = 50 if direction == FUTURE else 10
    if story.reference is None:
        ahead = 50
    elif direction == PAST and firm:
        ahead = 0
    year = now + ahead - (now + ahead - digits) % 100
    is_unlikely = story.reference is None and direction != FUTURE and year >= 2040 > now
    return year - 100 * is_unlikely, CALENDAR


def _around(anchor: Moment, date: PartialDate) -> list[Moment]:
    """Return the date in the anchor's year and in those beside it, on its weekday if it can be."""
    years = range(anchor.year - 1, anchor.year + 2)
    options = [moment for year in years if (moment := in_year(date, year, anchor.frame))]
    return [moment for moment in options if _fits_weekday(moment, date)] or options


def _fits_weekday(moment: Moment, date: PartialDate) -> bool:
    return not date.weekday or bool(moment.unknown) or weekday(moment.at) == date.weekday


def _follows_story(story: Story, mention: Mention, date: PartialDate, last: Moment) -> bool | None:
    """Say whether a date with no year belongs to the story or to the present; `None` if unsure."""
    text, habits = story.text, story.habits
    distant, (direction, firm) = story.is_distant(last), story.tense(mention)
    if date.anchor:
        return date.anchor == "story" or (
            habits.is_chronicle
            and distant
            and date.direction == 0
            and (habits.is_past or direction == PAST)
        )
    if story.reference is None or story.thread is not story.main:
        return True
    sentences = story.sentences_since(mention)
    if not sentences and story.is_filed(mention):
        return True  # A stamp goes on from the one before.
    if story.is_ahead(last):
        return direction != PAST and not habits.is_wire
    if not habits.is_past and runs_up_to_now(text, mention.start, mention.end):
        return False
    is_history = habits.is_past or (habits.is_chronicle and story.is_distant(last, 20 * YEAR))
    is_present = last.within("month") and not story.is_distant(last, 2 * MONTH)
    if direction == FUTURE and firm and text.before(mention.start, r"\bwill\b[^.\"]*", 48):
        return habits.is_past
    if is_history or is_present or (direction == FUTURE and firm):
        return is_history
    if habits.is_chronicle and (distant or direction == PAST):
        return True
    if text.word_before(mention.start) == "that" and text.after(mention.end, _CLAUSE_EDGE):
        return True
    if habits.is_wire or (habits.is_news and not habits.is_mixed):
        is_flashback = distant and last.within("month") and direction == PAST
        return is_flashback and sentences <= habits.is_mixed
    # "It was due in May" and "it had gone in May" are told from the story's time.
    if (
        not habits.is_news
        and last.within("half")
        and (direction == FUTURE or story.looks_back(mention))
    ):
        return True
    if not last.within("half"):
        return direction == PAST and sentences < 2 and not habits.is_news
    if not distant:
        return story.thread.is_stated or not firm
    # A month long ago is often only background, and the days after it are recent.
    is_finer = sentences and date.day and not last.within("week")
    return True if sentences < 2 and not is_finer else None if direction == PAST else False


def _is_topical(
    story: Story, mention: Mention, date: PartialDate, last: Moment, now: Moment
) -> bool:
    """Say whether a day is close to the time of writing, and far from the story's last date."""
    if not (date.day and not story.habits.is_chronicle and story.sentences_since(mention)):
        return False
    told, present = (_around(anchor, date) for anchor in (last, now))
    is_close = any(abs(moment.at - now.at) < MONTH for moment in present)
    return is_close and not any(abs(moment.at - last.at) < MONTH for moment in told)


def _by_upcoming(story: Story, mention: Mention, date: PartialDate) -> Moment | None:
    """Take the year from a full date later in the sentence or, at a text's start, soon after."""
    if story.upcoming is None or story.habits.is_wire:
        return None
    (stated, start), habits = story.upcoming, story.habits
    if not (options := _around(stated, date)):
        return None
    moment = nearest(options, stated, ahead=2)
    gap = abs(moment.at - stated.at) if stated.within("day") else YEAR
    sentences = sentences_between(story.text, mention.end, start)
    if date.day and not sentences and gap < MONTH:
        return moment
    if story.last_dated or habits.is_news or (story.reference and not habits.is_past):
        return None
    if date.weekday and date.day:
        return moment if _fits_weekday(moment, date) else None
    return moment if habits.is_past or gap < (5 if sentences < 2 else 2) * MONTH else None


def find_year(story: Story, mention: Mention, date: PartialDate) -> Placed:
    """Place a date that states no year."""
    start, last, now = story.range_start(mention), story.last_dated, story.reference
    if start and start.has_month_names and not date.anchor:
        return _from(story, mention, date, start, _after_start)
    if not date.anchor and (moment := _by_upcoming(story, mention, date)):
        return moment
    if last is None:
        anchor = None if date.anchor == "story" else now or (None if date.anchor else story.stated)
        return _from(story, mention, date, anchor, _by_tense if now else _next_in_story)
    follows = _follows_story(story, mention, date, last)
    if follows and now and not date.anchor and _is_topical(story, mention, date, last, now):
        follows = False
    if follows is not None and (date.anchor or not date.weekday):
        return _from(
            story, mention, date, *((last, _next_in_story) if follows else (now, _by_tense))
        )
    told = _from(story, mention, date, last, _next_in_story)
    present = _from(story, mention, date, now, _by_tense)
    if not (now and isinstance(told, Moment) and isinstance(present, Moment)):
        return present if follows is False else told
    if _fits_weekday(told, date) != _fits_weekday(present, date):
        return told if _fits_weekday(told, date) else present
    if follows is not None:
        return told if follows else present
    # Either is possible: a short step decides, and two long ones leave the year open.
    steps = abs(told.at - last.at), abs(present.at - now.at)
    if min(steps) > _ROLLOVER and told != present:
        return _from(story, mention, date, None, _next_in_story)
    return told if steps[0] <= steps[1] else present


#: Picks one of a date's places around an anchor.
Choice = Callable[[Story, Mention, list[Moment], Moment], Moment]


def _from(
    story: Story, mention: Mention, date: PartialDate, anchor: Moment | None, choose: Choice
) -> Placed:
    if anchor is None or not anchor.within("year"):
        anchor = story.some_year()
    if anchor.unknown == "year" and needs_weekdays(date):
        return Unplaced("XXXX-XX-XX")
    if not (options := _around(anchor, date)):
        leap_day = (date.month, date.day) == (2, 29) and anchor.unknown
        return Unplaced("XXXX-02-29" if leap_day else None)
    if date.direction:
        return next_towards(options, anchor, date.direction, strict=True)
    if anchor.unit == "year" or (date.direction == 0 and date.period != "WI"):
        return in_year(date, anchor.year, anchor.frame) or Unplaced(None)
    return choose(story, mention, options, anchor)


def _after_start(story: Story, mention: Mention, options: list[Moment], start: Moment) -> Moment:
    return next_towards(options, start, FUTURE)


def _by_tense(story: Story, mention: Mention, options: list[Moment], now: Moment) -> Moment:
    (direction, firm), end, unit = story.tense(mention), mention.range_end, options[0].unit
    is_over = direction == PAST and firm
    if is_over and end and end.month and not (end.has_year or end.numeric):
        # "It ran from February to June" is over, so count back from its end.
        now = next_towards(_around(now, end) or [now], now, PAST)
    if unit == "quarter":
        # Reports discuss the quarter just ended in any tense.
        return nearest(options, now, ahead=0.5 if direction == FUTURE else 2)
    cue = story.text.word_before(mention.start)
    if not direction and cue in ("until", "till"):
        return next_towards(options, now, FUTURE)
    if not firm:
        return nearest(options, now, ahead=_AGAINST_TENSE**-direction if direction else 1.5)
    is_booked = cue in ("for", "was", "booked")
    if mention.date and mention.date.day and (direction == FUTURE or is_booked):
        # A report may go out after its plans fall due, and "it was set for" may still be ahead.
        now = now._replace(at=now.at - direction * 2 * WEEK)
    return next_towards(options, now, direction)


def _overshoots(story: Story, moment: Moment, last: Moment) -> bool:
    """Say whether a date would lie well beyond the next one that the text states."""
    if story.upcoming is None or moment.unknown or moment.at - last.at < MONTH:
        return False
    stated = story.upcoming[0]
    if stated.year == moment.year:
        return stated.within("month") and moment.at > stated.at + 3 * MONTH
    return last.year <= stated.year < moment.year


def _step_in_story(story: Story, mention: Mention, options: list[Moment], last: Moment) -> Moment:
    if runs_up_to_now(story.text, mention.start, mention.end) and story.reference is None:
        return nearest(options, last)
    if story.text.word_before(mention.start) == "since":
        return next_towards(options, last, PAST)
    if story.habits.newest_first or story.looks_back(mention):
        return nearest(options, last, ahead=2)
    same = [moment for moment in options if moment.year == last.year]
    if not same:
        return nearest(options, last)
    if last.at - same[0].at > _ROLLOVER:
        return same[0] if _overshoots(story, options[-1], last) else options[-1]
    if same[0].at - last.at > 11 * MONTH and same[0].within("day") and last.within("day"):
        return options[0]  # 2 January, and then 30 December.
    return same[0]


def _next_in_story(story: Story, mention: Mention, options: list[Moment], last: Moment) -> Moment:
    """Stories move forwards, with short steps back, but what has happened is not still to come."""
    moment = _step_in_story(story, mention, options, last)
    if story.is_ahead(moment) and not story.is_ahead(last):
        is_told = story.tense(mention).direction == PAST
        return next_towards(options, story.today(), PAST) if is_told else moment
    return moment
