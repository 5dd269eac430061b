/** The rows under their headings. */

import { toggleChecked, toggleDropped } from "./actions.js";
import { detailsOf, startCorrecting } from "./details.js";
import { byId, closest, make, stepByKey } from "./dom.js";
import { CONCERNS } from "./finding.js";
import { choose, close, focusRow, lineOf } from "./focus.js";
import { headingsOf } from "./headings.js";
import { rowElement, setCaveat } from "./row.js";
import { chosenRow, isSameList, listedRank, listen, state } from "./state.js";
import { tabbed } from "./table.js";
import { showInText } from "./text.js";

/** A long list is cut into blocks of so many rows, which are laid out when they come near. */
const [BLOCK, LONG] = [25, 200];
const list = byId("list");
/** @type {{ element: HTMLElement, items: (Row | string)[] }[]} */
const blocks = [];
const drawn = {
  /** @type {Row[] | null} */ rows: null,
  /** @type {Row[] | null} */ shown: null,
  check: "",
  /** @type {Row | undefined} */ open: undefined,
  /** The row at which the keyboard enters the list. @type {Row | undefined} */
  stop: undefined,
};

/** A block that has not changed is left alone, and one that has keeps its place and height.
 * @param {number} number @param {string[]} headings Those of all the rows that are shown. */
function drawBlock(number, headings) {
  const start = number * BLOCK;
  const rows = state.shown.slice(start, start + BLOCK);
  const items = rows.flatMap((row, i) => {
    const isFirst = headings[start + i] !== (headings[start + i - 1] ?? "");
    return isFirst ? [headings[start + i], row] : [row];
  });
  const element = blocks[number]?.element ?? list.appendChild(make("div", { class: "block" }));
  if (isSameList(items, blocks[number]?.items ?? [])) return;
  blocks[number] = { element, items };
  /** @type {HTMLElement[]} */
  const children = [];
  for (const [i, item] of items.entries()) {
    if (typeof item === "string") children.push(make("h2", {}, item));
    else if (typeof items[i - 1] === "object") children.at(-1)?.append(rowElement(item));
    else children.push(make("ol", {}, rowElement(item)));
  }
  element.replaceChildren(...children);
}

function drawRows() {
  const placed = state.view.check
    ? state.shown.map((row) => ({ words: CONCERNS[Math.floor(listedRank(row))], caveat: "" }))
    : headingsOf(state.shown);
  for (const [i, row] of state.shown.entries()) setCaveat(row, placed[i].caveat ?? "");
  const headings = placed.map(({ words }) => words);
  const count = Math.ceil(headings.length / BLOCK);
  for (const { element } of blocks.splice(count)) element.remove();
  for (let number = 0; number < count; number++) drawBlock(number, headings);
  const isDone = state.view.check && state.rows.every((row) => row.checked || row.dropped);
  const reason = isDone ? "Every row has been checked." : "No row matches.";
  byId("empty").hidden = count > 0;
  byId("empty").textContent = state.rows.length ? reason : "No events were found.";
  list.classList.toggle("long", state.shown.length > LONG);
}

/** @param {Row | undefined} row */
function setStop(row) {
  if (drawn.stop) lineOf(drawn.stop).tabIndex = -1;
  if (row) lineOf(row).tabIndex = 0;
  drawn.stop = row;
}

/** @param {Row | undefined} row */
function setOpen(row) {
  for (const [one, isOpen] of /** @type {const} */ ([
    [drawn.open, false],
    [row, true],
  ])) {
    if (!one) continue;
    lineOf(one).setAttribute("aria-expanded", `${isOpen}`);
    rowElement(one).classList.toggle("open", isOpen);
    if (isOpen) rowElement(one).append(detailsOf(one));
    else rowElement(one).querySelector(".details")?.remove();
  }
  drawn.open = row;
}

function draw() {
  const { rows, shown, view } = state;
  const isChanged = rows !== drawn.rows;
  if (isChanged || shown !== drawn.shown || view.check || drawn.check) drawRows();
  if (isChanged || chosenRow() !== drawn.open) setOpen(chosenRow());
  const stop = state.byId.get(drawn.stop?.id ?? "");
  setStop(chosenRow() ?? (stop && rowElement(stop).isConnected ? stop : shown[0]));
  Object.assign(drawn, { rows, shown, check: view.check });
}

/** @param {EventTarget | null} target */
function rowOf(target) {
  return state.byId.get(closest(target, ".row")?.dataset.id ?? "");
}

/** @param {Row} row */
function toggle(row) {
  if (row === chosenRow()) close();
  else choose(row, "row");
}

/** @type {Map<string, (row: Row) => void>} */
const SHORTCUTS = new Map(
  Object.entries({
    c: toggleChecked,
    delete: toggleDropped,
    e(/** @type {Row} */ row) {
      choose(row, "row");
      startCorrecting();
    },
    t(/** @type {Row} */ row) {
      choose(row, "row");
      showInText(row.mentions[0]);
    },
  }),
);

/** @param {KeyboardEvent} event */
function onKey(event) {
  const row = closest(event.target, ".line") && rowOf(event.target);
  if (!row) return;
  const index = stepByKey(event, state.shown.indexOf(row), state.shown.length);
  if (index !== null) (chosenRow() ? choose : focusRow)(state.shown[index], "row");
  else if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    toggle(row);
  } else if (!(event.ctrlKey || event.metaKey || event.altKey || event.repeat)) {
    const action = SHORTCUTS.get(event.key.toLowerCase());
    if (action) event.preventDefault();
    action?.(row);
  }
}

/** Several selected rows are copied as a table. @param {ClipboardEvent} event */
function onCopy(event) {
  const selection = getSelection();
  const ends = [selection?.anchorNode, selection?.focusNode];
  if (!selection || !ends.every((node) => node && list.contains(node))) return;
  const rows = state.shown.filter((row) => selection.containsNode(lineOf(row), true));
  if (rows.length < 2) return;
  event.clipboardData?.setData("text/plain", tabbed(rows));
  event.preventDefault();
}

export function startList() {
  listen(draw);
  list.addEventListener("keydown", onKey);
  list.addEventListener("focusin", ({ target }) => setStop(rowOf(target)));
  list.addEventListener("click", ({ target }) => {
    const row = rowOf(target);
    const isSelecting =
      row && `${getSelection()}` && getSelection()?.containsNode(lineOf(row), true);
    if (row && closest(target, ".tick")) toggleChecked(row);
    else if (row && closest(target, ".line") && !isSelecting) toggle(row);
  });
  document.addEventListener("copy", onCopy);
}
