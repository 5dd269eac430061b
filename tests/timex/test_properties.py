"""What holds however a text is wrapped or quoted, and however long it is."""

import sys
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_tempord import layout
from spacy_tempord.timex import find_timexes

SENTENCES = [
    "She was admitted on 10 March 2021 with a cough.",
    "Asthma had been diagnosed in 2015.",
    "Surgery began at 09:19 on 13 March and took two hours.",
    "Three days later the fever returned.",
    "The count was finished by September 30.",
    "Jon Berg (5 May 1909 – 11 February 1977) founded the clinic.",
    "We called yesterday at 4:30 p.m. and will call again next Tuesday.",
    "The lease ran from June 1, 2019 to May 31, 2020.",
    "The log for 2020-02-29 ends at 23:18 without a warning.",
    "It rained for 3 weeks in the summer of 1998.",
]
PARAGRAPHS = st.lists(
    st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4).map(" ".join),
    min_size=1,
    max_size=3,
)


def values(text, reference):
    return [match.timex.value for match in find_timexes(text, reference)]


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    PARAGRAPHS,
    st.integers(24, 90),
    st.sampled_from(["", "> ", ">> ", "> > > ", "    "]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([None, "2024-03-13"]),
)
def test_wrapping_and_quoting_change_no_value(paragraphs, width, prefix, newline, reference):
    wrapped = "\n\n".join(textwrap.fill(text, width, break_on_hyphens=False) for text in paragraphs)
    quoted = newline.join(prefix + line for line in wrapped.split("\n"))
    assert values(quoted, reference) == values("\n\n".join(paragraphs), reference)


def steps(text):
    """Count the lines of Python that reading a text runs."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    find_timexes(text)  # Patterns compile on first use.
    layout.forget()
    before = sys.gettrace()
    sys.settrace(trace)
    try:
        find_timexes(text)
    finally:
        sys.settrace(before)
    return count


LINES = [
    "23:18 The pump failed again.",
    "[2024-02-20 09:05] Ana: it began yesterday",
    "- 4 May: fixed",
    "| 09:05 | Declared |",
    "## 5 May 2020",
    "From: Ann\nDate: 6 Mar 2023",
    "On 6 Mar 2023, Ann wrote:\n> It left on Monday.",
    "It had failed in 2015.",
    "Page 1 of 9",
    "",
]


@settings(derandomize=True, deadline=None, max_examples=8)
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=4))
def test_work_grows_linearly_with_a_log(lines):
    block = "\n".join(lines) + "\n"
    assert steps(block * 48) < 4.5 * steps(block * 12)


def thread(depth):
    return "".join(
        f"{'>' * level} On 6 Mar {2024 - level % 100}, Ann wrote:\n"
        f"{'>' * (level + 1)} It left yesterday.\n"
        for level in range(depth)
    )


def test_work_grows_linearly_with_nested_quotes():
    assert steps(thread(200)) < 4.3 * steps(thread(50))


def test_quotes_nest_deeper_than_the_stack():
    depth = sys.getrecursionlimit() + 10
    assert values(thread(depth), None)[-1] == f"{2024 - (depth - 1) % 100}-03-05"


@pytest.mark.parametrize(
    "piece", [">", "> ", "*", "_a ", "[a](", "`a", "|", "\n", "a\f", "\u200b "]
)
def test_long_runs_of_marks_cost_linear_work(piece):
    assert steps(piece * 2000) < 4.3 * steps(piece * 500)


@pytest.mark.slow
@pytest.mark.parametrize("piece", ["1", "1.", "1:", "1-", "1/", " ", "-", ".", "(", "a_", "may1"])
def test_a_very_long_run_hides_nothing(piece):
    """Counting lines cannot see inside a pattern; one that backtracked here would never finish."""
    run = piece * (200_000 // len(piece))
    found = values(f"On 4 May 2020 {run} x\nDate: {run} x\n\nIt fell on 6 May 2020.", None)
    assert (found[0], found[-1]) == ("2020-05-04", "2020-05-06")
