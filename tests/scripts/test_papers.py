"""The drivers of the papers' experiments, on the tiny corpus and a few generated texts."""

import importlib
import json
import shutil
from random import Random

import pytest
import spacy

from spacy_tempord.cli.convert import convert

EVENTS = ["The mill closed", "The mayor resigned", "The bridge opened", "The band toured Peru"]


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
        (silver / f"{number:02}.tml").write_text(f"<TimeML><TEXT>{text}</TEXT></TimeML>")
        length = len(first.split())
        rows.append(
            {
                "doc": f"{number:02}",
                "tokens": f"{first} {second}".lower().split(),
                "sentence_starts": [0, length],
                "source": 2,
                "target": length + 2,
                "relation": "BEFORE" if years[0] < years[1] else "AFTER",
            }
        )
    (corpora / "distant").mkdir()
    (corpora / "distant" / "test.jsonl").write_text("\n".join(map(json.dumps, rows[-3:])))


@pytest.fixture(scope="module")
def finished(papers, root, tmp_path_factory, tiny_encoder):
    """The folder of a whole run, and a function that runs again there and returns the page."""
    if not spacy.util.is_package("en_core_web_md"):
        pytest.skip("needs en_core_web_md: python -m spacy download en_core_web_md")
    folder = tmp_path_factory.mktemp("papers")
    shutil.copytree(root / "assets" / "tiny", folder / "corpora")
    write_unlabelled_and_distant(folder / "corpora")
    convert(folder / "corpora", folder / "matres", 1)

    def run(*options):
        paths = [f"--{name}={folder / name}" for name in ("corpora", "matres", "work", "page")]
        small = ["--tiny", "--jobs=1", f"--transformer={tiny_encoder}", "--layer=1"]
        papers("__main__").main([*paths, *small, *options])
        return (folder / "page").read_text()

    run()
    return folder, run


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
    assert "Mining 9 silver" in page, "the texts of the distant test set are left out"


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
