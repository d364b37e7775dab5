"""The little that a typing session needs from whatever holds the text."""

import sys
from typing import Protocol

END = sys.maxsize


class Buffer(Protocol):
    """Text with "\\n" line ends. Positions count characters from its start."""

    @property
    def selected(self) -> tuple[int, int]:
        """The selection, lower end first. With none, both are the cursor."""

    def select(self, start: int, end: int) -> None: ...

    def load(self, text: str) -> None:
        """Put in another text."""

    def read(self, start: int, end: int) -> str:
        """Like a slice: `end` may lie past the end of the text. `start` is never negative."""

    def replace(self, start: int, end: int, text: str) -> None:
        """Put `text` in place of the range, and the cursor after it."""


class StringBuffer:
    """A buffer with no screen, for simulated typists. The cursor starts at the end."""

    def __init__(self, text: str = "") -> None:
        self.load(text)

    def load(self, text: str) -> None:
        self.text = text
        self.selected = (len(text), len(text))

    def select(self, start: int, end: int) -> None:
        self.selected = (start, end)

    def read(self, start: int, end: int) -> str:
        return self.text[start:end]

    def replace(self, start: int, end: int, text: str) -> None:
        self.text = "".join((self.text[:start], text, self.text[end:]))
        self.select(start + len(text), start + len(text))
