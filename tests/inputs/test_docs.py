import pytest

from spacy_tempord.inputs.docs import tokenize


@pytest.mark.parametrize("unit", [*"*=_!#(.", "*=", "'s", "a:", "é"])
def test_the_tokenizer_is_never_given_a_long_word(blank, monkeypatch, unit):
    text = f"It didn't fall.\n{unit * 2000} It rose {unit * 2000}\n in 1991. "
    given, make_doc = [], blank.make_doc
    monkeypatch.setattr(blank, "make_doc", lambda piece: given.append(piece) or make_doc(piece))
    doc = tokenize(blank, text)
    assert doc.text == text
    assert max(len(word) for piece in given for word in piece.split()) <= 120
    assert [token.norm_ for token in doc[:4]] == ["it", "do", "not", "fall"]
    assert not doc.has_annotation("SENT_START")


def test_ordinary_text_gets_spacys_tokens(blank):
    text = f"Title\n{'=' * 80}\nSee https://example.org/{'a/' * 200} (today)."
    assert [x.text for x in tokenize(blank, text)] == [x.text for x in blank(text)]
