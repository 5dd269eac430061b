import pytest
import spacy

from spacy_tempord.annotations.sentences import ensure_sentences
from spacy_tempord.annotations.stretches import read_parts
from spacy_tempord.annotations.timexes import read_timexes
from spacy_tempord.models.chronology.outline import Outline, Times
from spacy_tempord.models.chronology.places import Places
from spacy_tempord.pipeline.timex_finder import ensure_timexes


@pytest.fixture(scope="session")
def outline_of():
    """A function that outlines a text, with the named words as its mentions."""
    nlp = spacy.blank("en")

    def outline(text, words="", date=None):
        doc = nlp.make_doc(text)
        doc._.reference_date = date
        ensure_sentences(doc)
        ensure_timexes(doc)
        places = Places(doc)
        mentions = [(token.i, token.i + 1) for token in doc if token.text in words.split()]
        (part,) = read_parts(doc, text)
        return Outline(places, Times(places, part, read_timexes(doc)), mentions)

    return outline
