"""Whether an event took place."""

from ..errors import TempordError

HAPPENED, PLANNED, NEGATED, POSSIBLE = STATUSES = ("happened", "planned", "negated", "possible")


def parse_status(label: object) -> str:
    name = label.strip().lower() if isinstance(label, str) else None
    if name is None or name not in STATUSES:
        raise TempordError(f"{label!r} is not a status. Use one of {', '.join(STATUSES)}.")
    return name
