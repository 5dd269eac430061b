/** The form that corrects a row. Only the fields that were changed become a correction. */

import { correct } from "./actions.js";
import { enclosing, precedes, unitWords } from "./calendar.js";
import { data, nameOf, sentenceOf } from "./data.js";
import { button, make } from "./dom.js";
import { STATUSES } from "./replay.js";
import { STATUS_WORDS } from "./row.js";
import { readEnd, readTimes } from "./typed_times.js";

/** A field that says how it reads what is typed.
 * @param {string} label @param {string} value @param {string} hint */
function dateField(label, value, hint) {
  const id = `${label.toLowerCase()}-reading`;
  const input = make("input", { value, autocomplete: "off", "aria-describedby": id });
  const reading = make("span", { id, class: "reading", "aria-live": "polite" }, hint);
  return {
    input,
    element: make("div", {}, make("label", {}, label, input), reading),
    typed: () => (input.value.trim() === value ? undefined : input.value),
    /** @param {string} fault @param {string | undefined} words @param {boolean} isFinal */
    say(fault, words, isFinal) {
      reading.textContent = fault || (words ? `Read as ${words}` : hint);
      input.setAttribute("aria-invalid", `${isFinal && !!fault}`);
    },
  };
}

/** A time alone is on the row's day, and a day alone in its year. The field then says which.
 * @template {object} T
 * @param {(text: string, clock: number | null) => T | string} read
 * @param {string} typed @param {Limits} near */
function completed(read, typed, { first, last }) {
  const own = read(typed, data.clock);
  if (typeof own !== "string" || first === null || last === null) return own;
  const isTime = /^\s*\d\d?(?::\d\d|(?:\.\d\d)? ?[ap]\.?m)/i.test(typed);
  const unit = isTime ? "day" : "year";
  if (!(isTime || /\p{L}/u.test(typed)) || enclosing(first, unit).last < last) return own;
  const known = unitWords(first, unit);
  const other = read(isTime ? `${known} ${typed}` : `${typed} ${known}`, data.clock);
  return typeof other === "string" ? own : other;
}

/** @param {Row} row @param {string | undefined} date @param {string | undefined} end
 * @returns {{ start?: Typed, end?: Typed, faults: [string, string] }} */
function readDates(row, date, end) {
  const times = date === undefined ? {} : completed(readTimes, date, row);
  const start = typeof times === "string" ? undefined : times.start;
  const ending = end === undefined ? undefined : completed(readEnd, end, start ?? row);
  const stretchEnd = typeof times === "string" ? undefined : times.end;
  const last = typeof ending === "string" ? undefined : (ending ?? stretchEnd);
  const oldEnd = { first: null, last: row.end ? row.until : null };
  const isBackwards = (start || last) && precedes(last ?? oldEnd, start ?? row);
  const fault = isBackwards ? "It would end before it starts." : "";
  return {
    start,
    end: last,
    faults: [typeof times === "string" ? times : "", typeof ending === "string" ? ending : fault],
  };
}

/** @param {Row} row @param {() => void} cancel */
export function correctionForm(row, cancel) {
  const date = dateField("Date", row.start, "Such as 12 March 2024, before 2024, or no date");
  const end = dateField("End", row.end, "If it went on for a time");
  const status = make(
    "select",
    {},
    ...STATUSES.map((value) => make("option", { value }, STATUS_WORDS[value])),
  );
  status.value = row.status;
  const wording = make("textarea", { rows: "2" }, sentenceOf(row));
  const note = make("textarea", { rows: "2" }, row.note);
  const form = make(
    "form",
    { "aria-label": `Correct ${nameOf(row)}` },
    date.element,
    end.element,
    make("label", {}, "Status", status),
    make("label", { class: "wide" }, "Wording", wording),
    make("label", { class: "wide" }, "Note", note),
    make(
      "p",
      { class: "actions wide" },
      make("button", { class: "main" }, "Apply"),
      button("Cancel", cancel),
    ),
  );
  const check = (isFinal = true) => {
    const read = readDates(row, date.typed(), end.typed());
    date.say(read.faults[0], read.start?.spelled, isFinal);
    end.say(read.faults[1], read.end?.spelled, isFinal);
    return read;
  };
  const edited = (/** @type {HTMLTextAreaElement} */ area) =>
    area.value.trim() === area.defaultValue.trim() ? undefined : area.value.trim();
  form.addEventListener("input", () => check(false));
  form.addEventListener("change", () => check());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const read = check();
    if (read.faults.some(Boolean)) return (read.faults[0] ? date : end).input.focus();
    const fields = {
      date: read.start?.value,
      end: read.end?.value,
      status: status.value === row.status ? undefined : status.value,
      wording: edited(wording),
      note: edited(note),
    };
    if (Object.values(fields).every((value) => value === undefined)) return cancel();
    correct(row, `Corrected ${nameOf(row)}`, fields);
  });
  return form;
}
