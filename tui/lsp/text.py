"""The client's text, in the protocol's lines and code units.

pygls has such a class, but it splits the whole text at each key, and also at form feeds and
U+2028, where the protocol's lines do not end.
"""

from collections.abc import Iterable

from lsprotocol import types

from foretype.files import with_plain_line_ends
from foretype.session.observing import Edit

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_SURROGATES = dict.fromkeys(range(0xD800, 0xE000), "\ufffd")


def plain(text: str) -> str:
    """With the same positions, but "\\n" line ends, and no half of a pair that JSON let through."""
    try:
        text.encode()
    except UnicodeEncodeError:
        text = text.translate(_SURROGATES)
    return with_plain_line_ends(text)


class ClientText:
    def __init__(self, text: str, encoding: str) -> None:
        self.text = plain(text)
        self._codec, self._unit_bytes = _CODECS[encoding]
        self._line = self._line_start = 0  # the last that was looked up; the next is usually near

    def offset(self, position: types.Position) -> int:
        """A position past the end of a line, or of the text, means that end."""
        text = self.text
        while self._line > position.line:
            self._line -= 1
            self._line_start = text.rfind("\n", 0, self._line_start - 1) + 1
        while self._line < position.line:
            if not (following := text.find("\n", self._line_start) + 1):
                return len(text)
            self._line, self._line_start = self._line + 1, following
        line = text[self._line_start : self._line_start + position.character].partition("\n")[0]
        units = line.encode(self._codec)[: position.character * self._unit_bytes]
        return self._line_start + len(units.decode(self._codec, "ignore"))

    def range(self, start: int, end: int) -> types.Range:
        def position(offset: int) -> types.Position:
            line_start = self.text.rfind("\n", 0, offset) + 1
            passed = self.text.count("\n", *sorted((self._line_start, line_start)))
            self._line += passed if line_start > self._line_start else -passed
            self._line_start = line_start
            units = self.text[self._line_start : offset].encode(self._codec)
            return types.Position(self._line, len(units) // self._unit_bytes)

        return types.Range(position(start), position(end))

    def apply(self, changes: Iterable[types.TextDocumentContentChangeEvent]) -> list[Edit]:
        """Returns the edits, with each run of changes that touch one another as one."""
        edits: list[Edit] = []
        for change in changes:
            start, end = 0, len(self.text)
            if isinstance(change, types.TextDocumentContentChangePartial):
                # The earlier one last, so that the remembered line start survives the edit.
                ends = sorted((change.range.start, change.range.end), reverse=True)
                end, start = map(self.offset, ends)
            else:
                self._line = self._line_start = 0
            new = plain(change.text)
            edit = Edit(start, end, new, int(bool(new)), int(start < end))
            if edits and start <= edits[-1].start + len(edits[-1].text) and end >= edits[-1].start:
                edit = self._joined(edits.pop(), edit)
            edits.append(edit)
            self.text = "".join((self.text[:start], new, self.text[end:]))
        return edits

    def _joined(self, first: Edit, second: Edit) -> Edit:
        """Call when `first` has been made, and `second` has not."""
        written_to = first.start + len(first.text)
        start, end = min(first.start, second.start), max(written_to, second.end)
        text = self.text[start : second.start] + second.text + self.text[second.end : end]
        counts = first.insertions + second.insertions, first.deletions + second.deletions
        return Edit(start, first.end + end - written_to, text, *counts)
