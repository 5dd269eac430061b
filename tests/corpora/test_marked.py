import json

import pytest

from spacy_tempord.corpora.chronologies import read_splits
from spacy_tempord.corpora.marked import read_marked
from spacy_tempord.corpora.offsets import as_offsets, read_offsets
from spacy_tempord.errors import CorpusError

TEXT = """=== weir | note | 2020-05-04
  The weir {{burst|1 in=t1}} on [[2\u00a0May|t1 2020-05-02]].

Zoë will {{mend|2 plan}} it.
--- order
1 < 2
"""
SOURCES = {
    "a.md": "Above.\r\nThe weir burst on 2 May .\r\nZoë will mend it. Below.",
    "a.tml": "<TEXT>The weir <EVENT>burst</EVENT> on 2 May.Zoë will mend it.</TEXT>",
    "a.conllu": "# text = The weir burst on 2 May.\n1\tThe\n\n# text = Zoë will mend it.\n",
}


def read(tmp_path, text, encoding="utf8"):
    (tmp_path / "marked.txt").write_bytes(text.encode(encoding))
    return list(read_marked(tmp_path / "marked.txt"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(tmp_path, encoding):
    assert read(tmp_path, TEXT.replace("\n", "\r\n"), encoding) == read(tmp_path, TEXT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("=== weir", "weir", "no marked text"),
        (" | note", "", "the header needs"),
        ("2020-05-04", "Monday", "not a reference date"),
        ("in=t1", "in=t2", "event 1 has in=t2"),
        ("in=t1", "on=t1", "event 1 has on=t1"),
        ("in=t1", "same=2", "event 1 has same=2"),
        ("plan", "planned", "event 2 has planned"),
        ("|2 plan", "|1 plan", "'mend' needs a number of its own"),
        ("plan}}", "plan}", "a mark is broken"),
        ("t1 2020-05-02", "t1", "needs one value"),
        ("05-02", "05-02 @7", "counts from 7"),
        ("1 < 2", "1 < 3", "names '3'"),
        ("1 < 2", "1 < 2 < 1", "contradicts itself"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, message):
    with pytest.raises(CorpusError, match=message):
        read(tmp_path, TEXT.replace(old, new))


@pytest.mark.parametrize("name", SOURCES)
def test_offsets_hold_no_words_and_restore_the_white_space(tmp_path, name):
    (marked,), source, rows = read(tmp_path, TEXT), tmp_path / name, tmp_path / "rows.jsonl"
    source.write_bytes(SOURCES[name].encode())
    rows.write_text(json.dumps(as_offsets(marked, tmp_path, name)))
    assert "burst" not in rows.read_text()
    assert list(read_offsets(rows, tmp_path)) == [marked]
    source.write_bytes(SOURCES[name].replace("burst", "broke").encode())
    with pytest.raises(CorpusError, match="does not hold the text"):
        list(read_offsets(rows, tmp_path))
    with pytest.raises(CorpusError, match="no excerpt"):
        as_offsets(marked, tmp_path, name)


def test_fetch_gets_every_file_that_the_marks_point_into(root):
    manifest = json.loads((root / "assets/corpora.json").read_bytes())
    fetched = {f"{one['folder']}/{name}" for one in manifest for name in one["files"]}
    files = (root / "assets/chronologies").glob("*/*.jsonl")
    used = {json.loads(row)["source"] for path in files for row in path.read_bytes().splitlines()}
    assert {name.partition("/")[0] for name in used - fetched} == {"WikiWars"}  # By a pattern.


@pytest.mark.slow
def test_all_the_marked_texts_restore(root, corpora):
    splits = read_splits(root / "assets/chronologies", corpora)
    assert {name: len(texts) for name, texts in splits.items()} == {
        "train": 1092,
        "invented": 783,
        "dev": 45,
    }
    trained = {one.text for one in splits["train"] + splits["invented"]}
    assert trained.isdisjoint(one.text for one in splits["dev"])
