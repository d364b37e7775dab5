"""Keys go in as the bytes that a terminal sends, all in one burst."""

import io
import json

import pytest
from click.testing import CliRunner
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input

from foretype.workspace.workspace import Launch
from tui.actions import ACTIONS, LINE_ACTIONS
from tui.cli.main import foretype
from tui.line.app import converse
from tui.line.keys import Keys
from tui.line.terminal import Terminal

UP, DOWN, LEFT, F2 = "\x1b[A", "\x1b[B", "\x1b[D", "\x1bOQ"
BACKSPACE, UNDO, QUIT, MENU = "\x7f", "\x1a", "\x11", "\x1b"
PAUSE = MENU + "p"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.fixture
def write(user, capsys):
    """Runs a session, and returns the messages that it wrote to standard output."""

    def run(keys, *, private=False, once=False, text="", **changes):
        launch = Launch(user, None, {"neural": False, "phrases": False} | changes, private=private)
        with create_pipe_input() as pipe, create_app_session(input=pipe):
            pipe.send_text(keys + QUIT)
            terminal = Terminal(io.StringIO())
            status = converse(terminal, launch, once=once, text=text)
        assert status == (once and not keys.endswith("\r"))
        run.shown = terminal.screen.getvalue()
        return capsys.readouterr().out.splitlines()

    return run


def on_disk(user):
    return b"".join(path.read_bytes() for path in user.folder.rglob("*") if path.is_file())


def test_letters_editing_keys_and_accept_keys_apply_in_order(write):
    keys = f"abc{BACKSPACE}def{LEFT}g\rsee tomorr\t, ok\r\rA4 at 10:30\rsee tomorr{F2}\r"
    assert write(keys) == ["abdegf", "see tomorrow, ok", "A4 at 10:30", "see tomorrow"]


@pytest.mark.parametrize(
    ("keys", "message", "pressed", "saved"),
    [
        ("a tomorr\t\r", "a tomorrow", 10, 1),
        ("a tomorr\t,\r", "a tomorrow,", 11, 1),
        (f"a tomorr\t{BACKSPACE}s\r", "a tomorrows", 12, 0),
        (f"a tomorr\t{UNDO}\r", "a tomorr", 11, -2),
        (pasted("not typed ") + "tomorr\t\r", "not typed tomorrow", 8, 1),
    ],
)
def test_the_session_is_recorded_with_its_true_figures(write, keys, message, pressed, saved):
    assert write(keys) == [message]
    report = CliRunner().invoke(foretype, ["stats", "--json", "--user", "ada"]).stdout
    [session] = json.loads(report)["sessions"]
    assert (session["mode"], session["keys"], session["keys_saved"]) == ("line", pressed, saved)
    assert session["savings"] == pytest.approx(100 * saved / (pressed + saved), abs=0.1)


def test_a_message_is_learnt_and_recalled_next_time(write):
    write("we met Quenby there\r")
    assert write(f"{UP}\rwe met Quen\t\r") == ["we met Quenby there", "we met Quenby"]


def test_recalling_a_message_sets_the_draft_aside_and_gives_it_back(write):
    assert write(f"one\rtwo\rdra{UP}{UP}{DOWN}\rft\r") == ["one", "two", "two", "draft"]


def test_a_secret_is_sent_but_is_in_neither_history_nor_profile(write, user):
    assert write("it is Tr0ub4dor&3 now\r") == ["it is Tr0ub4dor&3 now"]
    assert write(f"{UP}\r") == ["it is ▒ now"]
    assert b"Tr0ub4dor" not in on_disk(user)


def test_nothing_written_in_a_pause_is_kept_even_if_sent_after_it(write, user):
    write(f"kept\r{PAUSE}Zorblat one\rZorblat two {PAUSE}tomorr\t\r")
    assert write(f"{UP}\r") == ["kept"]
    assert b"zorblat" not in on_disk(user).lower()


def test_a_draft_from_a_pause_comes_back_and_is_still_not_learnt(write, user):
    write(f"{PAUSE}Zorblat")
    assert write(" again\r") == ["Zorblat again"]
    assert b"zorblat" not in on_disk(user).lower()


def test_a_private_session_asks_before_dropping_its_draft_and_keeps_no_text(write, user):
    assert write(f"Zorblat\rZorb{QUIT}nlat\rZorblat{QUIT}y", private=True) == ["Zorblat"] * 2
    assert b"zorb" not in on_disk(user).lower()


def test_the_last_message_can_be_forgotten(write, user):
    assert write(f"first\rPlumtiger here\r{MENU}xy{UP}\r")[-1] == "first"
    assert b"plumtiger" not in on_disk(user).lower()


def test_a_word_on_offer_can_be_forgotten(write):
    messages = write(f"see tomorr{MENU}j1\t\r")
    assert "Forgot 'tomorrow'" in write.shown
    assert messages != ["see tomorrow"]


def test_digits_accept_and_numbers_and_capitals_need_no_chord(write):
    keys = f"{MENU}ksee tomorr1at \\10:30\r"
    assert write(keys, accept_keys="digits") == ["See tomorrow at 10:30"]


def test_every_entry_of_the_menu_works(write, monkeypatch):
    monkeypatch.setenv("PATH", "")  # no voice and no clipboard
    letters = [action.menu_key for action in ACTIONS.values() if action.in_line_mode]
    keys = "".join(f"{MENU}{letter}n" for letter in letters if letter not in ("", "q"))
    assert write(f"{keys}{MENU}cdone\r") == ["done"]
    assert "Enter finishes a message" in write.shown


def test_a_repeated_press_is_filtered(write):
    assert write("hhiii\r", repeat_filter_ms=5000) == ["hi"]


def test_escape_sequences_in_a_message_do_not_reach_the_terminal(write):
    write(pasted("a\x1b[2Jb") + "\r")
    assert "a␛[2Jb" in write.shown
    assert "\x1b[2J" not in write.shown


def test_a_quick_phrase_is_spoken_and_leaves_the_draft_alone(write, voice, monkeypatch):
    monkeypatch.setattr("foretype.speech.speaker.Speaker.stop", lambda speaker: speaker.wait())
    assert write(f"wat{MENU}2er\r", speak="message") == ["water"]
    assert voice.heard() == [voice.sounds("Yes."), voice.sounds("water")]


def test_messages_are_copied(write, monkeypatch):
    clipboard = []
    monkeypatch.setattr("pyperclip.copy", clipboard.append)
    write("one\rtwo\r", copy_messages=True)
    assert clipboard == ["one", "two"]


def test_why_is_answered_here_as_in_the_editor(write):
    write(f"see tomorr{MENU}i{F2}")
    assert "from everyday English" in write.shown


def test_given_text_starts_the_message_and_is_not_learnt(write, user):
    keys = " See you tomorr\t\r"
    assert write(keys, once=True, text="Zorblat came.") == ["Zorblat came. See you tomorrow"]
    assert b"Zorblat" not in on_disk(user)
    assert write(f"{UP}\r") == ["See you tomorrow"]


def test_a_cancelled_call_for_one_message_comes_back_only_when_asked_for(write):
    write("for git", once=True)
    assert write("hello\r") == ["hello"]
    assert write(f"{UP}\r", once=True) == ["for git"]
    write("for mutt", once=True)
    assert write("for ssh\r", once=True) == ["for ssh"]
    assert write(f"{UP}{UP}\r", once=True) == ["for git"]


def test_an_unfinished_message_waits_while_other_text_is_written(write):
    write("half")
    assert write("one\r", once=True) == ["one"]
    write("", text="dropped")
    assert write("!\r way\r", text="given") == ["given!", "half way"]


def test_the_keys_of_the_editors_own_actions_do_nothing(write):
    own = [action.id for action in ACTIONS.values() if not action.in_line_mode]
    own = [action for action in own if action not in {each.id for each in LINE_ACTIONS}]
    assert not any(hasattr(Keys, action) for action in own)
    assert write("see \x16\x18\x13you\r") == ["see you"]
