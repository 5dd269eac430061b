import pytest

from spacy_tempord.dating.contexts import LONGEST

FILLER = "the owners of the old mill on the far side of the river " * 3


@pytest.mark.parametrize(
    ("text", "context"),
    [
        ("It was May. After the {{death|1}} of Jo she left.", "After the death of Jo she left"),
        ("No {{fever|1}}, cough or rash.", "No fever, cough or rash"),
        ("## The {{outage|1}}\n\nIt was bad.", "The outage"),
        ("- [x] **Fix** the `db` {{leak|1}}\n- Rest", "Fix the db leak"),
        ("1. We met.\n2. The court {{ruled|1}} for us.", "The court ruled for us"),
        ("It {{failed|1}} [like this](https://example.com/a_b).", "It failed like this"),
        ("> > The van\n> > {{arrived|1}} late.", "The van arrived late"),
        (
            "| 14:05 | Ana | Paged. {{Restart|1}} |\n| 14:10 | Bo | Ok |",
            "14:05 – Ana – Paged. Restart",
        ),
        ("10:00 job began\n10:05 job {{failed|1}}\n10:09 ok", "10:05 job failed"),
        ("He gave up the game.[7] The club {{sold|1}} him in May.", "The club sold him in May"),
        (
            "Then a_b_c {{grew|1}} by 2 * 3 * 4 in __init__ too.",
            "Then a_b_c grew by 2 * 3 * 4 in __init__ too",
        ),
        (f"We met {FILLER}; the roof {{{{fell|1}}}} in at last.", "the roof fell in at last"),
    ],
)
def test_a_context_stands_alone(marked, text, context):
    assert marked(text)._.timeline[0].context == context


def test_a_long_sentence_shows_where_it_was_cut(marked):
    (entry,) = marked(f"One of {FILLER * 3}{{{{sold|1}}}} it to {FILLER * 3}.")._.timeline
    assert entry.context[0] == entry.context[-1] == "…"
    assert "sold it" in entry.context and len(entry.context.split()) <= LONGEST
