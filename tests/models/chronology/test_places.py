import pytest


@pytest.mark.parametrize(
    ("text", "word", "whole"),
    [
        ("We re-enabled it.", "enabled", "re-enabled"),
        ("A follow-up-visit came.", "up", "follow-up-visit"),
        ("It fell - and rose.", "fell", "fell"),
        ("Shut-", "Shut-", "Shut-"),
        ("We re-\nenabled it.", "enabled", "re-\nenabled"),
        ("re-enabled", "re", "re-enabled"),
    ],
)
def test_a_word_cut_at_its_hyphens_is_whole(outline_of, text, word, whole):
    outline = outline_of(text, word)
    ((token, _),) = outline.mentions
    start, end = outline.places.whole_word(token)
    assert outline.places.doc[start:end].text == whole


def test_a_wrapped_line_counts_as_one_with_the_line_before(outline_of):
    text = (
        "# Notes\n\nThe pump by the north gate of the yard failed and the\ncrew left.\n\n- we paid"
    )
    outline = outline_of(text, "failed left paid")
    places, tokens = outline.places, outline.token[outline.first_mention :]
    for numbers in (places.line, places.paragraph):
        failed, left, paid = numbers[tokens]
        assert failed == left == paid - 1
    assert places.column[tokens].tolist() == [9, 13, 2]
