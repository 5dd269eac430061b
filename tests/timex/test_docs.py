"""The examples of docs/time-expressions.md."""

import re

from spacy_tempord.timex import find_timexes


def test_code_runs(root):
    page = (root / "docs" / "time-expressions.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(code, {})


def test_tables(root):
    page = (root / "docs" / "time-expressions.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| [^|]+ \| `([^`]+)` \| (`.+`) \|$", page, re.MULTILINE)
    assert len(rows) > 20
    found = [find_timexes(text.replace("⏎", "\n"), "2024-03-13") for text, _ in rows]
    assert [", ".join(f"`{match.timex.value}`" for match in each) for each in found] == [
        values for _, values in rows
    ]
