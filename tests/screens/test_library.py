import pytest
from textual.app import App
from textual.widgets import OptionList, Static

from foretype.english.tags import CODES
from foretype.learning.blocklist import Blocklist
from foretype.settings import Settings
from foretype.settings.file import save_settings
from store import choices
from tests.support.profiles import (
    sentences,
    uses,
    write,
)
from tui.screens.learn import LearnScreen
from tui.screens.library import LibraryScreen
from tui.screens.review import ReviewScreen
from tui.screens.working import typed_path

sizes = pytest.mark.parametrize("size", [(80, 24), (40, 12)])


class Host(App):
    def __init__(self, page):
        super().__init__()
        self.page = page

    def on_mount(self):
        self.push_screen(self.page, self.exit)


async def until(pilot, condition):
    for _ in range(1000):
        if condition():
            return
        await pilot.pause(0.02)
    raise AssertionError("the screen never got there")


def listed(page):
    return [str(option.prompt) for option in page.query_one(OptionList).options]


async def answer(pilot, key, *answers):
    """Press a key, then type each answer into the question that opens."""
    await pilot.press(key)
    asked = pilot.app.page
    for text in answers:
        await until(pilot, lambda asked=asked: pilot.app.screen not in (asked, pilot.app.page))
        asked = pilot.app.screen
        await pilot.pause()
        await pilot.press(*text)


def says(page, text, widget="#note"):
    return lambda: text in str(page.query_one(widget, Static).content)


@sizes
async def test_new_words_are_approved_retyped_and_rejected_by_single_keys(engine, size):
    engine.learn_message("I left becuase the Zorblat saw a plumtiger.")
    page = ReviewScreen(engine, Settings())
    async with Host(page).run_test(size=size) as pilot:
        await until(pilot, says(page, "I left becuase", "#example"))
        assert [row.split()[0] for row in listed(page)] == ["becuase", "plumtiger", "Zorblat"]
        assert "likely typo" in listed(page)[0]
        await pilot.press("r", "a")
        await answer(pilot, "t", "d")
        await until(pilot, says(page, "'Zorblat': adjective"))
        assert listed(page) == []
        await pilot.press("a", "r", "t")
    assert choices.reviewed_words(engine.store.reader) == {
        "plumtiger": None,
        "Zorblat": CODES["JJ"],
    }
    assert "becuase" in Blocklist(engine.store.reader)


@sizes
async def test_the_library_searches_and_forgets(engine, size):
    write(engine, "The plumtiger sleeps.", "/notes/[b]old.txt")
    engine.learn_message("Tea please, Sam.")
    page = LibraryScreen(engine)
    async with Host(page).run_test(size=size) as pilot:
        await until(pilot, lambda: len(listed(page)) == 2)
        assert listed(page)[1].startswith("[b]old.txt  3 words")
        await answer(pilot, "d", "y")
        await until(pilot, lambda: len(listed(page)) == 1)
        await pilot.press("right")
        await answer(pilot, "s", [*"plu", "enter"])
        await until(pilot, lambda: listed(page) == ["plumtiger  1 use"])
        await answer(pilot, "d", "y")
        await until(pilot, lambda: listed(page) == [])
        await answer(pilot, "a", [*"Plum", "enter"])
        await until(pilot, lambda: listed(page) == ["Plum  0 uses, approved"])
    assert sentences(engine.store.reader) == ["The ▒ sleeps."]


async def test_the_library_edits_shortcuts(engine):
    page = LibraryScreen(engine)
    async with Host(page).run_test() as pilot:
        await pilot.press("left")
        await answer(pilot, "a", [*"Hi\\nAda", "enter"], ["enter"], ["enter"])
        await until(pilot, lambda: listed(page) == ["ha  Hi ⏎ Ada"])
        await answer(pilot, "e", ["!", "enter"], ["x", "enter"], [*"care", "enter"])
        await until(pilot, lambda: listed(page) == ["Care hax  Hi ⏎ Ada!"])
        assert choices.shortcuts(engine.store.reader) == {"hax": "Hi\nAda!"}
        await answer(pilot, "d", "y")
        await until(pilot, lambda: listed(page) == [])


async def test_the_library_exports_and_imports(engine, user, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    engine.learn_message("Tea please.")
    save_settings(user, slots=2)
    page = LibraryScreen(engine)
    async with Host(page).run_test() as pilot:
        await answer(pilot, "x", ["enter"])
        await until(pilot, says(page, "Exported"))
        engine.learn_message("Coffee please.")
        save_settings(user, slots=7)
        await answer(pilot, "i", ["enter"], "y")
        await until(pilot, says(page, "Imported"))
        await pilot.press("escape")
    assert pilot.app.return_value.slots == 2
    assert sentences(engine.store.reader) == ["Tea please."]


async def test_the_learn_screen_completes_a_path_and_learns_it(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("The plumtiger sleeps.")
    page = LearnScreen(engine)
    async with Host(page).run_test(size=(40, 12)) as pilot:
        await pilot.press("n", "o", "enter")
        await until(pilot, says(page, "No such file", "#outcome"))
        await pilot.press("right", "down", *"pets", "enter")
        await until(pilot, says(page, "Learnt 3 words from 1 source", "#outcome"))
    assert uses(engine.store.reader, "plumtiger") == 1
    assert engine.store.reader.value("SELECT topic FROM sources") == "pets"


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" 'my notes.txt' ", "my notes.txt"), ("James'", "James'"), ("~draft.txt", "~draft.txt")],
)
def test_a_typed_path_loses_only_a_pair_of_quotes(typed, name):
    assert typed_path(typed).name == name
