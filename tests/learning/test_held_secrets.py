"""A profile of release 0.1.0, which stored secrets."""

import sqlite3
from contextlib import closing

import pytest

from foretype.engine import Engine
from foretype.learning import held_secrets
from foretype.learning.batch import Target, learn
from foretype.settings import Settings
from foretype.suggestion import Request
from store import held, library, lookups, sources
from store.profile import Profile
from tests.support.profiles import (
    on_disk,
    tables,
    teach,
)

ORDINARY = "We drove to Quenby Marsh."
GIVEN = "The password for the laptop is Goosebrook."


def as_old_release(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("""
            DROP TRIGGER held_secrets_go_with_source; DROP TRIGGER held_secrets_follow_source;
            DROP TABLE held_secrets; DROP TABLE screened;
            DROP INDEX shortcut_letters; DROP TABLE removed_starters;
            DELETE FROM _sqlite_migrations WHERE name != 'create_profile';""")


@pytest.fixture(autouse=True)
def old_export(user, foretype, tmp_path, monkeypatch):
    user.create()
    with Profile.open(user.store_path, create=True) as profile, monkeypatch.context() as old:
        old.setattr(
            "foretype.learning.sentences.judge_line",
            lambda line, context: ([(line, False)], context),
        )
        letter = teach(profile, f"{ORDINARY}\n{GIVEN}")
        teach(profile, "Netflix Tiggerish", name="/notes/passwords.txt")
        learn(profile, Target("message", "line"), ["Password - Treacletart"])
        with profile.write():
            taken = [("laptop is", "Goosebrook", []), ("to quenby", "Marsh", [])]
            sources.set_taken(profile, letter, taken)
    foretype("profile", "export", tmp_path / "export")
    as_old_release(tmp_path / "export")
    as_old_release(user.store_path)
    return tmp_path / "export"


@pytest.fixture
def profile(user, old_export):
    with Profile.open(user.store_path, create=True) as profile:
        yield profile


def undecided(profile):
    held_secrets.screen(profile)
    return held.count_undecided(profile)


def assert_only_secrets_are_withheld(foretype):
    assert "Quenby" in foretype("suggest", "We drove to Que")[1]
    for before in ("The password for the laptop is Goo", "tpftlig", "Netflix Tig", "Treacl"):
        offered = foretype("suggest", before)[1]
        assert not any(word in offered for word in ("Goosebrook", "Tiggerish", "Treacletart"))


def test_they_stop_being_offered_and_nothing_is_erased(foretype, user):
    assert_only_secrets_are_withheld(foretype)
    assert all(on_disk(user, word) for word in ("Goosebrook", "Tiggerish", "Treacletart"))


def test_the_counts_are_as_if_they_were_never_learnt(profile):
    assert undecided(profile) == 3
    with Profile.open(None, create=False) as fresh:
        teach(fresh, ORDINARY)
        expected, found = tables(fresh), tables(profile)
    assert found["taken"] == [("to quenby", "Marsh")]
    assert all(found[name] == expected[name] for name in found.keys() - {"sources", "taken"})


def test_nothing_is_offered_while_the_editor_waits_to_screen(user, profile):
    with profile.write():
        engine = Engine(user, Settings(), writing=True, interactive=True)
        for before in ("the laptop is Goo", "the laptop is ", "tpftlig"):
            assert "Goosebrook" not in str(engine.open().suggest(Request(before)))
        assert not library.recent_messages(profile, ["line"], 9)
        assert not lookups.latest_openings(profile, "", 9)
    with engine:
        engine.refresh()
        assert engine.open().suggest(Request("We drove to Que")).texts[0].startswith("Quenby")
    assert not library.recent_messages(profile, ["line"], 9)


def test_erasing_removes_their_bytes(user, profile):
    assert undecided(profile)
    held_secrets.erase(profile)
    assert not undecided(profile)
    assert not any(on_disk(user, word) for word in ("Goosebrook", "Tiggerish", "Treacletart"))
    assert on_disk(user, "Quenby")


def test_what_is_kept_is_asked_about_once_and_goes_with_its_source(
    user, profile, foretype, tmp_path
):
    assert undecided(profile)
    held_secrets.keep(profile)
    foretype("profile", "export", tmp_path / "new")
    assert foretype("profile", "import", tmp_path / "new", "--yes")[0] == 0
    assert not undecided(profile)
    assert_only_secrets_are_withheld(foretype)
    assert on_disk(user, "Goosebrook")
    foretype("forget", "--source", "letter", "--yes")
    assert not on_disk(user, "Goosebrook")
    assert on_disk(user, "Tiggerish")


def test_an_old_export_is_screened_too(profile, foretype, old_export):
    held_secrets.screen(profile)
    held_secrets.erase(profile)
    assert foretype("profile", "import", old_export, "--yes")[0] == 0
    assert_only_secrets_are_withheld(foretype)
    assert undecided(profile) == 3


def test_a_forgotten_word_leaves_what_is_held(user, foretype):
    assert foretype("forget", "--word", "Goosebrook", "--yes")[0] == 0
    assert not on_disk(user, "Goosebrook")
    assert on_disk(user, "Treacletart")


@pytest.mark.parametrize("answer", "yn")
async def test_the_editor_asks_once_whether_to_erase_them(editor, foretype, user, answer):
    foretype("profile")
    async with editor() as person:
        assert "Erase them" in await person.look()
        await person.type(answer)
    async with editor() as person:
        assert "Erase them" not in await person.look()
    assert on_disk(user, "Treacletart") == (answer == "n")
