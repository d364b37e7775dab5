import random
import string

import pytest

from foretype.text.secrets import holds_secret, looks_secret, redact_secrets
from tests.learning.helpers import on_disk, sentences

SECRETS = """Tr0ub4dor&3 P@ssw0rd passw0rd Pa$$word Summer2024! rover123 Fluffy99 Rover#12 Tiger7!
    hunter2$ x7Kp2mQ9 9f86d081884c7d659a2f AKIAEXAMPLEEXAMPLEAB ghp_madeUpTokenMadeUpToken
    sk-proj-madeuptokenmadeuptoken 123e4567-e89b-12d3-a456-426614174000 GB82WEST12345698765432
    wupxes-zikqa4-Nyrzob (Tr0ub4dor&3), qzxvbnmwrtpk xKqTmWpZrLbVnYdH"""
WORDS = """mp3 COVID-19 x86_64 SHA256 sha256 UTF-8 python3 base64 float32 i18n H2SO4 1080p 21st
    word2vec ISO8601 RFC2616 B2B A4 iPhone15 Windows11 O'Neil McDonald's getElementById AT&T
    XMLHttpRequest well-known 1990s 100mg $100million strengths catchphrase Tromsø 10:30am
    internationalisation 25-year-old PowerPoint. mid-1980s ipv6 log4j Schwarzschild 1920x1080
    ~$75/hour "What?!" (U.S.A.), [Tom]'s word(s), **Note:** I/O-bound"""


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
        ("Card 4111 1111 1111 1111, thanks.", "Card #, thanks."),
        ("Use 4111-1111-1111-1111.", "Use #."),
        ("Use 4111\xa01111\xa01111\xa01111 now", "Use # now"),
        ("Pay to GB82 WEST 1234 5698 7654 32 today", "Pay to # today"),
        ("Account 12345678, sort code 12-34-56", "Account #, sort code #"),
        ("It is 078-05-1120.", "It is #."),
        ("My PIN is 4821.", "My PIN is #."),
        ("The key safe code is 2580.", "The key safe code is #."),
        ("The code for the key safe is 3317.", "The code for the key safe is #."),
        ("The gate code is 9075.", "The gate code is #."),
        ("My phone unlock code is 662211.", "My phone unlock code is #."),
        ("The safe combination is 31 07 44.", "The safe combination is #."),
        ("the pass is Rosebudd", "the pass is #"),
        ("My memorable word is Snowdropp", "My memorable word is #"),
        ("The wifi is Home and its key is bluebadger.", "The wifi is Home and its key is #."),
        ("password: correct horse battery", "password: #"),
        ("DB_PASSWORD=swordfish", "DB_PASSWORD=#"),
        ("The password for the router is swordfish. Bye", "The password for the router is #. Bye"),
        ('The password is "open sesame" now', "The password is # now"),
        ("I changed my password to marmalade today", "I changed my password to # today"),
        ("user sam password hunter2", "user sam password #"),
        ("My passphrase is blue tidy walrus. Bye", "My passphrase is #. Bye"),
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
        "The pass is closed. The key is under the mat. The error code is 404.",
        "Pin it to the card, and take 3 into account.",
    ],
)
def test_ordinary_text_is_left(text):
    assert redact_secrets(text, "#") == text


def test_a_telephone_number_can_be_saved_on_purpose():
    assert not holds_secret("Ring 01632 960 123 or +44 1632 960123")
    assert holds_secret("Pay 4111 1111 1111 1111")


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("It is Tr0ub4dor&3 for now.", "Tr0ub4dor"),
        ("Pay with 4111 1111 1111 1111 today.", "4111"),
        ("The password is swordfish as before.", "swordfish"),
        ("Log in now.\nPassword:\n\nswordfish\nThen wait.", "swordfish"),
        ("See https://sam:swordfish@example.org/ today.", "swordfish"),
    ],
)
def test_a_secret_never_reaches_the_disk(memory, user, text, secret):
    for _ in range(3):
        memory.learn_message(text).result()
    assert len(sentences(memory.reader)) >= 3
    assert not on_disk(user, secret)


def test_a_suggestion_taken_after_a_password_is_not_recorded(memory, user):
    memory.record_taken("is swordfish", "and", [], {}, before="My password is swordfish ")
    memory.record_taken("password is", "marmalade", [], {}, before="My password is ")
    memory.record_taken("name is", "Bartholomew", [], {}, before="My name is ")
    memory.wait()
    assert on_disk(user, "Bartholomew")
    assert not on_disk(user, "swordfish")
    assert not on_disk(user, "marmalade")
