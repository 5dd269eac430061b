"""Rewrite labelled sentences so that "before" and "after" tell the order, and position does not."""

from collections.abc import Iterator
from itertools import pairwise

from spacy.tokens import Doc, Token

from ..annotations.events import event_extents, token_range
from ..annotations.links import LinkRow, read_links, write_links
from ..annotations.sentences import ensure_sentences
from ..annotations.soft_labels import read_soft_labels
from ..annotations.store import extent
from ..relations import AFTER, BEFORE, INVERSE, RELATIONS

_RELATIONS = {"before": BEFORE, "after": AFTER}
#: A clause's verb comes at most so many words after its connective.
_MAX_GAP = 8
#: A soft label counts as a link from this weight on.
_SURE = 0.6
_FUNCTION_WORDS = frozenset("a an the he she it they we his her its their this that".split())


def rewrite_connectives(doc: Doc) -> Iterator[Doc]:
    """Yield variants of each "A before B" and "A after B" whose label agrees with its word."""
    ensure_sentences(doc)
    events = [token_range(doc, at)[0] for at in event_extents(doc)]
    following = dict(pairwise(events))
    for link in _sure_links(doc):
        a, b = (doc[token_range(doc, at)[0]] for at in link[:2])
        between = [token for token in doc[a.i + 1 : b.i] if token.text in _RELATIONS]
        if following.get(a.i) != b.i or len(between) != 1 or a.sent != b.sent:
            continue
        gap = doc[between[0].i + 1 : b.i]
        if _RELATIONS[between[0].text] != link.relation or len(gap) > _MAX_GAP:
            continue
        if any(token.is_punct or token.text == "had" for token in gap):
            continue
        tokens = [token for token in a.sent if not token.is_space]
        words = [(token.text, bool(token.whitespace_) or _space_follows(token)) for token in tokens]
        first, cut, second = map(tokens.index, (a, between[0], b))
        for connective, relation in _RELATIONS.items():
            words[cut] = connective, True
            if relation != link.relation:
                yield _sentence(doc, words, first, second, relation)
            clause, main = words[cut + 1 : -1], words[:cut]
            if words[-1][0] == "." and not any(t.is_punct and t.text != "-" for t in tokens[:-1]):
                if main[0][0].lower() in _FUNCTION_WORDS:
                    main[0] = main[0][0].lower(), main[0][1]
                opening = [(connective.title(), True), *_ending(clause, ",")]
                fronted = opening + _ending(main, ".")
                yield _sentence(doc, fronted, second - cut, len(opening) + first, INVERSE[relation])


def _sure_links(doc: Doc) -> list[LinkRow]:
    return read_links(doc) + [
        LinkRow(*pair, RELATIONS[row.index(max(row))])
        for pair, row in read_soft_labels(doc).items()
        if max(row) >= _SURE
    ]


def _space_follows(token: Token) -> bool:
    return token.i + 1 < len(token.doc) and token.nbor().is_space


def _ending(words: list[tuple[str, bool]], mark: str) -> list[tuple[str, bool]]:
    return [*words[:-1], (words[-1][0], False), (mark, True)]


def _sentence(source: Doc, words: list[tuple[str, bool]], a: int, b: int, relation: str) -> Doc:
    doc = Doc(source.vocab, words=[word for word, _ in words], spaces=[gap for _, gap in words])
    write_links(doc, [LinkRow(extent(doc[a]), extent(doc[b]), relation)])
    return doc
