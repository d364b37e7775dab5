"""A profile from each release must go on opening, with nothing lost."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from foretype.settings.file import load_settings
from store.profile import Profile
from tests.support.terminal import FORETYPE
from tui.cli.main import foretype

RELEASES = sorted(Path(__file__).with_name("profiles").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name, autouse=True)
def kept_profile(request, user):
    shutil.copytree(request.param, user.folder)


def run(*arguments):
    result = CliRunner().invoke(foretype, [*arguments, "--user", "ada"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def row_counts(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in tables
        }


def test_every_table_is_filled_and_survives_opening(user):
    before = row_counts(user.store_path)
    assert [table for table, rows in before.items() if not rows] == []
    Profile.open(user.store_path, create=True).close()
    after = row_counts(user.store_path)
    assert [table for table, rows in before.items() if after.get(table, 0) < rows] == []


def test_it_has_every_table_that_a_new_profile_has(user, tmp_path):
    def columns(path):
        query = """
            SELECT m.name, c.name, c.type FROM sqlite_master m, pragma_table_info(m.name) c
            ORDER BY 1, 2
        """
        with Profile.open(path, create=True) as profile:
            return profile.rows(query)

    assert columns(user.store_path) == columns(tmp_path / "new.db")


def test_what_was_learnt_and_chosen_is_offered():
    assert run("suggest", "We drove to Quenby M").startswith("Marsh")
    assert "Zorvane" in run("suggest", "I met Zorv").split()
    assert "Be right back." in run("suggest", "brb").splitlines()
    assert "birds" in run("profile", "sources", "herons")


def test_settings_and_sessions_are_read(user):
    settings = load_settings(user)
    assert (settings.slots, settings.theme) == (4, "light")
    [session] = json.loads(run("stats", "--json"))["sessions"]
    assert (session["savings"], session["taken_by_slot"]) == (40, {"1": 9, "2": 3})


def test_it_can_still_forget(user):
    assert "can be learnt" in run("profile", "restore", "Odalys")
    run("forget", "--source", "#1", "--yes")
    run("forget", "--last-message", "--yes")
    counts = row_counts(user.store_path)
    assert counts["words"] == counts["phrase_mappings"] == counts["taken"] == 0
    assert b"Quenby" not in user.store_path.read_bytes()


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o400, 0o700), (0o400, 0o500)])
def test_it_opens_whole_where_nothing_can_be_written(
    user, tmp_path, unprivileged, sit, file_mode, folder_mode
):
    def run_unprivileged(*arguments):
        command = [*unprivileged, *FORETYPE, *arguments, "--user", "ada"]
        return subprocess.run(command, capture_output=True, text=True)

    before = {file: file.read_bytes() for file in user.folder.iterdir()}
    user.store_path.chmod(file_mode)
    user.folder.chmod(folder_mode)
    assert run_unprivileged("suggest", "We drove to Quenby M").stdout.startswith("Marsh")
    export = tmp_path / "export.db"
    assert run_unprivileged("profile", "export", export).returncode == 0
    for change in (["forget", "--last-message"], ["profile", "import", export]):
        refused = run_unprivileged(*change, "--yes")
        assert (refused.returncode, "cannot be written" in refused.stderr) == (1, True)
    assert {file: file.read_bytes() for file in user.folder.iterdir()} == before
    sit("line", wrapper=unprivileged).ready().send("I met Zorv").see("Zorvane")

    user.folder.chmod(0o700)
    exported = row_counts(export)
    assert [
        name for name, rows in row_counts(user.store_path).items() if exported[name] < rows
    ] == []


@pytest.mark.parametrize("kept_profile", RELEASES[1:], indirect=True, ids=lambda each: each.name)
def test_the_phrase_bank_and_held_secrets_are_kept(user):
    assert "Feed the cat." in run("profile", "shortcuts", "--category", "Home")
    assert "4821" not in run("suggest", "The gate code is 4")
    assert row_counts(user.store_path)["held_secrets"] == 1
