import asyncio
import threading

import pytest

from foretype.neural.runtime import LanguageModel
from foretype.suggestion import Request

pytestmark = pytest.mark.usefixtures("installed_model")
FAR_CONTEXT = "The vet looked at our poor old dog for an hour, and at last said that the "


@pytest.fixture
def prompts(monkeypatch):
    """Every text that the model is run on."""
    seen, run = [], LanguageModel.run

    def recording(self, context, *arguments):
        seen.append("".join(self.vocabulary[token] for token in context))
        return run(self, context, *arguments)

    monkeypatch.setattr(LanguageModel, "run", recording)
    return seen


def test_it_uses_context_that_counts_cannot_see(writer_with):
    text = "Paris is the capital of France, and Rome is the capital of "
    assert writer_with().offered(text)[0] == "Italy"
    assert writer_with(neural=False).offered(text)[0] != "Italy"


def test_it_spells_out_unknown_words_and_picks_capitals(writer):
    assert "Deinococcus" in writer.offered("The radiation-resistant bacterium Deinoc")
    assert "Turkey" in writer.offered("Istanbul is the largest city in ")
    assert "turkey" in writer.offered("For Thanksgiving we always roast a ")


def test_the_writers_names_win_and_banned_words_stay_out(writer):
    writer.learns("Dear Quillfeather, hello.", "Dear Quillfeather, thanks.")
    assert writer.offered("Dear Qu")[0] == "Quillfeather"
    writer.engine.memory.forget_word("Italy")
    writer.engine.memory.forget_word("Deinococcus")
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
    assert "Can you help me" in prompts[-1]
    writer.learns("The vet gave our dog some drops.")
    writer.engine.memory.paused = True
    writer.learns("The vet keeps a secret dog.")
    writer.offered(FAR_CONTEXT)
    assert "some drops" in prompts[-1]
    assert "secret dog" not in prompts[-1]
    writer.engine.memory.forget_last_message()
    writer.engine.refresh()
    writer.offered(FAR_CONTEXT)
    assert "some drops" not in prompts[-1]


async def test_a_list_goes_without_a_slow_model_which_then_joins_in(writer, monkeypatch):
    free, run = threading.Event(), LanguageModel.run
    monkeypatch.setattr(LanguageModel, "run", lambda *given: free.wait() and run(*given))
    request = Request("Paris is the capital of France, and Rome is the capital of ")
    try:
        assert (await writer.engine.suggest_soon(request))[0].text != "Italy"
    finally:
        free.set()
    async with asyncio.timeout(60):
        while (await writer.engine.suggest_soon(request))[0].text != "Italy":
            await asyncio.sleep(0.01)
