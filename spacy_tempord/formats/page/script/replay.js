/** Show changes in the rows. The command's next run also works out what follows from them. */

import { precedes } from "./calendar.js";
import { contextAt, data, givenRows, newRow, overlap, partAt, UNDATED } from "./data.js";
import {
  datingOf,
  isRepeat,
  joinedParts,
  moveToItsPlace,
  sharedDating,
  withEnd,
} from "./joining.js";
import { readEnd, readTimes } from "./typed_times.js";
import { locate } from "./words.js";

/** @type {Status[]} */
export const STATUSES = ["happened", "planned", "negated", "possible"];

/** @param {Row[]} rows @param {Extent | null} extent */
export function rowAt(rows, extent) {
  const has = (/** @type {Part} */ part) => part.mentions.some((x) => extent && overlap(x, extent));
  return rows.findIndex((row) => row.parts.some(has));
}

/** @param {Extent} extent */
function idAt(extent) {
  return `at-${extent.join("-")}`;
}

/** A new row stands after the event that the text tells before it.
 * @param {Row[]} rows @param {Extent} extent */
function addRow(rows, extent) {
  let [index, nearest] = [rows.length, Infinity];
  for (const [
    i,
    {
      mentions: [own],
    },
  ] of rows.entries()) {
    const distance = own[0] === extent[0] ? Math.abs(own[1] - extent[1]) : Infinity;
    if (distance < nearest) [index, nearest] = [i + +(own[1] < extent[1]), distance];
  }
  rows.splice(index, 0, newRow(idAt(extent), [partAt(extent)]));
  return index;
}

/** The rows that the page was made with, and those that its corrections had dropped. */
export function startingRows() {
  const rows = [...givenRows];
  for (const { event, drop } of data.changes) {
    const extent = event && drop !== undefined ? locate(event) : null;
    const known = extent ? rowAt(rows, extent) : -1;
    if (extent && drop && known < 0) {
      const index = addRow(rows, extent);
      rows[index] = { ...rows[index], dropped: true };
    }
  }
  return rows;
}

/** @param {Row[]} rows @param {number} index @param {Row} row */
function put(rows, index, row) {
  const hasMoved = row.first !== rows[index].first || row.last !== rows[index].last;
  rows[index] = hasMoved ? { ...row, redated: true } : row;
  if (hasMoved) moveToItsPlace(rows, index);
}

/** Change each row that names `id` as a possible duplicate.
 * @param {Row[]} rows @param {string} id @param {(row: Row) => string[]} instead */
function resuggest(rows, id, instead) {
  for (const [i, row] of rows.entries()) {
    if (!row.similar.includes(id)) continue;
    const [similar, likely] = [row.similar, row.likely].map((own) => {
      const ids = own.flatMap((one) => (one === id ? instead(row) : one));
      return [...new Set(ids)].filter((one) => one !== row.id);
    });
    rows[i] = { ...row, similar, likely };
  }
}

/** @param {Row[]} rows @param {number} index @param {number} other */
function merge(rows, index, other) {
  const [a, b] = [rows[index], rows[other]];
  const parts = joinedParts([...a.parts, ...b.parts]);
  const given = [a, b].find((row) => row.basis === "given");
  rows.splice(other, 1);
  put(rows, rows.indexOf(a), {
    ...a,
    ...(given ? { ...datingOf(given), disputed: false } : sharedDating(parts)),
    parts,
    context: parts[0].context,
    mentions: parts[0].mentions,
    status: parts.some((part) => part.status === "happened") ? "happened" : parts[0].status,
    wording: a.wording || b.wording,
    note: [...new Set([a.note, b.note])].filter(Boolean).join(" "),
    checked: a.checked || b.checked,
    similar: [...a.similar, ...b.similar].filter((id) => id !== a.id),
    likely: [...a.likely, ...b.likely].filter((id) => id !== a.id),
  });
  resuggest(rows, b.id, () => [a.id]);
}

/** Take a part and its repeats out of a row or, from the part of `kept`, one mention. What the user has said of
 * the row stays with its first part, by which their changes name it.
 * @param {Row[]} rows @param {number} index @param {Extent} kept @param {Extent} leaving */
function split(rows, index, kept, leaving) {
  const row = rows[index];
  const [own, other] = [kept, leaving].map((at) =>
    row.parts.find((part) => part.mentions.some((one) => overlap(one, at))),
  );
  const mention = other?.mentions.find((one) => overlap(one, leaving));
  if (!(own && other && mention) || overlap(mention, kept)) return;
  const mentions = own.mentions.filter((one) => one !== mention);
  const context = own.mentions[0] === mention ? contextAt(mentions[0]) : own.context;
  const going = row.parts.filter(
    (part) => part !== own && (part === other || (isRepeat(part, other) && !isRepeat(own, other))),
  );
  const rest = row.parts.flatMap((part) =>
    part === own ? { ...own, mentions, context } : going.includes(part) ? [] : part,
  );
  const sides = [rest, own === other ? [partAt(mention)] : going];
  const [parts, taken] = going.includes(row.parts[0]) ? sides.reverse() : sides;
  const dating = row.basis === "given" || own === other ? {} : sharedDating(parts);
  rows.splice(index + 1, 0, {
    ...newRow(idAt(taken[0].mentions[0]), taken),
    ...sharedDating(taken),
  });
  moveToItsPlace(rows, index + 1);
  const lead = { context: parts[0].context, mentions: parts[0].mentions };
  put(rows, rows.indexOf(row), { ...row, ...dating, ...lead, parts });
}

/** @param {Row} row @param {Change} change @returns {Row | string} */
function redated(row, { date, end }) {
  const times = date === undefined ? {} : readTimes(`${date ?? ""}`, data.clock);
  if (typeof times === "string") return times;
  const ending = end === undefined ? times.end : readEnd(`${end ?? ""}`, data.clock);
  if (typeof ending === "string") return ending;
  if (!(times.start || ending)) return row;
  const next = { ...row, value: undefined };
  if (times.start) {
    const { words, first, last } = times.start;
    const isOver = precedes({ first: null, last: row.until }, times.start) || !words;
    // What goes on for some length ends later by as much as it starts.
    const isShifted = !row.end && row.until !== null && row.last !== null && last !== null;
    if (!row.end) next.until = isShifted ? (row.until ?? 0) + last - (row.last ?? 0) : null;
    Object.assign(next, { start: words, first, last, basis: "given", score: null });
    Object.assign(next, { disputed: false, counted: undefined, conflicts: [], redated: true });
    if (isOver && row.end) Object.assign(next, { end: UNDATED.end, until: null });
  }
  if (ending) Object.assign(next, { end: ending.words, until: ending.last, length: "" });
  return { ...next, when: withEnd(next) };
}

/** Apply a change to `rows`, and return why not if the page cannot.
 * @param {Row[]} rows @param {Change} change @returns {string | undefined} */
export function apply(rows, change) {
  if (!change.event) return "No document tells this event.";
  const extent = [change.event, ...(change.also ?? [])].reduce(
    (found, words) => found ?? locate(words),
    /** @type {Extent | null} */ (null),
  );
  if (!extent) return "Its words were not found in one place.";
  if (change.add && rowAt(rows, extent) < 0) addRow(rows, extent);
  if (rowAt(rows, extent) < 0) return "Its words are not an event here.";
  const second = change.merge ?? change.split;
  if (second) {
    const at = locate(second);
    if (at && change.merge && rowAt(rows, at) < 0) addRow(rows, at);
    const [index, other] = [rowAt(rows, extent), rowAt(rows, at)];
    if (!at || other < 0) return "The other event was not found.";
    const [a, b] = [rows[index].id, rows[other].id];
    if (change.merge && index !== other) merge(rows, index, other);
    else if (change.split && index === other) split(rows, index, extent, at);
    else if (change.split) {
      resuggest(rows, a, (row) => (row.id === b ? [] : [a]));
      resuggest(rows, b, (row) => (row.id === a ? [] : [b]));
    }
  }
  const index = rowAt(rows, extent);
  const old = rows[index];
  const dated = redated(old, change);
  put(rows, index, {
    ...(typeof dated === "string" ? old : dated),
    status: STATUSES.find((one) => one === change.status?.trim().toLowerCase()) ?? old.status,
    wording: change.wording === undefined ? old.wording : `${change.wording ?? ""}`,
    note: change.note === undefined ? old.note : `${change.note ?? ""}`,
    checked: change.checked ?? old.checked,
    dropped: change.drop ?? (change.add ? false : old.dropped),
  });
  return typeof dated === "string" ? `The page cannot read its date. ${dated}` : undefined;
}
