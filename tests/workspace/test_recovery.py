"""Unsaved text comes back, with what is known of who wrote it."""

import json

import pytest

from foretype.errors import ForetypeError
from foretype.formats.locks import digest
from foretype.workspace.recovery import LINE_MODE, SCRATCH_PAGE, fingerprint, recovery_copies
from tests.support.profiles import on_disk


def test_recovered_text_is_learnt_when_it_is_saved_without_what_was_pasted_or_paused(sit, letter):
    letter.write_text("Loaded.\n")
    writer = sit(letter).after("\n").type("Mine. ").paste("Pasted. ").pause(True).type("Paused.")
    writer.leave()
    sit(letter).leave()
    writer = sit(letter)
    assert writer.draft.is_recovered and writer.learnt() == []
    assert writer.save().learnt() == ["Mine."]


def test_recovered_text_that_is_dropped_is_not_learnt(sit, user, letter):
    sit(letter).type("I met Zorblatt. Then ").take("Zor", "Zorblatt").leave()
    sit(letter).leave(drop=True)
    assert not on_disk(user, "orblatt")


def test_a_copy_is_for_its_owner_only_and_names_its_file(sit, user, letter):
    sit(letter).type("one\ntwo 🙂").leave()
    [copy] = recovery_copies(user)
    assert (copy.name, copy.text) == (str(letter), "one\ntwo 🙂")
    assert copy.path.stat().st_mode & 0o777 == 0o600


def test_two_editors_keep_their_own_text(sit, letter):
    for writer, text in [(sit(letter), "first"), (sit(letter), "second")]:
        writer.type(text).leave()
    assert {sit(letter).text, sit(letter).text} == {"first", "second"}


def test_a_folder_that_cannot_be_made_is_reported(sit, user):
    user.create()
    (user.folder / "recovery").touch()
    with pytest.raises(ForetypeError, match="Cannot write"):
        sit(SCRATCH_PAGE).type("text").save()


@pytest.mark.parametrize("name", ["pass.Ab3dEfGh12345/bank.txt", "tmpab3_x9zq.txt"])
def test_no_copy_is_kept_of_a_password_managers_file(sit, user, tmp_path, name):
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_text("Hollyhock\n")
    sit(path).type("x").save().type("y").leave()
    assert not on_disk(user, "Hollyhock")


def test_a_program_file_has_a_copy_although_it_is_not_learnt(sit, tmp_path):
    sit(tmp_path / "settings.py").type("x = 1").leave()
    assert sit(tmp_path / "settings.py").text == "x = 1"


@pytest.mark.parametrize("place", ["letter", LINE_MODE])
def test_only_a_private_session_brings_back_a_private_draft(sit, letter, place):
    place = letter if place == "letter" else place
    sit(place, private=True).type("Zorblatt").leave()
    writer = sit(place)
    assert (writer.text, writer.workspace.left_copies()) == ("", [])
    writer.leave()
    assert sit(place, private=True).text == "Zorblatt"


def test_a_mail_draft_with_a_generated_name_is_offered_to_the_next(sit, user, tmp_path):
    sit(tmp_path / "mutt-host-1000-42-7").type("The boat leaves at noon.").leave()
    writer = sit(tmp_path / "mutt-host-1000-43-9")
    [copy] = writer.workspace.left_copies()
    writer.workspace.bring_back(copy)
    assert writer.save().learnt() == ["The boat leaves at noon."]
    assert recovery_copies(user) == []


def test_a_draft_stays_kept_if_it_is_brought_into_a_file_that_has_no_copy(sit, user, tmp_path):
    sit(tmp_path / "mutt-host-1000-42-7").type("The boat leaves at noon.").leave()
    (folder := tmp_path / "pass.Ab3dE6gH9jK1m").mkdir()
    writer = sit(folder / "bank.txt")
    writer.workspace.bring_back(*writer.workspace.left_copies())
    assert [copy.text for copy in recovery_copies(user)] == ["The boat leaves at noon."]


@pytest.mark.parametrize("old_ends_first", [False, True])
def test_a_scratch_page_that_an_old_editor_holds_is_taken_over(sit, old_ends_first):
    old = sit(SCRATCH_PAGE).type("Before the link dropped.")
    old.draft.keep_now()
    new = sit(SCRATCH_PAGE).after("dropped.").type(" And after.")
    for writer in (old, new) if old_ends_first else (new, old):
        new.is_open and new.draft.keep_now()
        writer.leave()
    later = sit(SCRATCH_PAGE)
    assert later.text == "Before the link dropped. And after."
    assert later.save().learnt() == ["Before the link dropped.", "And after."]


def test_the_pages_of_two_editors_are_joined(sit):
    for writer, text in [(sit(SCRATCH_PAGE), "one"), (sit(SCRATCH_PAGE), "two")]:
        writer.type(text).leave()
    assert sorted(sit(SCRATCH_PAGE).text.split()) == ["one", "two"]


def leave_from_first_release(user, key, content, marker=None):
    (user.folder / "recovery").mkdir(parents=True, exist_ok=True)
    if content:
        (user.folder / "recovery" / f"{digest(key)}.0.txt").write_text(content)
    if marker is not None:
        (user.folder / f"learning-{fingerprint(str(key))[:24]}").write_text(marker)


@pytest.mark.parametrize(("marker", "learnt"), [("", ["Mine."]), (None, [])])
def test_a_file_and_a_page_left_by_the_first_release_come_back(sit, user, letter, marker, learnt):
    letter.write_text("Loaded.\n")
    base = fingerprint("Loaded.\n")
    leave_from_first_release(user, letter, f"{base}\nLoaded.\nMine.", marker)
    leave_from_first_release(user, SCRATCH_PAGE, "Mine.", marker)
    writer = sit(letter)
    assert (writer.text, writer.save().learnt()) == ("Loaded.\nMine.", learnt)
    page = sit(SCRATCH_PAGE)
    assert (page.text, page.learnt()) == ("Mine.", learnt * 2)


def test_what_the_first_release_had_yet_to_learn_is_learnt(sit, user, letter):
    letter.write_text("Loaded.\nSaved.")
    saves = fingerprint("Loaded.\nSaved.")[:24]
    leave_from_first_release(user, letter, "", f"{saves}\nLoaded.\n")
    leave_from_first_release(user, "line mode backlog", json.dumps([["Sent.", ""]]))
    leave_from_first_release(user, LINE_MODE, "[written while learning was off]\nUnsent")
    assert sit(letter).learnt() == ["Sent.", "Saved."]
    assert sit(LINE_MODE).text == "Unsent"
