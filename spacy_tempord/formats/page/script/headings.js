/** Which heading each row stands under. */

import { countedUnit } from "./axis.js";
import { enclosing, fullDay, precedes, unitWords } from "./calendar.js";

/** A year with more rows than this is cut into months, and such a month into days. */
const MOST_ROWS = 12;
/** @type {Unit[]} */
const UNITS = ["year", "month", "day"];

/** The year, month and day that hold all of a row's start, as far as any does. @param {Row} row */
function holders({ first, last }) {
  if (first === null || last === null) return [];
  return UNITS.map((unit) => ({ unit, ...enclosing(first, unit) })).filter((x) => last <= x.last);
}

/** A row with a vague date or none stays under the heading of its neighbours.
 * @param {Row[]} rows @returns {string[]} */
function calendarHeadings(rows) {
  const held = rows.map(holders);
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const { unit, first } of held.flat()) {
    sizes.set(unit + first, (sizes.get(unit + first) ?? 0) + 1);
  }
  const dated = held.filter((own) => own.length).length;
  /** @type {Limits & { words: string }} */
  let heading = { first: null, last: null, words: "" };
  return rows.map((row, i) => {
    const fitting = held[i].find(({ unit, first }) => {
      const size = sizes.get(unit + first) ?? 0;
      return unit === "day" || (size <= MOST_ROWS && size < dated);
    });
    const isOutside = !heading.words || precedes(row, heading) || precedes(heading, row);
    const own = fitting ?? (isOutside ? held[i].at(-1) : undefined);
    if (own) {
      const words = own.unit === "day" ? fullDay(own.first) : unitWords(own.first, own.unit);
      heading = { ...own, words };
    } else if (isOutside && row.first !== null && row.last !== null) {
      const words = row.start[0].toUpperCase() + row.start.slice(1);
      heading = { first: row.first, last: row.last, words };
    } else if (heading.words && precedes(heading, row)) {
      heading = { first: row.first, last: null, words: "Later" };
    }
    return heading.words || "Earlier, or not dated";
  });
}

/** @param {Row[]} rows */
function countedHeadings(rows) {
  const { name, length } = countedUnit(rows);
  let heading = "Earlier, or not dated";
  return rows.map(({ counted }) => {
    if (counted) {
      const [first, last] = [counted.first, counted.last].map((at) => Math.floor(at / length));
      const middle = `${Math.floor((counted.first + counted.last) / 2 / length)}`.replace("-", "−");
      heading = `${first === last ? name : `About ${name.toLowerCase()}`} ${middle}`;
    }
    return heading;
  });
}

/** @param {Row[]} rows @param {Axis} axis @returns {Map<Row, string>} */
export function headingsOf(rows, axis) {
  const lastPlaced = rows.findLastIndex(axis.place);
  if (lastPlaced < 0) return new Map();
  const headings = axis.isCalendar ? calendarHeadings(rows) : countedHeadings(rows);
  const rest = rows.slice(lastPlaced + 1).some((row) => row.when) ? "Later, or not dated" : "No date";
  return new Map(rows.map((row, i) => [row, i > lastPlaced ? rest : headings[i]]));
}
