"""The typist's key counts, worked by hand, with lists that the test dictates."""

from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foretype.evaluation.report import typing_figures
from foretype.evaluation.typist import NEIGHBOURS, SimulatedTypist, with_slips
from foretype.settings import Settings
from foretype.suggestion import Answer, Suggestion


class Scripted:
    """A predictor whose list depends only on the letters typed."""

    engine = SimpleNamespace(settings=Settings(), neural=None, learning=True)

    def __init__(self, lists):
        self.lists = lists

    def suggest(self, request, deadline=None):
        return Answer([Suggestion(text, 0.1) for text in self.lists.get(request.typed, [])])

    def take(self, request, text):
        return "scripted", None


def write(text, lists, keys_hit=None, referee=False):
    typist = SimulatedTypist(Scripted(lists), referee=referee)
    typist.write(text, keys_hit)
    assert typist.buffer.text == text
    return typist.record


@pytest.mark.parametrize(
    ("text", "editor_keys", "referee_keys"),
    [
        ("remember me", 5, 5),  # r e Tab m e
        ("remember, me", 6, 7),  # only the editor gives the space after the comma
        ("remember\nme", 6, 6),
        ("remember", 3, 3),
        ("remember.", 4, 4),
        ("remember-me", 6, 6),
        ("remember*me", 7, 6),  # the editor's space has to be deleted
        ("remember !", 5, 4),  # and here it has to be kept
        ("remember. me", 6, 7),
        ("remembered", 10, 10),
        ("remember's", 10, 10),
        ("Remember", 8, 8),
    ],
)
def test_keys_by_each_set_of_rules(text, editor_keys, referee_keys):
    lists = {"re": ["remember"]}
    assert write(text, lists).tally.keys == editor_keys
    assert write(text, lists, referee=True).tally.keys == referee_keys


def test_the_longest_match_is_taken_and_each_of_its_words_is_scored():
    record = write("see you soon", {"": ["see", "see you", "see them", "we", "you"]})
    figures = typing_figures(record)
    assert (figures["keys"], figures["words"], figures["phrase_share"]) == (5, 3, 100)
    assert (figures["top1"], figures["top3"]) == (33.33, 66.67)
    assert figures["savings"] == 58.33


def test_time_is_charged_for_reading_lists():
    # One selection from a list of one, then the full stop; 4 keys saved of 6.
    figures = typing_figures(write("hello.", {"": ["hello"]}))
    reading = 0.25 + 0.08
    assert figures["time_savings"] == pytest.approx(
        {"slow": 100 * (4.8 - reading) / 7.2, "fast": 100 * (0.8 - reading) / 1.2}, abs=0.01
    )


def test_a_slip_is_mended_by_a_suggestion_or_else_by_backspace():
    assert write("water", {}, keys_hit="watwr").tally.keys == 5 + 2 + 2
    assert write("water", {"watw": ["water"]}, keys_hit="watwr").tally.keys == 5
    assert write("water", {"watwr": ["water"]}, keys_hit="watwr").tally.keys == 6


def test_one_letter_in_twenty_slips_to_a_touching_key():
    assert sorted(NEIGHBOURS["s"]) == list("adewxz")
    hit = with_slips("S1 " * 10_000, Random(0))
    assert set(hit) == set("SADEWXZ1 ")
    assert 430 < 10_000 - hit.count("S") < 570


pieces = st.sampled_from(["go", "good", "Go", "é", " ", " ", *".,\"'()-/\n`_*3"])


@given(st.lists(pieces, max_size=25).map("".join), st.booleans())
def test_any_text_comes_out_exactly_and_every_key_is_accounted_for(text, referee):
    lists = {"": ["go", "go.", "go good"], "g": ["good", "good,"], "G": ["Go"]}
    tally = write(text, lists, referee=referee).tally
    assert tally.keys + tally.keys_saved == len(text)


@pytest.mark.parametrize(("text", "keys"), [("hello, you", 0), ("hello@home", 1)])
def test_keys_that_mend_a_suggestions_space_are_counted(text, keys):
    assert write(text, {"h": ["hello"]}).mending_keys == keys
