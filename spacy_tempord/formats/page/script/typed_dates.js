/** Read one date as people type it. It is saved in a form that the command reads in the same way. */

import {
  civil,
  DAY,
  enclosing,
  fullDay,
  isoTime,
  MONTHS,
  secondOf,
  unitWords,
  WEEKDAYS,
} from "./calendar.js";

const HINT = "Try 12 March 2024, March 2024, 2024 or 2024-03-12 09:30.";
const CLOCK =
  /(?:t| | at )(\d\d?)(?::(\d\d)(?::(\d\d))?|\.(\d\d)(?= ?[ap])|(?= ?[ap]\.?m)) ?(?:([ap])\.?m\.?)?( ?(?:z|utc|gmt))?(?: ?([+-])(\d\d?)(?::?(\d\d))?)?$/;
const YEAR = /(?:^| )(?:(?:ad|ce) (\d{1,4})|(\d{1,4}) ?(bce?|ad|ce)|([1-9]\d{3}))$/;
const ORDINALS = ["first", "second", "third", "fourth"];
/** The months in which each season starts and ends. A year has two winters. */
const SEASONS = new Map([
  ["winter", [0, 15]],
  ["spring", [3, 6]],
  ["summer", [6, 9]],
  ["autumn", [9, 12]],
]);

/** The hours of each part of a day, as the package has them. */
const DAY_PARTS = new Map([
  ["early morning", [0, 6]],
  ["morning", [0, 12]],
  ["afternoon", [12, 19]],
  ["evening", [16, 24]],
  ["late evening", [20, 24]],
  ["night", [18, 30]],
]);
/** The command reads no later year in words, and one is likelier a slip than meant. */
const LAST_YEAR = 2199;

/**
 * Return the reading, or else why there is none.
 * @param {string} typed
 * @param {number | null} clock The offset that the chronology's times are on.
 * @returns {Reading | string}
 */
export function readDate(typed, clock = null) {
  const text = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‐-―−]/g, "-")
    .replace(/[\s,]+/g, " ")
    .trim()
    .replace(/ (?:at )?(?:noon|midday)$/, " 12:00")
    .replace(/^(.*\d) (?:in the )?(morning|afternoon|evening|night)$/, "$2 of $1")
    .replace(/^(?:(?:on|in) )?(?:the )?|\.$/g, "");
  const part = /^(.+?) of (.+)/.exec(text);
  if (part && (part[1] === "week" || DAY_PARTS.has(part[1]))) return partOf(part[1], part[2]);
  const time = CLOCK.exec(text);
  const words = text.slice(0, time?.index).split(" ");
  const weekday = WEEKDAYS[nameIndex(WEEKDAYS, words[0])];
  const date = readCalendar(withCentury(words.slice(weekday ? 1 : 0).join(" ")));
  if (typeof date === "string") return date;
  if (civil(date.first).year > LAST_YEAR) return `Give a year up to ${LAST_YEAR}.`;
  if ((time || weekday) && date.last - date.first >= DAY) return `Give the day too. ${HINT}`;
  if (weekday && weekday !== civil(date.first).weekday) {
    return `${date.words} is a ${civil(date.first).weekday}, not a ${weekday}.`;
  }
  return time ? withTime(date, time, clock) : date;
}

/** A part of a day, or the week that holds it.
 * @param {string} name @param {string} text @returns {Reading | string} */
function partOf(name, text) {
  const day = readDate(text);
  if (typeof day === "string") return day;
  if (day.last + 1 - day.first !== DAY) return `Give one day, as in the ${name} of 12 March 2024.`;
  const monday = -24 * WEEKDAYS.indexOf(civil(day.first).weekday);
  const [first, next] = (DAY_PARTS.get(name) ?? [monday, monday + 168]).map(
    (hour) => day.first + hour * 3600,
  );
  const [value, words] = [day.value, name === "week" ? unitWords(first, "day") : day.words].map(
    (one) => `the ${name} of ${one}`,
  );
  return { first, last: next - 1, value, words, spelled: words };
}

/** As the command does: 70 to 99 are of the last century, and below 40 of this one.
 * @param {string} text */
function withCentury(text) {
  return text.replace(
    /^(\d\d?([/.])\d\d?\2|\d\d?[ -][a-z]{3,9}[ -])['’]?([0-37-9]\d)$/,
    (_, start, __, year) => `${start}${+year >= 70 ? 19 : 20}${year}`,
  );
}

/** @param {string[]} names @param {string} word */
function nameIndex(names, word) {
  const start = word.replace(/\.$/, "");
  return start.length < 3 ? -1 : names.findIndex((name) => name.toLowerCase().startsWith(start));
}

/** @param {string} text @returns {Reading | string} */
function readCalendar(text) {
  const iso = /^(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?$/.exec(text);
  if (iso && +iso[1]) return dated(+iso[1], +iso[2], iso[3] ? +iso[3] : undefined);
  const figures = /^(\d\d?)[-/. ](?:(\d\d?)[-/. ])?([1-9]\d{3})$/.exec(text);
  if (figures?.[2]) return eitherOrder(+figures[3], +figures[1], +figures[2]);
  if (figures) return dated(+figures[3], +figures[1]);
  const decade = /^([1-9]\d\d0)['’]?s$/.exec(text);
  if (decade && +decade[1] % 100 === 0 && decade[1] !== "2000")
    return `The ${decade[1]}s could be ten years or a hundred.`;
  if (decade) return months(secondOf(+decade[1]), secondOf(+decade[1] + 10), `the ${decade[1]}s`);
  const spaced = text.replace(/^(\d{4})[- ](q[1-4])$/, "$2 $1").replace(/[-/]|\b(?:of|the) /g, " ");
  const era = YEAR.exec(spaced);
  const number = era ? +(era[1] ?? era[2] ?? era[4]) : 0;
  if (!(era && number)) return `Give a date with its year in full. ${HINT}`;
  const year = era[3]?.startsWith("b") ? 1 - number : number;
  return withinYear(year, spaced.slice(0, era.index).trim()) ?? `This is not a date. ${HINT}`;
}

/** @param {number} year @param {string} text What stands before the year. */
function withinYear(year, text) {
  if (!text) return dated(year);
  const season = text.replace("fall", "autumn");
  const ends = SEASONS.get(season);
  if (ends && year > 999) {
    return months(secondOf(year, ends[0]), secondOf(year, ends[1], 23), `${season} ${year}`);
  }
  const quarter = ORDINALS.findIndex((nth, i) => [`q${i + 1}`, `${nth} quarter`].includes(text));
  if (quarter >= 0 && year > 999) {
    return months(
      secondOf(year, quarter * 3 + 1),
      secondOf(year, quarter * 3 + 4),
      `the ${ORDINALS[quarter]} quarter of ${year}`,
    );
  }
  const parts = /^(?:(\d\d?)(?:st|nd|rd|th|\.)? *)?([a-z]+\.?)(?: *(\d\d?)(?:st|nd|rd|th)?)?$/.exec(
    text,
  );
  const named = parts ? nameIndex(MONTHS, parts[2]) + 1 : 0;
  if (!(parts && named) || (parts[1] && parts[3])) return null;
  const day = parts[1] ?? parts[3];
  return dated(year, named, day ? +day : undefined);
}

/** @param {number} year @param {number} a @param {number} b */
function eitherOrder(year, a, b) {
  const [one, other] = [dated(year, b, a), dated(year, a, b)];
  if (typeof other === "string" || a === b) return one;
  if (typeof one === "string") return other;
  return `This could be ${one.words} or ${other.words}. Write the month as a word.`;
}

/** @param {number} year @param {number} [month] @param {number} [day] @returns {Reading | string} */
function dated(year, month, day) {
  if (month !== undefined && !(month >= 1 && month <= 12)) return `There is no month ${month}.`;
  const first = secondOf(year, month, day);
  if (day !== undefined && civil(first).day !== day) {
    return `${unitWords(secondOf(year, month), "month")} has no day ${day}.`;
  }
  const unit = day ? "day" : month ? "month" : "year";
  const words = unitWords(first, unit);
  const value = year > 999 && day ? isoTime(first).slice(0, 10) : words;
  return { ...enclosing(first, unit), value, words, spelled: day ? fullDay(first) : words };
}

/** @param {number} first @param {number} next The second after its last. @param {string} words */
function months(first, next, words) {
  const last = next - 1;
  const ends = [first, last].map((end) => unitWords(end, "month"));
  return { first, last, value: words, words, spelled: `${words} (${ends.join(" to ")})` };
}

/** @param {Reading} day @param {RegExpExecArray} time @param {number | null} clock */
function withTime(day, time, clock) {
  const [, hours, minutes = time[4] ?? "0", seconds, , half, utc, sign, zoneHours, zoneMinutes] =
    time;
  const isValid = (half ? +hours >= 1 && +hours <= 12 : +hours < 24) && +minutes < 60;
  if (!isValid || +seconds > 59 || +zoneHours > 14 || +zoneMinutes > 59) {
    return "There is no such time of day.";
  }
  if (civil(day.first).year < 1000) return "A time of day needs a year from 1000 on.";
  const hour = half ? (+hours % 12) + (half === "p" ? 12 : 0) : +hours;
  const at = day.first + hour * 3600 + +minutes * 60 + +(seconds ?? 0);
  const zone = sign ? `${sign}${zoneHours.padStart(2, "0")}:${zoneMinutes ?? "00"}` : "";
  const offset = sign ? +`${sign}1` * (+zoneHours * 60 + +(zoneMinutes ?? 0)) : utc ? 0 : null;
  const first = at + (offset === null || clock === null ? 0 : (clock - offset) * 60);
  const said =
    civil(at).clock.slice(0, seconds ? 8 : 5) +
    (offset === null ? "" : ` UTC${offset ? zone : ""}`);
  return {
    first,
    last: first + (seconds ? 0 : 59),
    value: `${day.value} ${said}`,
    words: `${day.words}, ${said}`,
    spelled: `${day.spelled}, ${said}`,
  };
}
