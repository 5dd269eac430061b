import re
from collections import Counter
from random import Random

import pytest
from spacy.tokens import DocBin

from spacy_tempord.corpora.matres import read_matres
from spacy_tempord.errors import CorpusError
from spacy_tempord.training.corpus import build_corpus
from spacy_tempord.training.references import make_reference
from spacy_tempord.training.synthetic.chronicles import sample_chronicle
from spacy_tempord.training.synthetic.stories import sample_story


def labels(examples):
    return Counter(
        (link.source.text, link.relation, link.target.text)
        for example in examples
        for link in example.reference._.temporal_links
    )


@pytest.fixture
def path(root, blank, tmp_path):
    texts = read_matres(root / "assets" / "tiny", 1).splits["train"]
    docs = [make_reference(blank, text) for text in texts]
    far = docs[0].spans["events"]
    docs[0]._.temporal_links = [*docs[0]._.temporal_links, (far[0], far[-1], "BEFORE")]
    DocBin(docs=docs, store_user_data=True).to_disk(tmp_path / "train.spacy")
    return tmp_path / "train.spacy"


def test_windows_hold_every_link_once(path, blank):
    whole, cut = (list(build_corpus(path, window_size=size)(blank)) for size in (0, 10))
    assert len(cut) > len(whole)
    assert labels(cut) == labels(whole)


@pytest.mark.parametrize("gold_events", [True, False])
def test_the_predicted_doc_never_has_the_answers(path, blank, gold_events):
    doc = next(build_corpus(path, gold_events)(blank)).predicted
    assert ("events" in doc.spans) == gold_events
    assert (doc._.temporal_links, doc._.reference_date) == ([], "2021-04-08")


def test_a_docbin_that_lost_its_links_is_refused(path, blank):
    docs = [example.reference for example in build_corpus(path)(blank)]
    DocBin(docs=docs).to_disk(path)
    with pytest.raises(CorpusError, match="store_user_data=True"):
        list(build_corpus(path)(blank))


def test_position_tells_nothing_in_the_stories():
    rng = Random(0)
    stories = [sample_story(rng) for _ in range(500)]
    counts = Counter(label for story in stories for label in story.relations.values())
    assert 0.4 < counts["AFTER"] / counts.total() < 0.6
    assert all(story.text[a:b].isalpha() for story in stories for a, b in story.events)


def test_the_labels_of_a_chronicle_agree_with_its_years():
    """Each event belongs to the year in its own sentence, or else to the last one before it."""
    rng, checked = Random(0), Counter()
    for text in (sample_chronicle(rng) for _ in range(300)):
        years = {
            (a, b): re.findall(r"\d{4}", text.text[: text.text.index(".", b)])[-1:]
            for a, b in text.events
        }
        for (a, b), relation in text.relations.items():
            if years[a] and years[b] and years[a] != years[b]:
                assert relation == ("BEFORE" if years[a] < years[b] else "AFTER")
                checked[relation] += 1
    assert min(checked["BEFORE"], checked["AFTER"]) > 20


def test_chronicles_join_the_corpus(path, blank):
    plain, more = (list(build_corpus(path, chronicles=number)(blank)) for number in (0, 3))
    assert len(more) == len(plain) + 3
    assert all(example.reference._.temporal_links for example in more[-3:])
