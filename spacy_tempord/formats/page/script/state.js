/** The rows as corrected, the view of them, and the work so far. All that is drawn listens here. */

import { readAddress, writeAddress } from "./address.js";
import { axisOf } from "./axis.js";
import { changeWords } from "./corrections_file.js";
import { data } from "./data.js";
import { filterOf, rankOf } from "./finding.js";
import { apply, startingRows } from "./replay.js";
import { canStore, KEY, restore, store } from "./storage.js";

const start = startingRows();
/** @type {(() => void)[]} */
const listeners = [];

const held = { id: "", rank: 0 };

export const state = {
  ...restore(),
  /** @type {Step[]} */
  undone: [],
  isStored: canStore(),
  rows: start,
  /** @type {Map<string, Row>} */
  byId: new Map(),
  /** Why each change that the page cannot show is not shown. @type {string[]} */
  unshown: [],
  axis: axisOf(start),
  view: readAddress(),
  /** The rows of the view, and the chosen one. @type {Row[]} */
  shown: [],
};

/** @param {() => void} listener */
export function listen(listener) {
  listeners.push(listener);
}

/** The carried changes, then those made here. */
export function allChanges() {
  return [...data.changes, ...state.steps.flatMap((step) => step.changes)];
}

export function chosenRow() {
  return state.byId.get(state.view.event);
}

/** @param {unknown[]} a @param {unknown[]} b */
export function isSameList(a, b) {
  return a.length === b.length && a.every((one, i) => one === b[i]);
}

/** Among those that need checking, the open row keeps its place while it is put right.
 * @param {Row} row */
export function listedRank(row) {
  return row.id === held.id ? held.rank : rankOf(row);
}

function show(isJump = false) {
  const [passes, chosen] = [filterOf(state.view, state.axis), chosenRow()];
  if (!chosen) state.view.event = "";
  const rows = state.rows.filter((row) => row === chosen || passes(row));
  const id = state.view.check && state.view.event;
  if (id !== held.id) Object.assign(held, { id, rank: chosen ? rankOf(chosen) : 0 });
  const shown = state.view.check ? rows.sort((a, b) => listedRank(a) - listedRank(b)) : rows;
  if (!isSameList(shown, state.shown)) state.shown = shown;
  writeAddress(state.view, isJump);
  for (const listener of listeners) listener();
}

/** A new filter that the chosen event does not pass closes it. @param {Partial<View>} part */
export function setView(part, isJump = false) {
  state.view = { ...state.view, ...part };
  const chosen = chosenRow();
  if (chosen && !("event" in part) && !filterOf(state.view, state.axis)(chosen)) {
    state.view.event = "";
  }
  show(isJump);
}

/** @param {Row[]} rows @param {Step[]} steps */
function replay(rows, steps) {
  state.rows = [...rows];
  for (const change of steps.flatMap((step) => step.changes)) {
    const fault = apply(state.rows, change);
    if (fault) state.unshown.push(`${changeWords(change)}: ${fault}`);
  }
  state.byId = new Map(state.rows.map((row) => [row.id, row]));
  state.axis = axisOf(state.rows);
}

function replayAll() {
  state.unshown = [];
  replay(start, state.steps);
}

function keep() {
  const { steps, saved, isSaved } = state;
  state.isStored = store({ steps, saved, isSaved });
  show();
}

/** @param {Step} step */
export function addStep(step, undone = /** @type {Step[]} */ ([])) {
  // As they will come back from a file: without the fields that are undefined.
  state.steps.push(JSON.parse(JSON.stringify(step)));
  Object.assign(state, { undone, isSaved: false });
  replay(state.rows, state.steps.slice(-1));
  keep();
}

export function undoStep() {
  const step = state.steps.pop();
  if (!step) return;
  state.undone.push(step);
  state.saved = Math.min(state.saved, state.steps.length);
  state.isSaved = false;
  replayAll();
  keep();
}

export function markSaved() {
  Object.assign(state, { saved: state.steps.length, isSaved: true });
  keep();
}

export function startState() {
  replayAll();
  show();
  // Another tab has the same page.
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== KEY || newValue === null) return;
    Object.assign(state, restore(), { undone: [] });
    replayAll();
    show();
  });
}
