"""The docs' examples run, and print what the pages say."""

import dataclasses
import inspect
import pkgutil
import re
import shlex
import shutil

import pytest
import spacy

import spacy_tempord
from spacy_tempord.annotations.timeline_views import RECORD_FIELDS
from spacy_tempord.cli import app
from spacy_tempord.versions import VERSIONS

PAGES = [
    "README.md",
    "docs/page.md",
    *(f"docs/{x}.md" for x in ("interface", "dating", "timeline", "collections", "inputs")),
    *(f"docs/{x}.md" for x in ("case-files", "tables", "merging", "corrections")),
    pytest.param("docs/fine-tuning.md", marks=pytest.mark.slow),
]
SCORE = re.compile(r"(?<![\w.:])([01]\.\d+)(?!\.?\d)")


def assert_same(printed, shown):
    """Scores differ a little between processors, and so may the digits that they print."""
    ours, theirs = (SCORE.split(text.rstrip()) for text in (printed, shown))
    for parts in (ours, theirs):
        parts[2::2] = [re.sub(r"^ +", " ", after) for after in parts[2::2]]
    assert "#".join(ours[::2]) == "#".join(theirs[::2])
    assert [*map(float, ours[1::2])] == pytest.approx([*map(float, theirs[1::2])], abs=0.03)


def test_only_a_scores_last_digits_may_differ():
    assert_same("left AFTER 0.9  model, 1.0.", "left AFTER 0.91 model, 0.99.")
    for other in (
        "left BEFORE 0.9 1.3.2024",
        "left AFTER 0.8 1.3.2024",
        "left AFTER 0.9 1.31.2024",
    ):
        with pytest.raises(AssertionError):
            assert_same("left AFTER 0.9 1.3.2024", other)


@pytest.mark.parametrize("page", PAGES)
def test_examples(root, run, capsys, tmp_path, monkeypatch, page):
    """A `text` block is what the block above it prints. `sh` blocks are not run."""
    blocks = re.findall(r"```(python|bash|text)\n(.*?)```", (root / page).read_text("utf8"), re.S)
    assert blocks
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    namespace, printed = {}, ""
    for language, content in blocks:
        if language == "python":
            exec(content, namespace)
            printed = capsys.readouterr().out
        elif language == "bash":
            for line in content.splitlines():
                status, printed, _ = run(*shlex.split(line.partition("spacy-tempord ")[2]))
                assert status == 0, line
        else:
            assert_same(printed, content)


def unlisted(root, names, *pages):
    text = "".join((root / "docs" / f"{page}.md").read_text("utf8") for page in pages)
    return [name for name in names if not re.search(rf"`{re.escape(name)}[`(]", text)]


def test_the_public_names_are_listed(root):
    names = [*spacy_tempord.__all__, *(one.callback.__name__ for one in app.registered_commands)]
    for kind in (spacy_tempord.TimelineEntry, spacy_tempord.Citation, spacy_tempord.TemporalLink):
        names += [field.name for field in dataclasses.fields(kind)]
    for factory in ("timex_finder", "timex_embedder", "event_pair_orderer"):
        names += spacy.blank("en").get_factory_meta(factory).default_config
    names += inspect.getfullargspec(spacy_tempord.read_documents).kwonlyargs
    assert unlisted(root, names, "interface") == []


def test_the_registered_functions_are_listed_with_their_arguments(root):
    registered = re.findall(r"(spacy-tempord\.\w+\.v\d+) = (.*)", (root / "setup.cfg").read_text())
    assert registered and unlisted(root, dict(registered), "configuration") == []
    for name, place in registered:
        page = {"LSTMOrderer": "lstm", "MixedCorpus": "training"}.get(name.split(".")[1])
        arguments = inspect.signature(pkgutil.resolve_name(place)).parameters
        assert unlisted(root, arguments, page or "configuration") == [], name


def test_the_columns_and_the_stored_rows_are_listed(root):
    assert unlisted(root, RECORD_FIELDS, "timeline") == []
    assert unlisted(root, VERSIONS.keys() - {"component", "jsonl", "timeml"}, "storage") == []


def test_links_between_pages_lead_somewhere(root):
    for page in [root / "README.md", *(root / "docs").glob("*.md")]:
        for name, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf8")):
            target = page.parent / (name or page.name)
            assert target.exists(), f"{page.name} links to {name}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf8"), re.M)
                assert anchor in [x.lower().replace(" ", "-") for x in headings], (page, anchor)


def test_the_readme_names_every_page(root):
    readme = (root / "README.md").read_text("utf8")
    assert [x.name for x in (root / "docs").glob("*.md") if f"(docs/{x.name}" not in readme] == []
