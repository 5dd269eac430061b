/** The file that `--corrections` takes. */

import { data } from "./data.js";

const TEXT = ["string", "number"];
const WORDS_FIELDS = new Map(
  Object.entries({
    source: TEXT,
    before: TEXT,
    word: TEXT,
    after: TEXT,
    written: TEXT,
    check: TEXT,
    nth: TEXT,
    repeated: ["boolean"],
    beside: ["object"],
  }),
);
const FLAGS = ["checked", "drop", "add"];
const TEXTS = ["date", "end", "status", "wording", "note", "was", "was_status", "source"];

/** @param {Change[]} changes @param {string[]} seen */
export function fileText(changes, seen) {
  const lines = changes.map((change) => `\n  ${JSON.stringify(change)}`).join(",");
  const head = `"spacy-tempord": "corrections", "version": ${data.version}`;
  return `{${head}, "changes": [${lines}\n ],\n "seen": ${JSON.stringify(seen.join(" "))}}\n`;
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} words */
function isWords(words) {
  return (
    isObject(words) &&
    typeof words.word === "string" &&
    Object.entries(words).every(([key, one]) => WORDS_FIELDS.get(key)?.includes(typeof one))
  );
}

/** What is wrong with a change, if anything. @param {unknown} change */
export function faultOf(change) {
  if (!isObject(change)) return "it is not an object";
  if (!(change.event || change.add)) return "it names no event";
  for (const [key, value] of Object.entries(change)) {
    const isRight = ["event", "merge", "split"].includes(key)
      ? isWords(value)
      : key === "also"
        ? Array.isArray(value) && value.every(isWords)
        : FLAGS.includes(key)
          ? typeof value === "boolean"
          : TEXTS.includes(key) && (value === null || TEXT.includes(typeof value));
    if (!isRight || (key === "status" && typeof value !== "string")) {
      return `“${key}” is not a field, or has the wrong kind of value`;
    }
  }
  return "";
}

/** @param {ArrayBuffer} bytes */
function decoded(bytes) {
  const [a, b] = new Uint8Array(bytes);
  const encoding = a === 0xff && b === 0xfe ? "utf-16le" : a === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** Return a file's contents, or else why it is refused.
 * @param {ArrayBuffer} bytes @returns {{ changes: Change[], seen: string[] } | string} */
export function readFile(bytes) {
  let file;
  try {
    file = JSON.parse(decoded(bytes));
  } catch (error) {
    return `It is not JSON (${/** @type {Error} */ (error).message}).`;
  }
  if (file?.["spacy-tempord"] !== "corrections" || !Array.isArray(file.changes)) {
    return "It is no corrections file.";
  }
  if (file.version > data.version) return "A later spacy-tempord wrote it. Make the page anew.";
  if (file.version !== data.version) return `It needs "version": ${data.version}.`;
  const faults = file.changes.map(faultOf);
  const bad = faults.findIndex(Boolean);
  if (bad >= 0) return `In change ${bad + 1}, ${faults[bad]}.`;
  return { changes: file.changes, seen: `${file.seen ?? ""}`.match(/\S+/g) ?? [] };
}

/** The same for the same change, whoever wrote its fields in which order. @param {Change} change */
function signature(change) {
  return JSON.stringify(change, (_, value) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort()) : value,
  );
}

/** A test that passes each change but those already known, once for each time that they are.
 * @param {Change[]} known @returns {(change: Change) => boolean} */
export function isNewBeside(known) {
  const left = Map.groupBy(known, signature);
  return (change) => !left.get(signature(change))?.pop();
}

/** As in "the pump [failed] at noon". @param {Change} change */
export function changeWords({ event, wording }) {
  if (!event) return `“${wording}”`;
  const before = `${event.before ?? ""}`.split(" ").slice(-6).join(" ");
  const after = `${event.after ?? ""}`.split(" ").slice(0, 6).join(" ");
  return `“${before}[${event.word}]${after}”${event.source ? ` in ${event.source}` : ""}`;
}
