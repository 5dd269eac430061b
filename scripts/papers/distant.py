"""Table 3's training and dev pairs: verbs that the parse ties to dates with a written year."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_tempord.annotations import store
from spacy_tempord.annotations.links import LinkRow, write_links
from spacy_tempord.annotations.sentences import sentence_parts
from spacy_tempord.annotations.timexes import read_timexes
from spacy_tempord.bounds import CALENDAR, Bounds
from spacy_tempord.corpora.offsets import source_text
from spacy_tempord.corpora.whole_documents import unlabelled_sources
from spacy_tempord.errors import CorpusError
from spacy_tempord.inputs.timeml import read_timeml
from spacy_tempord.models.papers.syntax import Syntax
from spacy_tempord.order.evidence import order_by_dates
from spacy_tempord.pipeline.timex_finder import ensure_timexes
from spacy_tempord.relations import VAGUE

from .data import base_pipeline, give_timexes, parse_and_save
from .work import Result, Work

YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d\b")
#: The paper's largest training set, and our dev set.
SIZES = {"train": 4000, "dev": 1000}
#: One text in so many is for dev.
_DEV_EVERY = 5
#: The running text that is mined beside the silver texts and WikiWars.
_PROSE = (
    "TempEval3/Training/TBAQ-cleaned/*/*.tml",
    "Prose/gum/dep/*.conllu",
    "Prose/ProfessionalResponsibility/_casebook/*.md",
)
#: A date that one of these introduces does not hold its verb's start.
_BOUNDING = frozenset("before after until till by to than (".split())
#: A verb is tied to a date that is at most so many arcs below it.
_MAX_ARCS = 4


class _Dated(NamedTuple):
    """A verb, the number that its sentence has in the whole text, and its date."""

    verb: int
    sentence: int
    bounds: Bounds


class _Pair(NamedTuple):
    """Pairs sort by how near their verbs are: in sentences, then in dated verbs between them."""

    far: bool
    between: int
    text: int
    source: int
    target: int
    label: str


def _texts(work: Work) -> Iterator[str]:
    prose = [path for pattern in _PROSE for path in sorted(work.corpora.glob(pattern))]
    for path in unlabelled_sources(work.corpora) + prose:
        text = read_timeml(path).text if path.suffix == ".tml" else source_text(path)
        if len(YEAR.findall(text)) > 1:
            yield text


def _doc_of(nlp: Language, sentences: list[list[str]]) -> Doc:
    starts: list = [i == 0 for words in sentences for i in range(len(words))]
    return Doc(nlp.vocab, [word for words in sentences for word in words], sent_starts=starts)


def _with_years(nlp: Language, text: str) -> tuple[Doc, list[int]]:
    """Return a text's sentences that have a year, parsed, and each token's sentence number."""
    whole = nlp.make_doc(text)
    kept = {
        number: [token.text for token in whole[start:end] if not token.is_space]
        for number, (start, end) in enumerate(sentence_parts(whole))
        if YEAR.search(whole[start:end].text)
    }
    doc = _doc_of(nlp, list(kept.values()))
    ensure_timexes(doc)
    numbers = [number for number, words in kept.items() for _ in words]
    return nlp(doc, disable=["attribute_ruler", "lemmatizer"]), numbers


def _dated_verbs(doc: Doc, numbers: list[int], seen: set[str]) -> Iterator[_Dated]:
    """Wire stories repeat each other, so a verb is left out if its words and date were seen."""
    syntax, timexes = Syntax(doc), read_timexes(doc)
    for verb, date in sorted(syntax.verb_dates().items()):
        bounds = timexes[store.extent(date)].bounds
        wording = f"{doc[max(verb - 2, doc[verb].sent.start) : verb + 3]} {date}".lower()
        if (
            YEAR.search(date.text)
            and bounds
            and bounds.frame == CALENDAR
            and bounds.closed
            and verb in syntax.climb(date.root.i)[: _MAX_ARCS + 1]
            and doc[date.start - 1].lower_ not in _BOUNDING
            and wording not in seen
        ):
            seen.add(wording)
            yield _Dated(verb, numbers[verb], bounds)


def _like_the_test_set(nlp: Language, source: Doc, pairs: list[_Pair]) -> Doc:
    """Return the sentences that the pairs need, in lower case, with their timexes and links."""
    firsts = sorted({source[i].sent.start for pair in pairs for i in (pair.source, pair.target)})
    sentences = [source[first].sent for first in firsts]
    doc = _doc_of(nlp, [[token.lower_ for token in sentence] for sentence in sentences])
    moved = {token.i: i for i, token in enumerate(t for sentence in sentences for t in sentence)}
    spans = {store.span_at(source, at): timex for at, timex in read_timexes(source).items()}
    give_timexes(
        doc,
        {
            store.extent(doc[moved[span.start] : moved[span.end - 1] + 1]): timex
            for span, timex in spans.items()
            if span.start in moved and span.end - 1 in moved
        },
    )
    links = [
        LinkRow(store.extent(doc[moved[x.source]]), store.extent(doc[moved[x.target]]), x.label)
        for x in pairs
    ]
    write_links(doc, sorted(links))
    return doc


def mine(work: Work) -> Result:
    """Save the training and dev sets, which have their own texts and take the nearest pairs."""
    nlp, docs = base_pipeline(work.base), []
    seen: set[str] = set()
    found: dict[str, list[_Pair]] = {name: [] for name in SIZES}
    for number, text in enumerate(_texts(work)):
        doc, numbers = _with_years(nlp, text)
        docs.append(doc)
        for (i, a), (j, b) in combinations(enumerate(_dated_verbs(doc, numbers, seen)), 2):
            if (label := order_by_dates(a.bounds, b.bounds)) != VAGUE:
                pair = _Pair(b.sentence - a.sentence > 1, j - i, number, a.verb, b.verb, label)
                found["train" if number % _DEV_EVERY else "dev"].append(pair)
    result = {"texts": len(docs), "verbs": len(seen)}
    for name, size in SIZES.items():
        by_text: dict[int, list[_Pair]] = {}
        for pair in sorted(found[name])[:size]:
            by_text.setdefault(pair.text, []).append(pair)
        if not by_text:
            raise CorpusError(f"{len(docs)} texts gave no {name} pairs. Add dated texts.")
        made = (_like_the_test_set(nlp, docs[text], by_text[text]) for text in sorted(by_text))
        result[name] = parse_and_save(work, f"distant-{name}", made)["pairs"]
        result[f"{name}_near"] = sum(not pair.far for own in by_text.values() for pair in own)
    return result
