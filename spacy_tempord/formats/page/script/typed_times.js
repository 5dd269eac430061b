/** Read what a user types for an event: a date, a limit, a stretch, or that there is none. */

import { precedes, shortened } from "./calendar.js";
import { readDate } from "./typed_dates.js";

/** @typedef {{ start?: Typed, end?: Typed }} Times */

/** @type {Typed} */
const NONE = { first: null, last: null, value: "no date", words: "", spelled: "no date" };
const NOTHING = /^(?:|-|\?|none|no date|no end|undated|unknown|n\/a)$/i;
/** Each has its words, how it is said, and the limits that it makes of a date's.
 * @type {[RegExp, string, (date: Reading) => Partial<Limits>][]} */
const QUALIFIERS = [
  [/^(?:by|on or before|no later than) (.+)|(.+) or earlier$/i, "by {}", () => ({ first: null })],
  [/^(?:on or after|not before) (.+)|(.+) or later$/i, "{} or later", () => ({ last: null })],
  [/^(?:before|prior to) (.+)/i, "before {}", (date) => ({ first: null, last: date.first - 1 })],
  [/^after (.+)/i, "after {}", (date) => ({ first: date.last + 1, last: null })],
  [
    /^(?:(?:on or )?about |around |circa |approx\.? |ca?\. ?|~ ?)(.+)|(.+)\?$/i,
    "about {}",
    () => ({}),
  ],
  [/^(?:early|(?:the )?(?:start|beginning) of) (\D*\d{4})$/i, "early {}", () => ({})],
  [/^(?:mid[- ]|(?:the )?middle of )(\D*\d{4})$/i, "mid-{}", () => ({})],
  [/^(?:late|(?:the )?end of) (\D*\d{4})$/i, "late {}", () => ({})],
];

/** Return the reading, or else why there is none.
 * @param {string} typed @param {number | null} clock @returns {Times | string} */
export function readTimes(typed, clock = null) {
  const text = typed
    .trim()
    .replace(/\s+/g, " ")
    .replace(/^(\d{4})-(\d{4})$/, "$1 to $2")
    .replace(/^(\d\d?)-(\d\d? [a-z]+\.? \d{4})$/i, "$1 to $2")
    .replace(/^([a-z]+\.?) (\d\d?)[-–](\d\d?),? (\d{4})$/i, "$2 to $3 $1 $4");
  if (NOTHING.test(text)) return { start: NONE };
  if (text.length > 120) return "This is too long for a date.";
  const doubt = /^between (.+) and (.+)/i.exec(text);
  const stretch = /^(?:from )?(.+?)(?: to |,? until | - | ?[–—] ?(?=\d\d? [a-z]|\d{4}$))(.+)/i.exec(
    text,
  );
  const pair = doubt ?? stretch;
  if (!pair) {
    const until = /^until (.+)/i.exec(text);
    const one = until ? readEnd(until[1], clock) : qualified(text, clock);
    return typeof one === "string" ? one : until ? { end: one } : { start: one };
  }
  const ends = readPair(pair[1], pair[2], clock);
  if (typeof ends === "string") return ends;
  const [start, end] = ends;
  if (!doubt) return { start, end };
  const both = (/** @type {"value" | "spelled"} */ key) => `between ${start[key]} and ${end[key]}`;
  const words = `between ${shortened(start.words, end.words).join(" and ")}`;
  const said = { value: both("value"), words, spelled: both("spelled") };
  return { start: { first: start.first, last: end.last, ...said } };
}

/** @param {string} typed @param {number | null} clock @returns {Typed | string} */
export function readEnd(typed, clock = null) {
  if (NOTHING.test(typed.trim())) return { ...NONE, spelled: "no end" };
  const end = qualified(typed.trim(), clock);
  const isOpen = typeof end !== "string" && (end.first === null || end.last === null);
  return isOpen ? "An end is one date, such as March 2024." : end;
}

/** @param {string} text @param {number | null} clock @returns {Typed | string} */
function qualified(text, clock) {
  const decade = /^(?:in )?(?:the )?(early |mid[- ]|late )(\d{4}['’]?s)$/i.exec(text);
  if (decade) {
    const whole = readDate(decade[2]);
    if (typeof whole === "string") return whole;
    const words = whole.words.replace(
      "the ",
      `the ${decade[1].toLowerCase().replace("mid ", "mid-")}`,
    );
    return { ...whole, value: words, words, spelled: words };
  }
  for (const [pattern, shape, limits] of QUALIFIERS) {
    const found = pattern.exec(text);
    if (!found) continue;
    const date = readDate(found[1] ?? found[2], clock);
    if (typeof date === "string") return date;
    const [value, words, spelled] = [date.value, date.words, date.spelled].map((one) =>
      shape.replace("{}", one),
    );
    return { ...date, ...limits(date), value, words, spelled };
  }
  return readDate(text.replace(/^(?:from|since) /i, ""), clock);
}

/** The first may leave its year, or its month and year, to the second.
 * @param {string} one @param {string} other @param {number | null} clock */
function readPair(one, other, clock) {
  const isTime = /^\d\d?(?::\d\d| ?[ap]m)/i.test(other);
  const day = isTime ? one.replace(/,? (?:at )?\d\d?(?::\d\d| ?[ap]m).*/i, " ") : "";
  const end = readDate(day + other, clock);
  if (typeof end === "string") return end;
  const shared = end.words.split(",")[0].split(" ");
  const borrowed = /^\d\d?$/.test(one)
    ? shared.slice(-2)
    : /\d{4}/.test(one)
      ? []
      : shared.slice(-1);
  const own = readDate(one, clock);
  const start = typeof own === "string" ? readDate([one, ...borrowed].join(" "), clock) : own;
  if (typeof start === "string") return start;
  return precedes(end, start) ? "It would end before it starts." : [start, end];
}
