/** What a user can do to the rows. Each is one step, which is announced and can be undone. */

import { precedes } from "./calendar.js";
import { mentionsOf, nameOf, quote } from "./data.js";
import { button, byId, make } from "./dom.js";
import { choose, focusRow } from "./focus.js";
import { datesOf } from "./joining.js";
import { rowAt } from "./replay.js";
import { addStep, chosenRow, setView, state, undoStep } from "./state.js";
import { changeTo, locate, wordsOf } from "./words.js";

const SHOWN_FOR = 8000;
let timer = 0;

/** A fault stays until it is dismissed.
 * @param {string} message @param {"done" | "undoable" | "fault"} kind */
export function announce(message, kind = "done") {
  const clear = () => byId("toast").replaceChildren();
  const offer = { undoable: button("Undo", undo), fault: button("Dismiss", clear), done: null }[
    kind
  ];
  byId("toast").replaceChildren(make("span", {}, message), ...(offer ? [offer] : []));
  clearTimeout(timer);
  if (kind !== "fault") timer = setTimeout(clear, SHOWN_FOR);
}

/** @param {Step} step */
export function act(step) {
  addStep(step);
  const risk = state.isStored ? "" : ". This browser cannot store it, so save before you leave.";
  announce(step.label + risk, "undoable");
}

/** @param {Step} step */
function showRowOf({ changes: [change, ...more] }) {
  const row = state.rows[rowAt(state.rows, change?.event ? locate(change.event) : null)];
  if (row && chosenRow() && !more.length) choose(row, "link");
  else focusRow(row);
}

export function undo() {
  const step = state.steps.at(-1);
  if (!step) return;
  undoStep();
  announce(`Undone: ${step.label}`);
  showRowOf(step);
}

export function redo() {
  const step = state.undone.at(-1);
  if (!step) return;
  addStep(step, state.undone.slice(0, -1));
  announce(step.label, "undoable");
  showRowOf(step);
}

/** @param {Row} row @param {string} label @param {Change} fields */
export function correct(row, label, fields) {
  act({ label, changes: [{ ...changeTo(row), ...fields }] });
  focusRow(state.byId.get(row.id));
}

/** After a change that takes a row out of the view, work goes on with the next one.
 * @param {Row} row @param {string} label @param {Change} fields */
function correctAndLeave(row, label, fields) {
  const [index, wasOpen] = [state.shown.indexOf(row), row === chosenRow()];
  const next = state.shown[index + 1] ?? state.shown[index - 1];
  act({ label, changes: [{ ...changeTo(row), ...fields }] });
  if (wasOpen) setView({ event: next?.id ?? "" });
  focusRow(next && state.byId.get(next.id));
}

/** @param {Row} row */
export function toggleChecked(row) {
  const checked = !row.checked;
  const label = `Marked ${nameOf(row)} as ${checked ? "checked" : "not checked"}`;
  (checked && state.view.check ? correctAndLeave : correct)(row, label, { checked });
}

/** @param {Row} row */
export function toggleDropped(row) {
  if (row.dropped) correct(row, `Restored ${nameOf(row)}`, { drop: false });
  else correctAndLeave(row, `Dropped ${nameOf(row)}`, { drop: true });
}

/** One document cannot dispute itself, so of two dates that it gives, the open row's is chosen.
 * @param {Row} row @param {Row} other */
export function mergeRows(row, other) {
  const isLost = row.parts.some((a) =>
    other.parts.some(
      (b) => a.mentions[0][0] === b.mentions[0][0] && (precedes(a, b) || precedes(b, a)),
    ),
  );
  const isChosen = other.basis === "given" ? row.basis === "given" : isLost && !row.disputed;
  const dates = isChosen ? datesOf(row) : null;
  const label = `Merged ${nameOf(row)} with ${nameOf(other)}${dates ? `, and dated it ${row.when}` : ""}`;
  const [event, merge] = [row, other].map((one) => wordsOf(one.mentions[0]));
  // Without these, the next run might leave a source of either row behind.
  const rest = [row, other].flatMap((one) => mentionsOf(one).slice(1)).map(wordsOf);
  const also = rest.length ? rest : undefined;
  // Of two things that the user has said, the command would keep only the later.
  const note = row.note && other.note ? [...new Set([row.note, other.note])].join(" ") : undefined;
  const wording = (other.wording && row.wording) || undefined;
  const checked = row.checked || other.checked || undefined;
  act({ label, changes: [{ event, also, merge, ...dates, note, wording, checked }] });
  focusRow(state.byId.get(row.id));
}

/** Say that a mention is another event than each of some others.
 * @param {Row} row @param {Extent[]} others @param {Extent} mention */
export function keepApart(row, others, mention) {
  const isOwn = mentionsOf(row).includes(mention);
  const label = `${isOwn ? "Split" : "Kept"} “${quote(mention)}” ${isOwn ? "off" : "apart"} from ${nameOf(row)}`;
  const [words, split] = [others.map(wordsOf), wordsOf(mention)];
  const also = words.length > 1 ? words.slice(1) : undefined;
  act({ label, changes: words.map((event, i) => ({ event, also: i ? undefined : also, split })) });
  focusRow(state.byId.get(row.id));
}

/** Choose the event that some words tell, after adding it if there is none. @param {Extent} extent */
export function addEvent(extent) {
  const known = state.rows[rowAt(state.rows, extent)];
  if (known) announce(`These words include an event already: ${nameOf(known)}`);
  else act({ label: `Added “${quote(extent)}”`, changes: [{ event: wordsOf(extent), add: true }] });
  const row = state.rows[rowAt(state.rows, extent)];
  if (row) choose(row, "link");
  return !known;
}
