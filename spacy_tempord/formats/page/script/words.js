/** A correction names an event by its words in the source, as `corrections/quoting.py` does. */

import { data, givenRows, indexAt, mentionsOf, quote } from "./data.js";

const WORD = /[\p{L}\p{N}](?:[\p{L}\p{N}\u00ad]|[\u0300-\u036f])*/gu;
/** So many words are quoted on each side: the first number at which no other place has them all. */
const CONTEXT = [8, 16, 32];
const BESIDE = 4;

/** @typedef {{ words: string[], starts: number[], ends: number[], places: Map<string, number[]> }}
 * Index */
/** @type {Index[]} */
const indexes = [];

/** @param {string} word */
function plain(word) {
  const lower = word.normalize("NFKC").toLowerCase();
  return lower.replaceAll("\u00ad", "").replaceAll("ß", "ss").replaceAll("ς", "σ");
}

function wordsIn(text = "") {
  return (text.match(WORD) ?? []).map(plain);
}

/** @param {number} doc */
function indexOf(doc) {
  if (indexes[doc]) return indexes[doc];
  const { text, skipped } = data.sources[doc];
  /** @type {Index} */
  const index = { words: [], starts: [], ends: [], places: new Map() };
  for (const { 0: written, index: at } of text.matchAll(WORD)) {
    const header = skipped[indexAt(skipped.length, (i) => skipped[i][0], at)];
    if (header && header[0] <= at && at < header[1]) continue;
    const word = plain(written);
    if (!index.places.has(word)) index.places.set(word, []);
    index.places.get(word)?.push(index.words.length);
    index.words.push(word);
    index.starts.push(at);
    index.ends.push(at + written.length);
  }
  indexes[doc] = index;
  return index;
}

/** The range of the words that some characters touch. @param {Extent} extent */
function numbers([doc, start, end]) {
  const { starts, ends } = indexOf(doc);
  const [first, last] = [
    indexAt(ends.length, (i) => ends[i], start),
    indexAt(starts.length, (i) => starts[i], end - 1),
  ];
  return [first + +(ends[first] <= start), last + +(starts[last] < end)];
}

/** Each number at which some words start. @param {Index} index @param {string[]} words */
function placesOf(index, words) {
  const starts = index.places.get(words[0]) ?? [];
  return starts.filter((at) => words.every((word, i) => index.words[at + i] === word));
}

/** Widen some characters to whole words, if they touch any.
 * @param {Extent} extent @returns {Extent | null} */
export function wholeWords(extent) {
  const [{ starts, ends }, [first, last]] = [indexOf(extent[0]), numbers(extent)];
  return first < last ? [extent[0], starts[first], ends[last - 1]] : null;
}

/** @param {number} doc @param {string} text @returns {Extent[]} */
export function occurrences(doc, text) {
  const [index, words] = [indexOf(doc), wordsIn(text)];
  return placesOf(index, words).map((at) => [
    doc,
    index.starts[at],
    index.ends[at + words.length - 1],
  ]);
}

/** @param {number} doc @param {number} start @param {number} end */
function shown(doc, start, end) {
  const cuts = data.sources[doc].skipped.filter(([a, b]) => start <= a && b <= end).flat();
  const edges = [start, ...cuts, end];
  const parts = edges.flatMap((at, i) => (i % 2 ? [] : quote([doc, at, edges[i + 1]])));
  return parts
    .join(" ")
    .replace(/ +/g, " ")
    .replace(/([^\p{L}\p{N} ])\1{3,}/gu, "$1$1$1");
}

/** @param {Extent} extent @returns {Words} */
export function wordsOf(extent) {
  const doc = extent[0];
  const [index, { known }, [first, last]] = [indexOf(doc), data.sources[doc], numbers(extent)];
  if (first >= last) return { ...known, word: quote(extent) };
  const { words, starts, ends } = index;
  const places = placesOf(index, words.slice(first, last));
  const size = CONTEXT.find((reach) => {
    const context = words.slice(Math.max(first - reach, 0), last + reach);
    const lead = Math.min(reach, first);
    return places.every((at) => at === first || context.some((x, i) => words[at - lead + i] !== x));
  });
  const reach = size ?? CONTEXT[0];
  const told = givenRows
    .flatMap(mentionsOf)
    .filter((one) => one[0] === doc)
    .map(numbers);
  const beside = Array.from(
    { length: 2 * BESIDE },
    (_, i) => i - BESIDE + (i < BESIDE ? first : last),
  )
    .filter((at) => told.some(([a, b]) => a <= at && at < b))
    .map((at) => words[at]);
  return {
    source: known.source,
    before: shown(doc, starts[Math.max(first - reach, 0)], starts[first]) || undefined,
    word: shown(doc, starts[first], ends[last - 1]),
    after: shown(doc, ends[last - 1], ends[Math.min(last + reach, ends.length) - 1]) || undefined,
    ...known,
    nth: places.length > 1 ? `${places.indexOf(first) + 1} of ${places.length}` : undefined,
    repeated: size ? undefined : true,
    beside: beside.length ? beside : undefined,
  };
}

/** The documents that may be meant: by path, or else by name or content. @param {Words} words */
function documentsOf({ source, check }) {
  const fileName = (path = "") => path.split(/[\\/]/).pop();
  /** @type {((known: Source["known"]) => boolean)[]} */
  const tests = [
    (known) => !source || known.source === source,
    (known) => fileName(known.source) === fileName(source) || (!!check && known.check === check),
  ];
  const found = tests.map((test) => data.sources.flatMap((one, i) => (test(one.known) ? i : [])));
  return found.find((docs) => docs.length) ?? [];
}

/** Find words again, where the page is sure. The command also finds those that were edited.
 * @param {Words} words @returns {Extent | null} */
export function locate(words) {
  const [before, own, after] = [words.before, words.word, words.after].map((x) => wordsIn(x));
  /** @type {Extent[]} */
  const found = documentsOf(words).flatMap((doc) => {
    const [index, text] = [indexOf(doc), data.sources[doc].text];
    const places = placesOf(index, own);
    const fitting = places.filter(
      (at) =>
        before.every((word, i) => index.words[at - before.length + i] === word) &&
        after.every((word, i) => index.words[at + own.length + i] === word),
    );
    const nth = fitting.filter(
      (at) => words.nth === `${places.indexOf(at) + 1} of ${places.length}`,
    );
    const bare = own.length ? -1 : text.indexOf(words.word);
    if (bare >= 0) return [[doc, bare, bare + words.word.length]];
    return (nth.length ? nth : fitting).map(
      (at) => /** @type {Extent} */ ([doc, index.starts[at], index.ends[at + own.length - 1]]),
    );
  });
  return found.length === 1 ? found[0] : null;
}

/** The start of a change to a row. @param {Row} row @returns {Change} */
export function changeTo(row) {
  const [event, ...also] = mentionsOf(row).map(wordsOf);
  const status = row.status === "happened" ? undefined : row.status;
  return { event, also: also.length ? also : undefined, was: row.value, was_status: status };
}
