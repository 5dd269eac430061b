import pytest

from spacy_tempord.dating.clauses import MAX_TOKENS, clause_ranges
from spacy_tempord.errors import TempordError


def contexts(marked):
    """Return the clause of each *verb of a text whose tokens are parted by spaces."""
    tokens = marked.split(" ")
    words = [token.removeprefix("*") for token in tokens]
    events = [(i, i + 1) for i, token in enumerate(tokens) if token.startswith("*")]
    return [" ".join(words[start:end]) for start, end in clause_ranges(words, events)]


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        (
            "She *toured Peru in 1994 and *moved to Chile in 1961 .",
            ["She toured Peru in 1994", "She toured Peru in 1994 and moved to Chile in 1961"],
        ),
        ("The crew *left after the roof *collapsed .", ["The crew left", "the roof collapsed"]),
        (
            "Before she *signed the lease , she *inspected the flat .",
            ["she signed the lease", "she inspected the flat"],
        ),
        ("It *opened on Monday , two weeks after it *fell .", ["It opened on Monday", "it fell"]),
        ("It *opened shortly before it *fell .", ["It opened", "it fell"]),
        ("It *ran for 10 days before it *fell .", ["It ran for 10 days", "it fell"]),
        ("It *opened in 1990 after it *fell .", ["It opened in 1990", "it fell"]),
        ("She left and two years later *died .", ["She left and two years later died"]),
        ("She left and in the war *died .", ["She left and in the war died"]),
        ("It *rained , and the river *rose .", ["It rained", "the river rose"]),
        ("They *drained it ; monks *dug it .", ["They drained it", "monks dug it"]),
        ("But on 3 May , the army *attacked .", ["on 3 May , the army attacked"]),
        ("She *said the plant *closed .", ["She said the plant closed", "the plant closed"]),
        ("She denied that he *stole it .", ["She denied that he stole it"]),
        ("It *closed , police *said .", ["It closed", "It closed , police said"]),
        ("She *planned to open a shop .", ["She planned to open a shop"]),
        ("She *bought and *sold shares .", ["She bought and sold shares"] * 2),
        ("*Founded in 1901 , the firm *moved .", ["Founded in 1901 , the firm moved"] * 2),
        ("After *leaving Peru , she taught .", ["After leaving Peru , she taught"]),
        ("He *met Ana , who *sang .", ["He met Ana", "He met Ana , who sang"]),
        ("The man who *left *died .", ["The man who left died"] * 2),
        ("He *met Ana , with whom he sang .", ["He met Ana"]),
        ("She *gave in , and he left .", ["She gave in"]),
        ("We stay if it *rains .", ["We stay if it rains"]),
        ("It *burned ( twice ) .", ["It burned ( twice )"]),
        ('He *called it " a mess . "', ['He called it " a mess . "']),
        ("\n - 14:05 - pager *fired \n", ["14:05 - pager fired"]),
        ("10:00 job *began \n 10:05 job *failed", ["10:00 job began", "10:05 job failed"]),
        ("The *attack on Monday shocked them .", ["The attack on Monday shocked them"]),
    ],
)
def test_clauses(marked, wanted):
    assert contexts(marked) == wanted


def test_a_long_clause_is_cut_around_its_event():
    padding = "of the old mill " * 30
    (context,) = contexts(f"The owner {padding}*sold the roof {padding}.")
    words = context.split()
    assert "sold the roof" in context
    assert MAX_TOKENS / 2 < len(words) <= MAX_TOKENS
    assert words[-1] not in ("of", "the")


def test_a_long_clause_keeps_its_subject_when_it_can():
    (context,) = contexts("The owner *sold the roof " + "of the old mill " * 30 + ".")
    assert context.startswith("The owner sold") and context.endswith("mill")


def test_an_event_longer_than_the_cap_is_kept_whole():
    assert clause_ranges(["word"] * 100, [(10, 90)])[0] == (10, 90)


def test_no_events_and_no_words():
    assert clause_ranges([], []) == []
    assert clause_ranges(["\n"], [(0, 1)]) == [(0, 1)]


def test_an_event_outside_the_sentence_is_refused():
    with pytest.raises(TempordError, match="half-open"):
        clause_ranges(["It", "fell"], [(2, 3)])
