import re

import pytest

from spacy_tempord.timex import find_timexes

MARK = re.compile(r"\{([^{}|]+)\|([^{}]+)\}")


@pytest.fixture
def check():
    """Compare with a text in which each expression is marked as {words|value}.

    The default reference date is a Wednesday.
    """

    def compare(marked, reference="2024-03-13", **options):
        text = MARK.sub(r"\1", marked)
        found, done = "", 0
        for start, end, timex in find_timexes(text, reference, **options):
            found += f"{text[done:start]}{{{text[start:end]}|{timex.value}}}"
            done = end
        assert found + text[done:] == marked

    return compare
