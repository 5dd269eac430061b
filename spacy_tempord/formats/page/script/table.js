/** Rows as a table, whose cells a spreadsheet takes for text. */

import { isoTime } from "./calendar.js";
import { citations, data, sentenceOf } from "./data.js";

/** Named as the command's columns are. @type {Record<string, (row: Row) => string | null>} */
const COLUMNS = {
  when: (row) => row.when,
  event: (row) => row.context[1],
  context: sentenceOf,
  citations: (row) => citations(row, true).join("; "),
  status: (row) => row.status,
  disputed: (row) => (row.disputed ? "True" : "False"),
  note: (row) => row.note,
  checked: (row) => (row.checked ? "True" : "False"),
  earliest: (row) => stamp(row.first),
  latest: (row) => stamp(row.last),
  date_basis: (row) => row.basis,
  date_score: (row) => `${row.score ?? ""}`,
};

/** @param {number | null} second */
function stamp(second) {
  if (second === null || data.clock === null) return isoTime(second);
  return `${isoTime(second)}${data.clock < 0 ? "-" : "+"}${isoTime(Math.abs(data.clock) * 60).slice(11, 16)}`;
}

/** As in `formats/table.py`: one line, no control character, and no formula.
 * @param {string | null} value */
export function cell(value) {
  const text = (value ?? "")
    .toWellFormed()
    // biome-ignore lint/suspicious/noControlCharactersInRegex: Python takes these for spaces.
    .split(/(?:(?!\ufeff)[\s\x1c-\x1f\x85])+/)
    .filter(Boolean)
    .join(" ")
    .replace(/[\p{Cc}\ufffe\uffff]/gu, (one) => {
      const code = one.charCodeAt(0);
      return String.fromCharCode(code < 32 ? 0x2400 + code : code === 127 ? 0x2421 : 0xfffd);
    });
  return /^[=+\-@]/.test(text) ? `'${text}` : text;
}

/** @param {string[][]} lines @param {string} separator */
function joined(lines, separator) {
  const quoted = (/** @type {string} */ text) =>
    text.includes(separator) || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
  return lines.map((cells) => `${cells.map(quoted).join(separator)}\n`).join("");
}

/** @param {Row[]} rows @param {string[]} names */
function cells(rows, names) {
  return rows.map((row) => names.map((name) => cell(COLUMNS[name](row))));
}

/** The mark at its start tells Excel that it is UTF-8. @param {Row[]} rows */
export function csv(rows) {
  const names = Object.keys(COLUMNS);
  return `\ufeff${joined([names, ...cells(rows, names)], ",")}`;
}

/** For the clipboard. @param {Row[]} rows */
export function tabbed(rows) {
  return joined(cells(rows, ["when", "context", "citations", "status", "note"]), "\t");
}
