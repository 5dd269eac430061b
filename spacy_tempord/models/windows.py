"""Cut a Doc into windows of whole sentences, and windows into word pieces."""

from bisect import bisect_right
from dataclasses import dataclass
from unicodedata import normalize

from spacy.tokens import Doc
from tokenizers import Tokenizer

from ..annotations.sentences import sentence_parts
from .interface import Range

#: A token's first characters stand for it, so that a blob of data cannot fill a window.
_MAX_TOKEN_CHARACTERS = 32
_PLAIN = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\ufeff": "", "\xad": ""})
_QUOTES = {"``": '"', "''": '"'}


def sentence_windows(doc: Doc, size: int) -> list[Range]:
    """Return windows of about `size` tokens, each starting with the last sentence of the previous.

    A window has at least two sentences, so any two adjacent sentences share one.
    """
    parts = sentence_parts(doc)
    words = [0, *(1 - doc.to_array("IS_SPACE").astype("int64")).cumsum().tolist()]
    windows = []
    first = 0
    while parts:
        last = min(first + 1, len(parts) - 1)
        while last + 1 < len(parts) and words[parts[last + 1][1]] - words[parts[first][0]] <= size:
            last += 1
        windows.append((parts[first][0], parts[last][1]))
        if last == len(parts) - 1:
            break
        first = last
    return windows


@dataclass
class Window:
    """The word pieces of the tokens from `start` to `end`."""

    start: int
    end: int
    ids: list[int]
    #: For each token, the position of its first piece; of the next piece if it has none.
    first_pieces: list[int]


def cut_into_pieces(doc: Doc, where: Range, tokenizer: Tokenizer, max_pieces: int) -> Window:
    """Tokenize a window with its white space and quotes made plain, as layout means nothing."""
    text, starts = "", []
    for token in doc[where[0] : where[1]]:
        starts.append(len(text))
        is_space = token.is_space
        if not is_space:
            word = token.text[:_MAX_TOKEN_CHARACTERS]
            if not word.isascii():
                word = normalize("NFC", word).translate(_PLAIN)
            text += _QUOTES.get(word, word)
        if (is_space or token.whitespace_) and text and text[-1] != " ":
            text += " "
    encoding = tokenizer.encode(text.rstrip())
    ids = encoding.ids
    # The first and the last piece are the encoder's own markers.
    ends = [end for _, end in encoding.offsets[1:-1]]
    first_pieces = [1 + bisect_right(ends, start) for start in starts]
    if len(ids) > max_pieces:
        kept = sorted({0, *first_pieces, len(ids) - 1})
        position = {old: new for new, old in enumerate(kept)}
        ids, first_pieces = [ids[i] for i in kept], [position[i] for i in first_pieces]
    return Window(*where, ids, first_pieces)
