import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foretype.learning import forgetting
from foretype.learning.blocklist import Blocklist
from foretype.learning.memory import Memory
from foretype.learning.review import add_word
from foretype.learning.shortcuts import save_shortcut
from foretype.settings import Settings
from store.errors import ForetypeError
from store.profile import Profile
from tests.learning.helpers import on_disk, sentences, tables, teach, texts_of, uses


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(texts_of("Quillfeather"), texts_of("plumtiger"), st.booleans(), st.sampled_from(["", "b"]))
def test_forgetting_b_leaves_exactly_a(user, a, b, b_first, topic):
    shutil.rmtree(user.folder, ignore_errors=True)
    with Memory(user, Settings(), create=True) as both, Profile.open(None, create=False) as alone:
        both.begin("document", "b", topic)
        both.record_taken("see the", "plumtiger", [], {})
        for name, text in sorted({"a": a, "b": b}.items(), reverse=b_first):
            both.learn_document(name, text, topic if name == "b" else "").result()
        assert on_disk(user, "plumtiger")
        both.forget_source("b").result()
        teach(alone, a, "a")
        assert tables(both.reader) == tables(alone)
        assert not on_disk(user, "lumtiger")  # the search index drops shared first letters


def test_no_copy_is_left_in_a_file_whose_pages_have_been_split(profile, user):
    syllables = [a + b for a in "bdfgklmnprst" for b in "aeiou"]
    for number, first in enumerate(syllables[:12]):
        mark = "zqzq" if number % 2 else "kept"
        lines = (f"The {last}{first}{mark} saw a {first}{last}{mark} go." for last in syllables)
        teach(profile, "\n".join(lines), str(number))
    forgetting.forget_sources(profile, list(range(2, 13, 2)))
    assert on_disk(user, "kept")
    assert not on_disk(user, "zqzq")


def test_a_forgotten_word_is_gone_everywhere(memory, user):
    memory.record_taken("saw a", "plumtiger", [], {})
    memory.record_taken("a plumtiger", "run", [], {})
    memory.learn_message("I saw a plumtiger run. The Plumtiger’s tail, PLUMTIGER-like. Plumtiger!")
    memory.learn_message("Ask plumtiger@example.org or my_plumtiger.")
    memory.submit(lambda profile: add_word(profile, "Plumtiger")).result()
    assert on_disk(user, "plumtiger")
    assert memory.forget_word("plumtiger").result() == 4
    assert not on_disk(user, "lumtiger")
    memory.record_taken("saw a", "Plumtiger", [], {})
    memory.learn_message("Another plumtiger came.").result()
    assert not on_disk(user, "lumtiger")
    assert sentences(memory.reader)[0] == "I saw a ▒ run."
    assert "PlumTiger" in Blocklist(memory.reader)
    assert "plum" not in Blocklist(memory.reader)


@given(texts_of("plumtiger"), st.sampled_from(["plumtiger", "the", "Dr", "don't"]))
def test_forgetting_a_word_equals_never_learning_it(text, word):
    with Profile.open(None, create=False) as after, Profile.open(None, create=False) as before:
        teach(after, text + "\nKept.")
        forgetting.forget_word(after, word)
        forgetting.forget_word(before, word)
        teach(before, text + "\nKept.")
        assert tables(after) == tables(before)


def test_a_restored_word_is_learnt_again(profile):
    forgetting.forget_word(profile, "Tromsø")
    teach(profile, "To TROMSØ.")
    assert sentences(profile) == ["To ▒."]
    assert forgetting.restore_word(profile, "tromsø")
    assert not forgetting.restore_word(profile, "tromsø")
    assert not Blocklist(profile)
    teach(profile, "To Tromsø.")
    assert sentences(profile) == ["To Tromsø."]


def test_two_profiles_hash_a_word_differently(profile):
    with Profile.open(None, create=False) as other:
        assert Blocklist(profile).hash_of("word") != Blocklist(other).hash_of("word")


def test_the_last_message_goes_with_what_was_taken_in_it(memory, user):
    memory.record_taken("<s>", "Tea", [], {})
    memory.learn_message("Tea please.")
    memory.record_taken("<s>", "Plumtiger", [], {})
    memory.learn_message("Plumtiger please.")
    memory.learn_document("letter", "Dear Sam.")
    memory.record_taken("<s>", "Coffee", [], {})
    assert memory.forget_last_message().result()
    assert sentences(memory.reader) == ["Tea please.", "Dear Sam."]
    assert tables(memory.reader)["taken"] == [("<s>", "Coffee"), ("<s>", "Tea")]
    assert not on_disk(user, "lumtiger")
    assert memory.forget_last_message().result()
    assert not memory.forget_last_message().result()


def test_forgetting_that_was_cut_short_is_finished_at_the_next_start(profile, user, monkeypatch):
    teach(profile, "A plumtiger came.")
    with monkeypatch.context() as patch:
        patch.setattr(Profile, "scrub", lambda self: None)
        forgetting.forget_word(profile, "plumtiger")
    assert on_disk(user, "lumtiger")
    Memory(user, Settings(), create=True).close()
    assert not on_disk(user, "lumtiger")


def test_names_that_still_hold_the_word_are_reported(profile):
    teach(profile, "Hello.", "/notes/plumtiger.txt")
    save_shortcut(profile, "pt", "My Plumtiger")
    forgetting.forget_word(profile, "plumtiger")
    assert forgetting.where_still_written(profile, "plumtiger") == [
        "the source /notes/plumtiger.txt",
        "the shortcut pt",
    ]


@pytest.mark.parametrize("text", ["", "%", "two words", "42"])
def test_only_a_word_can_be_forgotten(profile, text):
    teach(profile, "Two words.")
    with pytest.raises(ForetypeError, match="not one word"):
        forgetting.forget_word(profile, text)
    assert uses(profile, "words") == 1


def test_a_hyphenated_name_is_added_by_its_parts(memory):
    assert memory.submit(lambda profile: add_word(profile, "Ynys-Môn")).result() == "Ynys-Môn"
    assert sorted(memory.reader.rows("SELECT form FROM reviewed_words")) == [("Môn",), ("Ynys",)]
