/** Which heading each row stands under. */

import { countWords } from "./axis.js";
import { DAY, enclosing, fullDay, precedes, unitWords } from "./calendar.js";
import { data } from "./data.js";

/** A year with more rows than this is cut into months, and such a month into days. */
const MOST_ROWS = 12;
/** @type {Unit[]} */
const UNITS = ["year", "month", "day"];

/** @type {WeakMap<Row, (Period & { unit: Unit, key: string })[]>} */
const known = new WeakMap();

/** The year, month and day that hold all of a row's start, as far as any does. @param {Row} row */
function holders(row) {
  const { first, last } = row;
  if (first === null || last === null) return [];
  const own =
    known.get(row) ??
    UNITS.flatMap((unit) => {
      const period = enclosing(first, unit);
      return last <= period.last ? { ...period, unit, key: unit + period.first } : [];
    });
  known.set(row, own);
  return own;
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

/** @param {Row} row @param {Limits} period */
function liesIn({ first, last }, period) {
  const [from, to] = [period.first ?? -Infinity, period.last ?? Infinity];
  return (first ?? -Infinity) >= from && (last ?? Infinity) <= to;
}

/** A row with a vague date or none stays under the heading of its neighbours, with a caveat.
 * @param {Row[]} rows @returns {{ words: string, caveat?: string }[]} */
export function headingsOf(rows) {
  const lastPlaced = rows.findLastIndex((row) => row.counted || (row.first ?? row.last) !== null);
  if (lastPlaced < 0) return rows.map(() => ({ words: "" }));
  const held = rows.map(holders);
  const sizes = Map.groupBy(held.flat(), ({ key }) => key);
  const dated = held.filter((own) => own.length).length;
  const isRestDated = rows.slice(lastPlaced + 1).some((row) => row.when);
  /** @type {Limits & { words: string, unit?: Unit }} */
  let heading = { first: null, last: null, words: "" };
  const headingAt = (/** @type {Row} */ row, /** @type {number} */ i) => {
    if (i > lastPlaced) return { words: isRestDated ? "Other times, or no date" : "No date" };
    const fitting = held[i].find(({ unit, key }) => {
      const size = sizes.get(key)?.length ?? 0;
      return unit === "day" || (size <= MOST_ROWS && size < dated);
    });
    const isApart = precedes(row, heading) || precedes(heading, row);
    const isOutside = heading.first === null || isApart;
    const own = fitting ?? (isOutside ? held[i].at(-1) : undefined);
    const opens = row.first !== null && (row.last !== null || heading.words);
    if (own && (own.first !== heading.first || own.last !== heading.last)) {
      const words = own.unit === "day" ? fullDay(own.first) : unitWords(own.first, own.unit);
      heading = { ...own, words };
    } else if (!own && row.counted) {
      heading = { first: null, last: null, words: countedHeading(row, row.counted) };
      return heading;
    } else if (!own && (isApart || (isOutside && opens))) {
      heading = { first: row.first, last: row.last, words: capitalised(row.start) };
    }
    if (!heading.words) return { words: "Earlier, or no date" };
    const isHeld = (heading.first ?? heading.last) !== null && liesIn(row, heading);
    return { ...heading, caveat: isHeld ? "" : `may be another ${heading.unit ?? "time"}` };
  };
  return rows.map(headingAt);
}
