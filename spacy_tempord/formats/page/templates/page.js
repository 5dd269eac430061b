"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const rows = [...document.querySelectorAll("#timeline button")];
const marks = [...document.querySelectorAll("#text mark")];
const INVERSE = { BEFORE: "AFTER", AFTER: "BEFORE", EQUAL: "EQUAL" };
const WORDS = { BEFORE: "before", AFTER: "after", EQUAL: "starts with" };
const TITLES = { AFTER: "Before it", EQUAL: "Starts with it", BEFORE: "After it" };
const OPEN_AT_FIRST = 3;

const steps = rows.map(() => []);
for (const [a, b, relation, score, basis] of data.links) {
  steps[a].push({ from: a, to: b, relation, score, basis });
  steps[b].push({ from: b, to: a, relation: INVERSE[relation], score, basis });
}

function datedBefore(a, b) {
  const [x, y] = [data.bounds[a], data.bounds[b]];
  return x && y && x[2] === y[2] && x[1] !== null && y[0] !== null && x[1] < y[0];
}

// Map each event that `start` is BEFORE (or AFTER) or EQUAL to onto the last step of a shortest
// chain. A table of all pairs would not fit in the page, so it searches as Timeline.explain does.
function search(start, relation) {
  const arrival = new Map([[start, null]]);
  let dated = rows.map((_, i) => i).filter((i) => data.bounds[i]);
  for (const from of arrival.keys()) {
    if (data.bounds[from]) {
      dated = dated.filter((to) => !arrival.has(to));
      for (const to of dated) {
        const ordered = relation === "BEFORE" ? datedBefore(from, to) : datedBefore(to, from);
        if (ordered) arrival.set(to, { from, to, relation, basis: "dates" });
      }
    }
    for (const step of steps[from]) {
      const onward = step.relation === relation || step.relation === "EQUAL";
      if (onward && !arrival.has(step.to)) arrival.set(step.to, step);
    }
  }
  return arrival;
}

const part = (event, selector) => rows[event].querySelector(selector).textContent;

function element(tag, text, className) {
  const made = document.createElement(tag);
  made.textContent = text;
  if (className) made.className = className;
  return made;
}

function describe(step) {
  const score = step.score === undefined ? "" : step.score.toFixed(2);
  const reason = {
    dates: "dates: " + [...data.dates[step.from], ...data.dates[step.to]].join(", "),
    model: "the model's reading, score " + score,
    transitivity: "implied by other links",
    given: "a given link",
  }[step.basis];
  return `“${part(step.from, "b")}” ${WORDS[step.relation]} “${part(step.to, "b")}” (${reason})`;
}

function item(event, arrival, open) {
  const details = document.createElement("details");
  const summary = element("summary", "");
  summary.append(element("b", part(event, "b")), " ", element("span", part(event, ".context"), "context"));
  details.append(summary);
  details.dataset.other = event;
  const explain = () => {
    if (details.children.length > 1) return;
    const chain = element("ol", "", "why");
    for (let step = arrival.get(event); step; step = arrival.get(step.from)) {
      chain.prepend(element("li", describe(step)));
    }
    details.append(chain);
  };
  details.addEventListener("toggle", explain);
  if (open) explain();
  details.open = open;
  return details;
}

function groupsOf(event) {
  const hidden = new Set(data.vague.filter((pair) => pair.includes(event)).flat()).add(event);
  return Object.keys(TITLES).map((relation) => {
    const arrival = search(event, relation);
    const together = (other) => data.ranks[other] === data.ranks[event];
    const members = [...arrival.keys()]
      .filter((other) => !hidden.has(other) && together(other) === (relation === "EQUAL"))
      .sort((a, b) => Math.abs(a - event) - Math.abs(b - event));
    return { relation, arrival, members };
  });
}

function choose(event) {
  const groups = event === null ? [] : groupsOf(event);
  const relations = new Map(groups.flatMap((one) => one.members.map((i) => [i, one.relation])));
  for (const one of [...rows, ...marks]) {
    const own = Number(one.dataset.event);
    one.setAttribute("aria-pressed", own === event);
    one.dataset.relation = relations.get(own) || "";
    if (own === event) one.scrollIntoView({ block: "nearest" });
  }
  const chosen = document.getElementById("chosen");
  const panel = document.getElementById("groups");
  document.getElementById("hint").hidden = event !== null;
  chosen.replaceChildren();
  panel.replaceChildren();
  if (event === null) return;
  chosen.append(element("b", part(event, "b")), ` (${part(event, ".when")}) `);
  chosen.append(element("span", part(event, ".context"), "context"));
  for (const { relation, arrival, members } of groups) {
    if (!members.length && relation === "EQUAL") continue;
    const title = element("h3", `${TITLES[relation]}: ${members.length}`);
    title.dataset.relation = relation;
    panel.append(title);
    members.forEach((other, i) => panel.append(item(other, arrival, i < OPEN_AT_FIRST)));
  }
  const unknown = rows.length - 1 - relations.size;
  if (unknown) panel.append(element("p", `Order unknown: ${unknown}`, "hint"));
  document.getElementById("details").scrollTop = 0;
}

// Each list of events is one stop for Tab; the arrow keys move within it.
for (const list of [marks, rows]) {
  let current = list[0];
  if (current) current.tabIndex = 0;
  const go = (target) => {
    current.tabIndex = -1;
    current = target;
    target.tabIndex = 0;
    target.focus();
    choose(Number(target.dataset.event));
  };
  list.forEach((one, i) => {
    one.addEventListener("click", () => go(one));
    one.addEventListener("keydown", (key) => {
      const moves = {
        ArrowDown: i + 1, ArrowRight: i + 1, ArrowUp: i - 1, ArrowLeft: i - 1,
        Home: 0, End: list.length - 1, Enter: i, " ": i,
      };
      if (key.altKey || key.ctrlKey || key.metaKey || !(key.key in moves)) return;
      key.preventDefault();
      go(list[moves[key.key]] || one);
    });
  });
}
document.addEventListener("keydown", (key) => key.key === "Escape" && choose(null));
