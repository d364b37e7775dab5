import threading

import pytest

from foretype.neural.runtime import Decoder, LanguageModel
from foretype.suggestion import NOW, Request
from tests.support.profiles import forget_last_message, forget_word

pytestmark = pytest.mark.usefixtures("installed_model")
FAR_CONTEXT = "The vet looked at our poor old dog for an hour, and at last said that the "


@pytest.fixture
def prompts(monkeypatch, installed_model):
    """Every text that the model is run on."""
    seen, run, texts = [], Decoder.run, LanguageModel().vocabulary

    def recording(self, context, *arguments):
        seen.append("".join(texts[token] for token in context))
        return run(self, context, *arguments)

    monkeypatch.setattr(Decoder, "run", recording)
    return seen


def test_it_uses_context_that_counts_cannot_see(writer_with):
    text = "Paris is the capital of France, and Rome is the capital of "
    assert writer_with().offered(text)[0] == "Italy"
    assert writer_with(neural=False).offered(text)[0] != "Italy"


def test_it_spells_out_unknown_words_and_picks_capitals(writer):
    assert "Deinococcus" in writer.offered("The radiation-resistant bacterium Deinoc")
    assert not any(text.startswith("problyn") for text in writer.offered("it was probly"))
    assert "Turkey" in writer.offered("Istanbul is the largest city in ")
    assert "turkey" in writer.offered("For Thanksgiving we always roast a ")


def test_the_writers_names_win_and_banned_words_stay_out(writer):
    writer.learns("Dear Quillfeather, hello.", "Dear Quillfeather, thanks.")
    assert writer.offered("Dear Qu")[0] == "Quillfeather"
    forget_word(writer.engine, "Italy")
    forget_word(writer.engine, "Deinococcus")
    writer.engine.refresh()
    for before in ("Rome is the capital of ", "Rome is the capital ", "The bacterium Deinoc"):
        assert not {"Italy", "Deinococcus"} & set(" ".join(writer.offered(before)).split())
    assert "fuck" not in " ".join(writer.offered("What the fu"))
    assert "becuase" not in " ".join(writer.offered("so becuase it, so becuase it, so becua"))


def test_typing_letter_by_letter_gives_the_list_of_a_cold_start(writer_with):
    typed, text = writer_with(), FAR_CONTEXT + "anim"
    for end in range(len(text) - 12, len(text)):
        typed.offered(text[:end])
    assert typed.offered(text)[:2] == writer_with().offered(text)[:2]


def test_the_prompt_is_personal_and_follows_pausing_and_forgetting(writer, prompts):
    writer.offered("I ")
    assert "This soup is too hot." in prompts[-1]
    writer.learns("The vet gave our dog some drops.")
    writer.engine.paused = True
    writer.learns("The vet keeps a hidden dog.")
    writer.offered("I ")
    assert "some drops" in prompts[-1]
    assert "hidden dog" not in prompts[-1]
    forget_last_message(writer.engine)
    writer.offered("I ")
    assert "some drops" not in prompts[-1]


def test_a_list_goes_without_a_slow_model_which_then_joins_in(writer, monkeypatch):
    free, run = threading.Event(), Decoder.run
    monkeypatch.setattr(Decoder, "run", lambda *given: free.wait() and run(*given))
    request = Request("Paris is the capital of France, and Rome is the capital of ")
    try:
        answer = writer.predictor.suggest(request, NOW)
        assert answer.texts[0] != "Italy"
    finally:
        free.set()
    while answer.unfinished:
        answer.unfinished.result()
        answer = writer.predictor.suggest(request, NOW)
    assert answer.texts[0] == "Italy"


def test_two_documents_each_have_their_own_cache(writer):
    other = writer.engine.open()
    for typed in ("", "I"):
        assert writer.offered(f"Paris is in France, and Rome is in {typed}")[0] == "Italy"
        assert other.suggest(Request("Paris is in France, and Madrid is in ")).texts[0] == "Spain"


def test_it_predicts_the_first_word_of_a_paragraph(writer):
    text = "There are three reasons.\n\nFirst, it is cheap.\n\nSecond, it is quick.\n\n"
    assert writer.offered(text)[0].startswith("Third")
