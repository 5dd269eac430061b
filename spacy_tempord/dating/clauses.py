"""Cut out each event's clause, so that a timeline row can be read alone."""

from collections.abc import Sequence

from . import words as lex
from .scanner import MAX_LOOK, Clause, Role
from .syntax import Sentence, parse
from .tokens import Range
from .verb_lists import REPORTING

#: The longest context in tokens, unless the event itself is longer.
MAX_TOKENS = 40

_EDGES = lex.COMMAS | lex.STOPS | lex.CONJUNCTIONS | lex.BULLETS
_OPEN_ENDS = lex.ARTICLES | lex.RELATIVES | lex.SUBORDINATORS | lex.OPENING | _EDGES
#: Clauses that state no fact when their first word is cut off.
_DEPENDENT = lex.wordset("if unless whether what why how than until till")
#: Words that measure the gap to a following "before" or "after", and mean nothing without it.
_GAP = lex.wordset(
    "shortly just soon immediately long only about almost nearly some several a an few one two "
    "three four five six seven eight nine ten twelve moments seconds minute minutes hour hours day "
    "days week weeks month months year years decade decades"
)


def _stands_alone(clause: Clause) -> bool:
    if clause.role is Role.MAIN or not clause.parent:
        return True
    if not (clause.verb and clause.verb.tensed) or clause.subject is None:
        return False
    if clause.role is Role.JOINED:  # ", he said" needs what was said.
        reports = clause.verb.lemma in REPORTING and clause.end - clause.verb.head < 4
        return not (reports and clause.opener == "," and not clause.children)
    if clause.role is Role.ADVERBIAL:
        return clause.opener not in _DEPENDENT
    source = clause.parent.verb
    disowned = source and (source.negated or source.lemma in ("deny", "doubt"))
    return clause.role is Role.COMPLEMENT and not disowned


def _completes(child: Clause, clause: Clause, end: int, word_before: str) -> bool:
    """Say whether a clause that so far ends at `end` reads badly without a child."""
    verb = clause.verb
    if not verb or (verb.lemma in REPORTING and end == verb.head + 1):
        return True
    if child.role is Role.SHARED:  # "bought and sold shares"
        return child.start == verb.head + 1 and child.opener != ","
    if child.role is Role.JOINED or (child.role is Role.ADVERBIAL and _stands_alone(child)):
        return False
    return child.start <= end and word_before not in lex.COMMAS


def _ends(sentence: Sentence) -> dict[Clause, int]:
    """Return where each clause ends, with the children that complete it."""
    ends: dict[Clause, int] = {}
    for clause in reversed(sentence.clauses):
        end = clause.end
        for child in clause.children:
            if _completes(child, clause, end, sentence.tokens.at(child.start - 1)):
                end = max(end, ends[child])
        ends[clause] = end
    return ends


def _start(sentence: Sentence, clause: Clause) -> int:
    """Skip the word that links a clause to its parent, and any clause that is put before it."""
    start = clause.start + bool(clause.opener)
    if clause.subject is not None and clause.children:
        first = clause.children[0]
        fronted = first.start <= start + 1 and first.start < clause.subject
        if fronted and first.role is Role.ADVERBIAL and _stands_alone(first):
            lead = range(max(start, clause.subject - MAX_LOOK), clause.subject + 1)
            own = (i for i in lead if sentence.owners[i] is clause)
            return next(own, start)
    return start


def _shorten(sentence: Sentence, whole: Range, event: Range, starts: list[int]) -> Range:
    """Fit the cap: keep the earliest start that leaves room, and end at a pause if one is near."""
    spans, at = sentence.tokens.spans, sentence.tokens.at
    start, end = whole
    needed = spans[min(end, event[1] + 4) - 1][1]
    fitting = [i for i in starts if start <= i <= event[0] and needed - spans[i][0] <= MAX_TOKENS]
    if fitting:
        start = min(fitting)
    else:
        window = range(max(start, event[0] - MAX_TOKENS), event[0])
        room = [i for i in window if needed - spans[i][0] <= MAX_TOKENS]
        pauses = [i for i in room[:-3] if at(i - 1) in lex.COMMAS or at(i) in lex.ARTICLES]
        start = (pauses or room or [event[0]])[0]
    limit = event[1]
    while limit < end and spans[limit][1] - spans[start][0] <= MAX_TOKENS:
        limit += 1
    if limit == end:
        return start, end
    for breaks in (lex.COMMAS | lex.RELATIVES, lex.PREPOSITIONS | lex.CONJUNCTIONS):
        for i in range(limit, event[1] + 2, -1):
            if at(i) in breaks:
                return start, i
    return start, limit


def _tidy(words: Sequence[str], sentence: Sentence, whole: Range, event: Range) -> Range:
    """Drop dangling words, and return the caller's token indices with quotes and brackets whole."""
    spans, at = sentence.tokens.spans, sentence.tokens.at
    start, end = whole
    while start < event[0] and (at(start) in _EDGES or at(start) in lex.CLOSING):
        start += 1
    if at(end) in ("before", "after"):
        gap = end
        while gap > event[1] and (at(gap - 1) in _GAP or (gap < end and at(gap - 1).isdigit())):
            gap -= 1
        if at(gap - 1) not in lex.PREPOSITIONS:  # "for two weeks" stays.
            end = gap
    while end > event[1] and (
        at(end - 1) in _OPEN_ENDS
        or (at(end - 1) in lex.PREPOSITIONS and at(end) not in ("", *_EDGES))
    ):
        end -= 1
    first, last = spans[start][0], spans[end - 1][1]
    inside = words[first:last]
    if sum(word in lex.QUOTES and word not in ("'", "’") for word in inside) % 2:
        if first and words[first - 1] in lex.QUOTES:
            first -= 1
        elif last < len(words) and words[last] in lex.QUOTES:
            last += 1
        elif last + 1 < len(words) and words[last + 1] in lex.QUOTES:
            last += 2
    return first, last


def clause_ranges(words: Sequence[str], events: Sequence[Range]) -> list[Range]:
    """Return for each event of one sentence the half-open token range of its clause.

    A clause with no subject of its own ("and moved to Chile") reaches back to the one that has.
    """
    sentence = parse(words, events, [])
    if not sentence.owners:
        return [(start, end) for start, end in events]
    ends = _ends(sentence)
    ranges = []
    for given, event in zip(events, sentence.events, strict=True):
        clause = sentence.owners[event[0]]
        end, starts = max(event[1], ends[clause]), []
        for _ in range(MAX_LOOK):
            if _stands_alone(clause) or not clause.parent:
                break
            child, clause = clause, clause.parent
            if child.role is Role.JOINED:
                starts.append(child.start + 1)
            if not clause.verb or child.start < clause.verb.start:
                end = max(end, ends[clause])
        start = min(_start(sentence, clause), event[0])
        starts += [start, start if clause.subject is None else clause.subject]
        whole = _shorten(sentence, (start, end), event, starts)
        first, last = _tidy(words, sentence, whole, event)
        ranges.append((min(first, given[0]), max(last, given[1])))
    return ranges
