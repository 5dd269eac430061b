import pytest
import spacy
from spacy.tokens import Span


@pytest.fixture(scope="session")
def storyteller(overfitted):
    """A function that gives the overfitted pipeline with some options. Tests must not change it."""
    made = {}

    def with_options(**options):
        if (key := repr(options)) not in made:
            made[key] = spacy.blank("en")
            made[key].add_pipe(
                "event_pair_orderer", config={"pretrained": overfitted[1], **options}
            )
        return made[key]

    return with_options


@pytest.fixture
def bare(marked_texts):
    """A function that gives a marked text as a Doc with nothing but its date."""

    def make_doc(nlp, name):
        doc = nlp.make_doc(marked_texts[name].text)
        doc._.reference_date = marked_texts[name].date
        return doc

    return make_doc


@pytest.fixture(scope="session")
def told(rows):
    """A function that gives a Doc's links and entries as comparable values."""

    def plain(value):
        if isinstance(value, tuple | list):
            return [plain(one) for one in value]
        if isinstance(value, float):
            return pytest.approx(value, abs=2e-4)
        return (value.start_char, value.end_char) if isinstance(value, Span) else value

    return lambda doc: (rows(doc), [plain([*vars(entry).values()]) for entry in doc._.timeline])
