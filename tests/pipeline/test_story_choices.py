"""How the heads' probabilities become anchors, with the stand-in's sure ones."""

import pytest


@pytest.mark.parametrize(
    ("text", "earliest", "latest"),
    [
        ("It broke after 3 May 2020, but before 9 May 2020.", "2020-05-04", "2020-05-08"),
        ("It broke after 3 May 2020, and by June 2020.", "2020-05-04", "2020-06-30"),
        ("It broke after 9 May 2020, but before 3 May 2020.", None, "2020-05-02"),
        ("It broke after 3 May 2020.", "2020-05-04", None),
    ],
)
def test_limits_on_both_sides_are_kept_if_they_agree(nlp, text, earliest, latest):
    (entry,) = nlp(text)._.timeline
    assert [end and end[:10] for end in (entry.earliest, entry.latest)] == [earliest, latest]
