from pathlib import Path

import pytest

from foretype.learning.editing import DocumentLearning
from foretype.learning.file_kinds import kind_of
from foretype.learning.memory import Memory
from foretype.settings import Settings
from tests.learning.helpers import on_disk, sentences, tables, uses

LETTER = Path("/home/ada/letter.txt")
COMMIT = Path("/home/ada/project/.git/COMMIT_EDITMSG")


def learnt(memory):
    memory.wait()
    return sentences(memory.reader)


def write(memory, path, loaded, *versions):
    document = DocumentLearning(memory, path, loaded)
    for text in versions:
        document.saved(text)
    document.close()
    memory.wait()


def test_a_text_is_counted_once_however_often_it_is_saved(memory):
    text = "see you in Tromsø"
    write(memory, LETTER, "", text, text, text)
    write(memory, LETTER, text, text)
    assert learnt(memory) == [text]
    assert uses(memory.reader, "tromsø") == 1


def test_what_is_edited_away_is_unlearnt(memory):
    write(memory, LETTER, "", "I say helo to you. It is late.", "I say hello to you. It is late.")
    assert (uses(memory.reader, "helo"), uses(memory.reader, "hello")) == (0, 1)
    write(memory, LETTER, "I say hello to you. It is late.", "It is late.")
    assert learnt(memory) == ["It is late."]


def test_unsaved_text_is_not_learnt(memory):
    DocumentLearning(memory, LETTER, "Loaded.").close()
    assert learnt(memory) == []


def test_loaded_text_is_not_the_writers(memory):
    loaded = "Their quokka report is late.\n\nThank you."
    mended = "Their quokka report is overdue.\n\nThank you.\n\nI agree with you.\n\nThank you."
    write(memory, LETTER, loaded, loaded, mended)
    expected = ["▒ overdue.", "I agree with you.", "Thank you."]
    assert learnt(memory) == expected
    write(memory, LETTER, mended, mended)
    assert sorted(learnt(memory)) == sorted(expected)


def test_a_reused_file_keeps_the_old_learning(memory):
    document = DocumentLearning(memory, LETTER, "")
    memory.record_taken("the", "boiler", [], {})
    document.saved("Dear Sam,\n\nThe boiler has broken down again.")
    memory.record_taken("a", "picnic", [], {})
    document.saved("Dear Sam,\n\nShall we have a picnic on Sunday?")
    assert len(learnt(memory)) == 4
    memory.forget_last_message().result()
    assert learnt(memory) == ["Dear Sam,", "Shall we have a picnic on Sunday?"]
    assert tables(memory.reader)["taken"] == [("a", "picnic")]


def test_emptying_a_file_and_undoing_that_counts_nothing_twice(memory):
    write(memory, LETTER, "", "Tea please.", "", "Tea please.")
    assert learnt(memory) == ["Tea please."]


def test_each_scratch_page_is_learnt(memory):
    page = DocumentLearning(memory, None, "")
    page.saved("Tea please.")
    page.cleared("Tea please.")
    page.saved("Tea please.")
    page.close()
    write(memory, None, "Tea please.", "Tea please.")
    assert learnt(memory) == ["Tea please.", "Tea please."]


def test_save_as_moves_the_learning(memory):
    page = DocumentLearning(memory, None, "")
    page.saved("Tea please.")
    page.saved_as(LETTER, "Tea please. Now.")
    assert learnt(memory) == ["Tea please.", "Now."]
    assert memory.reader.rows("SELECT name FROM sources") == [(str(LETTER),)]


def test_each_commit_message_is_learnt_without_comments_or_diff(memory):
    template = "\n# Please enter the message\n# ------- >8 -------\ndiff --git a/x b/x\n+quokka\n"
    write(memory, COMMIT, template, f"Fix the{template}", f"Fix the parser{template}")
    write(memory, COMMIT, template, f"Fix the parser again{template}")
    write(memory, COMMIT, f"Fix the parser again{template}", f"Fix the parser again{template}")
    assert learnt(memory) == ["Fix the parser", "Fix the parser again"]


def test_a_mail_draft_is_learnt_without_what_it_quotes(memory):
    quoted = "To: sam@example.org\nSubject: Re: lunch\n\n> Any quokka news?\n"
    write(memory, Path("/tmp/mutt-host-1000-42-7"), quoted, f"{quoted}\nNone yet, sorry.\n")
    assert learnt(memory) == ["None yet, sorry."]


@pytest.mark.parametrize(
    "path",
    [
        "/dev/shm/pass.Ab3dEfGh12345/x7GhQ-bank.txt",
        "/tmp/pass.Ab3dEfGh12345/bank.txt",
        "/tmp/tmpab3_x9zq.txt",
        "/tmp/crontab.Xq3vT1/crontab",
        "/tmp/kubectl-edit-1234567.yaml",
        "/tmp/bash-fc.Zq8Lp2",
        "/var/tmp/hostsXq3vT1aB",
        "/home/ada/.ansible/tmp/ansible-local-1/vault",
        "/home/ada/project/.git/addp-hunk-edit.diff",
        "/home/ada/.netrc",
        "/home/ada/project/settings.py",
    ],
)
def test_another_programs_file_teaches_nothing(memory, path):
    document = DocumentLearning(memory, Path(path), "")
    memory.record_taken("<s>", "Marmalade", [], {})
    document.saved("Marmalade sandwich")
    memory.wait()
    assert not document.learns
    assert not any(tables(memory.reader).values())


def test_the_writers_own_file_in_a_temporary_folder_is_learnt(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert kind_of(tmp_path / "chapter1.txt") == "document"
    (tmp_path / "entry.txt").touch(mode=0o600)
    assert kind_of(tmp_path / "entry.txt") is None


@pytest.mark.parametrize("path", [LETTER, None])
@pytest.mark.parametrize(
    ("paused", "resumed", "expected"),
    [
        ("Hello. I met zorblat.", "Hello. I met zorblat. Bye.", ["Hello.", "Bye."]),
        ("Hello. I met zorblat", "Hello. I met zorblat at noon.", ["Hello.", "▒ at noon."]),
        ("Hello. I met zorb", "Hello. I met zorblat today.", ["Hello.", "▒ today."]),
        ("Hello zorblat.", "Hello zorblat. Bye.", ["Hello ▒.", "Bye."]),
    ],
)
def test_what_was_written_in_a_pause_is_never_learnt(memory, user, path, paused, resumed, expected):
    document = DocumentLearning(memory, path, "")
    document.set_paused(True, "Hello.")
    memory.record_taken("i met", "zorblat", [], {})
    document.saved(paused)
    document.set_paused(False, paused)
    memory.record_taken(f"met {paused.split()[-1].rstrip('.')}", "at", [], {})
    document.saved(resumed)
    document.saved("Hello.")
    document.saved(resumed)
    document.close()
    write(memory, path, resumed, resumed)
    assert sorted(learnt(memory)) == sorted(expected)
    assert not on_disk(user, "zorb")


def test_undoing_a_cleared_page_does_not_free_its_paused_text(memory):
    page = DocumentLearning(memory, None, "")
    page.set_paused(True, "")
    page.set_paused(False, "Zorblat came.")
    page.cleared("Zorblat came.")
    page.saved("Zorblat came. Bye.")
    assert learnt(memory) == ["Bye."]


def test_a_private_session_keeps_no_text(user):
    with Memory(user, Settings(), create=True, private=True) as memory:
        document = DocumentLearning(memory, Path("/home/ada/zorblat.txt"), "")
        memory.record_taken("<s>", "Zorblat", [], {})
        document.saved("Zorblat came.")
        memory.learn_message("Zorblat went.")
        document.close()
    assert not on_disk(user, "zorblat")


@pytest.mark.parametrize("was_paused", [False, True])
def test_learning_is_recovered_after_a_crash_unless_it_was_paused(memory, was_paused):
    crashed = DocumentLearning(memory, LETTER, "Loaded.")
    if was_paused:
        crashed.set_paused(True, "Loaded.")
        crashed.set_paused(False, "Loaded. Zorblat came.")
    memory.wait()
    document = DocumentLearning(memory, LETTER, "Loaded.")
    document.recovered("Loaded. Zorblat came.")
    assert learnt(memory) == ([] if was_paused else ["Zorblat came."])
    document.saved("Loaded. Zorblat came. Bye.")
    assert learnt(memory) == (["Bye."] if was_paused else ["Zorblat came.", "Bye."])


def test_a_scratch_page_left_by_a_crash_is_learnt(memory):
    DocumentLearning(memory, None, "")
    DocumentLearning(memory, None, "Tea please.")
    assert learnt(memory) == ["Tea please."]


def test_a_source_forgotten_while_open_stays_forgotten(memory):
    document = DocumentLearning(memory, LETTER, "")
    document.saved("Plumtiger came.")
    memory.forget_source(str(LETTER))
    document.saved("Plumtiger came. Bye.")
    assert learnt(memory) == ["Bye."]


def test_a_save_in_the_middle_of_the_first_word_leaves_nothing_behind(memory, tmp_path):
    learning = DocumentLearning(memory, tmp_path / "letter.txt", "")
    learning.saved("Marg")
    learning.saved("Margaret is coming.")
    memory.wait()
    assert sentences(memory.reader) == ["Margaret is coming."]


def test_two_crashes_in_a_row_leave_the_writers_words_their_own(memory, tmp_path):
    path, saved = tmp_path / "letter.txt", "Hello. We walked to"
    DocumentLearning(memory, path, "").saved(saved)
    for recovered in (f"{saved} the", f"{saved} the river."):
        memory.wait()
        DocumentLearning(memory, path, saved).recovered(recovered)
    memory.wait()
    assert sentences(memory.reader) == ["Hello.", "We walked to the river."]
