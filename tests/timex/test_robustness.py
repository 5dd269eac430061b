"""Options, absurd input and long texts."""

import itertools
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_tempord.bounds import Bounds
from spacy_tempord.errors import TempordError
from spacy_tempord.inputs.timeml import read_timeml_folder
from spacy_tempord.metrics.timexes import score_timexes
from spacy_tempord.timex import find_timexes, resolve_extents
from spacy_tempord.timex.counted import count_of, resolve_count

PIECES = (
    "0|1|3|12|29|31|00|0000|1998|2020|9999|99999999999|1.5|'98|May|Feb.|march|Monday|Easter|winter"
    "|Q2|BC|AD|the|a|of|in|on|at|to|and|last|next|that|early|end of|about|few|half|ago|later|before"
    "|day|weeks|years|century|hours|seconds|night|noon|pm|10:30|23:59:60|24:00|UTC|+05:30|every"
    "|yesterday|2020-02-29|3/4/05|will|had|-|–|/|,|.|(|)|\n|\r\n|\u00a0|\u00ad|İ|٣|²|http://"
    "|after|from|week|first|5th|of|Fri|tmrw|3/18|10.45|1130|past|age|POD|q8h|½|h|inst.|Xmas|each"
)
PIECE = st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from([" ", " ", " ", ""]))
TEXTS = st.lists(PIECE.map("".join), max_size=14).map("".join)
REFERENCES = st.sampled_from([None, "0001-01-01", "2024-02-29T23:30:00-08:00", "9999-12-31"])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, REFERENCES)
def test_any_text_gives_sound_matches(text, reference):
    matches, done = find_timexes(text, reference), 0
    for start, end, timex in matches:
        assert done <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        done = end
        if timex.bounds and None not in timex.bounds:
            assert timex.bounds.earliest <= timex.bounds.latest
        if timex.earliest:
            assert "X" not in timex.value
    extents = [match[:2] for match in matches]
    assert resolve_extents(text, extents, reference) == [match.timex for match in matches]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("", []),
        (" \n ", []),
        ("It formed 99999999999 years ago.", ["PAST_REF"]),
        ("It formed 4.5 billion years ago.", ["PAST_REF"]),
        ("It ends 99999999999 days from now.", ["FUTURE_REF"]),
        ("It took 99999999999 years.", ["P99999999999Y"]),
        ("9" * 5000 + " years ago", ["PAST_REF"]),
    ],
    ids=range(7),
)
def test_absurd_amounts(text, values):
    assert [match.timex.value for match in find_timexes(text, "2024-03-13")] == values


@pytest.mark.parametrize(
    "piece", ["9", "1,", "1-", "1:", "1.", "/a", "@a", " ", "(", "the ", "one "]
)
def test_long_runs_hold_no_times(piece):
    assert find_timexes(piece * 5000) == []


def _calls(text):
    """Count the calls, of patterns too, that reading a text takes."""
    calls = itertools.count()
    find_timexes(text)  # Patterns compile on first use.
    sys.setprofile(lambda *_: next(calls))
    try:
        find_timexes(text)
    finally:
        sys.setprofile(None)
    return next(calls)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.text("0123456789-/:.,;'()|*# \n", min_size=1, max_size=8))
def test_work_is_linear_on_runs_of_digits_and_marks(piece):
    assert _calls(piece * 240) <= 4.5 * _calls(piece * 60)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TEXTS)
def test_any_match_has_a_sound_count(text):
    day = Bounds(0, 86399)
    for start, end, _ in find_timexes(text):
        if count := count_of(text, start, end):
            assert count.vague == ("X" in count.offset)
            earliest, latest = resolve_count(count, day)[:2]
            assert count.vague or earliest <= latest


def test_a_long_log_keeps_its_order():
    times = [f"{minute // 60 % 24:02}:{minute % 60:02}" for minute in range(0, 35_000, 7)]
    text = "2024-02-20\n" + "\n".join(f"{time} checked" for time in times)
    starts = [match.timex.bounds.earliest for match in find_timexes(text)[1:]]
    assert starts == list(range(starts[0], starts[0] + 35_000 * 60, 7 * 60))


def test_day_first_yields_to_the_document(check):
    check("On {03/02/2022|2022-02-03}.", day_first=True)
    check("On {03/02/2022|2022-03-02} and {03/25/2022|2022-03-25}.", day_first=True)
    check("On {2022-03-02|2022-03-02}.", day_first=True)


@pytest.mark.parametrize("reference", ["", "yesterday", "2024-02-30", 20240313])
def test_bad_reference(reference):
    with pytest.raises(TempordError, match="ISO 8601"):
        find_timexes("today", reference)


@pytest.mark.parametrize(
    ("folder", "relaxed", "value"),
    [("TempEval3/Training/TBAQ-cleaned", 0.92, 0.77), ("WikiWars", 0.92, 0.8)],
)
def test_corpus_scores(corpora, folder, relaxed, value):
    pairs = []
    for document in read_timeml_folder(corpora / folder):
        tags = document.timexes.values()
        gold = [(tag.start, tag.end, tag.attrs["type"], tag.attrs["value"]) for tag in tags]
        found = find_timexes(document.text, document.creation_time[:10])
        pairs.append((gold, [(start, end, timex.type, timex.value) for start, end, timex in found]))
    scores = score_timexes(pairs)
    assert scores["relaxed_f"] >= relaxed
    assert scores["value_f"] >= value
