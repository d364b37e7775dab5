"""What is learnt is the sentences that the writer typed, and that are still there."""

from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foretype.learning.file_kinds import source_kind
from foretype.workspace.recovery import SCRATCH_PAGE
from tests.support.profiles import (
    forget_source,
    on_disk,
    tables,
    uses,
)

TEMPLATE = "\n# Please enter the message\n# ------- >8 -------\ndiff --git a/x b/x\n+quokka\n"


def test_a_text_is_counted_once_however_often_it_is_saved(sit, letter):
    sit(letter).type("see you in Tromsø").save().save().leave()
    writer = sit(letter).save()
    assert writer.learnt() == ["see you in Tromsø"]
    assert uses(writer.profile, "tromsø") == 1


@pytest.mark.parametrize("reopen", [False, True])
@pytest.mark.parametrize("place", ["letter", SCRATCH_PAGE])
def test_deleting_everything_unlearns_it_from_lists_and_bytes(sit, user, letter, place, reopen):
    place = letter if place == "letter" else place
    writer = sit(place).type("I am meeting Zorblatt in secret. I like ").take("Zor", "Zorblatt")
    assert "Zorblatt" in writer.save().offered("I am meeting Zorb")
    if reopen:
        writer.leave()
        writer = sit(place)
    writer.delete(writer.text).save()
    assert "Zorblatt" not in writer.offered("I am meeting Zorb")
    assert not any(tables(writer.profile).values())
    assert not on_disk(user, "orblatt")


@pytest.mark.parametrize("reopen", [False, True])
def test_rewording_a_line_unlearns_the_old_one(sit, user, letter, reopen):
    old = "The boiler has broken down again."
    writer = sit(letter).type(f"Dear Sam,\n{old}\nLove, Ada").save()
    if reopen:
        writer.leave()
        writer = sit(letter)
    writer.delete(old).type("Shall we have a picnic?").save()
    assert sorted(writer.learnt()) == ["Dear Sam,", "Love, Ada", "Shall we have a picnic?"]
    assert not on_disk(user, "boiler")


def test_a_learnt_sentence_stays_the_writers_when_it_is_mended_another_day(sit, letter):
    sit(letter).type("Dr. Okafor says helo to you. It is late.").save().leave()
    writer = sit(letter).after("hel").type("l").delete(" is").type(" was").save()
    assert sorted(writer.learnt()) == ["Dr. Okafor says hello to you.", "It was late."]


def test_a_save_in_the_middle_of_the_first_word_leaves_nothing_behind(sit, letter):
    sit(letter).type("Marg").save().leave()
    writer = sit(letter).after("Marg").type("aret is coming.").save()
    assert writer.learnt() == ["Margaret is coming."]


def test_loaded_text_is_not_the_writers_even_if_they_mend_it(sit, letter):
    letter.write_text("Their quokka report is late.\n\nThank you.\n\n")
    writer = sit(letter).delete("late").type("overdue").after("you.\n\n")
    writer.type("I agree with you.\n\nThank you.").save().save().leave()
    assert sorted(sit(letter).save().learnt()) == ["I agree with you.", "Thank you."]


def test_unquoting_someone_does_not_make_their_words_the_writers(sit, letter):
    letter.write_text("> Any quokka news?\n")
    assert sit(letter).delete("> ").save().learnt() == []


def test_pasted_text_helps_here_and_is_not_stored(sit, user, letter):
    writer = sit(letter).paste("Dear Ada, my Quillfeather came back positive.").type(" I see.")
    assert "Quillfeather" in writer.offered(f"{writer.text} Quill")
    writer.type(" ").take("Quill", "Quillfeather").delete(" Quillfeather ", last=True)
    assert writer.save().learnt() == ["I see."]
    assert not on_disk(user, "uillfeather")


def test_a_pasted_name_leaves_a_blank_in_the_writers_sentence(sit, letter):
    sit(letter).type("Please call ").paste("Zorblatt").type(" today.").save().leave()
    writer = sit(letter)
    assert writer.save().learnt() == ["Please call ▒ today."]
    assert writer.delete("today").type("soon").save().learnt() == ["Please call ▒ soon."]


def test_a_pasted_rewording_of_the_writers_text_is_not_theirs(sit, letter):
    sit(letter).type("We walked to the river today.").save().leave()
    writer = sit(letter)
    writer.delete(writer.text).paste("We walked to the river.").save()
    assert writer.learnt() == []


@pytest.mark.parametrize("saved_between", [False, True])
def test_text_moved_by_cut_and_paste_stays_the_writers(sit, letter, saved_between):
    writer = sit(letter).type("Tea please. Then a walk. ")
    cut = writer.select("Tea please. ").session.cut()
    if saved_between:
        writer.save()
    writer.after("walk. ").paste(cut).save()
    assert sorted(writer.learnt()) == ["Tea please.", "Then a walk."]


def test_emptying_a_file_and_undoing_that_counts_nothing_twice(sit, letter):
    sit(letter).type("Tea please.").save().leave()
    writer = sit(letter).delete("Tea please.").save()
    assert writer.learnt() == []
    writer.session.undo()
    assert writer.save().learnt() == ["Tea please."]


@pytest.mark.parametrize(
    ("name", "loaded", "typed", "expected"),
    [
        ("a.md", "1. Their point\n", "2. See [my notes](x.md) now", "See my notes now"),
        ("a.html", '<p class="a">Theirs.</p>\n', "<p>Tea &amp; cake.</p>", "Tea & cake."),
        ("mutt-host-1000-42-7", "Subject: Re: tea\n\n> Thanks.\n", "\nThanks.\n", "Thanks."),
    ],
)
def test_markup_and_quotations_do_not_confuse_it(sit, tmp_path, name, loaded, typed, expected):
    (tmp_path / name).write_text(loaded)
    writer = sit(tmp_path / name)
    writer.workspace.draft.kind = "document"  # in a temporary folder, HTML is a program's
    assert writer.after(loaded).type(typed).save().learnt() == [expected]


def test_a_dropped_draft_teaches_nothing(sit, user, letter):
    writer = sit(letter).type("I met Quillfeather. Then ").take("Qui", "Quillfeather")
    writer.leave(drop=True)
    assert not on_disk(user, "uillfeather")


def test_each_fresh_scratch_page_is_a_message(sit):
    writer = sit(SCRATCH_PAGE).type("Tea please.").save()
    writer.draft.end_message()
    writer.delete("Tea please.").type("Tea please.").leave()
    writer = sit(SCRATCH_PAGE)
    writer.draft.end_message()
    writer.delete("Tea please.").session.undo()
    assert writer.save().learnt() == ["Tea please.", "Tea please."]


@pytest.mark.parametrize(
    ("speak", "place", "is_kept"),
    [
        ("sentence", SCRATCH_PAGE, True),
        ("message", SCRATCH_PAGE, True),
        ("message", "letter", True),
        ("sentence", "letter", False),
        ("word", SCRATCH_PAGE, False),
    ],
)
def test_what_is_spoken_as_a_message_is_learnt_once_and_outlasts_the_page(
    sit, letter, monkeypatch, speak, place, is_kept
):
    monkeypatch.setenv("PATH", "")  # no voice
    writer = sit(letter if place == "letter" else place, speak=speak).type("I need my tablets.\n")
    assert writer.save().learnt() == ["I need my tablets."]
    assert writer.delete(writer.text).save().learnt() == ["I need my tablets."] * is_kept


def test_save_as_moves_the_learning_and_unlearns_what_it_overwrites(sit, letter):
    sit(letter).type("Coffee please.").save().leave()
    writer = sit(SCRATCH_PAGE).type("Tea please.").save().type(" Now.")
    writer.draft.save(letter, overwrite=True)
    assert writer.learnt() == ["Tea please.", "Now."]
    assert writer.profile.rows("SELECT name FROM sources") == [(str(letter),)]


def test_each_commit_is_a_message_and_amending_one_changes_it(sit, tmp_path):
    path = tmp_path / "COMMIT_EDITMSG"
    for message in ("Fix the parser", "Fix the lexer"):
        path.write_text(TEMPLATE)
        sit(path).type(message[:7]).save().type(message[7:]).save().leave()
    writer = sit(path).delete("lexer").type("scanner").save()
    assert writer.learnt() == ["Fix the parser", "Fix the scanner"]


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
def test_other_programs_files_are_known(path):
    assert source_kind(Path(path)) is None


def test_another_programs_file_teaches_nothing(sit, tmp_path):
    writer = sit(tmp_path / ".signature").take("Marm", "Marmalade").type("sandwich").save()
    assert writer.learnt() == []
    assert not any(tables(writer.profile).values())


def test_the_writers_own_file_in_a_temporary_folder_is_learnt(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert source_kind(tmp_path / "chapter1.txt") == "document"
    (tmp_path / "entry.txt").touch(mode=0o600)
    assert source_kind(tmp_path / "entry.txt") is None


@pytest.mark.parametrize("place", ["letter", SCRATCH_PAGE])
@pytest.mark.parametrize(
    ("paused", "resumed", "expected"),
    [
        ("I met zorblat.", " Bye.", ["Hello.", "Bye."]),
        ("I met zorblat", " today.", ["Hello."]),
        ("Zorb", "lat came today.", ["Hello.", "▒ came today."]),
    ],
)
def test_what_was_written_in_a_pause_is_never_learnt(
    sit, user, letter, place, paused, resumed, expected
):
    place = letter if place == "letter" else place
    writer = sit(place).type("Hello. ").pause(True).type(paused).save().pause(False)
    writer.type(resumed).save().leave()
    writer = sit(place).save()
    assert writer.learnt() == expected
    writer.leave()
    assert b"zorb" not in user.store_path.read_bytes().lower()


def test_deleting_in_a_pause_still_unlearns(sit, letter):
    writer = sit(letter).type("One. Two.").save().pause(True).delete("Two.").type("Three.")
    assert writer.save().learnt() == ["One."]


def test_a_source_forgotten_while_open_stays_forgotten(sit, letter):
    writer = sit(letter).type("Plumtiger came.").save()
    forget_source(writer.workspace.engine, str(letter))
    assert writer.type(" Bye.").save().learnt() == ["Bye."]


def test_a_taken_suggestion_is_stored_while_it_stands_in_a_sentence(sit, letter):
    writer = sit(letter).type("I see you ").take("tomor", "tomorrow").type("then. I like ")
    writer.take("ban", "bananas").save().learnt()
    assert tables(writer.profile)["taken"] == [("i like", "bananas"), ("see you", "tomorrow")]
    writer.delete("bananas").save().learnt()
    assert tables(writer.profile)["taken"] == [("see you", "tomorrow")]


EDITS = st.sampled_from(["type", "paste", "pause", "delete", "move", "save", "reopen", "crash"])


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(EDITS, st.integers(0, 20)), max_size=14))
def test_after_any_edits_the_typed_sentences_that_remain_are_learnt(sit, letter, edits):
    letter.write_text("They saw the yak.\n\n")
    writer, typed = sit(letter), set()
    for number, (edit, choice) in enumerate(edits):
        present = [f"{text}\n\n" for text in writer.text.split("\n\n") if text]
        chosen = present[choice % len(present)] if present else ""
        sentence = f"We saw the {'bcdfghmnprstvw'[number]}at.\n\n"
        if edit == "type":
            typed.add(sentence.strip())
            writer.after(chosen).type(sentence)
        elif edit == "paste":
            writer.after(chosen).paste(sentence)
        elif edit == "pause":
            writer.after(chosen).pause(True).type(sentence).pause(False)
        elif edit == "delete":
            writer.delete(chosen)
        elif edit == "move":
            cut = writer.select(chosen).session.cut()
            writer.select("").paste(cut)
        elif edit == "save":
            writer.save()
        else:
            (writer.save() if edit == "reopen" else writer).leave()
            writer = sit(letter)
    assert Counter(writer.save().learnt()) == Counter(typed & {*writer.text.split("\n\n")})
    writer.delete(writer.text).save().leave()
