"""The examples of the README and the interface page run, and print what the pages say."""

import re

import pytest

import spacy_tempord


@pytest.mark.parametrize("page", ["README.md", "docs/interface.md"])
def test_examples(root, capsys, page):
    blocks = re.findall(r"```(python|text)\n(.*?)```", (root / page).read_text("utf8"), re.S)
    assert blocks
    namespace = {}
    for language, content in blocks:
        if language == "python":
            exec(content, namespace)
        else:
            assert capsys.readouterr().out == content


def test_the_public_names_are_listed(root):
    page = (root / "docs" / "interface.md").read_text("utf8")
    registered = re.findall(r"(spacy-tempord\.\w+\.v\d+) =", (root / "setup.cfg").read_text())
    assert [name for name in [*spacy_tempord.__all__, *registered] if f"`{name}" not in page] == []


def test_links_between_pages_lead_somewhere(root):
    for page in [root / "README.md", *(root / "docs").glob("*.md")]:
        for target in re.findall(r"]\((?!http)([^)#]+)", page.read_text("utf8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
