"""How often one verb comes before another, by the silver texts' own machine-made links."""

from collections import Counter
from functools import cache

from spacy.tokens import Doc

from spacy_tempord.corpora.whole_documents import unlabelled_sources
from spacy_tempord.inputs.timeml import read_timeml
from spacy_tempord.relations import AFTER, BEFORE, INVERSE

from .data import base_pipeline
from .work import Result, Work, write_whole


def count_verbs(work: Work) -> Result:
    nlp = base_pipeline(work.base)

    @cache
    def lemma(verb: str) -> str:
        return nlp.get_pipe("lemmatizer")(Doc(nlp.vocab, [verb], pos=["VERB"]))[0].lemma_

    table: dict[tuple[str, str], Counter[str]] = {}
    for source in map(read_timeml, unlabelled_sources(work.corpora)):
        verbs = {eiid for eiid, one in source.instances.items() if one.get("pos") == "VERB"}
        for link in source.links:
            ends = link.get("eventInstanceID", ""), link.get("relatedToEventInstance", "")
            (a, b), label = map(source.event_of, ends), link["relType"]
            if a and b and verbs.issuperset(ends) and label in (BEFORE, AFTER):
                if a.start > b.start:
                    a, b, label = b, a, INVERSE[label]
                first, second = (lemma(source.text[x.start : x.end].lower()) for x in (a, b))
                table.setdefault((first, second), Counter())[label] += 1
    lines = [f"{a}\t{b}\t{n[BEFORE]}\t{n[AFTER]}\n" for (a, b), n in sorted(table.items())]
    write_whole(work.verb_counts, "".join(lines).encode())
    return {"verb_pairs": len(table), "links": sum(n.total() for n in table.values())}
