import json

import pytest

from spacy_tempord import TempordError
from spacy_tempord.corrections.adding import added_to
from spacy_tempord.corrections.file import Corrections, corrections_text, read_corrections

HEAD = '{"spacy-tempord": "corrections", "version": 1, "changes": '


def to(word, **fields):
    return {"event": {"word": word}, **fields}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_text_comes_back(tmp_path, encoding):
    changes = [to("é", note='"a"\\\n\u2028\x00\ud800 </script>'), {"add": True, "wording": "日本"}]
    written = Corrections(changes, ["ab", "ab"])
    (path := tmp_path / "c.json").write_text(corrections_text(written), encoding, newline="\r\n")
    assert read_corrections(path) == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("[1]", "no corrections file"),
        (HEAD + "[\n{“event”: 1}]}", r"c\.json:2: this is not JSON"),
        (HEAD.replace("1", "2") + "[]}", "Upgrade"),
        (HEAD.replace("1", '"1"') + "[]}", "whole number"),
        (HEAD + '[{"note": "a", "note": "b"}]}', "twice"),
        (HEAD + json.dumps([to("a", notes="b")]) + "}", "Did you mean 'note'"),
        (HEAD + json.dumps([to("a"), to("b", date="x")]) + "}", "(?s)change 1.*change 2"),
        (HEAD + json.dumps([to("a", drop="no")]) + "}", "true or false"),
        (HEAD + json.dumps([to("a", date="2020", end="2019")]) + "}", "before its"),
    ],
)
def test_faults_are_named(tmp_path, text, cause):
    (path := tmp_path / "c.json").write_text(text, "utf8")
    with pytest.raises(TempordError, match=cause):
        read_corrections(path)


def added(old, new, **options):
    return added_to(Corrections(old), Corrections(new), **options)[0].changes


def test_only_what_is_not_the_last_word_is_added():
    a, b = to("x", date="2020"), to("x", date="2021")
    assert added([a, to("y", drop=True)], [a]) == [a, to("y", drop=True)]
    assert added([a, b], [a]) == [a, b, a]
    assert added([a, b], [a, to("y", drop=True)], may_extend=True) == [a, b, to("y", drop=True)]
    join, part = to("x", merge={"word": "y"}), to("y", split={"word": "x"})
    assert added([join, part], [join]) == [join, part, join]
    check = to("x", checked=True, was="2020")
    assert len(added([check], [check, check | {"was": "2021"}])) == 2


def test_an_added_row_goes_in_once():
    row = {"add": True, "wording": "I rang", "date": "2020"}
    later = row | {"date": "2021"}
    assert added([row], [later, row | {"note": "n"}]) == [row | {"note": "n"}, later]
    assert added([row], [row, row]) == [row, row]
