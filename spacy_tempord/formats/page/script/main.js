/** Start the page. */

import { startAdding } from "./adding.js";
import { readAddress } from "./address.js";
import { byId, closest } from "./dom.js";
import { startFilters } from "./filters.js";
import { close, focusRow, focusWord, showPane } from "./focus.js";
import { startList } from "./list.js";
import { startOverview } from "./overview.js";
import { chosenRow, setView, startState } from "./state.js";
import { startText } from "./text.js";
import { startToolbar } from "./toolbar.js";

function showChosen() {
  if (chosenRow()) focusRow(chosenRow());
}

showPane("list");
for (const start of [
  startList,
  startFilters,
  startToolbar,
  startText,
  startAdding,
  startOverview,
]) {
  start();
}
startState();
if (chosenRow()) history.scrollRestoration = "manual";
showChosen();

addEventListener("hashchange", () => {
  setView(readAddress());
  showChosen();
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !closest(event.target, "#find")) close();
});
byId("tabs").addEventListener("click", ({ target }) => {
  const pane = closest(target, "button")?.getAttribute("value");
  if (pane !== "list" && pane !== "text") return;
  showPane(pane);
  if (chosenRow()) (pane === "text" ? focusWord : showChosen)();
});
