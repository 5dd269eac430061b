/** One row of the list: its date, its sentence and its source. */

import { countWords } from "./axis.js";
import { citations, data } from "./data.js";
import { make } from "./dom.js";
import { isUnsure } from "./finding.js";

/** @type {Record<Status, string>} */
export const STATUS_WORDS = {
  happened: "Happened",
  planned: "Planned",
  negated: "Did not happen",
  possible: "May have happened",
};
const MOST_CITED = 2;

/** Each kind has its own shape. @param {Row} row */
export function kindOf(row) {
  if (row.status === "planned") return "planned";
  if (!(row.when || row.counted)) return "undated";
  const isDoubted = row.disputed || row.basis === "bounded" || row.status !== "happened";
  return isDoubted || isUnsure(row) ? "doubtful" : "dated";
}

/** The sentence, with the event's word in bold. @param {Row} row */
export function sentenceNodes({ wording, context: [before, word, after] }) {
  return wording ? [wording] : [before, make("b", {}, word), after];
}

/** An event that others are counted from has no words for its time. @param {Row} row */
export function whenOf({ when, counted }) {
  return when || (counted ? countWords(counted.first, data.origins[counted.origin]) : "No date");
}

/** A long date breaks between its days, rather than within one. @param {Row} row */
function whenNodes(row) {
  const when = whenOf(row);
  if (when.length < 20) return [when];
  const pieces = when.split(/(\b\d\d? [A-Z][a-z]{2}\b(?: \d{4},?)?)/);
  return pieces.map((one, i) => (i % 2 ? make("span", {}, one) : one));
}

/** @param {Row} row */
function tags(row) {
  /** @type {[unknown, string, string?][]} */
  const all = [
    [row.dropped, "Dropped", "warning"],
    [row.status !== "happened", STATUS_WORDS[row.status]],
    [row.disputed, "Sources disagree", "warning"],
    [row.likely.length && !row.checked, "Possible duplicate"],
    [isUnsure(row), "Unsure date"],
    [row.basis === "given", "Your date"],
    [row.wording, "Your wording"],
  ];
  return all.flatMap(([has, words, kind = ""]) =>
    has ? [" ", make("span", { class: `tag ${kind}` }, words)] : [],
  );
}

/** @type {WeakMap<Row, HTMLElement>} */
const drawn = new WeakMap();

/** Say beside its date that a row need not lie in its heading's period, or stop saying so.
 * @param {Row} row @param {string} caveat */
export function setCaveat(row, caveat) {
  const when = rowElement(row).querySelector(".when");
  if (caveat) when?.setAttribute("data-caveat", caveat);
  else when?.removeAttribute("data-caveat");
}

/** @param {Row} row */
export function rowElement(row) {
  const known = drawn.get(row);
  if (known) return known;
  const cited = citations(row);
  const rest = cited.splice(MOST_CITED);
  const more = rest.length
    ? [
        make("span", { class: "on-screen" }, `; and ${rest.length} more`),
        make("span", { class: "on-paper" }, `; ${rest.join("; ")}`),
      ]
    : [];
  const source = make(
    "span",
    { class: "cited" },
    make("span", {}, cited.join("; "), ...more),
    ...tags(row),
  );
  const line = make(
    "div",
    { class: "line", role: "button", tabindex: "-1", "aria-expanded": "false" },
    make("span", { class: `when ${kindOf(row)}` }, ...whenNodes(row)),
    " ",
    make("span", {}, make("span", { class: "what" }, ...sentenceNodes(row)), " ", source),
    row.note && make("span", { class: "note" }, `Note: ${row.note}`),
  );
  const tick = make("button", {
    class: "tick",
    type: "button",
    tabindex: "-1",
    title: row.checked ? "Checked" : "Mark as checked",
    "aria-label": "Checked",
    "aria-pressed": `${row.checked}`,
  });
  const element = make(
    "li",
    { class: row.dropped ? "row dropped" : "row", "data-id": row.id },
    line,
    tick,
  );
  drawn.set(row, element);
  return element;
}
