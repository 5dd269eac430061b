/** What each source says of an event, and how that dates it. */

import { correct, keepApart } from "./actions.js";
import { nameOf, overlap, quote, sentenceAround } from "./data.js";
import { button, counted, make } from "./dom.js";
import { datesOf, isRepeat } from "./joining.js";
import { rowLink, sourceLink } from "./links.js";
import { state } from "./state.js";

const MOST_SHOWN = 4;

/** A whole sentence, with its mention in bold and the words that date it marked.
 * @param {Extent} mention @param {Extent[]} times @param {boolean} isEvent */
function sentence(mention, times, isEvent = true) {
  const whole = sentenceAround(mention);
  const inside = [mention, ...times].filter((one) => overlap(one, whole));
  const cuts = [...new Set([whole, ...inside].flatMap(([, a, b]) => [a, b]))].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, i) => {
    /** @type {Extent} */
    const piece = [mention[0], cuts[i], end];
    if (isEvent && overlap(piece, mention)) return make("b", {}, quote(piece));
    return times.some((x) => overlap(x, piece)) ? make("mark", {}, quote(piece)) : quote(piece);
  });
  return make("blockquote", isEvent ? {} : { class: "far" }, ...pieces);
}

/** @param {Reason} reason */
function reasonLine({ text, events }) {
  const others = events.flatMap((id) => state.byId.get(id) ?? []);
  const pieces = text.split(/((?<![\p{L}\p{N}])'[^']+')/u).map((piece) => {
    const other = others.find((row) => row.parts.some((x) => `'${x.context[1]}'` === piece));
    return other ? rowLink(other, piece) : piece;
  });
  const stale = others
    .filter((row) => row.redated)
    .map(nameOf)
    .join(" and ");
  const warning = `The date of ${stale} has changed here. The next run works this one out anew.`;
  return make("p", { class: "reason" }, ...pieces, stale && make("strong", {}, ` ${warning}`));
}

/** @param {HTMLElement[]} items @param {string} noun @param {string} kind */
function firstFew(items, noun, kind) {
  const rest = items.slice(MOST_SHOWN);
  const more = make("summary", {}, counted(rest.length, `more ${noun}`));
  return [
    make("div", { class: kind }, ...items.slice(0, MOST_SHOWN)),
    rest.length > 0 && make("details", {}, more, make("div", { class: kind }, ...rest)),
  ];
}

/** @param {Row} row @param {Part} part */
function otherMentions(row, part) {
  const [best, ...others] = part.mentions;
  const items = others.map((one) =>
    make(
      "div",
      { class: "mention" },
      sentence(one, []),
      make(
        "p",
        { class: "actions" },
        sourceLink(one),
        button("Split off", () => keepApart(row, [best], one)),
      ),
    ),
  );
  return items.length ? [make("h3", {}, "Also told here"), ...firstFew(items, "mention", "")] : [];
}

/** @param {Row} row @param {Part} part */
function partActions(row, part) {
  const others = row.parts
    .filter((one) => one !== part && !isRepeat(one, part))
    .map((one) => one.mentions[0]);
  const fields = row.disputed && !part.echo && datesOf(part);
  const use = () => fields && correct(row, `Dated ${nameOf(row)} ${part.when}`, fields);
  return make(
    "p",
    { class: "actions" },
    fields && button("Use this date", use),
    button("Split off", () => keepApart(row, others, part.mentions[0])),
  );
}

/** @param {Row} row @param {Part} part @param {Part[]} copies */
function repeats(row, part, copies) {
  const items = copies.map(({ mentions: [one] }) => {
    const apart = row.parts
      .map((x) => x.mentions[0])
      .filter((x) => x !== one && x !== part.mentions[0]);
    const leave = () => keepApart(row, [part.mentions[0], ...apart], one);
    return make("p", { class: "mention" }, sourceLink(one), button("Split off", leave));
  });
  const summary = make("summary", {}, `Repeated in ${counted(items.length, "other document")}`);
  return items.length > 0 && make("details", {}, summary, ...items);
}

/** @param {Row} row @param {Part[]} told A part and its repeats. */
function card(row, [part, ...copies]) {
  const [
    {
      mentions: [mention],
      reasons,
    },
    isJoined,
  ] = [part, row.parts.length > copies.length + 1];
  const times = reasons.flatMap((reason) => reason.times);
  const own = sentenceAround(mention);
  const far = reasons.find((one) => !one.events.length)?.times.find((x) => !overlap(x, own));
  const unexplained = row.counted ? "Other times are counted from it." : "Nothing here dates it.";
  const dating = far && sentence(far, times, false);
  return make(
    "div",
    { class: "card" },
    isJoined && make("h3", {}, part.echo ? "Repeats another source" : part.when || "No date"),
    isJoined && make("p", {}, sourceLink(mention)),
    far && far[1] < mention[1] && dating,
    sentence(mention, times),
    far && far[1] > mention[1] && dating,
    ...reasons.map(reasonLine),
    !(reasons.length || part.basis === "given") && make("p", { class: "reason" }, unexplained),
    ...otherMentions(row, part),
    repeats(row, part, copies),
    isJoined && partActions(row, part),
  );
}

/** @param {Row} row @param {boolean} isJoined */
function verdict({ basis, score, disputed, when }, isJoined) {
  if (disputed)
    return "These dates exclude each other. Use one, or split off what is another event.";
  if (basis === "given") return when ? `You gave it its date: ${when}.` : "You took its date away.";
  const shared = isJoined && when ? "Its date is the narrowest that its sources share. " : "";
  const chance = score === null ? 0 : Math.min(Math.round(score * 100), 99);
  return shared + (chance ? `The model puts the chance that the date is right at ${chance}%.` : "");
}

/** @param {Row} row */
export function why(row) {
  /** @type {Part[][]} */
  const groups = [];
  for (const part of row.parts.toSorted((a, b) => +!!a.echo - +!!b.echo)) {
    const group = groups.find(([first]) => isRepeat(first, part));
    if (group) group.push(part);
    else groups.push([part]);
  }
  const said = verdict(row, groups.length > 1);
  return [
    ...firstFew(
      groups.map((told) => card(row, told)),
      "source",
      groups.length > 1 ? "cards" : "",
    ),
    said && make("p", { class: "quiet" }, said),
    ...row.conflicts.map((message) => make("p", { class: "notice" }, message)),
  ];
}
