import json
from itertools import pairwise

import pytest
import spacy
from scipy import stats
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_tempord import TempordError
from spacy_tempord.evaluation.comparison import compare_systems

NLP = spacy.blank("en")
WORDS = ["rained", "froze", "thawed", "flooded", "dried", "burned", "grew", "fell", "rotted"]
NAMES = {"B": "BEFORE", "A": "AFTER", "E": "EQUAL", "V": "VAGUE"}
GOLD = "BBBBAAAV"


def chain(labels, words=WORDS):
    """Link each word to the next; a dash leaves the pair out."""
    doc = NLP.make_doc(" ".join(words))
    pairs = zip(pairwise(doc), labels, strict=False)
    doc._.temporal_links = [(a, b, NAMES[label]) for (a, b), label in pairs if label != "-"]
    return doc


@Language.component("text_order")
def text_order(doc):
    assert not doc._.temporal_links, "the gold links must not reach a pipeline"
    doc._.temporal_links = [(a, b, "BEFORE") for a, b in pairwise(doc.spans["events"])]
    return doc


@pytest.fixture
def save(tmp_path):
    def save(*docs):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.spacy"
        docs = [chain(doc) if isinstance(doc, str) else doc for doc in docs]
        DocBin(docs=docs, store_user_data=True).to_disk(path)
        return path

    return save


@pytest.fixture
def tiny_corpora(tmp_path):
    """A TCR of one text, whose instance numbers differ from its event numbers."""
    folder = tmp_path / "corpora" / "TCR" / "TemporalPart"
    folder.mkdir(parents=True)
    events = " ".join(f'<EVENT eid="e{i + 1}">{WORDS[i]}</EVENT>' for i in range(3))
    instances = "".join(f'<MAKEINSTANCE eiid="ei{3 - i}" eventID="e{i + 1}"/>' for i in range(3))
    links = "".join(
        f'<TLINK eventInstanceID="ei{i + 1}" relatedToEventInstance="ei{i}" relType="BEFORE"/>'
        for i in (1, 2)
    )
    (folder / "d.tml").write_text(f"<TimeML><TEXT>{events}</TEXT>{instances}{links}</TimeML>")
    return tmp_path / "corpora"


def csv(folder, *rows):
    path = folder / "run.csv"
    path.write_text("".join(f"{row},0.25,0.25,0.25,0.25\n" for row in rows))
    return path


def test_scores_and_tests(save):
    result = compare_systems(save(GOLD), save("BBBBBBBB"), save(GOLD), samples=200)
    assert (result["documents"], result["pairs"], result["t_test"]) == (1, 8, None)
    assert set(result["a"]["mean"].values()) == {1.0}
    assert result["b"]["mean"]["accuracy"] == 0.5
    assert result["b"]["mean"]["f1"] == pytest.approx(8 / 15)
    (tests,) = result["paired"]
    assert tests["mcnemar"] == {"only_a": 4, "only_b": 0, "p_value": pytest.approx(2 / 16)}
    difference = tests["bootstrap"]["accuracy"]["difference"]
    assert difference["low"] < difference["value"] == 0.5 < difference["high"]


def test_a_pipeline_runs_on_the_gold_events(save):
    nlp = spacy.blank("en")
    nlp.add_pipe("text_order")
    result = compare_systems(nlp, save("BBBBBBBB"), [chain(GOLD)], samples=50)
    assert result["a"]["mean"] == result["b"]["mean"]
    assert result["paired"][0]["mcnemar"]["p_value"] == 1


def test_the_bundled_model_answers_every_pair(save):
    (run,) = compare_systems("sm", save(GOLD), [chain(GOLD)], samples=1)["a"]["runs"]
    assert (run["name"], run["missing"]) == ("sm", 0)


def test_missing_pairs_count_as_vague(save):
    other = chain("BB", ["came", "saw", "won"])
    (run,) = compare_systems(save(other, "BB------"), save(GOLD), [chain(GOLD)])["a"]["runs"]
    assert (run["missing"], run["extra"], run["accuracy"]) == (6, 2, 3 / 8)


def test_docs_match_by_text_and_then_by_order(save):
    gold = [chain(GOLD), chain("A", ["came", "saw"]), chain("AAAAAAAA")]
    shuffled = save(gold[1], gold[0], gold[2])
    assert compare_systems(shuffled, shuffled, gold, samples=1)["a"]["mean"]["accuracy"] == 1


def test_other_tokens_match(save):
    gold = Doc(NLP.vocab, words=["re-opened", "closed"])
    gold._.temporal_links = [(gold[0], gold[1], "AFTER")]
    ours = NLP.make_doc("re-opened closed")
    ours._.temporal_links = [(ours[2], ours[3], "AFTER")]
    assert compare_systems(save(ours), save(gold), [gold], samples=1)["a"]["mean"]["f1"] == 1


@pytest.mark.parametrize(
    ("b", "right"), [(["BAAAAAAA", "BBBAAAAA", "BBBBBBBB"], [4, 6, 4]), (["BBBBBBBB"], [4, 4, 4])]
)
def test_several_runs_add_the_t_test(save, b, right):
    a = [save(labels) for labels in (GOLD, "BBBBAAAA", "BBBBAABB")]
    result = compare_systems(a, [save(labels) for labels in b], [chain(GOLD)], samples=10)
    expected = stats.ttest_rel([8, 7, 6], right)
    assert result["t_test"]["accuracy"]["p_value"] == pytest.approx(expected.pvalue)
    assert (result["a"]["mean"]["accuracy"], result["a"]["stdev"]["accuracy"]) == (7 / 8, 1 / 8)
    gaps = [8 * one["bootstrap"]["accuracy"]["difference"]["value"] for one in result["paired"]]
    assert gaps == [8 - right[0], 7 - right[1], 6 - right[2]]


def test_runs_that_do_not_vary_still_give_valid_json(save):
    result = compare_systems([save(GOLD)] * 2, save("BBBB"), [chain(GOLD)], samples=10)
    assert json.loads(json.dumps(result, allow_nan=False)) == result


@pytest.mark.parametrize("gold", ["tcr", [chain("BB", WORDS[:3])]])
def test_a_csv_names_events_by_eid(tiny_corpora, tmp_path, gold):
    path = csv(tmp_path, "d,E1,E2,0", "d,e3,e2,1", "d,e1,e9,0", "other,e1,e2,0")
    (run,) = compare_systems(path, path, gold, corpora=tiny_corpora, samples=1)["a"]["runs"]
    assert (run["accuracy"], run["missing"], run["extra"]) == (1, 0, 2)


def test_a_file_that_matches_nothing(save, tiny_corpora, tmp_path):
    with pytest.raises(TempordError, match=r"run\.csv has a prediction for none.*not eiid"):
        compare_systems(csv(tmp_path, "d,ei3,ei2,0"), "sm", "tcr", corpora=tiny_corpora)
    with pytest.raises(TempordError, match="none of the 8 gold pairs"):
        compare_systems(save(chain("B", ["came", "saw"])), "sm", [chain(GOLD)])


@pytest.mark.parametrize(
    ("a", "b", "gold", "message"),
    [
        (["sm"] * 2, ["sm"] * 3, "tcr", "2 and 3 runs"),
        ([], "sm", "tcr", "0 and 1 runs"),
        (None, "sm", "tcr", "not a system"),
        ("sm", "sm", "tcr", "Name their folder"),
        ("sm", "sm", "matres", "no gold data 'matres'"),
        ("sm", "sm", [chain("")], "no links"),
        ("sm", "sm", ["text"], "other than Docs"),
        ("sm", "run.csv", [chain(GOLD)], "Name the folder of the corpora"),
        ("sm", "missing.spacy", [chain(GOLD)], r"Cannot read missing\.spacy"),
        ("no_such_model", "sm", [chain(GOLD)], "no model 'no_such_model'"),
    ],
)
def test_bad_input(a, b, gold, message):
    with pytest.raises(TempordError, match=message):
        compare_systems(a, b, gold)


def published(corpora, name, gold):
    path = corpora / "published" / f"ning2019_{name}.csv"
    return compare_systems(path, path, gold, corpora=corpora, samples=1)["a"]["runs"][0]


def test_the_published_matres_scores(corpora):
    run = published(corpora, "matres", "matres-test")
    assert (round(run["accuracy"], 3), round(run["f1"], 3), run["missing"]) == (0.699, 0.749, 0)


def test_the_published_tcr_scores(corpora):
    """The authors report F1 79.1 on their own preprocessed copy of TCR, not on the release."""
    run = published(corpora, "tcr", "tcr")
    assert (round(run["f1"], 3), run["missing"], run["extra"]) == (0.781, 14, 0)
