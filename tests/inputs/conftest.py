from pathlib import Path
from types import SimpleNamespace

import pytest

from spacy_tempord.inputs.user_files import (
    Notice,
    Problem,
    ReadOptions,
    Skipped,
    UserText,
    read_user_files,
)
from spacy_tempord.layout.places import locate


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent.parent / "data" / "documents"


@pytest.fixture
def read(tmp_path, monkeypatch):
    """A function that writes files, given by name, and reads their folder."""
    monkeypatch.chdir(tmp_path)

    def read_files(files, **options):
        for name, content in files.items():
            content = content.read_bytes() if isinstance(content, Path) else content
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        items = list(read_user_files([Path()], ReadOptions(**options)))
        texts = [item for item in items if isinstance(item, UserText)]
        return SimpleNamespace(
            items=items,
            texts=texts,
            one=texts[0] if len(texts) == 1 else None,
            problems=[item.message for item in items if isinstance(item, Problem)],
            notices=[item.message for item in items if isinstance(item, Notice)],
            skipped={str(item.path): item.reason for item in items if isinstance(item, Skipped)},
        )

    return read_files


@pytest.fixture(scope="session")
def cite():
    """A function that gives the place and the author of some words of a document."""
    return lambda one, words: locate(one.places, one.text, one.text.index(words), one.author)
