"""Make a bare Doc of a user's document."""

import re
from collections.abc import Iterator

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations.reference_date import set_reference_date
from ..annotations.source import SourceRow, write_source
from .items import UserText

#: spaCy's tokenizer takes quadratic time on a long run of symbols, and on very long words.
_RUN = re.compile(r"((?:[^\w\s]|_){121,}+ ?)")
_LONG_WORD = re.compile(r"(?<!\S)(\S{1001,}+ ?)")
_PIECE = re.compile(r"\S{1,100}(?![^\W_]) ?|\S{100}")


def tokenize(nlp: Language, text: str) -> Doc:
    """As `nlp.make_doc`, in linear time. A very long run of symbols becomes one token."""
    if not (_RUN.search(text) or _LONG_WORD.search(text)):
        return nlp.make_doc(text)
    tokens = [token for piece in _pieces(nlp, text) for token in piece]
    spaces = [bool(token.whitespace_) for token in tokens]
    doc = Doc(nlp.vocab, [token.text for token in tokens], spaces)
    for new, old in zip(doc, tokens, strict=True):
        new.norm_ = old.norm_
    return doc


def _pieces(nlp: Language, text: str) -> Iterator[Doc]:
    """`split` gives what matched at the odd places."""
    for i, part in enumerate(_RUN.split(text)):
        if i % 2:
            yield Doc(nlp.vocab, [part.rstrip(" ")], [part.endswith(" ")])
            continue
        for j, words in enumerate(_LONG_WORD.split(part)):
            yield from map(nlp.make_doc, _PIECE.findall(words) if j % 2 else [words])


def source_of(one: UserText) -> SourceRow:
    stamp = one.reference_date if one.stamped else None
    return SourceRow(one.name, one.author, one.places, one.day_first, stamp, one.kept)


def bare_doc(nlp: Language, one: UserText) -> Doc:
    doc = tokenize(nlp, one.text)
    set_reference_date(doc, one.reference_date)
    write_source(doc, source_of(one))
    return doc
