"""The docs' examples run, and print what the pages say."""

import re
import shlex
import shutil

import pytest

import spacy_tempord
from spacy_tempord.cli import app

PAGES = [
    "README.md",
    *(f"docs/{x}.md" for x in ("interface", "timeline", "collections")),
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


def test_the_public_names_are_listed(root):
    page = (root / "docs" / "interface.md").read_text("utf8")
    registered = re.findall(r"(spacy-tempord\.\w+\.v\d+) =", (root / "setup.cfg").read_text())
    commands = [command.callback.__name__ for command in app.registered_commands]
    names = [*spacy_tempord.__all__, *registered, *commands]
    assert [name for name in names if f"`{name}" not in page] == []


def test_links_between_pages_lead_somewhere(root):
    for page in [root / "README.md", *(root / "docs").glob("*.md")]:
        for name, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf8")):
            target = page.parent / (name or page.name)
            assert target.exists(), f"{page.name} links to {name}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf8"), re.M)
                assert anchor in [x.lower().replace(" ", "-") for x in headings], (page, anchor)
