/** What opens under the chosen row: why it is there, what to do about it, and its neighbours. */

import { keepApart, mergeRows, toggleChecked, toggleDropped } from "./actions.js";
import { precedes } from "./calendar.js";
import { citations, nameOf } from "./data.js";
import { button, byId, make } from "./dom.js";
import { matcher } from "./finding.js";
import { reveal } from "./focus.js";
import { correctionForm } from "./form.js";
import { brief, dateOf, rowLink, sourceLink } from "./links.js";
import { sentenceNodes } from "./row.js";
import { state } from "./state.js";
import { why } from "./why.js";

const [NEIGHBOURS, CANDIDATES] = [2, 6];

/** @param {Row} other @param {import("./dom.js").Child[]} actions */
function offer(other, ...actions) {
  const cited = make("span", { class: "quiet" }, ` ${citations(other).slice(0, 2).join("; ")}`);
  const words = make(
    "span",
    {},
    rowLink(other, dateOf(other), " ", ...sentenceNodes(other)),
    cited,
  );
  return make("li", { class: "offer" }, words, make("span", { class: "actions" }, ...actions));
}

/** @param {Row} row */
function suggestions(row) {
  const likely = offers(row, row.likely);
  const rest = offers(
    row,
    row.similar.filter((id) => !row.likely.includes(id)),
  );
  const question = make("h3", {}, "Is this the same event?");
  const summary = make("summary", {}, `Less likely to be the same event (${rest.length})`);
  return [
    ...(likely.length ? [make("div", { class: "card" }, question, make("ul", {}, ...likely))] : []),
    ...(rest.length ? [make("details", { class: "card" }, summary, make("ul", {}, ...rest))] : []),
  ];
}

/** @param {Row} row @param {string[]} ids */
function offers(row, ids) {
  const others = ids.flatMap((id) => state.byId.get(id) ?? []).filter((x) => !x.dropped);
  return others.map((other) =>
    offer(
      other,
      button("Same event", () => mergeRows(row, other)),
      button("Different", () => keepApart(row, [row.mentions[0]], other.mentions[0])),
    ),
  );
}

/** It offers the nearest rows until something is typed. @param {Row} row */
function mergePicker(row) {
  const [search, found] = [make("input", { type: "search" }), make("ul")];
  const index = state.rows.indexOf(row);
  const nearest = [...state.rows.entries()]
    .filter(([, other]) => other !== row && !other.dropped)
    .sort(([a], [b]) => Math.abs(a - index) - Math.abs(b - index))
    .map(([, other]) => other);
  const fill = () => {
    const others = nearest.filter(matcher(search.value)).slice(0, CANDIDATES);
    const items = others.map((other) =>
      offer(
        other,
        button("Merge", () => mergeRows(row, other)),
      ),
    );
    found.replaceChildren(...(items.length ? items : [make("li", {}, "No other row matches.")]));
  };
  search.addEventListener("input", fill);
  fill();
  return make(
    "div",
    {},
    make("label", {}, "Find the row that tells the same event", search),
    found,
  );
}

/** How two rows are ordered. `a` is listed above `b`. @param {Row} a @param {Row} b */
function orderOf(a, b) {
  if (precedes(a, b)) return ["BEFORE", "by their dates"];
  return (!(a.redated || b.redated) && b.order[a.id]) || ["VAGUE", "order not known"];
}

/** @param {Row} row */
function neighbours(row) {
  const rows = state.rows.filter((other) => other === row || !other.dropped);
  const index = rows.indexOf(row);
  const items = rows.flatMap((other, i) => {
    if (i === index || Math.abs(i - index) > NEIGHBOURS) return [];
    const [relation, how] = i < index ? orderOf(other, row) : orderOf(row, other);
    const side =
      { BEFORE: i < index ? "Earlier" : "Later", EQUAL: "Same time" }[relation] ?? "Near";
    const words = make(
      "span",
      {},
      rowLink(other, dateOf(other), " ", ...brief(other)),
      make("span", { class: "quiet" }, ` (${how})`),
    );
    return make("li", {}, make("span", { class: "side" }, side), " ", words);
  });
  return items.length
    ? [make("h3", {}, "Before and after"), make("ul", { class: "near" }, ...items)]
    : [];
}

/** Buttons that each open a panel below them. Closing one returns the focus to its button.
 * @param {HTMLElement} slot @returns {(label: string, build: (close: () => void) => Node) => HTMLElement} */
function panels(slot) {
  /** @type {HTMLElement | null} */
  let opener = null;
  const close = () => {
    slot.replaceChildren();
    opener?.setAttribute("aria-expanded", "false");
    opener?.focus();
    opener = null;
  };
  slot.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  });
  return (label, build) => {
    const toggle = () => {
      const wasOpen = opener === own;
      close();
      if (wasOpen) return;
      opener = own;
      own.setAttribute("aria-expanded", "true");
      slot.append(build(close));
      slot.querySelector("input")?.focus({ preventScroll: true });
      slot.querySelector("input")?.select();
      reveal(slot);
    };
    const own = button(label, toggle, { "aria-expanded": "false" });
    return own;
  };
}

/** Open the form of the chosen row. */
export function startCorrecting() {
  const opener = byId("list").querySelector(".details button[aria-expanded]");
  if (opener instanceof HTMLElement && opener.ariaExpanded === "false") opener.click();
}

/** @param {Row} row */
export function detailsOf(row) {
  const slot = make("div", { class: "panel" });
  const opens = panels(slot);
  const editing = [
    opens("Correct…", (close) => correctionForm(row, close)),
    button(row.checked ? "Mark as not checked" : "Mark as checked", () => toggleChecked(row)),
    opens("Merge with…", () => mergePicker(row)),
  ];
  const source = sourceLink(row.mentions[0]);
  source.textContent = "Show in text";
  return make(
    "section",
    { class: "details", "aria-label": `About ${nameOf(row)}` },
    ...why(row),
    ...(row.dropped ? [] : suggestions(row)),
    make(
      "p",
      { class: "actions" },
      ...(row.dropped ? [] : editing),
      button(row.dropped ? "Restore" : "Drop", () => toggleDropped(row)),
      source,
    ),
    slot,
    ...(row.dropped ? [] : neighbours(row)),
  );
}
