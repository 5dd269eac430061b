"""One pass of the default model over unlabelled text gives the verb counts and the mined pairs."""

from collections import Counter
from random import Random

import spacy
from spacy.tokens import Doc

from spacy_tempord.annotations import store
from spacy_tempord.annotations.links import LinkRow, read_links, write_links
from spacy_tempord.annotations.reference_date import get_reference_date, set_reference_date
from spacy_tempord.corpora.whole_documents import unlabelled_sources
from spacy_tempord.errors import CorpusError
from spacy_tempord.inputs.timeml import read_timeml
from spacy_tempord.relations import AFTER, BEFORE
from spacy_tempord.training.mining import mine_doc

from .data import base_pipeline, gold_pairs, parse_and_save, read_saved, save_docs
from .work import Result, Work, write_whole

#: The paper's largest training set.
PAPER_PAIRS = 4000
_DEV_PAIRS = 300
#: At most this many pairs a text come from sentences that are not adjacent.
_FAR_PAIRS = 24


def label_texts(work: Work, shard: int, shards: int) -> Result:
    """Annotate a share of the texts, and count the order of their verbs in the silver ones."""
    nlp, base = spacy.blank("en"), base_pipeline()
    nlp.add_pipe("event_pair_orderer", config={"pretrained": work.labeller, "events": "verbs"})
    counts: Counter[tuple[str, str, str]] = Counter()
    docs = []
    for path in unlabelled_sources(work.corpora)[shard::shards]:
        source = read_timeml(path)
        doc = nlp.make_doc(source.text)
        set_reference_date(doc, source.creation_time)
        docs.append(nlp(doc))
        if path.parent.name != "WikiWars":
            tagged = base(Doc(base.vocab, words=[token.text for token in doc]), disable=["parser"])
            events, pairs, labels = gold_pairs(doc)
            lemmas = [tagged[start].lemma_.lower() for start, _ in events]
            counts.update(
                (lemmas[a], lemmas[b], label)
                for (a, b), label in zip(pairs, labels, strict=True)
                if label in (BEFORE, AFTER)
            )
    save_docs(work, f"labelled-{shard}", docs)
    return {
        "texts": len(docs),
        "words": sum(map(len, docs)),
        "counts": [[*key, count] for key, count in counts.items()],
    }


def merge_counts(work: Work, shards: int) -> Result:
    table: dict[tuple[str, str], Counter[str]] = {}
    for shard in range(shards):
        result = work.read(f"results/label-{shard}")
        assert result is not None
        for a, b, label, count in result["counts"]:
            table.setdefault((a, b), Counter())[label] += count
    lines = [f"{a}\t{b}\t{n[BEFORE]}\t{n[AFTER]}\n" for (a, b), n in sorted(table.items())]
    write_whole(work.verb_counts, "".join(lines).encode())
    return {"verb_pairs": len(table), "links": sum(n.total() for n in table.values())}


def _like_the_test_set(mined: Doc) -> Doc:
    """The distant test set is in lower case, with one space after each token."""
    tokens = [token for token in mined if not token.is_space]
    sentences = [token.sent.start for token in tokens]
    starts: list = [i == 0 or sentences[i] != sentences[i - 1] for i in range(len(tokens))]
    doc = Doc(base_pipeline().vocab, words=[token.lower_ for token in tokens], sent_starts=starts)
    set_reference_date(doc, get_reference_date(mined))
    moved = {token.idx: store.extent(new) for token, new in zip(tokens, doc, strict=True)}
    links = read_links(mined)
    write_links(doc, [LinkRow(moved[a[0]], moved[b[0]], label) for a, b, label, *_ in links])
    return doc


def _count(docs: list[Doc]) -> int:
    return sum(len(read_links(doc)) for doc in docs)


def first_pairs(docs: list[Doc], size: int) -> list[Doc]:
    """Return the first Docs, as many as it takes to have that many pairs."""
    taken = []
    for doc in docs:
        if size <= 0:
            break
        taken.append(doc)
        size -= len(read_links(doc))
    return taken


def mine(work: Work, shards: int) -> Result:
    """Save the distant training and dev sets. Pairs of adjacent sentences are taken first.

    Dev has its own source texts, because one sentence can be in several pairs.
    """
    near: dict[bool, list[Doc]] = {False: [], True: []}
    far: dict[bool, list[Doc]] = {False: [], True: []}
    seen: set[bytes] = set()
    texts = 0
    for shard in range(shards):
        for doc in read_saved(work, f"labelled-{shard}"):
            held_out, texts = texts % 10 == 0, texts + 1
            near[held_out] += mine_doc(doc, seen=seen)
            far[held_out] += mine_doc(doc, far_pairs=_FAR_PAIRS, seen=seen)
    result = {
        "texts": texts,
        "near": _count(near[False] + near[True]),
        "far": _count(far[False] + far[True]),
    }
    rng = Random(0)
    for name, held_out, size in ("train", False, PAPER_PAIRS), ("dev", True, _DEV_PAIRS):
        rng.shuffle(near[held_out])
        rng.shuffle(far[held_out])
        chosen = first_pairs(near[held_out] + far[held_out], size)
        if not chosen:
            raise CorpusError(f"Mining gave no {name} pairs from {texts} texts. Add dated texts.")
        result[f"{name}_near"] = _count(chosen[: len(near[held_out])])
        rng.shuffle(chosen)
        docs = [_like_the_test_set(doc) for doc in chosen]
        result[name] = parse_and_save(work, f"distant-{name}", docs)["pairs"]
    return result
