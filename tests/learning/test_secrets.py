import random
import string
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.secret_notes import NOTES, leaks, read_notes
from foretype.engine import Engine
from foretype.learning import lesson
from foretype.learning.authorship import Authorship
from foretype.learning.blocklist import Blocklist
from foretype.learning.file_kinds import source_kind
from foretype.learning.lesson import Lesson
from foretype.learning.sentences import sentences_to_store
from foretype.model import load_model
from foretype.model.vocabulary import Vocabulary
from foretype.neural.prompt import tidied
from foretype.settings import Settings
from foretype.suggestion import Request, Taken
from foretype.text import origins
from foretype.text.credentials import redact_secrets
from foretype.text.secrets import is_named_for_secrets, looks_secret
from store import lookups
from tests.support.profiles import (
    on_disk,
    sentences,
    tables,
    write,
)

SECRETS = """Tr0ub4dor&3 P@ssw0rd passw0rd Pa$$word Summer2024! rover123 Fluffy99 Rover#12 Tiger7!
    hunter2$ x7Kp2mQ9 9f86d081884c7d659a2f AKIAEXAMPLEEXAMPLEAB ghp_madeUpTokenMadeUpToken
    sk-proj-madeuptokenmadeuptoken 123e4567-e89b-12d3-a456-426614174000 GB82WEST12345698765432
    wupxes-zikqa4-Nyrzob (Tr0ub4dor&3), qzxvbnmwrtpk xKqTmWpZrLbVnYdH"""
WORDS = """mp3 COVID-19 x86_64 SHA256 sha256 UTF-8 python3 base64 float32 i18n H2SO4 1080p 21st
    word2vec ISO8601 RFC2616 B2B A4 iPhone15 Windows11 O'Neil McDonald's getElementById AT&T
    XMLHttpRequest well-known 1990s 100mg $100million strengths catchphrase Tromsø 10:30am
    internationalisation 25-year-old PowerPoint. mid-1980s ipv6 log4j Schwarzschild 1920x1080
    ~$75/hour "What?!" (U.S.A.), [Tom]'s word(s), **Note:** I/O-bound"""
GIVEN = [
    ("Password (Netflix): Hollyhock", "Hollyhock"),
    ("Password - Treacletart", "Treacletart"),
    ("Username ada, password Rhubarbcrumble.", "Rhubarbcrumble"),
    ("The password for the laptop in the hall is Gooseberry.", "Gooseberry"),
    ("The wifi password is purple monkey dishwasher.", "dishwasher"),
    ("PIN (bank): 6161", "6161"),
    ("The key safe number is 7736.", "7736"),
    ("Site\tPassword\tNotes\nGas\tTigger7\tI pay it on the first of the month.", "Tigger7"),
]


@pytest.mark.parametrize("chunk", SECRETS.split())
def test_a_secret_is_known_by_its_shape(chunk):
    assert looks_secret(chunk)


@pytest.mark.parametrize("chunk", WORDS.split())
def test_jargon_is_not_a_secret(chunk):
    assert not looks_secret(chunk)


@pytest.mark.parametrize("signs", ["", "!@#$%^&*", string.punctuation])
@pytest.mark.parametrize(("length", "share"), [(12, 0.93), (16, 0.98), (32, 1)])
def test_generated_passwords_are_caught(length, share, signs):
    chooser = random.Random(1)
    alphabet = string.ascii_letters + string.digits + signs
    caught = [looks_secret("".join(chooser.choices(alphabet, k=length))) for _ in range(500)]
    assert sum(caught) >= share * len(caught)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Use 4111-1111-1111-1111.", "Use #."),
        ("Use 4111\xa01111\xa01111\xa01111 now", "Use # now"),
        ("It is 078-05-1120.", "It is #."),
        ("My PIN is 4821.  We went out.", "My PIN is #.  We went out."),
        ("The password for the router is swordfish.\n", "The password for the # is #.\n"),
        ("a -----BEGIN PRIVATE KEY----- abc -----END PRIVATE KEY----- b", "a # b"),
    ],
)
def test_secrets_in_text_are_blanked(text, left):
    assert redact_secrets(text, "#") == left


@pytest.mark.parametrize(
    "text",
    [
        "We met on 2024-05-17 at 10:30, and on 17.05.2024.",
        "From 1999-2004 it cost 1,250,000 pounds.",
        "I forgot my password again. The password is not the problem.",
        "The pass is closed. The key is under the mat.",
        "The error code is 404.",
        "Pin it to the card, and take 3 into account.",
    ],
)
def test_ordinary_text_is_left(text):
    assert redact_secrets(text, "#") == text


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("sam1984@example.org", True),
        ("Write to sam1984@example.org or ring 01632 960 123 or +44 1632 960123", True),
        ("Please help me change the password on my Kindle.", True),
        ("My order number is 55120", True),
        ("Pay 4111 1111 1111 1111", False),
        ("Password (Netflix): Hollyhock", False),
        ("The key safe number is 7736.", False),
        ("Rover@12", False),
        ("sam1984@example.org, password Treacletart", False),
    ],
)
def test_a_shortcut_may_hold_an_address_but_no_secret(foretype, user, text, saved):
    status, _ = foretype("profile", "shortcuts", "--add", text, "--as", "em")
    assert (status == 0, on_disk(user, text)) == (saved, saved)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("It is Tr0ub4dor&3 for now.", "Tr0ub4dor"),
        ("Pay with 4111 1111 1111 1111 today.", "4111"),
        ("Pay to GB82 WEST 1234 5698 7654 32 today", "5698"),
        *GIVEN,
        ("Log in now.\nPassword:\n\nswordfish\nThen wait.", "swordfish"),
        ("See https://sam:swordfish@example.org/ today.", "swordfish"),
    ],
)
def test_a_secret_never_reaches_the_disk(engine, user, text, secret):
    for _ in range(3):
        engine.learn_message(f"We drove home.\n{text}\nWe had a long talk.")
    assert {"We drove home.", "We had a long talk."} <= set(sentences(engine.store.reader))
    assert not on_disk(user, secret)


def test_a_suggestion_taken_in_a_secret_sentence_is_not_stored(engine, user):
    taken = [("is swordfish", "and"), ("<s>", "Marmalade"), ("name is", "Bartholomew")]
    text = "My name is Bartholomew.\nMy password is swordfish and more.\nMarmalade is my password."
    write(engine, text, taken=taken).result()
    assert tables(engine.store.reader)["taken"] == [("name is", "Bartholomew")]
    assert not on_disk(user, "swordfish") and not on_disk(user, "marmalade")


@pytest.mark.parametrize("path", sorted(NOTES.iterdir()), ids=lambda path: path.name)
def test_model_written_notes_are_caught(profile, path):
    notes = read_notes(path)
    assert len(list(leaks(notes, Blocklist(profile)))) <= 0.02 * len(notes)


def test_a_table_ends_and_its_rows_are_counted(profile):
    lines = ["Site\tPIN", "Gas\tabc", "Water\tdef", "We had tea.", "We left.", "Day\tMorning walk"]
    counted = []
    kept = sentences_to_store(lines, Blocklist(profile), lambda: counted.append(1))
    assert (list(kept), len(counted)) == (["We had tea.", "We left.", "Day", "Morning walk"], 3)


@pytest.mark.parametrize(("text", "secret"), [pair for pair in GIVEN if pair[1][0].isupper()])
def test_the_open_document_offers_no_secret(text, secret):
    text = text.replace(secret, f"{secret}x")  # a word that the bundled model lacks

    def offered(predictor, before):
        return " ".join(predictor.suggest(Request(before, count=9)).texts)

    with Engine(None, Settings()) as engine:
        predictor = engine.open()
        whole = f"I met Zorvane there.\n{text}\n"
        for end in range(len(whole)):  # as it is typed
            predictor.suggest(Request(whole[:end]))
        assert "Zorvane" in offered(predictor, f"{whole}I saw Zorv")
        assert f"{secret}x" not in offered(predictor, f"{whole}I saw {secret}")
        predictor.read(whole)
        assert "Zorvane" in offered(predictor, "I saw Zorv")
        assert f"{secret}x" not in offered(predictor, f"I saw {secret}")
    assert secret not in tidied(whole, Vocabulary(load_model("").lexicon))


@pytest.mark.parametrize(("text", "secret"), GIVEN)
def test_a_taken_secret_is_not_recorded(profile, user, text, secret):
    text = f"Zorvane rang.\n{text}"
    taken = [Taken("<s>", "Zorvane", []), Taken("<s>", secret, [])]
    written = Lesson("a.0", "document", "a.txt", text, origins.repeated(origins.OWN, text))
    lesson.learn(profile, replace(written, taken=taken), Authorship())
    assert [row[1] for row in lookups.latest_taken(profile, 9)] == ["Zorvane"]
    assert not on_disk(user, secret)


def test_a_file_is_known_by_its_name():
    secret = ["passwords.txt", "Bank PINs.docx", "myLogins.md", "door_codes.txt", "PW list.odt"]
    assert all(map(is_named_for_secrets, secret))
    assert not any(map(is_named_for_secrets, ["The Secret Garden.txt", "passport.txt", "spins.md"]))


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        (".config/msmtp/config", None),
        ("Documents/passwords.txt", None),
        ("project/.git/COMMIT_EDITMSG", "message"),
        (".cache/mail/draft.eml", "message"),
        (".cache/neomutt-host-1000-123", "message"),
        ("Documents/../letter.txt", "document"),
    ],
)
@pytest.mark.parametrize("home", ["/home/ada", "/home/.mounts/ada"])
def test_a_file_under_a_hidden_folder_is_another_programs(monkeypatch, home, name, kind):
    monkeypatch.setenv("HOME", home)
    assert source_kind(Path(home, name)) == kind


def test_a_hidden_link_to_a_visible_folder_is_another_programs(tmp_path):
    (tmp_path / "dotfiles").mkdir()
    (tmp_path / ".config").symlink_to("dotfiles")
    assert source_kind(tmp_path / "dotfiles" / "notes") == "document"
    assert source_kind(tmp_path / ".config" / "notes") is None
