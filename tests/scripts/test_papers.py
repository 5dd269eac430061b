"""The drivers of the papers' experiments, on the tiny corpus and a few generated texts."""

import importlib
import json
import shutil
from random import Random

import pytest
import spacy
import torch
from spacy.tokens import Doc

from spacy_tempord.models.interface import Request
from spacy_tempord.relations import RELATIONS

EVENTS = ["The mill closed", "The mayor resigned", "The bridge opened", "The band toured Peru"]
#: Its link points backwards, from the second verb to the first.
SILVER = """<TimeML><TEXT>{text}</TEXT>
<MAKEINSTANCE eiid="ei0" eventID="e0" pos="VERB"/><MAKEINSTANCE eiid="ei1" eventID="e1" pos="VERB"/>
<TLINK eventInstanceID="ei1" relatedToEventInstance="ei0" relType="AFTER"/></TimeML>"""
BASE = "en_core_web_md"


@pytest.fixture(scope="module")
def papers():
    """A function that imports a module of the drivers, which are not installed."""
    return lambda name: importlib.import_module(f"scripts.papers.{name}")


def write_unlabelled_and_distant(corpora):
    rng, rows = Random(0), []
    silver = corpora / "TempEval3" / "Training" / "TE3-Silver-data-0"
    silver.mkdir()
    for number in range(12):
        events, years = rng.sample(EVENTS, 2), rng.sample(range(1900, 2000), 2)
        first, second = (f"{event} in {year} ." for event, year in zip(events, years, strict=True))
        text = f"{first} {second}".replace(" .", ".")
        for eid, event in enumerate(events):
            verb = event.split()[2]
            text = text.replace(verb, f'<EVENT eid="e{eid}">{verb}</EVENT>')
        relation = "BEFORE" if years[0] < years[1] else "AFTER"
        (silver / f"{number:02}.tml").write_text(SILVER.format(text=text))
        length, end = len(first.split()), len(f"{first} {second}".split())
        rows.append(
            {
                "doc": f"{number:02}",
                "tokens": f"{first} {second}".lower().split(),
                "sentence_starts": [0, length],
                "source": 2,
                "target": length + 2,
                "timexes": [[length - 2, length - 1], [end - 2, end - 1]],
                "relation": relation,
            }
        )
    (corpora / "distant").mkdir()
    (corpora / "distant" / "test.jsonl").write_text("\n".join(map(json.dumps, rows[-3:])))


@pytest.fixture(scope="module")
def finished(papers, root, tmp_path_factory, tiny_encoder):
    """The folder of a whole run, and a function that runs again there and returns the page."""
    if not spacy.util.is_package(BASE):
        pytest.skip(f"needs {BASE}: python -m spacy download {BASE}")
    threads = torch.get_num_threads()
    folder = tmp_path_factory.mktemp("papers")
    shutil.copytree(root / "assets" / "tiny", folder / "corpora")
    write_unlabelled_and_distant(folder / "corpora")

    def run(*options):
        paths = [f"--{name}={folder / name}" for name in ("corpora", "work", "page")]
        small = ["--tiny", "--jobs=1", f"--transformer={tiny_encoder}", "--layer=1"]
        papers("__main__").main([*paths, *small, f"--base={BASE}", *options])
        return (folder / "page").read_text()

    run()
    yield folder, run
    torch.set_num_threads(threads)


@pytest.fixture
def work(papers, finished):
    folder, _ = finished
    return papers("work").Work(folder / "corpora", folder / "work", base=BASE, tiny=True)


@pytest.mark.slow
def test_a_whole_run_fills_the_page(finished):
    folder, run = finished
    page = run("--page-only")
    assert "Unfinished" not in page and str(folder.parent) not in page
    # The tiny corpus has no TCR, and nothing else is missing.
    before_ning, ning = page.split("## Ning")
    assert "not run" not in before_ning.lower()
    findings = [line for line in ning.splitlines() if line.endswith(" |") and ", MATRES)" in line]
    assert len(findings) == 5 and "not run" not in "".join(findings)
    assert "A rule with nothing to learn scores **100.0**" in page


@pytest.mark.slow
def test_mined_pairs_follow_their_years_and_leave_out_the_test_stories(papers, work):
    data = papers("data")
    train, dev, test = (data.load_docs(work, f"distant-{x}") for x in ("train", "dev", "test"))
    texts = [{doc.text for doc in docs} for docs in (train, dev, test)]
    assert all(texts) and len(set.union(*texts)) == sum(map(len, texts))
    ours = [doc for doc in train + dev if doc.text.startswith(tuple(map(str.lower, EVENTS)))]
    assert len(ours) > 5
    for doc in ours + test:
        first, second = (span.text for span in doc.spans["timexes"])
        assert data.gold_pairs(doc)[2] == ["BEFORE" if first < second else "AFTER"]


@pytest.mark.slow
def test_verbs_are_counted_by_lemma_in_text_order(work):
    rows = [line.split("\t") for line in work.verb_counts.read_text().splitlines()]
    assert {lemma for row in rows for lemma in row[:2]} == {"close", "resign", "open", "tour"}
    assert [sum(int(row[column]) for row in rows) for column in (2, 3)] == [9, 0]


@pytest.mark.slow
@pytest.mark.parametrize("pairs", ["paths", "concat", "indicators"])
def test_a_batch_cut_from_a_set_scores_as_the_model_itself_does(papers, work, pairs):
    orderers, data = papers("orderers"), papers("data")
    model = orderers.new_model(work, orderers.model_config(work, pairs=pairs), "matres", 0)
    docs, expected = data.load_docs(work, "matres-train"), []
    for doc in docs:
        events, own, _ = data.gold_pairs(doc)
        [scores] = model.predict([Request(doc, events, False, lambda _, own=own: own)])
        expected += scores.pair_logits.tolist()
    pair_set, numbers = papers("pair_sets").PairSet(model, docs), [len(expected) - 1, 3, 0]
    answers = [row[-1] for rows in pair_set.answer(model) for row in rows]
    assert answers == [RELATIONS[row.index(max(row))] for row in expected]
    torch.testing.assert_close(pair_set.logits(model, numbers), torch.tensor(expected)[numbers])


def test_table_1_has_two_labels_and_no_pair_in_two_splits(papers):
    grammar = papers("grammar")
    train, dev, test = (
        grammar.joined(grammar.table_1_splits(3000, 300, 300)[x]) for x in ("train", "dev", "test")
    )
    assert not train.keys() & (dev.keys() | test.keys()) and not dev.keys() & test.keys()
    assert set(train.labels) == {0, 1}
    years = [
        (train.texts[a][-4:], train.texts[b][-4:], label)
        for (a, b), label in zip(train.pairs, train.labels, strict=True)
    ]
    years = [row for row in years if (row[0] + row[1]).isdigit() and row[0] != row[1]]
    assert years and all((a > b) == label for a, b, label in years)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("in 1990 A , and not 1950 . she B in 1985", "AFTER"),
        ("he A in 1985 . she B in 1990", "BEFORE"),
        ("he A in 1990 . she B in 1990", "BEFORE"),
        ("he A . in 1990 , not so long ago , she B in 1985", "BEFORE"),
    ],
)
def test_the_nearest_year_is_sought_in_the_sentence(papers, text, expected):
    words = text.split()
    starts = [before == "." for before in [".", *words[:-1]]]
    order = papers("rules").by_nearest_year(Doc(spacy.Vocab(), words, sent_starts=starts))
    assert order(words.index("A"), words.index("B")) == expected


@pytest.mark.slow
def test_it_resumes_and_does_not_report_what_is_missing(finished, capsys):
    folder, run = finished
    path = folder / "work" / "results" / "table2-with-static-1.json"
    first = json.loads(path.read_text())
    path.unlink()
    page = run("--page-only")
    assert "Unfinished: 1 of" in page and "1 of 2 runs finished" in page
    assert "| Timex vectors give no significant gain (static) |  |  |  | not run |" in page
    capsys.readouterr()
    assert "Unfinished" not in run()
    assert [line.split(":")[0] for line in capsys.readouterr().out.splitlines()] == [path.stem]
    assert json.loads(path.read_text())["answers"] == first["answers"]


@pytest.mark.slow
def test_results_of_other_settings_or_inputs_are_not_reused(finished):
    _, run = finished
    assert "Unfinished" in run("--page-only", "--layer=2")
    with pytest.raises(SystemExit, match="another --work folder"):
        run("--timex=other")


@pytest.mark.parametrize(
    ("differences", "p_values", "expect_gain", "expected"),
    [
        ([0.03, 0.02, 0.01], [0.01, 0.04, 0.3], True, "**holds**"),
        ([0.03, 0.02, 0.01], [0.01, 0.2, 0.3], True, "same direction, not significant"),
        ([0.09, -0.04, 0.01], [0.01, 0.01, 0.3], True, "same direction, not significant"),
        ([0.0], [1.0], True, "**does not hold**"),
        ([-0.05], [0.001], True, "**does not hold**: the reverse is significant"),
        ([0.01], [0.3], False, "**holds**"),
        ([0.05], [0.001], False, "**does not hold**"),
    ],
)
def test_verdicts(papers, differences, p_values, expect_gain, expected):
    findings = papers("findings")
    assert findings.verdict(findings.Comparison(differences, p_values), expect_gain) == expected


def test_comparisons_and_repairs_count_the_saved_answers(papers):
    def run(answers):
        rows = [[i, i + 1, "BEFORE", label] for i, label in enumerate(answers.split())]
        return {"answers": {"matres-dev": [rows]}}

    results = papers("findings").Results(
        {"rules": run("BEFORE BEFORE AFTER VAGUE"), "model": run("AFTER BEFORE BEFORE BEFORE")}
    )
    assert results.repairs("model") == (4, 3, 2, 1, 1)
    assert results.compare(["model"], ["rules"], "matres-dev", "McNemar") == ([0.25], [1.0])
    assert results.compare(["model"], ["absent"], "matres-dev", "McNemar") is None
