/** Undo, save, load and export, and what the user must know about their work. */

import { act, announce, redo, undo } from "./actions.js";
import { fileText, isNewBeside, readFile } from "./corrections_file.js";
import { data } from "./data.js";
import { byId, closest, counted, field, make } from "./dom.js";
import { allChanges, listen, markSaved, state } from "./state.js";
import { csv, tabbed } from "./table.js";

const MAX_BYTES = 100_000_000;
const stem = data.title
  .replace(/\.\w{1,5}$/, "")
  .replace(/[^\p{L}\p{N}]+/gu, "-")
  .slice(0, 60);

/** @param {string} name @param {string} text @param {string} type */
function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function save() {
  const seen = new Set([data.seen, state.steps.flatMap((step) => step.seen ?? [])].flat());
  // Two rows may have one mark, and then it counts twice.
  const own = data.marks.split(" ").filter(Boolean);
  for (const mark of own) seen.delete(mark);
  download("corrections.json", fileText(allChanges(), [...seen, ...own]), "application/json");
  markSaved();
  announce("Saved with your downloads. Give the file to --corrections to reach every export.");
}

/** A file's changes follow those that the page has already. @param {File} file */
async function load(file) {
  const read = file.size > MAX_BYTES ? "It is too large." : readFile(await file.arrayBuffer());
  if (typeof read === "string") return announce(`${file.name} was not loaded. ${read}`, "fault");
  const changes = read.changes.filter(isNewBeside(allChanges()));
  if (!changes.length) return announce(`${file.name} has no change that this page lacks.`);
  const label = `Loaded ${counted(changes.length, "change")} from ${file.name}`;
  act({ label, changes, seen: read.seen });
}

async function copy() {
  const rows = state.shown;
  try {
    await navigator.clipboard.writeText(tabbed(rows));
    announce(`Copied ${counted(rows.length, "row")}.`);
  } catch {
    announce("The browser refused. Select the rows, and copy them as you would text.", "fault");
  }
}

function isAtRisk() {
  return !(state.isStored || state.isSaved) && state.steps.length > 0;
}

function draw() {
  const { steps, undone, saved, isSaved } = state;
  for (const [id, step] of Object.entries({ undo: steps.at(-1), redo: undone.at(-1) })) {
    field(id).disabled = !step;
    field(id).title = step?.label ?? "";
  }
  const unsaved = steps.length - saved;
  byId("save").classList.toggle("main", !isSaved && steps.length > 0);
  byId("unsaved").textContent = unsaved ? `${unsaved}` : "";
  byId("unstored").hidden = state.isStored || !steps.length;
  const unfit = [...data.unfit, ...state.unshown];
  byId("unfit").hidden = !unfit.length;
  byId("unfit-count").textContent = counted(unfit.length, "correction");
  byId("unfit-list").replaceChildren(...unfit.map((message) => make("li", {}, message)));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const menu = /** @type {HTMLDetailsElement} */ (byId("menu"));
  if (event.key === "Escape" && menu.open) {
    event.stopPropagation();
    menu.open = false;
    menu.querySelector("summary")?.focus();
  }
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const isTyping = closest(event.target, "input, textarea");
  const keys = { s: save, z: !isTyping && (event.shiftKey ? redo : undo), y: !isTyping && redo };
  const action = new Map(Object.entries(keys)).get(event.key.toLowerCase());
  if (!action) return;
  event.preventDefault();
  action();
}

export function startToolbar() {
  listen(draw);
  const actions = {
    undo,
    redo,
    save,
    copy,
    load: () => field("file").click(),
    csv: () => download(`${stem}.csv`, csv(state.shown), "text/csv"),
    print: () => print(),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  field("file").addEventListener("change", async () => {
    for (const file of field("file").files ?? []) await load(file);
    field("file").value = "";
  });
  document.addEventListener("click", ({ target }) => {
    const menu = /** @type {HTMLDetailsElement} */ (byId("menu"));
    if (!menu.open || closest(target, "#menu summary")) return;
    menu.open = false;
    if (closest(target, "#menu")) menu.querySelector("summary")?.focus();
  });
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
}
