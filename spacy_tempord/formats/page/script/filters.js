/** The controls that set the view, and the line that says what it shows. */

import { WHOLE } from "./address.js";
import { byId, counted, field } from "./dom.js";
import { concernOf, rangeOf } from "./finding.js";
import { listen, setView, state } from "./state.js";

const FIELDS = /** @type {const} */ (["q", "from", "to", "source", "status"]);

/** The filters in words, which a printed page needs. @param {View} view */
function viewWords({ q, from, to, source, status, check }) {
  const chosen = byId("status").querySelector(":checked")?.textContent;
  const parts = [q && `“${q}”`, from && `from ${from}`, to && `to ${to}`, source];
  return [...parts, status && chosen, check && "not checked"].filter(Boolean).join(", ");
}

function draw() {
  const { view, axis, shown } = state;
  for (const name of FIELDS) if (field(name).value !== view[name]) field(name).value = view[name];
  const rows = state.rows.filter((row) => !row.dropped);
  const unchecked = rows.filter((row) => !row.checked);
  const urgent = unchecked.filter((row) => concernOf(row) < 3).length;
  const words = viewWords(view);
  const notes = [
    words
      ? `${shown.length.toLocaleString("en")} of ${counted(rows.length, "event")}`
      : counted(rows.length, "event"),
    rows.length > unchecked.length && `${rows.length - unchecked.length} checked`,
    state.rows.length > rows.length && `${state.rows.length - rows.length} dropped`,
  ];
  byId("count").textContent = notes.filter(Boolean).join(" · ");
  byId("filtered").textContent = words;
  byId("clear").hidden = !words;
  byId("check").ariaPressed = `${!!view.check}`;
  byId("urgent").textContent = urgent ? `${urgent}` : "";
  byId("range-fault").textContent = rangeOf(view, axis).fault;
  field("from").placeholder = field("to").placeholder = `any ${axis.unit}`;
}

/** The rows that are found start under the filters, wherever the list was. @param {Partial<View>} part */
function filter(part) {
  setView(part);
  const gap =
    byId("timeline").getBoundingClientRect().top - byId("find").getBoundingClientRect().bottom;
  if (gap < 0 && byId("timeline").checkVisibility()) scrollBy(0, gap);
}

export function startFilters() {
  listen(draw);
  for (const name of FIELDS) {
    field(name).addEventListener("input", () => filter({ [name]: field(name).value }));
  }
  byId("check").addEventListener("click", () => filter({ check: state.view.check ? "" : "1" }));
  byId("clear").addEventListener("click", () => {
    setView({ ...WHOLE, event: state.view.event });
    byId("count").focus();
  });
  byId("more-filters").addEventListener("click", () => {
    byId("more-filters").ariaExpanded = `${byId("find").classList.toggle("all")}`;
  });
}
