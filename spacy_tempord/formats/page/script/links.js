/** Ways from the details to other rows, and to the text. */

import { addressOf } from "./address.js";
import { citation } from "./data.js";
import { button, make } from "./dom.js";
import { choose } from "./focus.js";
import { sentenceNodes } from "./row.js";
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

/** A row in brief. @param {Row} row */
export function brief(row) {
  return [make("span", { class: "date" }, row.when || "No date"), " ", ...sentenceNodes(row)];
}

/** @param {Extent} mention */
export function sourceLink(mention) {
  const attributes = { class: "link", title: "Show it in the text" };
  return button(citation(mention) || "In the text", () => showInText(mention), attributes);
}
