/** Times are seconds from 0001-01-01, as in the package, and the year 0 is 1 BC. */

export const DAY = 86400;
export const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );
export const WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");
/** The calendar repeats every 400 years, which extends `Date` to any year. */
const CYCLE = 146097 * DAY;
const YEAR_2001 = Date.UTC(2001, 0, 1) / 1000;

/** Months and days past their end run on. @param {number} year */
export function secondOf(year, month = 1, day = 1) {
  const cycles = Math.floor((year - 1) / 400);
  return cycles * CYCLE + Date.UTC(2000 + year - cycles * 400, month - 1, day) / 1000 - YEAR_2001;
}

/** @param {number} second */
export function civil(second) {
  const cycles = Math.floor(second / CYCLE);
  const date = new Date((second - cycles * CYCLE + YEAR_2001) * 1000);
  return {
    year: date.getUTCFullYear() - 2000 + cycles * 400,
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    weekday: WEEKDAYS[(date.getUTCDay() + 6) % 7],
    clock: date.toISOString().slice(11, 19),
  };
}

/** The first and last second of the unit that holds a time.
 * @param {number} second @param {Unit} unit @returns {Period} */
export function enclosing(second, unit) {
  if (unit === "day" || unit === "minute") {
    const length = unit === "day" ? DAY : 60;
    const first = Math.floor(second / length) * length;
    return { first, last: first + length - 1 };
  }
  const { year, month } = civil(second);
  if (unit === "year") return { first: secondOf(year), last: secondOf(year + 1) - 1 };
  return { first: secondOf(year, month), last: secondOf(year, month + 1) - 1 };
}

/** Say the unit that holds a time, as `when` does. @param {number} second @param {Unit} unit */
export function unitWords(second, unit) {
  const { year, month, day, clock } = civil(second);
  const era = year < 1 ? `${1 - year} BC` : year < 1000 ? `AD ${year}` : `${year}`;
  if (unit === "year") return era;
  if (unit === "month") return `${MONTHS[month - 1]} ${era}`;
  const date = `${day} ${MONTHS[month - 1].slice(0, 3)} ${era}`;
  return unit === "day" ? date : `${date}, ${clock.slice(0, 5)}`;
}

/** As in "Monday 11 March 2024". @param {number} second */
export function fullDay(second) {
  const { weekday, day } = civil(second);
  return `${weekday} ${day} ${unitWords(second, "month")}`;
}

/** Say only once the day, month or year that two ends share, as `when` does.
 * @param {string} first @param {string} last */
export function shortened(first, last) {
  const [day, time] = last.split(/, (?=\d\d:)/);
  if (time && first.startsWith(`${day}, `)) return [first, time];
  for (const shape of [/^(\d+)( [A-Z][a-z]{2} \d{4})$/, /^((?:\d+ )?[A-Z][a-z]+)( \d{4})$/]) {
    const [a, b] = [shape.exec(first), shape.exec(last)];
    if (a && b && a[2] === b[2]) return [a[1], last];
  }
  return [first, last];
}

/** Say that a start lies within two limits, by the largest units that they are the ends of.
 * @param {number | null} first @param {number | null} last */
export function boundsWords(first, last) {
  /** @type {Unit[]} */
  const units = ["year", "month", "day"];
  const fits = (/** @type {Unit} */ unit) =>
    (first === null || enclosing(first, unit).first === first) &&
    (last === null || enclosing(last, unit).last === last);
  const unit = units.find(fits) ?? "minute";
  const [a, b] = [first, last].map((end) => (end === null ? "" : unitWords(end, unit)));
  if (a && b) return a === b ? a : `between ${shortened(a, b).join(" and ")}`;
  return a ? `${a} or later` : b && `by ${b}`;
}

/** As the `earliest` and `latest` columns have it. @param {number | null} second */
export function isoTime(second) {
  if (second === null) return "";
  const { year, month, day, clock } = civil(second);
  const [mm, dd] = [month, day].map((part) => `${part}`.padStart(2, "0"));
  return `${year < 0 ? "-" : ""}${`${Math.abs(year)}`.padStart(4, "0")}-${mm}-${dd}T${clock}`;
}

/** Whether one start is wholly before another. @param {Limits} a @param {Limits} b */
export function precedes(a, b) {
  return a.last !== null && b.first !== null && a.last < b.first;
}
