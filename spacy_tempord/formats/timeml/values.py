"""The nearest value that TempEval-3's schema allows."""

import re

from ...timex import bounds_of_value, format_seconds

_CLOCK = r"T(?:\d\d(?::\d\d){0,2}Z?|MO|MI|AF|EV|NI|DT)"
_COUNT = r"(?:\d+(?:\.\d+)?|XX?)"
_UNITS = "".join(f"(?:{_COUNT}{unit})?" for unit in ("ML", "CE?", "DE", "Y", "Q", "M", "D"))
#: The values that the schema allows, among those that timexes have. The longer forms come first.
_VALUE = re.compile(
    rf"(?:PAST|PRESENT|FUTURE)_REF|P{_COUNT}[WLE]"
    rf"|P(?=.*[\dX]){_UNITS}(?:T(?:{_COUNT}H)?(?:{_COUNT}M)?(?:{_COUNT}S)?)?"
    rf"|[\dX]{{4}}-W[\dX]{{2}}(?:-WE|-[1-7X](?:{_CLOCK})?)?"
    rf"|[\dX]{{4}}-(?:SP|SU|WI|FA|H[12X]|Q[1-4X])|(?:[\dX]{{4}}-[\dX]{{2}}-[\dX]{{2}})?{_CLOCK}"
    r"|(?:BC)?[\dX]{1,4}(?![\dX])(?:-[\dX]{2}){0,2}",
    re.ASCII,
)


def _in_days(weeks: re.Match[str]) -> str:
    return f"{float(weeks[1]) * 7 + float(weeks[2] or 0):.10g}D"


def schema_value(value: str | None, *, in_utc: bool = True) -> str:
    """The schema has no range, fraction, weeks beside other units, or offset other than UTC's."""
    value = (value or "").partition("/")[0]
    if not re.fullmatch(r"P[\d.]+W", value):
        value = re.sub(r"(\d+(?:\.\d+)?)W(?:(\d+(?:\.\d+)?)D)?", _in_days, value)
    zoned = re.fullmatch(r"\d{4}-.*T([\d:]+)(?:\.\d+)?(?:Z|[+-][\d:]+)", value)
    if zoned and in_utc and (bounds := bounds_of_value(value)):
        time = format_seconds(bounds.on_clock(0).earliest or 0)
        value = (time if zoned[1].count(":") == 2 else time[:-3]) + "Z"
    match = _VALUE.match(value)
    return match[0] if match and not re.fullmatch(r"P[^\dX]?", match[0]) else "XXXX-XX-XX"
