"""The rules on the parse, on parses written out here."""

import pytest
from spacy.tokens import Doc

from spacy_tempord.models.papers.syntax import MAX_PATH, Syntax, dependency_paths
from spacy_tempord.pipeline.timex_finder import ensure_timexes

SAID = (
    "She/PRP/1 said/VBD/1 Monday/NNP/1 that/IN/6 the/DT/5 mill/NN/6 closed/VBD/1 in/IN/6 "
    "May/NNP/7 1994/CD/8 and/CC/6 burned/VBD/6 ././1 It/PRP/14 stood/VBD/14 for/IN/14 "
    "two/CD/17 years/NNS/15 ././14"
)


def parsed(nlp, marked):
    """Make a Doc of tokens written as word/tag/head."""
    words, tags, heads = zip(*(token.split("/") for token in marked.split()), strict=True)
    heads = [int(head) for head in heads]
    deps = ["ROOT" if head == i else "dep" for i, head in enumerate(heads)]
    doc = Doc(nlp.vocab, words=list(words), tags=list(tags), heads=heads, deps=deps)
    ensure_timexes(doc)
    return doc


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (1, 6, ["said", "closed said"]),
        (6, 11, ["closed", "burned closed"]),
        (5, 11, ["mill closed", "burned closed"]),
        (11, 14, ["burned closed said", "stood"]),
    ],
)
def test_paths_end_at_the_common_ancestor_or_at_the_roots(blank, a, b, expected):
    syntax = Syntax(parsed(blank, SAID))
    paths = dependency_paths(syntax.climb(a), syntax.climb(b))
    assert [" ".join(syntax.doc[i].text for i in path) for path in paths] == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (SAID, {1: "Monday", 2: "Monday", 6: "May 1994", 8: "May 1994", 9: "May 1994"}),
        # Through a noun, and the timex fewer arcs away wins.
        ("Riots/NNS/3 in/IN/0 1968/CD/1 ended/VBD/3", {2: "1968", 3: "1968"}),
        (
            "Riots/NNS/3 in/IN/0 1968/CD/1 ended/VBD/3 in/IN/3 1970/CD/4",
            {2: "1968", 3: "1970", 5: "1970"},
        ),
        ("Riots/NNS/0 in/IN/0 1968/CD/1", {2: "1968"}),
    ],
)
def test_a_date_goes_to_its_own_tokens_and_its_verb(blank, marked, expected):
    assert Syntax(parsed(blank, marked)).timex_tokens() == expected


def test_a_span_stands_at_its_root(blank):
    assert Syntax(parsed(blank, SAID)).root((4, 7)) == 6


def test_a_path_is_bounded(blank):
    chain = " ".join(f"ran/VBD/{max(i - 1, 0)}" for i in range(500))
    assert len(Syntax(parsed(blank, chain)).climb(499)) == MAX_PATH
