"""The prose of a Rich Text file."""

import re

from striprtf.striprtf import rtf_to_text

from foretype.files import UnreadableError

# The library keeps deleted text, link targets and list numbers; `\*` makes it skip a group.
_REWRITES = [
    (r"\\deleted1?(?![a-z\d])[^{}]{0,20000}?\\(?:deleted0|plain)", r"{}\\plain"),
    (r"\\(?:deleted1?|listtext|pntext)(?![a-z\d])", r"\\*"),
    (r"HYPERLINK(?=\s)", ""),
    (r"\\(?:nest)?cell(?![a-z])", r"\\par"),
    (r"\\\r\n?", r"\\par "),
]


def read(data: bytes, name: str, everything: bool) -> list[str]:
    source = data.decode("cp1252", errors="replace")  # RTF is ASCII, and names its own code page
    if "{\\rtf" not in source[:20]:
        raise UnreadableError(name, "it is damaged, or not what its name says")
    for pattern, replacement in _REWRITES:
        source = re.sub(pattern, replacement, source)
    text: str = rtf_to_text(source, errors="replace")
    # An emoji comes as two halves.
    return text.encode("utf_16", "surrogatepass").decode("utf_16", "replace").split("\n")
