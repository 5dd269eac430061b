"""The four relations between the start points of two events."""

from .errors import TempordError

BEFORE = "BEFORE"
AFTER = "AFTER"
EQUAL = "EQUAL"
VAGUE = "VAGUE"

#: The order of the columns in every table of scores.
RELATIONS = (BEFORE, AFTER, EQUAL, VAGUE)
INVERSE = {BEFORE: AFTER, AFTER: BEFORE, EQUAL: EQUAL, VAGUE: VAGUE}

#: What a link can rest on.
BASES = ("model", "dates", "transitivity", "given")


def parse_relation(label: object) -> str:
    """Return the relation that a label names, in any case; SIMULTANEOUS means EQUAL."""
    name = label.strip().upper() if isinstance(label, str) else None
    if name == "SIMULTANEOUS":
        return EQUAL
    if name is None or name not in RELATIONS:
        raise TempordError(f"{label!r} is not a relation. Use one of {', '.join(RELATIONS)}.")
    return name
