/** Keep the work in the browser, under the documents that it is about. */

import { faultOf, isNewBeside } from "./corrections_file.js";
import { data } from "./data.js";

/** `saved` steps are in the last file that was saved; `isSaved` says that it has no others.
 * @typedef {{ steps: Step[], saved: number, isSaved: boolean }} Work
 * @typedef {Work & { version: number, keys: string[], revision: string, carried: number, at: number }} Stored */

const PREFIX = "spacy-tempord:";
const VERSION = 1;
export const KEY = PREFIX + data.key;

/** Whether it could be stored. @param {Work} work */
export function store(work) {
  const stored = {
    version: VERSION,
    keys: data.keys,
    revision: data.revision,
    carried: data.changes.length,
    at: Date.now(),
  };
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored, ...work }));
    return true;
  } catch {
    return false;
  }
}

export function canStore() {
  try {
    localStorage.setItem(PREFIX, "");
    localStorage.removeItem(PREFIX);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key @returns {Stored[]} */
function read(key) {
  try {
    /** @type {Stored} */
    const stored = JSON.parse(localStorage.getItem(key) ?? "");
    const isWhole = stored.steps.every((step) => !step.changes.some(faultOf));
    return stored.version === VERSION && isWhole && stored.keys.length ? [stored] : [];
  } catch {
    return [];
  }
}

/** The work on these documents or, if a folder has grown, the latest on some of them. */
function found() {
  const here = new Set(data.keys);
  const [own] = read(KEY);
  if (own || !canStore()) return own;
  return Object.keys(localStorage)
    .flatMap((key) => (key.startsWith(PREFIX) ? read(key) : []))
    .filter((stored) => stored.keys.every((key) => here.has(key)))
    .sort((a, b) => b.at - a.at)[0];
}

/** A page made with other corrections takes over only what was never saved: the file rules.
 * @returns {Work} */
export function restore() {
  const stored = found();
  if (!stored) return { steps: [], saved: 0, isSaved: true };
  const { steps, saved, isSaved } = stored;
  if (stored.revision === data.revision) return { steps, saved, isSaved };
  const isNew = isNewBeside(data.changes.slice(stored.carried));
  const unsaved = steps
    .map((step) => ({ ...step, changes: step.changes.filter(isNew) }))
    .filter((step, i) => i >= saved && step.changes.length);
  return { steps: unsaved, saved: 0, isSaved: !unsaved.length };
}
