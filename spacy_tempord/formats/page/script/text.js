/** One document beside the list, with its events and times marked. */

import { data, givenRows, mentionsOf, overlap } from "./data.js";
import { byId, closest, field, make, stepByKey } from "./dom.js";
import { choose, close, focusWord, revealWord } from "./focus.js";
import { chosenRow, listen, state } from "./state.js";

/** @typedef {{ row?: Row, words?: string, isWrap?: boolean }} Piece */

const pane = byId("text");
const drawn = {
  key: "",
  doc: givenRows[0]?.mentions[0][0] ?? 0,
  /** @type {Row[] | null} */ rows: null,
  /** @type {Row | undefined} */ chosen: undefined,
  /** @type {{ element: HTMLElement, extent: Extent, id?: string }[]} */ marks: [],
};

export function shownDocument() {
  return drawn.doc;
}

/** The text is cut wherever a span starts or ends. Of spans that overlap, the shortest shows. */
function drawText() {
  const { text, times, wraps, about } = data.sources[drawn.doc];
  /** @type {(Piece & { start: number, end: number })[]} */
  const spans = times.map(([start, end, words]) => ({ start, end, words }));
  for (const [start, end] of wraps) spans.push({ start, end, isWrap: true });
  for (const row of state.rows) {
    for (const [doc, start, end] of mentionsOf(row)) {
      if (doc === drawn.doc) spans.push({ start, end, row });
    }
  }
  const edges = new Set([0, text.length, ...spans.flatMap((span) => [span.start, span.end])]);
  const cuts = [...edges].sort((a, b) => a - b);
  const number = new Map(cuts.map((at, i) => [at, i]));
  /** @type {Piece[]} */
  const pieces = cuts.slice(1).map(() => ({}));
  for (const { start, end, ...span } of spans.sort((a, b) => b.end - b.start - (a.end - a.start))) {
    for (const piece of pieces.slice(number.get(start), number.get(end)))
      Object.assign(piece, span);
  }
  drawn.marks = [];
  const blocks = [make("div")];
  for (const [i, { row, words, isWrap }] of pieces.entries()) {
    const own = text.slice(cuts[i], cuts[i + 1]);
    const block = blocks[blocks.length - 1];
    const content = isWrap ? make("span", { class: "wrap" }, own) : own;
    if (row || words !== undefined) {
      const element = row
        ? make("mark", { role: "button", tabindex: "-1", "data-id": row.id }, content)
        : make("span", { class: "time", title: words ?? "" }, content);
      if (row?.dropped) element.className = "dropped";
      drawn.marks.push({ element, extent: [drawn.doc, cuts[i], cuts[i + 1]], id: row?.id });
      block.append(element);
      continue;
    }
    // Short blocks, cut at line ends, are laid out only when they come near.
    const cut = block.childNodes.length > 100 && !isWrap ? own.lastIndexOf("\n") + 1 : 0;
    block.append(cut ? own.slice(0, cut) : content);
    if (cut) blocks.push(make("div", {}, own.slice(cut)));
  }
  pane.classList.toggle("long", blocks.length > 5);
  pane.replaceChildren(...blocks);
  field("document").value = `${drawn.doc}`;
  byId("about").textContent = about;
}

/** The keyboard enters the text at one word. @param {HTMLElement | undefined} word */
function setStop(word) {
  pane.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  word?.setAttribute("tabindex", "0");
  pane.tabIndex = word ? -1 : 0;
}

/** Mark the chosen event and the words that date it. @param {Extent} [wanted] */
function light(wanted) {
  const row = chosenRow();
  const times = row?.parts.flatMap((part) => part.reasons.flatMap((reason) => reason.times)) ?? [];
  for (const { element, extent, id } of drawn.marks) {
    const isChosen = id !== undefined && id === row?.id;
    if (id && element.ariaPressed !== `${isChosen}`) element.ariaPressed = `${isChosen}`;
    if (!id)
      element.classList.toggle(
        "dating",
        times.some((one) => overlap(one, extent)),
      );
  }
  const words = drawn.marks.filter((mark) => mark.id);
  const word = wanted && words.find((mark) => overlap(mark.extent, wanted))?.element;
  if (word || !pane.querySelector("[tabindex='0']")) setStop(word ?? words[0]?.element);
  return word;
}

/** @param {number} doc */
function open(doc) {
  if (doc === drawn.doc && drawn.rows === state.rows) return;
  if (doc !== drawn.doc) pane.scrollTo(0, 0);
  // Most changes leave the marks as they are.
  const marked = state.rows.map((row) => [row.id, !!row.dropped, mentionsOf(row)].join());
  const key = `${doc} ${marked.sort()}`;
  const isSame = key === drawn.key;
  Object.assign(drawn, { doc, key, rows: state.rows });
  if (!isSame) drawText();
}

function draw() {
  const row = chosenRow();
  if (row === drawn.chosen && drawn.rows === state.rows) return;
  const isFromText = drawn.rows === state.rows && pane.contains(document.activeElement);
  const wanted = isFromText ? undefined : row?.mentions[0];
  drawn.chosen = row;
  open(wanted?.[0] ?? drawn.doc);
  const word = light(wanted);
  if (word) revealWord(word);
}

/** @param {Extent} mention */
export function showInText(mention) {
  open(mention[0]);
  light(mention);
  focusWord();
}

/** @param {HTMLElement} word */
function toggle(word) {
  const row = state.byId.get(word.dataset.id ?? "");
  word.focus({ preventScroll: true });
  if (row === chosenRow() && byId("list").checkVisibility()) close();
  else if (row) choose(row, "word");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const word = closest(event.target, "mark");
  if (!word) return;
  const words = [...pane.querySelectorAll("mark")];
  const index = stepByKey(event, words.indexOf(word), words.length);
  if (index !== null) {
    setStop(words[index]);
    focusWord();
    const row = chosenRow() && state.byId.get(words[index].dataset.id ?? "");
    if (row && byId("list").checkVisibility()) choose(row, "word");
  } else if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    toggle(word);
  }
}

/** The characters that are selected in the text, if any. @returns {Extent | null} */
export function selectedExtent() {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  if (!range || range.collapsed || !pane.contains(range.commonAncestorContainer)) return null;
  const before = new Range();
  before.setStart(pane, 0);
  before.setEnd(range.startContainer, range.startOffset);
  return [drawn.doc, `${before}`.length, `${before}${range}`.length];
}

export function startText() {
  if (!data.sources.length) return;
  listen(draw);
  pane.addEventListener("keydown", onKey);
  pane.addEventListener("focusin", ({ target }) => {
    const word = closest(target, "mark");
    if (word) setStop(word);
  });
  pane.addEventListener("click", ({ target }) => {
    const word = closest(target, "mark");
    if (word && !selectedExtent()) toggle(word);
  });
  field("document").addEventListener("change", () => {
    open(+field("document").value);
    light();
  });
}
