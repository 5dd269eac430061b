/** The date of a row that has been changed, joined or split, and its place among the others. */

import { boundsWords, enclosing, precedes, shortened } from "./calendar.js";
import { data, quote, sentenceAround, UNDATED } from "./data.js";
import { readEnd, readTimes } from "./typed_times.js";

/** @param {Dating} one @returns {Dating} */
export function datingOf({ when, start, end, first, last, until, length, basis, score }) {
  return { when, start, end, first, last, until, length, basis, score, value: undefined };
}

/** @param {Pick<Dating, "start" | "end" | "length">} dating */
export function withEnd({ start, end, length }) {
  if (!end) return start && length ? `${start}, for ${length}` : start;
  if (start === end) return start;
  if (!start) return `until ${end}`;
  const isPlain = !/\b(?:between|by|before|after|later|earlier)\b/.test(start + end);
  return isPlain ? shortened(start, end).join(" to ") : `${start}, until ${end}`;
}

/** A date as a correction. Words that cannot be typed give way to its days.
 * @param {Dating} dating @returns {Change | null} */
export function datesOf({ start, end, first, last }) {
  if ((first ?? last) === null) return null;
  const days = boundsWords(
    first && enclosing(first, "day").first,
    last && enclosing(last, "day").last,
  );
  const times = [start, days]
    .map((words) => readTimes(words, data.clock))
    .find((one) => typeof one !== "string");
  const ending = end && readEnd(end, data.clock);
  const date = times?.start?.value;
  return date ? { date, end: typeof ending === "string" ? undefined : ending.value } : null;
}

/** Whether two documents tell an event in the very same words, as a mail and its quote do.
 * @param {Part} a @param {Part} b */
export function isRepeat(a, b) {
  const [one, other] = [a, b].map((part) => quote(sentenceAround(part.mentions[0])));
  return one === other && (a.when === b.when || !!a.echo || !!b.echo);
}

/** @param {Limits} limits */
function width({ first, last }) {
  return first === null || last === null ? Number.MAX_VALUE : last - first;
}

/** Within one document an event has one date: that of `a`, unless `b` narrows it.
 * @param {Part} a @param {Part} b @returns {Part} */
function asOnePart(a, b) {
  const [hasOwn, otherHasOwn] = [a, b].map((part) => !!part.basis && part.basis !== "bounded");
  const narrows = width(b) < width(a) && !precedes(a, b) && !precedes(b, a);
  const [lead, other] = otherHasOwn && (narrows || !hasOwn) ? [b, a] : [a, b];
  return { ...lead, mentions: [...lead.mentions, ...other.mentions] };
}

/** One part for each document, in the command's order: the best dated stands for the row.
 * @param {Part[]} parts */
export function joinedParts(parts) {
  const bases = ["given", "stated", "counted", "context", "bounded", null];
  const vagueness = (/** @type {Part} */ part) => [
    +!!part.echo,
    +(part.basis === "bounded" || part.basis === null),
    width(part),
    bases.indexOf(part.basis),
    +(part.status !== "happened"),
    -Math.round((part.score ?? 0) * 10),
    part.mentions[0][0],
  ];
  return [...Map.groupBy(parts, (part) => part.mentions[0][0]).values()]
    .map((own) => own.reduce(asOnePart))
    .sort(
      (a, b) =>
        vagueness(a)
          .map((one, i) => one - vagueness(b)[i])
          .find(Boolean) ?? 0,
    );
}

/** The narrowest date that all parts share. Failing that, each one's is said.
 * @param {Part[]} parts @returns {Dating & { disputed: boolean }} */
export function sharedDating(parts) {
  const placed = parts.filter((part) => !part.echo && (part.first ?? part.last) !== null);
  const own = placed.filter((part) => part.basis !== "bounded");
  const dates = own.length ? own : placed;
  if (!dates.length) return { ...datingOf(parts.find((x) => x.when) ?? UNDATED), disputed: false };
  const firsts = dates.map((part) => part.first ?? -Infinity);
  const lasts = dates.map((part) => part.last ?? Infinity);
  const limit = (/** @type {number} */ second) => (Number.isFinite(second) ? second : null);
  const common = { first: limit(Math.max(...firsts)), last: limit(Math.min(...lasts)) };
  if (precedes(common, common)) {
    const ordered = dates.toSorted((a, b) => (a.first ?? a.last ?? 0) - (b.first ?? b.last ?? 0));
    const start = [...new Set(ordered.map((part) => part.when))].join(" or ");
    const hull = { first: limit(Math.min(...firsts)), last: limit(Math.max(...lasts)) };
    return { ...UNDATED, ...hull, start, when: start, disputed: true };
  }
  const lead = dates.find((part) => part.first === common.first && part.last === common.last);
  const start = lead?.start ?? boundsWords(common.first, common.last);
  const { end, until, length } = [lead, ...parts].find((part) => part?.end) ?? lead ?? UNDATED;
  const when = lead && end === lead.end ? lead.when : withEnd({ start, end, length });
  return {
    ...datingOf(lead ?? dates[0]),
    ...common,
    start,
    end,
    until,
    length,
    when,
    disputed: false,
  };
}

/** Move a row, which is at `index`, to where its date belongs.
 * @param {Row[]} rows @param {number} index */
export function moveToItsPlace(rows, index) {
  const row = rows[index];
  const at = row.first ?? row.last;
  if (at === null) return;
  rows.splice(index, 1);
  const later = rows.findIndex(
    (other) =>
      precedes(row, other) || (other.first !== null && other.last !== null && other.first > at),
  );
  const earlier = rows.findLastIndex(
    (other) => precedes(other, row) || (later < 0 && (other.first ?? other.last) !== null),
  );
  rows.splice(Math.max(later, earlier + 1), 0, row);
}
