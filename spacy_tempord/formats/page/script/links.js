/** Ways from the details to other rows, and to the text. */

import { addressOf } from "./address.js";
import { citation } from "./data.js";
import { button, make } from "./dom.js";
import { choose } from "./focus.js";
import { whenOf } from "./row.js";
import { showInText } from "./text.js";

/** @param {Row} row @param {import("./dom.js").Child[]} children */
export function rowLink(row, ...children) {
  const link = make("a", { href: addressOf({ event: row.id }) }, ...children);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    choose(row, "link");
  });
  return link;
}

/** So many words stand on each side of an event that is told in brief. */
const BRIEF = 6;

/** A row in brief. @param {Row} row */
export function brief({ wording, context: [before, word, after] }) {
  const [lead, tail] = [before.split(" "), after.split(" ")];
  const words = [
    lead.length > BRIEF + 3 ? `… ${lead.slice(-BRIEF - 1).join(" ")}` : before,
    make("b", {}, word),
    tail.length > BRIEF + 3 ? `${tail.slice(0, BRIEF + 1).join(" ")} …` : after,
  ];
  return wording ? [wording] : words;
}

/** @param {Row} row */
export function dateOf(row) {
  return make("span", { class: "date" }, whenOf(row));
}

/** @param {Extent} mention */
export function sourceLink(mention) {
  const attributes = { class: "link", title: "Show it in the text" };
  return button(citation(mention) || "In the text", () => showInText(mention), attributes);
}
