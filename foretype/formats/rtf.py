"""The prose of a Rich Text file."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from foretype.errors import UnreadableError
from foretype.formats.readers import DAMAGED

_TOKEN = re.compile(r"\\([a-zA-Z]+)(-?\d+)? ?|\\'..|\\\r\n|\\.|[{}]|[^\\{}]+", re.S)
_UNSEEN = {"v", "deleted"}  # formatting, which `\plain` ends
_GENERATED = {"fldinst", "listtext", "pntext"}  # groups: link targets and list numbers
_FONT_WORDS = {"f", "uc"}  # they govern how later text is decoded


def read(data: bytes, name: str, everything: bool) -> list[str]:
    source = data.decode("cp1252", errors="replace")  # RTF is ASCII, and names its own code page
    if "{\\rtf" not in source[:20]:
        raise UnreadableError(name, DAMAGED)
    text: str = rtf_to_text("".join(_visible(source, rows=not everything)), errors="replace")
    # An emoji comes as two halves.
    text = text.encode("utf_16", "surrogatepass").decode("utf_16", "replace")
    return [line.removesuffix("\t") for line in text.split("\n")]


def _visible(source: str, *, rows: bool) -> Iterator[str]:
    """The tokens that a reader sees; the library would keep hidden and deleted text too.

    With `rows`, a table row becomes one paragraph, with a tab after each cell.
    """
    groups: list[set[str]] = [set()]  # the control words in force in each open group
    position = 0
    while token := _TOKEN.search(source, position):
        position = token.end()
        text, word, number = token[0], token[1], token[2]
        state = groups[-1]
        if text == "{":
            groups.append(set(state))
        elif text == "}":
            del groups[max(1, len(groups) - 1) :]
        elif word == "bin":
            position += max(0, int(number or 0))
            continue
        elif word in (*_UNSEEN, *_GENERATED, "intbl"):
            (state.discard if number == "0" else state.add)(word)
        elif word in ("plain", "pard"):
            state -= _UNSEEN if word == "plain" else {"intbl"}
        elif word in ("cell", "nestcell"):
            text = r"\tab " if rows else r"\par "
        elif word in ("row", "nestrow"):
            text = r"\par "
        elif state - {"intbl"} and word not in _FONT_WORDS:
            continue
        elif word in ("par", "line", "tab") and rows and "intbl" in state:
            text = " "
        elif text[:2] in ("\\\r", "\\\n"):
            text = " " if rows and "intbl" in state else r"\par "
        elif text == "\\\\":
            text = r"\'5c"  # or the library takes `C:\\pictures` for a picture
        yield f"{text.rstrip()} " if word and text != " " else text
