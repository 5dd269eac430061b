"""Show control characters rather than obey them."""

#: Control characters become their pictures, one for one, so that offsets hold.
_PICTURES = {
    **{code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n\r"},
    0x7F: 0x2421,
    **dict.fromkeys([*range(0x80, 0xA0), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], 0xFFFD),
}


def visible(text: str) -> str:
    """Keep text from steering a terminal, or breaking a file."""
    return text.translate(_PICTURES)
