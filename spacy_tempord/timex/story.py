"""Follow a document's story, and complete each partial date from it or from the reference date."""

from collections import Counter
from typing import NamedTuple

from ..bounds import CALENDAR, Bounds
from .gregorian import DAY, HOUR, WEEK, add, civil, day_start, month_start, weekday
from .habits import Habits
from .moment import Moment, stretch_of, value_of
from .partial import CLOCK_UNITS, Clock, Mention, PartialDate, Shift
from .placing import choose, in_year, needs_weekdays, shifted
from .tense import FUTURE, PAST, looks_back, sentence_break, tense_at
from .text import PlainText

#: Stands in for an unknown year. It has a 29 February.
_SOME_YEAR = 2000
#: Stands in for an unknown day. It is a Monday.
_SOME_DAY = month_start(2001, 1)
_MONTH = 30 * DAY
_FURTHEST = 10_000 * 366 * DAY


class Unplaced(NamedTuple):
    """A date with no place of its own on any timeline, though it may have wide bounds."""

    value: str | None
    bounds: Bounds | None = None


Placed = Moment | Unplaced


class Story:
    """The dates that a reader has in mind at one point of a text."""

    def __init__(self, text: PlainText, reference: Moment | None, habits: Habits) -> None:
        self.text, self.reference, self.habits = text, reference, habits
        #: The story's last date, and where the text gave it.
        self.last: Moment | None = None
        self.last_end = 0
        #: The last date whose year, known or not, a bare month can share.
        self.last_dated: Moment | None = None
        self.last_quarter: Moment | None = None
        self._frames: Counter[str] = Counter(day=1)

    def _new_frame(self, unknown: str) -> str:
        """Name a frame whose origin has no known relation to any other's."""
        self._frames[unknown] += 1
        return unknown if self._frames[unknown] == 1 else f"{unknown} {self._frames[unknown]}"

    def _some_day(self) -> Moment:
        return Moment(_SOME_DAY, "day", self._new_frame("day"))

    def _today(self) -> Moment:
        return self.reference or Moment(_SOME_DAY, "day", "day")

    def _tense(self, mention: Mention) -> int:
        return tense_at(self.text, mention.start, mention.end)

    def _in_sentence(self, mention: Mention) -> bool:
        return self.last is not None and not sentence_break(self.text, self.last_end, mention.start)

    def advance(self, mention: Mention, placed: Placed) -> None:
        """Move the story to a date, unless the text only mentions it in passing."""
        date = mention.date
        if isinstance(placed, Moment):
            if placed.unit == "quarter" and not (date and date.shift and date.shift.counted):
                self.last_quarter = placed
            if self.last and self._is_aside(mention, placed):
                return
            self.last, self.last_end = placed, mention.end
            if placed.unknown not in ("week", "day"):
                self.last_dated = placed
            elif not placed.within("week"):
                self.last_dated = None
        elif self.last and date and not (date.shift and date.shift.unit in CLOCK_UNITS):
            # After "some days later", the day is lost but the year is not.
            unit = date.shift.unit if date.shift else "day"
            coarser = {"day": "month", "week": "month", "month": "year"}.get(unit, "century")
            if self.last.within(coarser):
                self.last = self.last._replace(unit=coarser, clock=None, name=None)
                self.last_dated = self.last if self.last.unknown not in ("week", "day") else None

    def _is_aside(self, mention: Mention, moment: Moment) -> bool:
        text, last = self.text, self.last
        if text.before(mention.start, r"\([^()]*", 40) and not text.starts_line(mention.start):
            return True
        if last and moment.frame == last.frame and not moment.within("day") and last.within("day"):
            first, end = stretch_of(moment)
            if first <= last.at <= end and mention.date and mention.date.shift:
                return True  # "That year" leaves the day as it was.
        return False

    def place(self, mention: Mention, date: PartialDate, day: Moment | None = None) -> Placed:
        """Complete a date. A time with no day of its own takes `day`, if that is given."""
        if date.has_time and not date.has_day:
            return self._bare_time(mention, date, day)
        placed = self._place_day(mention, date)
        if not date.has_time:
            return placed
        if isinstance(placed, Moment):
            return self._with_time(placed, date)
        if placed.value and placed.value.endswith("-XX"):
            return self._with_time(self._some_day(), date)
        return placed

    def _place_day(self, mention: Mention, date: PartialDate) -> Placed:
        if date.shift:
            return self._shifted(mention, date, date.shift)
        if date.year is not None:
            year, frame = (
                self._full_year(mention, date.year) if date.short_year else (date.year, CALENDAR)
            )
            return in_year(date, year, frame) or Unplaced(None)
        if date.period == "QX":
            return self.last_quarter or Unplaced("XXXX-QX")
        if date.period == "WE" or (date.weekday and not (date.day or date.month)):
            return self._in_some_week(mention, date)
        if date.day and not date.month:
            return self._in_some_month(mention, date.day)
        return self._in_some_year(mention, date)

    def _full_year(self, mention: Mention, digits: int) -> tuple[int, str]:
        """Find the century of a two-digit year."""
        story = self.last_dated
        now = self.reference.year if self.reference else self.habits.latest_year
        if story and story.unknown in ("", "century"):
            near = story.year + (digits - story.year + 50) % 100 - 50
            if abs(near - story.year) <= 10 and (now is None or near <= now):
                return near, story.frame
        if now is None:
            return 1940 + (digits - 40) % 100, "century"
        ahead = {PAST: 0 if self.reference else 20, FUTURE: 50}.get(self._tense(mention), 10)
        return now + ahead - (now + ahead - digits) % 100, CALENDAR

    def _follows_story(self, mention: Mention, date: PartialDate) -> bool:
        """Say whether a date with no year belongs to the story rather than to the present."""
        if date.anchor:
            return date.anchor == "story"
        if self.reference is None or (mention.range_start and self.last):
            return True
        if self.last_dated is None:
            return False
        if self.habits.is_news:
            distant = abs(self.last_dated.at - self.reference.at) > 12 * _MONTH
            return (
                distant
                and self.last_dated.within("month")
                and self._in_sentence(mention)
                and self._tense(mention) == PAST
            )
        return (
            self.habits.is_chronicle
            or self.last_dated.at > self.reference.at
            or self._tense(mention) != FUTURE
        )

    def _in_some_year(self, mention: Mention, date: PartialDate) -> Placed:
        in_story = self._follows_story(mention, date)
        anchor = self.last_dated if in_story else self.reference
        if anchor is None or not anchor.within("year"):
            anchor = Moment(month_start(_SOME_YEAR, 1), "year", self._new_frame("year"))
        if anchor.unknown == "year" and needs_weekdays(date):
            return Unplaced("XXXX-XX-XX")
        years = range(anchor.year - 1, anchor.year + 2)
        candidates = [moment for year in years if (moment := in_year(date, year, anchor.frame))]
        if not candidates:
            leap_day = (date.month, date.day) == (2, 29) and anchor.unknown
            return Unplaced("XXXX-02-29" if leap_day else None)
        if date.weekday and not anchor.unknown:
            candidates = [m for m in candidates if weekday(m.at) == date.weekday] or candidates
        if date.direction:
            return choose(candidates, anchor, date.direction, strict=True)
        if anchor.unit == "year" or (
            date.direction == 0 and date.period != "WI" and not date.holiday
        ):
            return in_year(date, anchor.year, anchor.frame) or Unplaced(None)
        if mention.range_start and self.last:
            return choose(candidates, self.last, FUTURE, strict=False)
        if in_story:
            return self._next_in_story(mention, candidates, anchor)
        tense = self._tense(mention)
        if date.period and date.period[0] == "Q" and tense != FUTURE:
            return choose(candidates, anchor, 0, strict=False, lean=-2 * _MONTH)
        return choose(candidates, anchor, tense, strict=False, lean=-_MONTH)

    def _next_in_story(self, mention: Mention, candidates: list[Moment], anchor: Moment) -> Moment:
        """Stories move forwards, with short steps back."""
        backwards = self.habits.newest_first or looks_back(self.text, mention.start, mention.end)
        nearest = choose(
            candidates, anchor, 0, strict=False, lean=(-2 if backwards else 1) * _MONTH
        )
        if nearest.year < anchor.year and not backwards and anchor.at - nearest.at > 2 * _MONTH:
            return candidates[min(candidates.index(nearest) + 1, len(candidates) - 1)]
        return nearest

    def _in_some_month(self, mention: Mention, day: int) -> Placed:
        story = self.last_dated
        in_story = (
            story
            and story.within("month")
            and (not self.habits.is_news or self._in_sentence(mention))
        )
        anchor = story if in_story or (story and not self.habits.is_news) else self.reference
        if anchor is None or not anchor.within("month"):
            return Unplaced(f"XXXX-XX-{day:02}")
        months = (0,) if anchor.unit == "month" else (-1, 0, 1)
        starts = [day_start(*civil(add(anchor.at, step, "month"))[:2], day) for step in months]
        candidates = [Moment(at, "day", anchor.frame) for at in starts if at is not None]
        if not candidates:
            return Unplaced(None)
        return choose(candidates, anchor, 0 if in_story else self._tense(mention), False, 5 * DAY)

    def _in_some_week(self, mention: Mention, date: PartialDate) -> Placed:
        story = self.last if self.last and self.last.within("weekend") else None
        in_story = date.anchor == "story" or (story and mention.range_start)
        in_story = in_story or (date.anchor is None and self.habits.is_chronicle)
        anchor = story if in_story else self.reference
        unit, offset = ("day", (date.weekday - 1) * DAY) if date.weekday else ("weekend", 5 * DAY)
        if anchor is None or anchor.unknown not in ("", "week"):
            return Moment(_SOME_DAY + offset, unit, self._new_frame("week"))
        monday = anchor.day // WEEK * WEEK
        candidates = [
            Moment(monday + step * WEEK + offset, unit, anchor.frame) for step in (-1, 0, 1)
        ]
        if date.direction:
            return choose(candidates, anchor, date.direction, strict=True)
        if in_story:
            back = looks_back(self.text, mention.start, mention.end)
            return (
                candidates[1]
                if date.direction == 0
                else choose(candidates, anchor, PAST if back else FUTURE, False)
            )
        tense = self._tense(mention) or (FUTURE if date.direction == 0 else PAST)
        return choose(candidates, anchor, tense, strict=False)

    def _anchor_of(self, mention: Mention, shift: Shift) -> Moment | None:
        if shift.anchor == "reference":
            return self._today()
        if shift.anchor == "either":
            return self._today() if self.habits.is_news or self.last is None else self.last
        if self.habits.is_news and shift[:2] == (-1, "year") and shift.counted:
            # Reports compare their figures with "a year earlier".
            return (
                self.last
                if self._in_sentence(mention) and not self.last_quarter
                else self.reference
            )
        if self.last and self.last.unknown in ("week", "day") and shift.unit == "year":
            return self.last_dated or self.last
        return self.last

    def _shifted(self, mention: Mention, date: PartialDate, shift: Shift) -> Placed:
        if (
            self.last_quarter
            and self.habits.is_news
            and shift[:2] == (-1, "year")
            and shift.counted
        ):
            return self.last_quarter._replace(at=add(self.last_quarter.at, -1, "year"))
        anchor = self._anchor_of(mention, shift) or self._some_day()
        first, last = stretch_of(anchor)
        moment = shifted(anchor, shift, mention.mod)
        if shift.vague or abs(moment.at) > _FURTHEST or moment.year > 9999:
            if shift.amount < 0:
                return Unplaced("PAST_REF", Bounds(None, last, anchor.frame))
            return Unplaced("FUTURE_REF", Bounds(first, None, anchor.frame))
        if not anchor.within("minute" if shift.unit == "second" else shift.unit):
            margin = stretch_of(moment)[1] - stretch_of(moment)[0] if shift.counted else 0
            ends = [add(end, shift.amount, shift.unit) for end in (first, last)]
            bounds = Bounds(ends[0] - margin, ends[1] + margin, anchor.frame)
            return Unplaced(value_of(Moment(0, shift.unit, "day")), bounds)
        if (
            anchor.unknown == "year"
            and shift.unit == "day"
            and _spans_leap_day(anchor.at, moment.at)
        ):
            return self._some_day()
        if shift.unit == "year" and (date.month or date.period or date.holiday):
            frame = self._new_frame("year") if moment.unknown in ("week", "day") else moment.frame
            if frame.startswith("year") and needs_weekdays(date):
                return Unplaced("XXXX-XX-XX")
            return in_year(
                date, _SOME_YEAR if frame != moment.frame else moment.year, frame
            ) or Unplaced(None)
        if shift.unit == "month" and date.day:
            if moment.unknown in ("week", "day"):
                return Unplaced(f"XXXX-XX-{date.day:02}")
            start = day_start(*civil(moment.at)[:2], date.day)
            return Unplaced(None) if start is None else Moment(start, "day", moment.frame)
        if shift.unit == "week" and date.weekday:
            frame = self._new_frame("week") if moment.unknown else CALENDAR
            return Moment(moment.at // WEEK * WEEK + (date.weekday - 1) * DAY, "day", frame)
        return moment._replace(slack=(366 * DAY, 366 * DAY)) if date.fiscal else moment

    def _with_time(self, day: Moment, date: PartialDate) -> Moment:
        if date.clock is None:
            return day.in_part(date.day_part or "DT")
        if date.day_part == "NI" and date.clock.hour < 6:
            day = day._replace(at=day.day + DAY, clock=None)
        moment = day.at_time(date.clock)
        if date.clock.ambiguous and date.clock.hour < 7 and not self.habits.uses_24_hours:
            return moment._replace(slack=(0, 12 * HOUR))
        return moment

    def _bare_time(self, mention: Mention, date: PartialDate, day: Moment | None) -> Moment:
        last = self.last
        if day is None and last and last.within("day"):
            recent = mention.start - self.last_end < 400 or last.clock or self.reference is None
            if recent or not self.habits.is_news:
                if date.clock and last.within("day_part"):
                    return self._after(mention, date.clock, last)
                if date.day_part == "MO" and last.at - last.day >= 16 * HOUR:
                    last = Moment(last.day + DAY, "day", last.frame)
                day = last
        if day is None:
            day = self._today() if last is None or self.habits.is_news else self._some_day()
        return self._with_time(day, date)

    def _after(self, mention: Mention, clock: Clock, last: Moment) -> Moment:
        """Find the day of a time that follows another, which may be across midnight."""
        if clock.ambiguous and not self.habits.uses_24_hours:
            readings = [
                last.at_time(clock._replace(hour=clock.hour % 12 + half)) for half in (0, 12)
            ]
            readings.append(readings[0]._replace(at=readings[0].at + DAY))
            moment = next(m for m in readings if m.at >= last.at - 2 * HOUR or m is readings[-1])
            return moment._replace(slack=(0, 12 * HOUR)) if last.slack[1] == 12 * HOUR else moment
        moment = last.at_time(clock)
        zones = [
            c.offset if c and c.offset is not None else self.habits.offset or 0
            for c in (last.clock, clock)
        ]
        step = moment.at - last.at + (zones[0] - zones[1]) * 60
        logged = self.text.starts_line(mention.start)
        if -3 * HOUR < step <= 12 * HOUR and not (mention.range_start and step < 0):
            return moment
        if (logged and self.habits.newest_first) or looks_back(
            self.text, mention.start, mention.end
        ):
            days = -1 if step > 12 * HOUR else 0
        elif step > 0:
            days = -1 if zones[0] != zones[1] and step > 20 * HOUR else 0
        else:
            days = 1 if logged or mention.range_start or step <= -8 * HOUR else 0
        return moment._replace(at=moment.at + days * DAY)


def _spans_leap_day(one: int, other: int) -> bool:
    """Say whether counting between two days needs the length of a February."""
    first, last = sorted((one, other))
    year = civil(first)[0]
    return any(
        first < month_start(y, 3) and last >= month_start(y, 2) + 28 * DAY for y in (year, year + 1)
    )
