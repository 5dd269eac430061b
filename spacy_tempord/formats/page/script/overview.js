/** The rows drawn to scale. Choosing a part of it, or dragging over it, sets the range. */

import { button, byId, counted, make } from "./dom.js";
import { rangeOf } from "./finding.js";
import { kindOf } from "./row.js";
import { listen, setView, state } from "./state.js";

const [LANES, LANE_HEIGHT, RADIUS, SEGMENT_WIDTH] = [6, 9, 3.5, 68];
const [HEIGHT, COLUMN_WIDTH] = [58, 6];
/** With fewer pixels than this for each row, dots would run together. */
const CROWDED = 7;
const plot = byId("plot");
/** @type {Period} */
let domain = { first: 0, last: 1 };

/** The period that the chosen range, or else all rows, take up. */
function wanted() {
  const places = state.rows.flatMap((row) => {
    const place = !row.dropped && state.axis.place(row);
    // "A year later" may be out by months, which should not squeeze all the other rows.
    const middle = place && row.counted && (place.first + place.last) / 2;
    return typeof middle === "number" ? { first: middle, last: middle } : place || [];
  });
  if (!places.length) return null;
  const range = rangeOf(state.view, state.axis);
  const first =
    range.first ?? places.reduce((a, b) => Math.min(a, b.first), range.last ?? Infinity);
  return { first, last: range.last ?? places.reduce((a, b) => Math.max(a, b.last), first) };
}

/** @param {number} x @param {number} y @param {boolean} isPlanned */
function dot(x, y, isPlanned) {
  const r = RADIUS + (isPlanned ? 1 : 0);
  if (isPlanned) return `M${x - r} ${y}l${r} ${-r}l${r} ${r}l${-r} ${r}z`;
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

/** @typedef {{ row: Row, left: number, middle: number, right: number }} Placed */

/** Each row takes the lowest lane that is free or, if none is, lies on top of another.
 * @param {Placed[]} placed @returns {[kind: string, path: string][]} */
function inLanes(placed) {
  const ends = Array(LANES).fill(-Infinity);
  return placed.flatMap(({ row, left, middle, right }) => {
    const free = ends.findIndex((end) => end + 2 * RADIUS + 2 <= left);
    const lane = free >= 0 ? free : ends.indexOf(Math.min(...ends));
    const y = (LANES - lane) * LANE_HEIGHT - 2;
    ends[lane] = Math.max(ends[lane], right);
    if (isBar({ row, left, middle, right })) return [["stretch", `M${left} ${y}H${right}`]];
    const range = right - left > 2 * RADIUS ? `M${left} ${y}H${right}` : "";
    return [
      ["doubt", range],
      [kindOf(row), dot(middle, y, row.status === "planned")],
    ];
  });
}

/** @param {Placed} placed */
function isBar({ row, left, right }) {
  return row.until !== null && right - left > 2 * RADIUS;
}

/** Heights go by the square root, so that one row still shows beside hundreds.
 * @param {Placed[]} placed @returns {[kind: string, path: string][]} */
function inColumns(placed) {
  const columns = [...Map.groupBy(placed, ({ middle }) => Math.floor(middle / COLUMN_WIDTH))];
  const most = Math.max(...columns.map(([, own]) => own.length), LANES);
  return columns.map(([at, own]) => {
    const height = Math.max(Math.sqrt(own.length / most) * LANES * LANE_HEIGHT, 3);
    return ["column", `M${(at + 0.5) * COLUMN_WIDTH} ${HEIGHT}v${-height}`];
  });
}

/** All the marks of a kind share one path. @param {number} width */
function drawRows(width) {
  const scale = width / (domain.last + 1 - domain.first);
  const x = (/** @type {number} */ at) =>
    Math.round(Math.max(RADIUS + 1, Math.min((at - domain.first) * scale, width - RADIUS - 1)));
  const placed = state.shown.flatMap((row) => {
    const place = state.axis.place(row);
    if (!place) return [];
    const [first, next] = [place.first, place.last + 1];
    return { row, left: x(first), middle: x((first + next) / 2), right: x(next) };
  });
  placed.sort((a, b) => a.left - b.left);
  const isCrowded = placed.length > width / CROWDED;
  const marks = isCrowded
    ? [...inColumns(placed.filter((one) => !isBar(one))), ...inLanes(placed.filter(isBar))]
    : inLanes(placed);
  const chosen = placed.find(({ row }) => row.id === state.view.event);
  if (chosen) marks.push(["chosen", `M${chosen.middle} 0V${HEIGHT}`]);
  const kinds = Map.groupBy(marks, ([kind]) => kind);
  for (const path of plot.querySelectorAll("path")) {
    const own = kinds.get(path.dataset.kind ?? "") ?? [];
    path.setAttribute("d", [...new Set(own.map(([, shape]) => shape))].join(""));
  }
  plot.classList.toggle("crowded", isCrowded);
  const caption = [state.axis.caption, isCrowded && "Taller columns have more events"];
  byId("caption").textContent = caption.filter(Boolean).join(". ");
}

function draw() {
  const period = wanted();
  byId("overview").hidden = !period;
  const width = plot.clientWidth;
  if (!(period && width)) return;
  const segments = state.axis.segments(period, Math.floor(width / SEGMENT_WIDTH));
  domain = { first: segments[0].first, last: segments[segments.length - 1].last };
  const places = state.shown.flatMap((row) => state.axis.place(row) ?? []);
  const buttons = segments.map(({ first, last, from, to, label }) => {
    const size = places.filter((one) => one.last >= first && one.first <= last).length;
    const name = `${from === to ? from : `${from} to ${to}`}: ${counted(size, "event")}`;
    const choice = button("", () => setView({ from, to }, true), {
      title: `${name}. Click, or drag, to show only these.`,
    });
    choice.append(make("span", {}, label), make("span", { class: "unseen" }, `, ${name}`));
    choice.style.flexGrow = `${(1000 * (last + 1 - first)) / (domain.last + 1 - domain.first)}`;
    return choice;
  });
  const focused = [...byId("segments").children].findIndex((one) => one.matches(":focus"));
  byId("segments").replaceChildren(...buttons);
  buttons[Math.min(focused, buttons.length - 1)]?.focus({ preventScroll: true });
  drawRows(width);
}

/** A drag ends on the plot itself, so that it is no click on a segment. @param {PointerEvent} down */
function drag(down) {
  if (down.button) return;
  const [box, brush, over] = [plot.getBoundingClientRect(), byId("brush"), new AbortController()];
  const ends = (/** @type {PointerEvent} */ event) =>
    [down.clientX, event.clientX]
      .map((x) => Math.max(0, Math.min((x - box.left) / box.width, 1)))
      .sort((a, b) => a - b);
  /** @param {PointerEvent} event */
  function move(event) {
    if (brush.hidden && Math.abs(event.clientX - down.clientX) < 6) return;
    plot.setPointerCapture(event.pointerId);
    const [left, right] = ends(event);
    Object.assign(brush.style, { left: `${left * 100}%`, width: `${(right - left) * 100}%` });
    brush.hidden = false;
  }
  /** @param {PointerEvent} event */
  function finish(event) {
    over.abort();
    if (!brush.hidden && event.type === "pointerup") {
      const [first, last] = ends(event).map((x) => domain.first + x * (domain.last - domain.first));
      const fine = state.axis.segments(domain, box.width / 5);
      const met = fine.filter((one) => one.last + 1 > first && one.first <= last);
      setView({ from: met[0].from, to: met[met.length - 1].to }, true);
    }
    brush.hidden = true;
  }
  addEventListener("pointermove", move, over);
  addEventListener("pointerup", finish, over);
  addEventListener("pointercancel", finish, over);
}

export function startOverview() {
  listen(draw);
  plot.addEventListener("pointerdown", drag);
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(plot);
}
