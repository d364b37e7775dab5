"""Mends the ways in which Textual's use of the terminal loses text."""

import codecs
import re
import sys
from collections.abc import Iterable
from functools import partial

from textual import events
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.drivers import _writer_thread
from textual.message import Message

from tui.shifted_keys import SHIFTED_KEYS

_SHIFTED_KEY = re.compile(f"({'|'.join(map(re.escape, SHIFTED_KEYS))})")


class WholePasteParser(XTermParser):
    """Takes a paste out of the input before the escape sequences in it are read as keys."""

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        self._pasted: list[str] | None = None
        self._held = ""

    def feed(self, data: str) -> Iterable[Message]:
        if not data:
            yield from super().feed(data)
        data, self._held = self._held + data, ""
        while data:
            marker = BRACKETED_PASTE_START if self._pasted is None else BRACKETED_PASTE_END
            text, found, data = data.partition(marker)
            start = text.rfind("\x1b")
            if not found and start >= 0 and marker.startswith(text[start:]):
                text, self._held = text[:start], text[start:]  # a read may end inside a marker
            if self._pasted is None:
                yield from self._keys(text)
                self._pasted = [] if found else None
                continue
            self._pasted.append(text)
            if found:
                yield events.Paste("".join(self._pasted).replace("\0", ""))
                self._pasted = None

    def _keys(self, text: str) -> Iterable[Message]:
        for part in filter(None, _SHIFTED_KEY.split(text)):
            if part in SHIFTED_KEYS:
                yield events.Key(SHIFTED_KEYS[part], None)
            else:
                yield from super().feed(part)

    def tick(self) -> Iterable[Message]:
        """Called after each read and when idle. What is still held by the second was a key."""
        if self._held and self._pasted is None and self._ticked_with == self._held:
            held, self._held = self._held, ""
            yield from [events.Key("escape", held)] if held == "\x1b" else super().feed(held)
        self._ticked_with = self._held
        yield from super().tick()

    _ticked_with = ""


def mend_terminal() -> None:
    # With a bound, a stalled link stops the app from keeping the text, or from ever ending.
    vars(_writer_thread)["MAX_QUEUED_WRITES"] = 0
    if sys.platform == "win32":
        return
    from textual.drivers import linux_driver

    def lenient_decoder(encoding: str) -> object:  # one invalid byte would end the app
        return partial(codecs.getincrementaldecoder(encoding), "replace")

    vars(linux_driver).update(XTermParser=WholePasteParser, getincrementaldecoder=lenient_decoder)
