import pytest
from spacy.tokens import Doc

from spacy_tempord.annotations.sentences import MAX_PART_TOKENS, ensure_sentences, sentence_parts


@pytest.mark.parametrize(
    "marked",
    [
        "It rained. |We left! |Why? |Nobody knows",
        "The line was\nwrapped here. |This one\r\nwas too.",
        "A heading\n\n|The text starts.",
        'She said, "Go." |"Why?" he asked. |They went.',
        "Dr. Lee came on Wed. 3 May at 9 a.m. and left at 5 p.m. |The ward closed.",
        "The U.S. Army paid 3.5 million. |it was enough.",
        "2023-05-02 03:45:00 disk failed\n|2023-05-02 03:46:10 job stopped",
        "Steps taken:\n|- drained the tank\n|- replaced the seal",
        "# Outage\n|The pump failed",
        "Ana Ruiz  9:03 AM\n|morning all",
        "> The line was\n> wrapped here.",
        "It was counted by September\n30. |We left.",
        "It opened at\n10:30 and shut on\n2023-05-02 for good.",
    ],
)
def test_boundaries(blank, marked):
    doc = blank(marked.replace("|", ""))
    ensure_sentences(doc)
    assert [s.text.strip() for s in doc.sents] == [s.strip() for s in marked.split("|")]


def test_existing_sentences_are_kept(blank):
    doc = Doc(blank.vocab, words=["a", ".", "b", "c"], sent_starts=[True, False, False, True])
    assert sentence_parts(doc) == [(0, 3), (3, 4)]


def test_a_long_sentence_is_cut_evenly(blank):
    doc = blank(" ".join(["word"] * (2 * MAX_PART_TOKENS + 10)))
    assert sentence_parts(doc) == [(0, 70), (70, 140), (140, 210)]
    assert len(list(doc.sents)) == 1
