"""Plain text of any size, read a batch at a time."""

import io
import re
from collections.abc import Iterator
from typing import IO

from foretype.errors import UnreadableError
from foretype.files import MB, check_size, decode
from foretype.text.wrapping import unwrap

MAX_BYTES = 500 * MB
_BATCH = 1 << 18
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?=(?:\s*#.*\n)*\s*[\w\"' -]+ *[:=])(?s:.*?)\n(?:\1|\.\.\.) *$", re.M
)
_CODE = re.compile(
    r"^ *```[^`\n]*\n.*?^ *``` *$|^-----BEGIN [A-Z ]+-----$.*?^-----END [A-Z ]+-----$", re.M | re.S
)
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
QUOTED_LINE = re.compile(r"^ *>.*", re.M)


def without_front_matter(text: str) -> str:
    return _FRONT_MATTER.sub("", text)


def paragraphs(text: str) -> Iterator[str]:
    """The prose of a text whose lines end in "\\n": no fenced code, keys or quoted lines."""
    text = COLOUR_CODE.sub("", text)
    if "```" in text or "-----END " in text:
        text = _CODE.sub("", text)
    return unwrap(QUOTED_LINE.sub("", text) if ">" in text else text)


def read(file: IO[bytes], name: str) -> Iterator[str]:
    for number, batch in enumerate(batches(file, name)):
        yield from paragraphs(batch if number else without_front_matter(batch))


def batches(file: IO[bytes], name: str) -> Iterator[str]:
    """The file's text with "\\n" line ends, cut between paragraphs wherever possible."""
    _, encoding = decode(_telling_sample(file, name), name)
    file.seek(0)
    stream = io.TextIOWrapper(file, encoding.codec)
    rest = ""
    try:
        stream.read(encoding.has_bom)
        while len(text := rest + stream.read(_BATCH)) == len(rest) + _BATCH:
            check_size(file.tell(), MAX_BYTES, name)
            cuts = (text.rfind(mark, len(rest)) + 1 for mark in ("\n\n", "\n", ". ", " "))
            cut = next(filter(None, cuts), len(text))
            yield text[:cut]
            rest = text[cut:]
    except UnicodeDecodeError as error:
        raise UnreadableError(name, "it is damaged, or mixes encodings") from error
    yield text


def _telling_sample(file: IO[bytes], name: str) -> bytes:
    """The first block that is more than ASCII text, ending on a whole character."""
    while (block := bytearray(file.read(MB))) and block.isascii() and 0 not in block:
        check_size(file.tell(), MAX_BYTES, name)
    while not block[-2:].isascii() and (more := file.read(1024)):
        check_size(file.tell(), MAX_BYTES, name)
        block += more
    return bytes(block)
