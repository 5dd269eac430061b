"""Texts from templates that tell several dated episodes, in which undated events follow on.

News gives dates mostly to background, so a model trained on it puts an undated event after every
dated one. In a report or a biography, that event belongs to the date before it.
"""

from datetime import date, timedelta
from itertools import count
from random import Random

from ...corpora.labelled import LabelledText
from ...relations import AFTER
from ...timex.lexicon import MONTH_NAMES
from .stories import all_clauses, read_marked, render_clause

#: The days between episodes, and the ways to write their dates.
_SCALES = (
    ((2, 20), ["on {d} {m}", "on {m} {d}"]),
    ((2, 20), ["on {d} {m} {y}", "on {m} {d}, {y}"]),
    ((40, 400), ["in {m} {y}", "on {d} {m} {y}", "on {m} {d}, {y}"]),
    ((400, 4000), ["in {y}", "in {y}", "in {m} {y}"]),
)
_RECENT = ["yesterday", "today", "last week", "this week", "on Monday", "on Tuesday", "on Friday"]
_JOINS = ["", "", "", "", "then ", "soon ", "afterwards ", "as a result, "]
#: Events in text order are labelled up to so far apart. More would only teach position.
_MAX_EVENTS_APART = 3


def _dates(rng: Random, number: int) -> list[str]:
    gaps, forms = rng.choice(_SCALES)
    day, written = date(rng.randint(1800, 1990), rng.randint(1, 9), rng.randint(1, 28)), []
    for _ in range(number):
        written.append(
            rng.choice(forms).format(y=day.year, m=MONTH_NAMES[day.month - 1], d=day.day)
        )
        day += timedelta(rng.randint(*gaps))
    return written


def sample_chronicle(rng: Random) -> LabelledText:
    """Tell the episodes in order, or as news does, with the latest first."""
    clauses, ranks = rng.sample(all_clauses(), 24), count(1)
    pronoun = rng.choice(["she", "he", "they"])

    def clause(form: str) -> str:
        return render_clause(rng, clauses.pop(), str(next(ranks)), form, pronoun)

    def sentence() -> str:
        if rng.random() < 0.35:
            return f"{clause(rng.choice('aap'))} and {clause('v')}"
        return clause(rng.choice("ssp"))

    def episode(when: str) -> str:
        if rng.random() < 0.5:
            dated = f"{when}{rng.choice(['', ','])} {sentence()}."
        else:
            dated = f"{clause(rng.choice('ssp'))} {when}."
        following = [f"{rng.choice(_JOINS)}{sentence()}." for _ in range(rng.choice([0, 1, 1, 2]))]
        return " ".join([dated, *following])

    dates = _dates(rng, rng.randint(2, 4))
    episodes = [episode(when) for when in dates[:-1]]
    if rng.random() < 0.4:
        when = rng.choice([dates[-1], rng.choice(_RECENT), rng.choice(_RECENT)])
        episodes.insert(0, f"{clause('s')} {when}.")
    else:
        episodes.append(episode(dates[-1]))
    text = read_marked(" ".join(episodes))
    number = {event: i for i, event in enumerate(text.events)}
    text.relations = {
        (a, b): relation
        for (a, b), relation in text.relations.items()
        if relation == AFTER or number[b] - number[a] <= _MAX_EVENTS_APART
    }
    return text
