import pytest

from spacy_tempord.corrections.applying import apply_corrections
from spacy_tempord.corrections.quoting import Quoter


@pytest.fixture
def read(nlp):
    """Annotate a text as a document with a name and a date."""

    def run(text, name="case/letter.txt", date=None, events=None):
        doc = nlp.make_doc(text)
        doc._.source, doc._.reference_date = name, date
        if events:
            doc.spans["events"] = [doc[x.i : x.i + 1] for x in doc if x.text in events.split()]
        return nlp(doc)

    return run


@pytest.fixture
def row():
    """The start of a change to the row of a word, or of its second or third place."""

    def of(doc, word, nth=1):
        rows = sorted((x for x in doc._.timeline if x.event.text == word), key=lambda x: x.event)
        return Quoter().row(rows[nth - 1])

    return of


@pytest.fixture
def corrected():
    """Apply changes that all fit, and return the first Doc's entries by their words."""

    def run(doc, *changes):
        result = apply_corrections([doc], list(changes))
        assert [one.message for one in result.unfit] == []
        assert not result.docs[0]._.timeline.conflicts
        return {entry.event.text: entry for entry in result.docs[0]._.timeline}

    return run
