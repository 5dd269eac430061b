import subprocess
from dataclasses import replace

import pytest

from spacy_tempord.corpora.fetch import Source, checksum, fetch, read_manifest
from spacy_tempord.errors import CorpusError


@pytest.fixture
def repository(tmp_path):
    """A local repository whose pinned commit is not its latest, and the source that names it."""
    folder = tmp_path / "repository"
    (folder / "data").mkdir(parents=True)

    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=folder, text=True)

    git("init", "--quiet")
    for name in ("data/a.txt", "data/b.bin", "other.txt"):
        (folder / name).write_text("pinned\n")
    git("add", ".")
    git("commit", "--quiet", "-m", "first")
    commit, digest = git("rev-parse", "HEAD").strip(), checksum(folder / "data", ["*.txt"])
    (folder / "data" / "a.txt").write_text("later\n")
    git("commit", "--quiet", "-am", "second")
    return Source("Set/Part", ["*.txt"], digest, folder.as_uri(), commit, "data")


def test_it_takes_the_wanted_files_of_the_pinned_commit(repository, tmp_path):
    corpora = tmp_path / "corpora"
    assert fetch(repository, corpora) == "fetched and verified"
    files = [path for path in corpora.rglob("*") if path.is_file()]
    assert files == [corpora / "Set" / "Part" / "a.txt"]
    assert files[0].read_text() == "pinned\n"
    assert fetch(repository, corpora) == "already there, verified"
    assert fetch(repository, tmp_path / "copy", corpora) == "copied and verified"
    files[0].write_text("edited\n")
    with pytest.raises(CorpusError, match="wrong checksum"):
        fetch(repository, corpora)
    assert files[0].read_text() == "edited\n"


@pytest.mark.parametrize(
    ("change", "message"),
    [({"sha256": "0" * 64}, "wrong checksum"), ({"commit": "1" * 40}, "Cannot fetch")],
)
def test_a_failure_leaves_nothing_behind(repository, tmp_path, change, message):
    with pytest.raises(CorpusError, match=message):
        fetch(replace(repository, **change), tmp_path / "corpora")
    assert list((tmp_path / "corpora").iterdir()) == []


def test_only_an_optional_corpus_may_be_absent(tmp_path):
    source = Source("Set", ["*"], "0" * 64)
    assert "optional" in fetch(replace(source, optional=True), tmp_path / "corpora")
    with pytest.raises(CorpusError, match="Name a folder"):
        fetch(source, tmp_path / "corpora", tmp_path)


def test_the_manifest_matches_the_corpora(root, corpora):
    sources = [one for one in read_manifest(root / "assets" / "corpora.json") if not one.optional]
    assert [checksum(corpora / one.folder, one.files) for one in sources] == [
        one.sha256 for one in sources
    ]
