import numpy
import pytest

from spacy_tempord.corpora.case_files import read_case_files, read_synonyms
from spacy_tempord.training.matching.cases import marked_case
from spacy_tempord.training.matching.fitting import fit_matcher
from spacy_tempord.training.matching.folders import SINGLE, with_variations


@pytest.fixture(scope="module")
def folder(root):
    return root / "assets/chronologies/case_files"


@pytest.fixture(scope="module")
def cases(nlp, folder):
    files = read_case_files(folder / "plain")[:3]
    return [marked_case(nlp, file).annotated(nlp).labelled(False) for file in files]


def test_every_variation_labels_each_entry_and_leaves_the_case_alone(cases):
    before = [one.account.digest() for one in cases[0]]
    folders = [folder for folder, _ in with_variations(cases, 0, numpy.random.default_rng(0))]
    assert len(folders) > 5 and folders[0] is cases[0]
    for account, labels in (one for folder in folders for one in folder):
        assert len(labels) == len(account.mentions) == len(account.bounds) > 0
        assert account.mentions.max() < len(account.words) and labels.min() >= SINGLE
    assert [one.account.digest() for one in cases[0]] == before


@pytest.mark.slow
def test_a_matcher_learns_its_cases_the_same_way_each_time(cases, folder):
    synonyms = read_synonyms(folder / "synonyms.list")
    matcher = fit_matcher(cases, synonyms)
    a, b, chances = matcher.match([one.account for one in cases[0]])
    labels = numpy.concatenate([one.labels for one in cases[0]])
    same = (labels[a] == labels[b]) & (labels[a] >= 0)
    assert chances[same].mean() > 0.5 > 0.1 > chances[~same].mean()
    assert fit_matcher(cases, synonyms).to_bytes() == matcher.to_bytes()
