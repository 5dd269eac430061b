"""Our own JSON Lines export as an input."""

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations.given_events import give, read_given
from ..annotations.links import given_links, write_links
from ..annotations.source import SourceRow, own_source, write_source
from ..annotations.store import span_at
from ..formats.json_lines.reading import doc_from_record
from ..inputs.docs import bare_doc
from ..inputs.items import UserText


def exported_doc(nlp: Language, one: UserText, *, same_fields: bool = False) -> Doc:
    """Return the annotated Doc, cited as its original was unless the listing says otherwise.

    With `same_fields`, it keeps no other fields than those that the options name.
    """
    doc = doc_from_record(nlp, one.export or {}, one.text, one.reference_date)
    source = own_source(doc) or SourceRow()
    source = source._replace(
        id=one.name,
        author=one.author,
        day_first=source.day_first if one.day_first is None else one.day_first,
        kept=one.kept if one.kept or same_fields else source.kept,
    )
    write_source(doc, source)
    return doc


def bare_again(nlp: Language, exported: Doc, one: UserText) -> Doc:
    """Return an export's Doc with only its source and what a user has given."""
    doc = bare_doc(nlp, one)
    write_source(doc, own_source(exported) or SourceRow())
    write_links(doc, given_links(exported))
    for where, said in read_given(exported).items():
        give(span_at(doc, where), said)
    return doc
