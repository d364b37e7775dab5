"""What reaches the voice, for keys pressed in the editor, at the prompt and with no screen."""

import itertools

import pytest

from foretype.session import StringBuffer
from foretype.speech.speaker import Speaker
from foretype.workspace.recovery import SCRATCH_PAGE
from foretype.workspace.workspace import Launch, Workspace
from tui.line.keys import Keys
from tui.line.messages import Messages

WHOLE = [
    "Dr. Okafor comes at 9 a.m. on Monday.",
    "Come on Jan. 5 please.",
    "Take 2.5 mg, e.g. with tea, etc. and rest.",
    'He asked "why?" and left (really!) at once.',
]
NAMES = {"\n": "enter", "\b": "backspace", "\x14": "ctrl+t", "\x1a": "ctrl+z"}


@pytest.fixture
def said(monkeypatch, voice):
    """The texts that are given to the real voice."""
    texts, say = [], Speaker.say

    def noted(speaker, text, **options):
        texts.extend(filter(None, [text]))
        return say(speaker, text, **options)

    monkeypatch.setattr(Speaker, "say", noted)
    return texts


@pytest.fixture
def ending(foretype):
    """Makes sure that `d` offers a word with its full stop."""
    assert foretype("profile", "shortcuts", "--add", "die.", "--as", "d")[0] == 0


def pause(workspace):
    workspace.narrator.clock = itertools.count(workspace.narrator.clock() + 100, 100).__next__
    workspace.keep()
    workspace.narrator.clock = lambda: 0


class Talker:
    """Presses the prompt's keys, on a page or at the prompt. `|` is a pause."""

    def __init__(self, user, mode, **settings):
        launch = Launch(user, None, {"neural": False, "speak": "sentence", **settings})
        self.workspace = Workspace(launch, StringBuffer(), mode)
        self.session, self.workspace.narrator.clock = self.workspace.session, lambda: 0
        self.keys = Keys(self.workspace, Messages(self.workspace), self._enter, int)
        if mode == "editor":
            self.workspace.open(SCRATCH_PAGE)
            self.workspace.narrator.is_one_message = False
        self.workspace.engine.start()

    def _enter(self):
        if self.workspace.narrator.is_one_message:
            self.keys.messages.finish(str)
        else:
            self.session.type("\n")

    def press(self, keys):
        for key in keys:
            if key == "|":
                pause(self.workspace)
            else:
                self.keys.press(NAMES.get(key, key), 0)
                self.workspace.keep()
        return self

    def take(self, text):
        self.session.refresh()
        self.session.accept(self.session.slots.index(text))
        return self


@pytest.fixture(params=["editor", "line"])
def talk(request, user):
    talkers = []

    def start(**settings):
        talkers.append(Talker(user, request.param, **settings))
        return talkers[-1]

    yield start
    for talker in talkers:
        talker.workspace.close()


def test_each_sentence_is_spoken_once_and_whole_however_slowly_it_is_typed(talk, said):
    talker = talk()
    for sentence in WHOLE:
        talker.press("|".join(sentence) + "|")
        assert said[-1:] == [sentence]
        talker.press(" |")
    talker.press("\n|")
    assert said == WHOLE


def test_stops_slips_and_keys_that_speak(talk, said):
    talker = talk()
    for keys, spoken in [
        ("I want.\b tea.|", ["I want tea."]),
        ("I want.\x1a|", []),
        ("Yes.|\nYes.|\nYes.\n", ["Yes."] * 3),
        ("No.|\b\b\bNo.|", ["No."] * 2),
        ("Really?|!|\n", ["Really?"]),
        ("One. Two. Three.|", ["One.", "Two.", "Three."]),
        ("Wait...| for me.|", ["Wait... for me."]),
        ("See example.com| now.|", ["See example.com now."]),
        ("Room 12.|", []),
        ("Room 12.| |", ["Room 12."]),
        ("At 9 a.m.|\n", ["At 9 a.m."]),
        ("Sad :( help me.|", ["Sad :( help me."]),
        ("Hi.| Sit down\n", ["Hi.", "Sit down"]),
        ("Sit down\x14.|\n", ["Sit down"]),
        ("Sit down.\x14|\n", ["Sit down."]),
    ]:
        said.clear()
        talker.press(keys)
        assert said == spoken, keys
        talker.press("\n")


def test_a_suggestion_that_ends_a_sentence_waits_for_the_writer(talk, said, ending):
    talker = talk().press("I want to d").take("die.").press("| |")
    assert "press Enter" in talker.workspace.take_notices()[-1].text
    talker.press("Now|")
    assert said == []
    talker.press(".|\nI want to d").take("die.").press("|\x1a|rink.|\nI want to d")
    talker.take("die.").press("\n")
    assert said == ["I want to die. Now.", "I want to drink.", "I want to die."]


def test_a_message_is_spoken_once_when_it_is_finished(talk, said, ending):
    talk(speak="message").press("Hi. Sit.|\n\nYes.\x14\nYes.\nI want to d").take("die.")
    assert said == ["Hi. Sit.", "Yes.", "Yes."]


def test_each_word_is_spoken_once(talk, said):
    talk(speak="word").press("I don't, see tomorr").take("tomorrow").press(", ok \bay\n")
    assert said == ["I", "don't,", "see", "tomorrow", "ok", "okay"]


def test_stop_speaking_drops_a_sentence_that_is_waiting(talk, said):
    talker = talk().press("Go away.")
    talker.keys.speak_stop()
    talker.press("| Hello.|")
    assert said == ["Hello."]


def test_a_recalled_or_pasted_message_is_spoken_when_it_is_sent(user, said):
    talker = Talker(user, "line").press("Tea please. Now.\nHello there you.|")
    talker.keys.press("up", 0)
    talker.press("\n").keys.clear()
    talker.keys.take_paste("One.\nTwo.")
    talker.press("\n").workspace.close()
    assert said[-2:] == ["Tea please. Now.", "One.\nTwo."]


async def test_in_the_editor(editor, said, voice, ending):
    async with editor(speak="sentence", neural=False) as person:
        person.workspace.narrator.clock = lambda: 0
        await person.burst("I want to ")
        await person.type("d")
        await person.take("die.")
        pause(person.workspace)
        await person.type("<ctrl+z>")
        await person.burst("rink.<enter>")
        for part in ("Dr.", " Okafor comes at 9 a.", "m.", " on Monday."):
            pause(person.workspace)
            await person.burst(part)
        person.workspace.narrator.clock = lambda: 100
        await person.until(lambda: len(said) == 2)  # by the editor's own timer
        await person.type("<enter>")
        person.workspace.speaker.wait()
    assert said == ["I want to drink.", WHOLE[0]]
    assert voice.heard()[0] == voice.sounds("I want to drink.")


@pytest.mark.parametrize(("speak", "keys"), [("sentence", "."), ("message", ".\n"), ("off", ".")])
def test_a_wrapped_sentence_is_spoken_whole(sit, letter, said, speak, keys):
    text = "Hello. We took the early train to the coast, and walked along the top of the\ncliffs"
    letter.write_text(text)
    writer = sit(letter, speak=speak).after("cliffs").type(keys)
    pause(writer.workspace)
    if speak == "off":
        said.append(writer.after("early").session.text_to_speak())
    whole = text.replace("\n", " ") + "."
    assert said == [whole if speak == "message" else whole.removeprefix("Hello. ")]
