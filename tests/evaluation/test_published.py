import pytest

from spacy_tempord.errors import CorpusError
from spacy_tempord.evaluation.published import Prediction, read_published, relations_by_document
from spacy_tempord.inputs.timeml import read_timeml_folder
from spacy_tempord.metrics.pairs import score_pairs

ROW = "storm,E1,E2,1,0.1,0.7,0.05,0.15\n"


def test_rows_are_read_with_timeml_ids(tmp_path):
    path = tmp_path / "system.csv"
    path.write_text(ROW + "\nflood,E3,E1,3,0,0,0,1\n")
    rows = read_published(path)
    assert rows[0] == Prediction("storm", "e1", "e2", "AFTER", (0.1, 0.7, 0.05, 0.15))
    assert relations_by_document(rows) == {
        "storm": {("e1", "e2"): "AFTER"},
        "flood": {("e3", "e1"): "VAGUE"},
    }


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("storm,E1,E3,1", "4 fields"),
        ("storm,E1,E3,4,0,0,0,1", "label index"),
        ("storm,E1,E3,-1,0,0,0,1", "label index"),
        ("storm,,E3,1,0,0,0,1", "empty"),
        ("storm,E1,E3,1,high,0,0,1", "high"),
        ("storm,E1,E3,1,nan,0,0,1", "probability"),
        ("storm,E2,E1,1,0,0,0,1", "line 1"),
    ],
)
def test_a_bad_row_is_named_by_line(tmp_path, line, cause):
    path = tmp_path / "system.csv"
    path.write_text(ROW + line)
    with pytest.raises(CorpusError, match=f"system.csv:2: .*{cause}"):
        read_published(path)


def test_a_missing_or_empty_file_is_an_error(tmp_path):
    path = tmp_path / "system.csv"
    with pytest.raises(CorpusError, match="Cannot read"):
        read_published(path)
    path.touch()
    with pytest.raises(CorpusError, match="is empty"):
        read_published(path)


@pytest.fixture(scope="module")
def platinum(corpora):
    texts = {text.name: text for text in read_timeml_folder(corpora / "TempEval3" / "Evaluation")}
    gold = {}
    for line in (corpora / "MATRES" / "platinum.txt").read_text().splitlines():
        name, _, _, *ids, label = line.split("\t")
        pair = tuple(texts[name].instances[f"ei{number}"]["eventID"] for number in ids)
        gold.setdefault(name, {})[pair] = label
    return gold


def percent(scores):
    return scores["pairs"], round(100 * scores["accuracy"], 1), round(100 * scores["f1"], 1)


def test_the_published_output_gets_its_known_scores(corpora, platinum):
    predicted = relations_by_document(read_published(corpora / "published/ning2019_matres.csv"))
    scores = score_pairs((gold, predicted[name]) for name, gold in platinum.items())
    assert percent(scores) == (837, 69.9, 74.9)


def test_always_before_gets_its_known_scores(platinum):
    scores = score_pairs((gold, dict.fromkeys(gold, "BEFORE")) for gold in platinum.values())
    assert percent(scores) == (837, 50.7, 54.3)
    assert [sum(row) for row in scores["confusion"]] == [424, 269, 31, 113]
