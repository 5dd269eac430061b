import random
from collections import Counter

import pytest
from spacy.tokens import DocBin

from spacy_tempord.merging.matching import JOIN_FROM, match_entries
from spacy_tempord.merging.matching.accounts import account_of
from spacy_tempord.merging.matching.candidates import find_candidates
from spacy_tempord.merging.matching.events import Events
from spacy_tempord.merging.matching.matcher import bundled_matcher

TEXTS = [
    "The compressor failed on 3 May 2024. Hale replaced the valve on 6 May 2024.",
    "Our compressor stopped on 3 May 2024, and Hale fitted a new valve on 6 May 2024.",
    "On 3 May 2024 the compressor seized. We claimed for the stock in June 2024.",
]


def pairs_of(docs):
    timelines = [list(doc._.timeline) for doc in docs]
    return [
        (match.chance, {timelines[d][e].event.text for d, e in (match.a, match.b)})
        for match in match_entries(timelines)
    ]


def test_pairs_cross_documents_and_come_likeliest_first(annotate):
    matches = match_entries([[], *(list(annotate(text)._.timeline) for text in TEXTS)])
    chances = [match.chance for match in matches]
    assert chances and chances == sorted(chances, reverse=True)
    assert all(0 < x.chance <= 1 and 0 != x.a[0] != x.b[0] != 0 for x in matches)


def test_the_order_of_the_documents_does_not_count(annotate):
    docs = [annotate(text) for text in TEXTS]
    assert pairs_of(docs) == pairs_of(docs[::-1]) == pairs_of([docs[1], docs[0], docs[2]]) != []


def test_docs_from_disk_match_as_before(annotate, nlp):
    docs = [annotate(text, "2024-07-01") for text in TEXTS]
    data = DocBin(docs=docs, store_user_data=True).to_bytes()
    assert pairs_of(DocBin().from_bytes(data).get_docs(nlp.vocab)) == pairs_of(docs)


@pytest.mark.parametrize("texts", [[], [""], TEXTS[:1], [TEXTS[0], "Nothing here."]])
def test_fewer_than_two_timelines_give_no_pair(annotate, texts):
    assert pairs_of(map(annotate, texts)) == []


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "text",
    [
        "stopped",
        "The Persians landed in 490 BC and retreated in 479 BC.",
        "It failed on 3 May. It failed three days later.",
        "It failed at 2024-05-03T23:30:00+05:30 and restarted at 2024-05-04T01:00:00Z.",
        "The glacier melted 12,000 years ago. The lease expired on 31 December 9999.",
        "Zoë 🎉 visited 東京 _ __ and " + "x" * 5000 + " failed.",
    ],
)
def test_any_words_and_dates_get_a_chance(annotate, text):
    docs = [annotate(text, "2024-07-01"), annotate(f"{text} "), annotate(TEXTS[0])]
    chances = [chance for chance, _ in pairs_of(docs)]
    assert chances and all(0 < chance <= 1 for chance in chances)


@pytest.mark.parametrize(
    "first, second",
    [
        ("Mr Okafor was admitted", "Mrs Lindqvist was admitted"),
        ("Invoice 1041 was settled", "Invoice 2210 was settled"),
        ("The clerk mailed parcel 17", "The clerk posted parcel 71"),
    ],
)
def test_other_names_or_numbers_are_never_joined(annotate, first, second):
    pairs = pairs_of(annotate(f"{text} on 3 May 2024.") for text in (first, second))
    assert pairs and all(chance < JOIN_FROM for chance, _ in pairs)


def test_the_same_word_alone_is_not_enough(annotate):
    pairs = pairs_of(
        map(annotate, ["The antenna failed.", "Our negotiations failed on 3 May 2024."])
    )
    assert all(chance < JOIN_FROM for chance, _ in pairs)


def test_candidates_stay_bounded_when_every_document_is_alike(annotate):
    account = account_of(list(annotate(" ".join(TEXTS))._.timeline))
    rng, pairs_per_entry = random.Random(0), []
    for count in (100, 400):
        accounts = [account._replace(bounds=account.bounds + rng.random()) for _ in range(count)]
        events = Events(accounts, bundled_matcher().meanings)
        a, b = find_candidates(events)
        assert (events.doc[a] != events.doc[b]).all()
        assert max(Counter([*a, *b]).values()) < 200
        pairs_per_entry.append(len(a) / len(events))
    assert 0 < min(pairs_per_entry) <= max(pairs_per_entry) <= 16
