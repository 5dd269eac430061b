/** Which heading each row stands under. */

import { countWords } from "./axis.js";
import { DAY, enclosing, fullDay, precedes, unitWords } from "./calendar.js";
import { data } from "./data.js";

/** A year with more rows than this is cut into months, and such a month into days. */
const MOST_ROWS = 12;
/** @type {Unit[]} */
const UNITS = ["year", "month", "day"];

/** The year, month and day that hold all of a row's start, as far as any does. @param {Row} row */
function holders({ first, last }) {
  if (first === null || last === null) return [];
  return UNITS.map((unit) => ({ unit, ...enclosing(first, unit) })).filter((x) => last <= x.last);
}

/** A row that is counted from an event. A vague count has no day, so its own words head it.
 * @param {Row} row @param {NonNullable<Row["counted"]>} counted */
function countedHeading(row, { first, last, origin }) {
  const from = data.origins[origin];
  if (from.length < DAY) return `Counted from “${from.word}”`;
  if (last - first > DAY && row.start) return capitalised(row.start);
  return `${countWords(first, { ...from, unit: "Day", length: DAY })} from “${from.word}”`;
}

/** @param {string} words */
function capitalised(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A row with a vague date or none stays under the heading of its neighbours.
 * @param {Row[]} rows @returns {Map<Row, string>} */
export function headingsOf(rows) {
  const lastPlaced = rows.findLastIndex((row) => row.counted || (row.first ?? row.last) !== null);
  if (lastPlaced < 0) return new Map();
  const held = rows.map(holders);
  const sizes = Map.groupBy(held.flat(), ({ unit, first }) => unit + first);
  const dated = held.filter((own) => own.length).length;
  const isRestDated = rows.slice(lastPlaced + 1).some((row) => row.when);
  /** @type {Limits & { words: string }} */
  let heading = { first: null, last: null, words: "" };
  const headingAt = (/** @type {Row} */ row, /** @type {number} */ i) => {
    if (i > lastPlaced) return isRestDated ? "Other times, or no date" : "No date";
    const fitting = held[i].find(({ unit, first }) => {
      const size = sizes.get(unit + first)?.length ?? 0;
      return unit === "day" || (size <= MOST_ROWS && size < dated);
    });
    const isOutside = heading.first === null || precedes(row, heading) || precedes(heading, row);
    const own = fitting ?? (isOutside ? held[i].at(-1) : undefined);
    if (own) {
      const words = own.unit === "day" ? fullDay(own.first) : unitWords(own.first, own.unit);
      heading = { ...own, words };
    } else if (row.counted) {
      heading = { first: null, last: null, words: countedHeading(row, row.counted) };
    } else if (isOutside && row.first !== null && (row.last !== null || heading.words)) {
      heading = { first: row.first, last: row.last, words: capitalised(row.start) };
    }
    return heading.words || "Earlier, or no date";
  };
  return new Map(rows.map((row, i) => [row, headingAt(row, i)]));
}
