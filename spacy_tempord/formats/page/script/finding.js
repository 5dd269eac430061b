/** Which rows a view shows, by the rules of the command's filters, and which need a look. */

import { citation, data, mentionsOf, quote, sentenceAround, sentenceOf } from "./data.js";

/** A date with a lower score is called unsure. */
const SURE = 0.8;
export const CONCERNS = [
  "Sources disagree",
  "Possible duplicates",
  "Unsure dates",
  "Other rows not checked yet",
];

/** @param {Row} row */
export function isUnsure(row) {
  return !row.checked && ((row.score !== null && row.score < SURE) || row.conflicts.length > 0);
}

/** The index of what is most wrong with a row, in `CONCERNS`. @param {Row} row */
export function concernOf(row) {
  return [row.disputed, row.likely.length > 0, isUnsure(row), true].indexOf(true);
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();
}

/** @type {WeakMap<Row, string>} */
const searched = new WeakMap();

/** @param {Row} row */
export function searchText(row) {
  let text = searched.get(row);
  if (text === undefined) {
    const cited = mentionsOf(row).flatMap((one) => [quote(sentenceAround(one)), citation(one)]);
    text = folded([row.when, sentenceOf(row), row.note, ...cited].join(" | "));
    searched.set(row, text);
  }
  return text;
}

/** Each word, or phrase in double quotes, must start a word of the row.
 * @param {string} query @returns {(row: Row) => boolean} */
export function matcher(query) {
  const patterns = [...folded(query).matchAll(/["“]([^"”]+)["”]|([^\s"“”]+)/g)].map((found) => {
    const phrase = (found[1] ?? found[2]).trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const edge = /^[\p{L}\p{N}]/u.test(phrase) ? "(?<![\\p{L}\\p{N}])" : "";
    return new RegExp(edge + phrase.replace(/\s+/g, " "), "u");
  });
  return (row) => patterns.every((pattern) => pattern.test(searchText(row)));
}

/** The range that a view asks for. A field that cannot be read does not limit it.
 * @param {View} view @param {Axis} axis @returns {Limits & { fault: string }} */
export function rangeOf(view, axis) {
  const [from, to] = [view.from, view.to].map((text) => (text.trim() ? axis.read(text) : ""));
  const first = typeof from === "string" ? null : from.first;
  const last = typeof to === "string" ? null : to.last;
  if (first !== null && last !== null && last < first) {
    return { first: null, last: null, fault: "The range ends before it starts." };
  }
  const faults = [from, to].map((one, i) =>
    one && typeof one === "string" ? `${i ? "To" : "From"}: ${one}` : "",
  );
  return { first, last, fault: faults[0] || faults[1] };
}

/** @param {View} view @param {Axis} axis @returns {(row: Row) => boolean} */
export function filterOf(view, axis) {
  const { first, last } = rangeOf(view, axis);
  const matches = matcher(view.q);
  /** @param {Period | null} own */
  const meets = (own) =>
    !!own && own.last >= (first ?? own.last) && own.first <= (last ?? own.first);
  return (row) =>
    (row.dropped
      ? view.status === "dropped"
      : !view.status ||
        view.status === row.status ||
        (view.status === "undated" && !(row.when || row.counted))) &&
    !(view.check && row.checked) &&
    ((first === null && last === null) || meets(axis.place(row))) &&
    (!view.source || row.parts.some((x) => data.sources[x.mentions[0][0]].name === view.source)) &&
    matches(row);
}

/** Disputes, then duplicates, then the lowest scores. Its whole part is the concern.
 * @param {Row} row */
export function rankOf(row) {
  return concernOf(row) + (concernOf(row) === 2 ? (row.score ?? 0) / 2 : 0);
}
