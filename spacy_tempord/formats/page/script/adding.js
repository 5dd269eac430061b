/** Add an event by selecting its words or, from the keyboard, by typing them. */

import { addEvent, announce } from "./actions.js";
import { citation, contextAt, quote } from "./data.js";
import { startCorrecting } from "./details.js";
import { button, byId, field, make } from "./dom.js";
import { selectedExtent, shownDocument } from "./text.js";
import { occurrences, wholeWords } from "./words.js";

const [MOST_CHARACTERS, MOST_PLACES] = [120, 8];

function selectedWords() {
  const extent = selectedExtent();
  return extent && wholeWords(extent);
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  byId("adding").hidden = !isOpen;
  byId("add").ariaExpanded = `${isOpen}`;
  field("add-words").value = "";
  byId("add-places").replaceChildren();
}

/** A new event has no date yet, so its form opens. @param {Extent} extent */
function add(extent) {
  if (extent[2] - extent[1] > MOST_CHARACTERS) {
    return announce("Select only the word, or the few words, that name the event.");
  }
  getSelection()?.removeAllRanges();
  setOpen(false);
  if (addEvent(extent)) startCorrecting();
}

function offerPlaces() {
  const typed = field("add-words").value;
  const places = occurrences(shownDocument(), typed);
  const items = places.slice(0, MOST_PLACES).map((extent) => {
    const [before, word, after] = contextAt(extent);
    const choice = button("", () => add(extent), { class: "link" });
    choice.append(
      `${citation(extent, false)}: ${before.slice(-40)}`,
      make("b", {}, word),
      after.slice(0, 40),
    );
    return make("li", {}, choice);
  });
  if (places.length > MOST_PLACES)
    items.push(make("li", {}, "Type more words to find the others."));
  if (typed && !places.length) items.push(make("li", {}, "The text does not have these words."));
  byId("add-places").replaceChildren(...items);
}

export function startAdding() {
  const opener = byId("add");
  document.addEventListener("selectionchange", () => {
    const words = selectedWords();
    opener.textContent = words ? `Add “${quote(words).slice(0, MOST_CHARACTERS)}”` : "Add an event";
    opener.classList.toggle("main", !!words);
  });
  // A press would clear the selection.
  opener.addEventListener("mousedown", (event) => event.preventDefault());
  opener.addEventListener("click", () => {
    const words = selectedWords();
    if (words) return add(words);
    setOpen(!!byId("adding").hidden);
    field("add-words").focus();
  });
  field("add-words").addEventListener("input", offerPlaces);
  field("document").addEventListener("change", offerPlaces);
  byId("adding").addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    setOpen(false);
    opener.focus();
  });
}
