/** Choose an event, and take the eye and the keyboard to it and back. */

import { byId } from "./dom.js";
import { rowElement } from "./row.js";
import { chosenRow, setView, state } from "./state.js";

/** Whether the chosen event was chosen in the text, to which closing it then returns. */
let isFromText = false;

/** Where each pane was left. @type {Map<string | undefined, number>} */
const scrolls = new Map();

/** A narrow screen shows either the list or the text. @param {"list" | "text"} pane */
export function showPane(pane) {
  const [old, isNarrow] = [document.body.dataset.pane, byId("tabs").checkVisibility()];
  if (old === pane) return;
  scrolls.set(old, scrollY);
  document.body.dataset.pane = pane;
  if (isNarrow && old)
    scrollTo(
      0,
      scrolls.get(pane) ?? Math.min(scrollY, byId("find").getBoundingClientRect().bottom + scrollY),
    );
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.setAttribute("aria-pressed", `${tab.value === pane}`);
  }
}

/** @param {Row} row */
export function lineOf(row) {
  return /** @type {HTMLElement} */ (rowElement(row).firstElementChild);
}

/** Scroll the page as little as will show an element. `scrollIntoView` would move a notebook too.
 * @param {Element} element */
export function reveal(element) {
  const step = () => {
    const { top, bottom } = element.getBoundingClientRect();
    const ceiling = Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
    scrollBy(0, Math.min(top - ceiling, Math.max(bottom + 72 - innerHeight, 0)));
  };
  step();
  // The rows around it are laid out only once they are near the screen.
  if (byId("list").classList.contains("long"))
    requestAnimationFrame(() => requestAnimationFrame(step));
}

/** @param {Row | undefined} row */
export function focusRow(row) {
  showPane("list");
  if (!(row && rowElement(row).isConnected)) return byId("count").focus({ preventScroll: true });
  lineOf(row).focus({ preventScroll: true });
  reveal(rowElement(row));
}

/** @param {Row} row @param {"row" | "word" | "link"} from */
export function choose(row, from) {
  const top = rowElement(row).getBoundingClientRect().top;
  isFromText = from === "word";
  setView({ event: row.id }, from === "link");
  // Closing another row above must not pull this one from under the pointer.
  if (from === "row") scrollBy(0, rowElement(row).getBoundingClientRect().top - top);
  if (isFromText && byId("list").checkVisibility()) reveal(rowElement(row));
  else focusRow(row);
}

export function close() {
  const row = chosenRow();
  if (!row) return;
  const index = state.shown.indexOf(row);
  setView({ event: "" });
  if (isFromText) focusWord();
  else focusRow(state.shown.includes(row) ? row : (state.shown[index] ?? state.shown.at(-1)));
  isFromText = false;
}

/** Go to the word at which the keyboard enters the text. */
export function focusWord() {
  showPane("text");
  const word = byId("text").querySelector("[tabindex='0']");
  if (!(word instanceof HTMLElement)) return;
  word.focus({ preventScroll: true });
  revealWord(word);
}

/** @param {Element} word */
export function revealWord(word) {
  const pane = byId("text");
  if (!pane.checkVisibility()) return;
  if (getComputedStyle(pane).overflowY === "visible") {
    return scrollBy(0, word.getBoundingClientRect().top - innerHeight / 3);
  }
  const [box, { top, bottom }] = [pane.getBoundingClientRect(), word.getBoundingClientRect()];
  if (top < box.top + 40 || bottom > Math.min(box.bottom, innerHeight) - 80)
    pane.scrollBy(0, top - box.top - box.height / 3);
}
