"""Words for the screen. Users' text must not act on the terminal."""

CONTROL_PICTURES = {
    **{code: 0x2400 + code for code in range(0x20)},
    0x7F: 0x2421,
    **dict.fromkeys([*range(0x80, 0xA0), 0x2028, 0x2029, *range(0xD800, 0xE000)], 0xFFFD),
}


def printable(text: str) -> str:
    """`text` on one line, each control character replaced by one visible character."""
    return text.translate(CONTROL_PICTURES)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def on_one_line(text: str) -> str:
    return text.replace("\n", " ⏎ ")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"
