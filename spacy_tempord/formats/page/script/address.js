/** The view and the chosen event, in the page's address. */

/** @type {View} */
export const WHOLE = { q: "", from: "", to: "", source: "", status: "", check: "", event: "" };

/** @returns {View} */
export function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const entries = Object.keys(WHOLE).map((key) => [key, given.get(key) ?? ""]);
  return Object.fromEntries(entries);
}

/** @param {Partial<View>} view */
export function addressOf(view) {
  return `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
}

/** With `isJump`, Back returns to the view before. @param {View} view @param {boolean} isJump */
export function writeAddress(view, isJump) {
  // A notebook's frame has no address of its own.
  if (location.protocol === "about:" || addressOf(view) === (location.hash || "#")) return;
  try {
    history[isJump ? "pushState" : "replaceState"](null, "", addressOf(view));
  } catch {
    // A browser refuses this when a key is held down, and in some previews. The view still changes.
  }
}
