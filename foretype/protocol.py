"""The JSON-lines protocol: one request a line, and one reply line for each."""

import json
from collections.abc import Iterator
from typing import BinaryIO

from foretype.engine import Engine
from foretype.errors import ForetypeError
from foretype.files import MB, with_plain_line_ends
from foretype.prediction.predictor import Predictor
from foretype.suggestion import Request
from foretype.text.tokens import MAX_WORD
from foretype.time_model import Typist

MAX_REQUEST_BYTES = 16 * MB
MAX_SUGGESTIONS = 100
MAX_WPM = 1000


class _PacedLists:
    """Takes a typist to have seen the lists for the earlier letters of their word.

    Those lists are worked out if they were not asked for, so a reply depends on its request alone.
    """

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self.forget()

    def forget(self) -> None:
        self._word: Request | None = None
        self._shown: dict[str, list[str]] = {}

    def get(self, request: Request) -> list[str]:
        typed = request.typed
        if not request.typist or len(typed) > MAX_WORD:
            return self._predictor.suggest(request).texts
        word = request._replace(before=request.before.removesuffix(typed))
        if word != self._word:
            self._word, self._shown = word, {}
        passed: frozenset[str] = frozenset()
        for letters in (typed[:length] for length in range(len(typed) + 1)):
            if letters not in self._shown:
                earlier = word._replace(before=word.before + letters, passed=passed)
                self._shown[letters] = self._predictor.suggest(earlier).texts
            passed = passed.union(self._shown[letters])
        return self._shown[typed]


def replies(engine: Engine, requests: BinaryIO) -> Iterator[bytes]:
    lists = _PacedLists(engine.open())
    engine.warm_up()
    while line := requests.readline(MAX_REQUEST_BYTES + 1):
        reply: dict[str, object]
        try:
            if len(line) > MAX_REQUEST_BYTES:
                while line and not line.endswith(b"\n"):
                    line = requests.readline(MB)
                raise ForetypeError(
                    f"The request is over the limit of {MAX_REQUEST_BYTES // MB} MB."
                )
            reply = _reply(engine, lists, line)
        except ForetypeError as error:
            reply = {"error": str(error)}
        yield json.dumps(reply).encode() + b"\n"


def _reply(engine: Engine, lists: _PacedLists, line: bytes) -> dict[str, object]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ForetypeError(f"The request is not valid JSON: {error}") from error
    if not isinstance(request, dict) or request.get("op") not in ("suggest", "learn"):
        raise ForetypeError('A request is an object whose "op" is "suggest" or "learn".')
    text, count = request.get("text"), request.get("n", 5)
    if not isinstance(text, str):
        raise ForetypeError('"text" must be a string.')
    text = with_plain_line_ends(text)
    if request["op"] == "learn":
        engine.learn_message(text, "serve")
        engine.refresh()
        lists.forget()
        return {"ok": True}
    if type(count) is not int or not 0 <= count <= MAX_SUGGESTIONS:
        raise ForetypeError(f'"n" must be a whole number from 0 to {MAX_SUGGESTIONS}.')
    speed = request.get("wpm")
    if speed is not None and (type(speed) not in (int, float) or not 0 < speed <= MAX_WPM):
        raise ForetypeError(f'"wpm" must be a number above 0, up to {MAX_WPM:,}.')
    typist = Typist.at(max(speed, 0.001)) if speed else None
    return {"suggestions": lists.get(Request(text, count=count, typist=typist))}
