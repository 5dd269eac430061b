/** The documents and rows that the page was made with. */

import { byId } from "./dom.js";

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent ?? "");

/** @type {Dating} */
export const UNDATED = {
  when: "",
  value: undefined,
  start: "",
  end: "",
  first: null,
  last: null,
  until: null,
  length: "",
  basis: null,
  score: null,
};
/** A sentence is quoted up to so many characters on each side of its mention. */
const REACH = 1000;

/** @param {Partial<Part>} part @returns {Part} */
function wholePart({ mentions = [], context = contextAt(mentions[0]), ...part }) {
  const usual = { ...UNDATED, start: part.when ?? "", reasons: [] };
  return { ...usual, mentions, context, status: "happened", ...part };
}

/** @param {string} id @param {Part[]} parts @returns {Row} */
export function newRow(id, parts) {
  const blank = { wording: "", note: "", checked: false, disputed: false };
  return { ...parts[0], ...blank, id, parts, similar: [], likely: [], conflicts: [], order: {} };
}

/** @type {Row[]} */
export const givenRows = data.rows.map(({ parts, ...own }) => ({
  ...newRow(
    own.id,
    parts.map((part) => wholePart({ value: "", ...part })),
  ),
  ...own,
}));

/** An undated part for some words of a document. @param {Extent} mention */
export function partAt(mention) {
  return wholePart({ mentions: [mention] });
}

/** @param {Extent} mention @returns {Part["context"]} */
export function contextAt(mention) {
  const [[doc, start, end], [, first, last]] = [mention, sentenceAround(mention)];
  return [quote([doc, first, start]), quote(mention), quote([doc, end, last])];
}

/** Words on one line, without a mail's quote marks. @param {Extent} extent */
export function quote([doc, start, end]) {
  return data.sources[doc].text
    .slice(start, end)
    .replace(/\n[ >]*>|\s/g, " ")
    .replace(/ +/g, " ");
}

/** The index of the last item that starts at or before an offset.
 * @param {number} length @param {(index: number) => number} startOf @param {number} offset */
export function indexAt(length, startOf, offset) {
  let [low, high] = [0, length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (startOf(middle) <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** @param {Extent} extent @returns {Extent} */
export function sentenceAround([doc, start, end]) {
  const { sentences, text } = data.sources[doc];
  const at = (/** @type {number} */ offset) =>
    indexAt(sentences.length, (i) => sentences[i], offset);
  const first = Math.max(Math.min(sentences[at(start)] ?? 0, start), start - REACH);
  const last = Math.min(sentences[at(end - 1) + 1] ?? text.length, end + REACH);
  const lead = text.slice(first, start).search(/[^\s>]|$/);
  return [doc, first + lead, end + text.slice(end, last).replace(/[\s>]+$/, "").length];
}

/** As in "statement.pdf, p. 2, para. 5 (Ann Lee)". The page of one document need not name it.
 * @param {Extent} extent */
export function citation([doc, start], withName = data.sources.length > 1) {
  const source = data.sources[doc];
  const { places } = source;
  const [, place, author] = places[indexAt(places.length, (i) => places[i][0], start)] ?? [];
  const where = [withName && source.name, place].filter(Boolean).join(", ");
  return author && (withName || author !== source.author) ? `${where} (${author})`.trim() : where;
}

/** @param {Row} row @param {boolean} [withName] */
export function citations(row, withName) {
  return [...new Set(mentionsOf(row).map((mention) => citation(mention, withName)))];
}

/** @param {Row} row */
export function mentionsOf(row) {
  return row.parts.flatMap((part) => part.mentions);
}

/** @param {Extent} a @param {Extent} b */
export function overlap(a, b) {
  return a[0] === b[0] && a[1] < b[2] && b[1] < a[2];
}

/** The event's word in quotes. @param {Row} row */
export function nameOf(row) {
  return `“${row.context[1]}”`;
}

/** @param {Row} row */
export function sentenceOf(row) {
  return row.wording || row.context.join("");
}
