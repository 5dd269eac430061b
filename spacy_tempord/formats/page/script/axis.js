/** What the overview and the range measure: the calendar, or else the days from an event. */

import { civil, DAY, MONTHS, secondOf, unitWords } from "./calendar.js";
import { data } from "./data.js";
import { readDate } from "./typed_dates.js";

/** A way to number stretches of time. The steps are how many of them may form one segment.
 * @typedef {{ index(second: number): number, start(index: number): number, steps: number[],
 *   label(second: number): string, words(second: number): string }} Scale */

const ROUND = Array.from({ length: 30 }, (_, i) => [1, 2, 5][i % 3] * 10 ** Math.floor(i / 3));

/** @param {number} length */
function even(length) {
  return {
    index: (/** @type {number} */ second) => Math.floor(second / length),
    start: (/** @type {number} */ index) => index * length,
  };
}

/** @type {Scale[]} */
const CALENDAR = [
  {
    ...even(60),
    steps: [1, 5, 15, 30, 60, 180, 360],
    label: (at) => (at % DAY ? civil(at).clock.slice(0, 5) : dayLabel(at)),
    words: (at) => unitWords(at, "minute"),
  },
  { ...even(DAY), steps: [1, 2, 7, 14], label: dayLabel, words: (at) => unitWords(at, "day") },
  {
    index: (at) => civil(at).year * 12 + civil(at).month - 1,
    start: (index) => secondOf(Math.floor(index / 12), (((index % 12) + 12) % 12) + 1),
    steps: [1, 3, 6],
    label: (at) => `${MONTHS[civil(at).month - 1].slice(0, 3)} ${unitWords(at, "year")}`,
    words: (at) => unitWords(at, "month"),
  },
  {
    index: (at) => civil(at).year,
    start: (index) => secondOf(index),
    steps: ROUND,
    label: (at) => unitWords(at, "year"),
    words: (at) => unitWords(at, "year"),
  },
];

/** @param {number} second */
function dayLabel(second) {
  return unitWords(second, "day").split(" ").slice(0, 2).join(" ");
}

/** Cut a period into the finest round segments of which there are few enough.
 * @param {Scale[]} scales @param {Period} period @param {number} most @returns {Segment[]} */
function cut(scales, period, most) {
  for (const scale of scales) {
    for (const step of scale.steps) {
      const [low, high] = [period.first, period.last].map((at) =>
        Math.floor(scale.index(at) / step),
      );
      if (high - low >= Math.max(most, 2)) continue;
      return Array.from({ length: high - low + 1 }, (_, i) => {
        const first = scale.start((low + i) * step);
        const last = scale.start((low + i + 1) * step) - 1;
        const [from, to] = [first, last].map(scale.words);
        return { first, last, from, to, label: scale.label(first) };
      });
    }
  }
  return [];
}

/** An open limit stands for the time at the other one, as in the command's filters.
 * @type {Axis} */
const CALENDAR_AXIS = {
  unit: "date",
  caption: "",
  place({ first, last, until }) {
    const start = first ?? last;
    return start === null ? null : { first: start, last: Math.max(last ?? start, until ?? start) };
  },
  read: (text) => readDate(text, data.clock),
  segments: (period, most) => cut(CALENDAR, period, most),
};

/** As in "Day −3". @param {number} second @param {Data["origins"][0]} origin */
export function countWords(second, { unit, length }) {
  return `${unit} ${Math.floor(second / length)}`.replace("-", "−");
}

/** One calendar date is no scale, so the counted times are drawn then.
 * @param {Row[]} rows @returns {Axis} */
export function axisOf(rows) {
  const place = (/** @type {Row} */ row) => (row.counted?.origin === 0 ? row.counted : null);
  const dates = new Set(rows.map((row) => row.first).filter((first) => first !== null));
  if (dates.size > 1 || !rows.some(place)) return CALENDAR_AXIS;
  const [origin] = data.origins;
  const { word, unit, length } = origin;
  const words = (/** @type {number} */ at) => countWords(at, origin);
  const scale = { ...even(length), steps: ROUND, label: words, words };
  return {
    unit: unit.toLowerCase(),
    caption: `${unit}s from “${word}”`,
    place,
    read(text) {
      const typed = new RegExp(`^\\s*(?:${unit}s?)?\\s*([+-]?\\d{1,6})\\s*$`, "i");
      const number = typed.exec(text.replace("−", "-"))?.[1];
      if (!number) return `Give a number of ${unit.toLowerCase()}s, such as 3 or -10.`;
      return { first: +number * length, last: (+number + 1) * length - 1 };
    },
    segments: (period, most) => cut([scale], period, most),
  };
}
