"""Thinking between keys, on the real model. The texts are model-written."""

import pytest

from foretype.neural import WORKER
from foretype.neural.network import KeyValueCache
from foretype.neural.sizes import TOKENS_AHEAD
from foretype.suggestion import NOW, Request

pytestmark = pytest.mark.usefixtures("installed_model")
ROME = "Paris is the capital of France, and Rome is the capital "


@pytest.fixture
def computed(monkeypatch):
    """The number of tokens in each pass."""
    counts, forward = [], KeyValueCache.forward
    monkeypatch.setattr(
        KeyValueCache, "forward", lambda *given: counts.append(len(given[1])) or forward(*given)
    )
    return counts


@pytest.fixture
def editing(writer_with):
    writer = writer_with(interactive=True)
    writer.engine.load_neural()
    idle()
    return writer


def idle():
    WORKER.submit(int).result()


def pause_at(writer, text):
    """The first answer for `text`. Then the model is left to finish."""
    first = answer = writer.predictor.suggest(Request(text), NOW)
    while answer.unfinished:
        answer.unfinished.result()
        answer = writer.predictor.suggest(Request(text), NOW)
    idle()
    return first


def test_after_a_suggestion_is_taken_the_next_list_needs_no_pass(editing):
    assert pause_at(editing, ROME).unfinished
    answer = pause_at(editing, f"{ROME}of ")
    assert not answer.unfinished
    assert answer.texts[0] == "Italy"


def test_no_letter_space_or_common_mark_waits_for_the_model(editing):
    pause_at(editing, ROME)
    keys = "of Italy, i hear. So"
    for end in range(1, len(keys) + 1):
        assert not pause_at(editing, ROME + keys[:end]).unfinished, keys[:end]


def test_thinking_ends_and_is_bounded(editing, computed):
    pause_at(editing, ROME)
    computed.clear()
    pause_at(editing, f"{ROME}of ")
    assert 0 < sum(computed) < 2 * TOKENS_AHEAD
    computed.clear()
    idle()
    assert not computed


def test_nothing_is_computed_ahead_without_a_deadline(editing, computed):
    editing.offered(ROME)
    idle()
    computed.clear()
    editing.offered(f"{ROME}of ")
    assert computed


def test_a_jump_does_not_use_what_was_computed_for_another_place(editing):
    pause_at(editing, ROME)
    text = "Paris is the capital of France, and Madrid is the capital of "
    assert pause_at(editing, text).unfinished
    assert pause_at(editing, text).texts[0] == "Spain"


def test_text_is_not_read_again_when_the_prompt_goes_or_the_window_slides(editing, computed):
    editing.learns(*(f"Letter {n} to the parish council was about the hedges." for n in range(12)))
    editing.offered("")
    text = ""
    for day in range(40):
        text += f"On day {day} the weather was kind, and everybody walked down to the harbour. "
        computed.clear()
        editing.offered(text)
        assert sum(computed) < 45, len(text)


def test_an_unknown_word_is_spelt_out_between_keys(editing):
    text = "The radiation-resistant bacterium "
    pause_at(editing, text)
    answers = [pause_at(editing, text + "Deinococ"[:end]) for end in range(1, 9)]
    assert not any(answer.unfinished for answer in answers)
    assert any("Deinococcus" in answer.texts for answer in answers[:-1])


def test_on_a_busy_core_thinking_stops_after_the_pass_that_matters_most(
    editing, computed, monkeypatch
):
    pause_at(editing, ROME)
    monkeypatch.setattr("time.thread_time", lambda: 0.0)
    computed.clear()
    assert not pause_at(editing, f"{ROME}of ").unfinished
    assert len(computed) == 1
