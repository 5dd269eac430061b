"""What the LSTM models read off a dependency parse: tags, paths and the verb of each timex."""

from functools import cache

import numpy
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

from ...annotations import store
from ...annotations.timexes import read_timexes
from ...errors import TempordError
from ..interface import Range

#: The Penn Treebank's tags, verbs first. Any other tag shares the number after the last.
TAGS = (
    "VB VBD VBG VBN VBP VBZ MD TO IN RP RB RBR RBS WRB WDT WP WP$ CC CD DT PDT EX POS PRP PRP$ "
    "JJ JJR JJS NN NNS NNP NNPS UH FW SYM HYPH $ , . : `` '' -LRB- -RRB- _SP"
).split()
_N_VERB_TAGS = 6
#: A path stops after this many tokens, so that a degenerate parse costs bounded time.
MAX_PATH = 24


@cache
def _tag_numbers() -> dict[int, int]:
    return {get_string_id(tag): number for number, tag in enumerate(TAGS)}


class Syntax:
    """A Doc's tags and heads as plain lists."""

    def __init__(self, doc: Doc) -> None:
        if not (doc.has_annotation("DEP") and doc.has_annotation("TAG")):
            raise TempordError(
                "The LSTM model of event_pair_orderer reads tags and a dependency parse, and this "
                "Doc lacks them. Add a tagger and a parser before it, as in "
                'spacy.load("en_core_web_md"), or use pretrained="sm", which needs neither.'
            )
        self.doc = doc
        numbers = _tag_numbers()
        self.tags = [numbers.get(tag, len(TAGS)) for tag in doc.to_array("TAG").tolist()]
        offsets = doc.to_array("HEAD").astype("int64")
        self.heads: list[int] = (numpy.arange(len(doc)) + offsets).tolist()

    def root(self, where: Range) -> int:
        """Return the first token of a range whose head is not another of its tokens."""
        tokens = range(*where)
        return next(
            (i for i in tokens if self.heads[i] == i or self.heads[i] not in tokens), where[0]
        )

    def climb(self, token: int) -> tuple[int, ...]:
        """Return the token and its ancestors, up to the root of its sentence."""
        chain = [token]
        while self.heads[token] != token and len(chain) < MAX_PATH:
            token = self.heads[token]
            chain.append(token)
        return tuple(chain)

    def dates(self) -> list[Span]:
        """Return the timexes that are dates or times."""
        timexes = read_timexes(self.doc).items()
        return [store.span_at(self.doc, at) for at, x in timexes if x.type in ("DATE", "TIME")]

    def verb_dates(self) -> dict[int, Span]:
        """Give each date or time to the first verb above it in the parse.

        A verb with several takes the one fewest arcs away, then the nearest in the text. The rule
        does not ask which tokens are events, because the model finds those from its result.
        """
        dates = self.dates()
        claims: dict[int, tuple[int, int, str, int]] = {}
        for number, span in enumerate(dates):
            for arcs, token in enumerate(self.climb(self.root((span.start, span.end)))):
                if self.tags[token] < _N_VERB_TAGS and not span.start <= token < span.end:
                    claim = arcs, abs(token - span.start), span.text, number
                    claims[token] = min(claim, claims.get(token, claim))
                    break
        return {token: dates[claim[-1]] for token, claim in claims.items()}

    def timex_tokens(self) -> dict[int, str]:
        """Return the text of the date whose vector each token carries: its own, or a verb's."""
        own = {token.i: span.text for span in self.dates() for token in span}
        return {token: span.text for token, span in self.verb_dates().items()} | own


def dependency_paths(
    a: tuple[int, ...], b: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Cut two climbs at their lowest common ancestor. In two sentences they have none."""
    for steps, token in enumerate(a):
        if token in b:
            return a[: steps + 1], b[: b.index(token) + 1]
    return a, b
