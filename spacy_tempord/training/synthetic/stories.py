"""Short texts from templates, in which only connectives, tense and dates tell the order.

In MATRES the first verb usually comes first, so a model trained on it alone leans on position.
Here the clauses are drawn at random, and every connective appears in both orders.
"""

import re
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from ...corpora.labelled import Extent, LabelledText
from ...relations import AFTER, BEFORE
from ...timex.lexicon import MONTH_NAMES


class Clause(NamedTuple):
    subject: str
    base: str
    past: str
    participle: str
    gerund: str
    rest: str


#: Event 1 starts before event 2, and 2 before 3. The letter picks a form: s is a whole clause,
#: h a past perfect one, f a future one, p has a pronoun, v no subject, g is a gerund, and n is
#: off the main axis, so no event. D is a date.
_TEMPLATES = (
    *["{2s} after {1s}.", "{1s} before {2s}.", "After {1s}, {2s}.", "Before {2s}, {1s}."] * 3,
    *["{2a} after {1p}.", "{1a} before {2p}.", "After {1a}, {2p}.", "Before {2a}, {1p}."],
    *["{2a} after {1g}.", "{1a} before {2g}.", "After {1g}, {2a}.", "Before {2g}, {1a}."],
    *["{2s} after {1h}.", "{1h} before {2s}.", "By the time {2s}, {1h}.", "When {2s}, {1h}."],
    *["{2s}. {1h}.", "{2s}. {1h}.", "{2s}, but {1h}.", "{1h}. {2s}.", "{2s}. {1h} earlier."],
    *["{2s}. Earlier, {1s}.", "{2s}. Before that, {1s}.", "{2s}. Previously, {1h}."],
    *[
        "{1s}. Later, {2s}.",
        "{1s}. After that, {2s}.",
        "{1s}. Then {2s}.",
        "{1s}. Afterwards {2s}.",
    ],
    *["{2s} because {1s}.", "Because {1s}, {2s}.", "{1s}, so {2s}.", "{2s} because {1h}."],
    *["{2s} once {1h}.", "Once {1s}, {2s}.", "{2s} as soon as {1s}.", "As soon as {1s}, {2s}."],
    *["{1a} and then {2v}.", "{1a} and {2v}.", "{1a}, {2v} and {3v}.", "{1s}, and {2f}."],
    *["{2f}. {1s}.", "{1a} and {2F}.", "{2s} after {1s}. Then {3s}.", "{3s} after {2s}. {1h}."],
    *["Before {2s}, {1s}. Later {3s}.", "{1s}. {3s} after {2s}.", "{1s}. Before {3s}, {2s}."],
    *["{1s} {1D}. {2s} {2D}.", "{2s} {2D}. {1s} {1D}.", "{1a} {1D} and {2v} {2D}."],
    *["{2a} {2D} and {1v} {1D}.", "{1D}, {1s}. {2D}, {2s}.", "{2D}, {2s}. {1D}, {1s}."],
    *["{1s}, but {3n}. Later {2s}.", "{3n}. {2s} after {1s}.", "{1s}, and {2n}.", "{1n}. {2s}."],
)
_OFF_AXIS = [
    *["did not", "did not", "didn't", "could not", "would not", "may", "might", "should"],
    *["[planned] to", "[hoped] to", "[wanted] to", "[refused] to", "[intended] to"],
]
_GAPS = ["shortly", "just", "soon", "an hour", "two days", "a week", "minutes", "long", "years"]
_PLACES = ["at the site", "in the city", "without warning", "again", "near the harbour", "at last"]


@cache
def all_clauses() -> list[Clause]:
    lines = files(__package__).joinpath("story_clauses.txt").read_text("utf8").splitlines()
    return [Clause(*line.split("|")) for line in lines]


def render_clause(rng: Random, clause: Clause, number: str, form: str, pronoun: str) -> str:
    """Return a clause with its event marked as `[verb:number]`."""
    subject, rest = clause.subject, clause.rest
    transitive = rest.split(" ")[0] in ("the", "a", "an")
    if rng.random() < 0.15 and form != "a":
        subject = rng.choice(["she", "he", "they", "we", "I", "someone"])
    if rng.random() < 0.2:
        rest = f"{rest} {rng.choice(_PLACES)}"
    if form in "sh" and transitive and rng.random() < 0.25:
        auxiliary = "was" if form == "s" else "had been"
        return f"{clause.rest} {auxiliary} [{clause.participle}:{number}]"
    if form == "a" and pronoun in ("she", "he") and rng.random() < 0.5:
        subject = pronoun
    words = {
        "s": f"{subject} [{clause.past}:{number}]",
        "a": f"{subject} [{clause.past}:{number}]",
        "p": f"{pronoun} [{clause.past}:{number}]",
        "h": f"{subject} had {rng.choice(['', '', 'already '])}[{clause.participle}:{number}]",
        "f": f"{subject} will [{clause.base}:{number}]",
        "F": f"will [{clause.base}:{number}]",
        "v": f"[{clause.past}:{number}]",
        "g": f"[{clause.gerund}:{number}]",
        "n": f"{subject} {rng.choice(_OFF_AXIS)} {clause.base}",
    }[form]
    return f"{words} {rest}".strip()


def _dates(rng: Random) -> list[str]:
    first = rng.randint(1850, 2015)
    years = [first, first + rng.randint(5, 40)]
    forms = ["in {y}", "in {y}", "in {m} {y}", "on {d} {m} {y}", "on {m} {d}, {y}"]
    return [
        rng.choice(forms).format(y=year, m=rng.choice(MONTH_NAMES), d=rng.randint(1, 28))
        for year in years
    ]


def sample_story(rng: Random) -> LabelledText:
    clauses, dates = rng.sample(all_clauses(), 3), _dates(rng)
    pronoun = rng.choice(["she", "he", "they"])
    template = rng.choice(_TEMPLATES)
    if rng.random() < 0.2:
        template = re.sub(r" (after|before) {", rf" {rng.choice(_GAPS)} \1 {{", template, count=1)

    def fill(slot: re.Match[str]) -> str:
        index, form = int(slot[1]) - 1, slot[2]
        if form == "D":
            return dates[index]
        return render_clause(rng, clauses[index], slot[1], form, pronoun)

    return read_marked(re.sub(r"{(\d)(\w)}", fill, template))


def read_marked(marked: str) -> LabelledText:
    """Read a text whose events are marked `[verb:rank]`, or `[verb]` to stay unordered."""
    marked = re.sub(r"(^|\. )(\w)", lambda match: match[1] + match[2].upper(), marked)
    text, position = "", 0
    events: list[tuple[Extent, str | None]] = []
    for match in re.finditer(r"\[(\w+)(?::(\d+))?]", marked):
        text += marked[position : match.start()]
        events.append(((len(text), len(text) + len(match[1])), match[2]))
        text, position = text + match[1], match.end()
    relations = {
        (a, b): BEFORE if int(first) < int(second) else AFTER
        for a, first in events
        for b, second in events
        if a < b and first and second
    }
    story = LabelledText("story", text + marked[position:], relations=relations)
    story.unpaired = [extent for extent, _ in events]
    return story
