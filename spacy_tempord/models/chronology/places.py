"""Where each token of a Doc stands in its sentences and its layout."""

import re
from functools import cached_property

import numpy
from spacy.attrs import IDX, IS_SPACE, LOWER, SENT_START
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ...layout import KINDS, read_layout

N_TOKEN_FEATURES = 4
_LINE_LENGTHS = numpy.array([2, 4, 8, 16, 32])
#: The small words around a time that say what it is to an event. Weights depend on their order.
_CUES = {
    word: number
    for number, words in enumerate(
        (
            "in/during on at from to/through/thru until/till by since for/over/lasted/lasting "
            "before/prior after/following between and/or -/–/—/→ of ( ) , : ./;/!/? | "
            "within/past/last about/around/approximately/nearly/almost is/are/be was/were "
            "has/have had will/would/shall not/n't/no/never/without which/who/that/when/where"
        ).split(" "),
        start=1,
    )
    for word in words.split("/")
}
_JOINT = re.compile(r"(?<=[^\W\d])[-‐‑](?:\r?\n)?(?=[^\W\d])")
_CUE_IDS = {get_string_id(word): number for word, number in _CUES.items()}
_ARTICLE_IDS = frozenset(map(get_string_id, ["the", "a", "an", "*"]))


class Places:
    """Each array has one number for each token."""

    def __init__(self, doc: Doc) -> None:
        self.doc, self.text = doc, doc.text
        self.layout = read_layout(self.text)
        lines = self.layout.lines
        columns = doc.to_array([IDX, SENT_START, IS_SPACE]).astype("int64")
        self.starts, self._is_word = columns[:, 0], columns[:, 2] == 0
        #: The row of `layout.lines`.
        self.row = numpy.searchsorted([line.start for line in lines], self.starts, "right") - 1

        def by_line(values: list[int] | numpy.ndarray) -> numpy.ndarray:
            return numpy.asarray(values, dtype="int64")[self.row]

        self.word, self.sentence = self._is_word.cumsum(), (columns[:, 1] == 1).cumsum()
        blank = numpy.array([line.kind == "blank" for line in lines])
        opens = numpy.array([not line.continues for line in lines]) & ~blank
        #: A wrapped line counts as one with the line before it, and has its kind.
        first = numpy.maximum.accumulate(numpy.where(opens, numpy.arange(len(lines)), 0))
        self.line, self.opening_row = by_line(opens.cumsum()), by_line(first)
        self.paragraph = by_line((opens & blank[numpy.arange(len(lines)) - 1]).cumsum())
        self.kind = by_line([KINDS.index(lines[row].kind) for row in first])
        self.depth = by_line([min(line.depth, 2) for line in lines])
        self.message = by_line([line.message for line in lines])
        #: How many words of its line stand before it.
        self.column = self.word - self.word[self.line.searchsorted(self.line)]

    @cached_property
    def features(self) -> numpy.ndarray:
        """What the tagger is told of each token."""
        last = numpy.searchsorted(self.line, self.line, "right") - 1
        length = numpy.searchsorted(_LINE_LENGTHS, self.column[last])
        return numpy.stack([self.kind, self.depth, self.column.clip(0, 4), length], axis=1)

    @cached_property
    def _words(self) -> tuple[numpy.ndarray, numpy.ndarray]:
        """The tokens that are neither white space nor articles, and their cues between blanks."""
        words = self.doc.to_array(LOWER).tolist()
        tokens = [i for i in self._is_word.nonzero()[0].tolist() if words[i] not in _ARTICLE_IDS]
        return numpy.array(tokens), numpy.array(
            [0, 0, *(_CUE_IDS.get(words[i], 0) for i in tokens), 0]
        )

    def lead_in(self, starts: numpy.ndarray) -> tuple[numpy.ndarray, numpy.ndarray]:
        """Return the cues of the last word before each token, and of the last but one."""
        tokens, cues = self._words
        at = numpy.searchsorted(tokens, starts)
        return cues[at + 1], cues[at]

    def after_end_word(self, token: int) -> bool:
        """Say whether "to", "until" or a dash leads up to a token."""
        return self.lead_in(numpy.array([token]))[0][0] in (_CUES["to"], _CUES["until"], _CUES["-"])

    def follower(self, ends: numpy.ndarray) -> numpy.ndarray:
        tokens, cues = self._words
        return cues[numpy.searchsorted(tokens, ends) + 2]

    @cached_property
    def commas(self) -> numpy.ndarray:
        return (self.doc.to_array("ORTH") == self.doc.vocab.strings[","]).cumsum()

    def whole_word(self, token: int) -> tuple[int, int]:
        """Return the tokens of a word that the tokenizer cut at its hyphens: "re-enabled"."""
        start, end = token, token + 1
        while self._joins(start):
            start -= 1
        while self._joins(end):
            end += 1
        return start, end

    def _joins(self, token: int) -> bool:
        """Say whether a token starts inside a word, next to a hyphen or a line break after one."""
        if not 0 < token < len(self.starts):
            return False
        at = int(self.starts[token])
        joints = _JOINT.finditer(self.text, max(at - 5, 0), at + 5)
        return any(joint.start() <= at <= joint.end() for joint in joints)
