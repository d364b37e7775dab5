from collections import Counter

import pytest

from foretype.spelling.edit_costs import EditCosts, errors_between
from foretype.suggestion import Request


@pytest.mark.parametrize(
    ("before", "meant"),
    [
        ("it is nessa", "necessary"),
        ("nessa", "Necessary"),
        ("my fone", "phone"),
        ("fone", "Phone"),
        ("I left becuz", "because"),
        ("my general nolij", "knowledge"),
        ("it rusts kwiker", "quicker"),
        ("go to teh", "the"),
        ("thanks alot", "a lot"),
        ("me aswell", "as well"),
        ("good mprn", "morning"),
        ("see you tommor", "tomorrow"),
    ],
)
def test_the_meant_word_is_offered(writer, before, meant):
    assert meant in writer.offered(before)


def test_tolerance_can_be_switched_off(writer_with):
    writer = writer_with(spelling_tolerance=False)
    assert "because" not in writer.offered("I left becuz")
    assert writer.offered("I left becuz", wants="correction")[0] == "because"


def test_the_writers_own_words_are_found_too(writer):
    assert "Quillfeather" in writer.learns("I met Quillfeather.").offered("I met Quilfe")


def test_a_mended_error_is_cheaper_next_time(writer):
    before = writer.chance("I was breaming", "dreaming")
    for typed, meant in [("the boor", "door"), ("my bog", "dog"), ("sit bown", "down")]:
        assert writer.predictor.take(Request(typed), meant)[0] == "spelling"
    assert writer.chance("I was breaming", "dreaming") > before


def test_costs_worked_by_hand():
    whole, start = EditCosts(Counter()).of("leter", ["letter", "later", "letters", "leetr"])
    # A double written once; one vowel for another; that and a lost s; two letters swapped.
    assert whole.tolist() == pytest.approx([1.8, 3.5, 1.8 + 4.5, 3.5], abs=1e-3)
    assert start[2] == pytest.approx(1.8, abs=1e-3)


def test_slips_are_those_in_the_typed_part():
    assert errors_between("bictio", "dictionary") == ["dictionary>bictio", "d>b"]


@pytest.mark.parametrize(("word", "doubtful"), [("becuz", True), ("cat", False), ("Okafor", False)])
def test_doubtful_words(writer, word, doubtful):
    assert writer.predictor.is_doubtful(word) == doubtful


def test_a_capital_inside_a_sentence_does_not_make_common_words_likelier_than_a_name(writer):
    assert not {"To", "Too", "The"} & set(writer.predictor.suggest(Request("I met Tea")).texts)
