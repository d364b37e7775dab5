import pytest

from foretype.engine import Engine
from foretype.settings import Settings
from foretype.suggestion import Request


class Writer:
    def __init__(self, engine):
        self.engine = engine

    def offered(self, before, after="", **request):
        return [each.text for each in self.engine.suggest(Request(before, after, **request))]

    def chance(self, before, text):
        found = self.engine.suggest(Request(before, count=40))
        return next((each.probability for each in found if each.text == text), 0)

    def learns(self, *texts, topic=""):
        for text in texts:
            self.engine.memory.learn_message(text, topic=topic)
        self.engine.refresh()
        return self


@pytest.fixture
def writer_with():
    engines = []

    def make(without=(), user=None, background=False, **settings):
        options = {"without": frozenset(without), "background": background, "writing": bool(user)}
        engines.append(Engine(user, Settings(**settings), **options))
        return Writer(engines[-1])

    yield make
    for engine in engines:
        engine.close()


@pytest.fixture
def writer(writer_with):
    return writer_with()
