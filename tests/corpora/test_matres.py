import shutil
from collections import Counter

import pytest

from spacy_tempord.corpora.matres import read_matres
from spacy_tempord.corpora.whole_documents import read_distant, read_omnitemp, read_tcr
from spacy_tempord.errors import CorpusError
from spacy_tempord.inputs.timeml import read_timeml
from spacy_tempord.training.references import make_reference


@pytest.fixture
def tiny(root, tmp_path):
    return shutil.copytree(root / "assets" / "tiny", tmp_path / "tiny")


def append(tiny, *rows):
    with (tiny / "MATRES" / "platinum.txt").open("a") as file:
        file.writelines("\t".join(row.split()) + "\n" for row in rows)


def test_rows_reach_their_events_through_instances(tiny):
    mural = read_matres(tiny, 1).splits["test"][0]
    (a, b), relation = next(iter(mural.relations.items()))
    assert (mural.text[slice(*a)], relation, mural.text[slice(*b)]) == (
        "found",
        "AFTER",
        "stripped",
    )
    assert mural.reference_date == "2023-08-09"


def test_each_dropped_row_has_its_reason(tiny):
    reasons = {
        "mural found x 101 0 BEFORE": "no event instance ei0",
        "mural found sold 101 105 BEFORE": "is 'hired'",
        "mural found hired 101 105 DURING": "not a relation",
        "mural stripped found 102 101 BEFORE": "same pair",
        "mural found found 101 101 EQUAL": "with itself",
    }
    append(tiny, *reasons)
    for line, reason in zip(read_matres(tiny, 1).dropped, reasons.values(), strict=True):
        assert reason in line


def test_a_broken_row_names_its_line(tiny):
    append(tiny, "mural found")
    with pytest.raises(CorpusError, match=r"platinum.txt:18: a row needs 6 fields"):
        read_matres(tiny, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY e "x">]><TimeML><TEXT>&e;</TEXT></TimeML>', "never expanded"),
        ("<TimeML><TEXT>cut", "Cannot read"),
        ("<TimeML/>", "no <TEXT>"),
        ("<TimeML><TEXT><EVENT>ran</EVENT></TEXT></TimeML>", "'eid'"),
    ],
)
def test_bad_timeml(tmp_path, content, message):
    (tmp_path / "a.tml").write_text(content)
    with pytest.raises(CorpusError, match=message):
        read_timeml(tmp_path / "a.tml")


def test_the_real_splits(corpora, blank):
    matres = read_matres(corpora)
    sizes = {name: sum(len(t.relations) for t in texts) for name, texts in matres.splits.items()}
    assert (sizes, len(matres.dropped)) == ({"train": 10884, "dev": 1852, "test": 837}, 4)
    docs = [make_reference(blank, text) for text in matres.splits["test"]]
    labels = Counter(link.relation for doc in docs for link in doc._.temporal_links)
    assert labels == {"BEFORE": 424, "AFTER": 269, "EQUAL": 31, "VAGUE": 113}


@pytest.mark.parametrize(
    ("read", "path", "pairs"),
    [
        (read_tcr, "TCR/TemporalPart", 2660),
        (read_omnitemp, "OmniTemp", 2401),
        (read_distant, "distant/test.jsonl", 1097),
    ],
)
def test_no_whole_document_pair_is_lost(corpora, read, path, pairs):
    if not (corpora / path).exists():
        pytest.skip(f"needs {path} in the corpora folder")
    assert sum(len(text.relations) for text in read(corpora / path)) == pairs
