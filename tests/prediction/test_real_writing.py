"""Wrapped lines, code, numbers and names."""

import random

import pytest

from foretype.learning.forgetting import forget_word
from foretype.text.tokens import WORD

REPLY = "\n\nOn 3 Jan 2027 at 10:00, Ingeborg Holm <i@example.org> wrote:\n> Hi Sam,\n"


@pytest.mark.parametrize(
    ("before", "first"),
    [
        ("It logs on every retry, which\nsho", "should"),
        ("- milk\n- eggs\nshoul", "Should"),
        ("Pens, paper, etc. wil", "will"),
        ("Well... mayb", "maybe"),
        ('"Are you ok?" sh', "she"),
        ("I haven’", "haven’t"),
        ("my resumé", "résumé"),
        ("Eba", "eBay"),
        ("That is Nakamura'", "Nakamura's"),
        ("We meet at 10:45 on Friday. Remember, at 1", "10:45"),
        ("It was 4 out of 10. Now it is about 6 out of ", "10"),
        ("Take 2.5mg now. Later take 2", "2.5mg"),
        ("Ask sam@example.org first. Write to sam@", "example.org"),
        ("See config.yaml. In config.y", "yaml"),
        ("See PLAT-2044. It follows PLAT-", "2044"),
        ("The `WebhookDispatcher` fails, so `Web", "WebhookDispatcher"),
        ("Edit src/api/worker.rs, then sr", "src/api/worker.rs"),
        ("```\ndef retry_count(x):\n    ret", "retry_count"),
    ],
)
def test_the_first_suggestion(writer, before, first):
    assert writer.offered(before)[0] == first


@pytest.mark.parametrize(
    "before", ["It costs 3.", "Write to sam@", "config.yam", "PLAT-", "```\nbecau"]
)
def test_nothing_is_better_than_nonsense(writer, before):
    assert writer.offered(before) == []


def test_no_piece_of_a_name_is_offered(writer):
    assert "Ko" not in writer.offered("When is Tadeusz ")


def test_literals_come_from_below_the_cursor_too(writer):
    writer.predictor.read("\n\ndiff --git a/x b/x\n+    retry_budget = load('/etc/jobs.conf')\n")
    assert "retry_budget" in writer.offered("Lower the retry_")
    assert "jobs.conf" in writer.offered("It reads /etc/")


def test_an_open_span_can_be_closed_by_the_same_key(writer):
    assert "WebhookDispatcher`" in writer.offered("The `WebhookDispatcher` fails, so `Web")
    assert "WebhookDispatcher`" not in writer.offered("`WebhookDispatcher` or `Web", "` fails")


def test_what_was_learnt_comes_back_whole(writer):
    kettle = "The blue kettle needs descaling every month."
    writer.learns(kettle, kettle, "It is well-established.", "A well-established rule.")
    writer.learns("It hurts 4 out of 10.", "Come over HERE now.")
    assert any("kettle needs descaling every month" in text for text in writer.offered("The blue "))
    assert "well-established" in writer.offered("It is a wel")
    assert writer.offered("about 6 out of ")[0] == "10"
    assert writer.offered("Come over her")[0] == "here"


def test_a_name_that_opens_sentences_in_lower_case_stays_so(writer):
    writer.learns("zorgrep is quick. We like zorgrep.", "zorgrep is small.")
    assert "zorgrep" in writer.offered("It works. zor")
    assert "Zorgrep" in writer.offered("It works. Zor")


def test_a_title_does_not_hide_a_plain_word(writer):
    assert "pipelines" in writer.offered("## Why Pipelines Matter\n\nI like pipel")


def test_who_is_greeted_and_who_signs(writer):
    writer.learns("Fine by me.\nCheers,\nSam", "See you there.\nCheers,\nSam")
    assert writer.offered("Yes.\nCheers,\n")[0] == "Sam"
    writer.predictor.read(REPLY)
    assert writer.offered("Hi ")[0] == "Ingeborg"


def test_one_word_does_not_fill_the_list(writer):
    writer.learns(*(f"Thanks Ingeborg{mark}" for mark in ".,!?" * 3))
    words = [WORD.findall(text) for text in writer.offered("Thanks Inge")]
    assert words.count(["Ingeborg"]) == 2


@pytest.mark.parametrize("text", ["My PIN is 4417.", "Card 4417 1234 5678 9113."])
def test_a_private_number_is_not_offered(writer, text):
    assert not writer.offered(f"{text}\nSo 44")
    assert not writer.learns(text).offered("So 44")


def test_a_forgotten_word_is_in_no_literal(writer):
    before = "See /srv/zorblatt/notes and /srv/"
    assert writer.offered(before) == ["zorblatt/notes"]
    writer.engine.store.submit(lambda profile: forget_word(profile, "zorblatt")).result()
    assert writer.offered(before) == []


@pytest.mark.parametrize("seed", range(5))
def test_a_list_does_not_depend_on_how_the_text_was_reached(writer, seed):
    chance = random.Random(seed)
    pieces = ["the worker logs ", "etc. ", "It ", "\n", "\n- ", "`a_b` ", "10:45 ", "[x](y) ", "fl"]
    text = ""
    for _ in range(40):
        text = text[: -chance.randrange(1, 9)] if chance.random() < 0.2 else text
        text += chance.choice(pieces)
        used = writer.offered(text)
        assert used == type(writer)(writer.engine).offered(text)


def test_a_ticket_does_not_put_the_next_sentence_in_capitals(writer_with):
    writer = writer_with(neural=False)
    assert "The" in writer.offered("No jitter yet; see PLAT-412.\n- ")
    assert "THE" in writer.offered("It hurts. PLEASE TURN OFF ")


def test_a_paragraph_is_not_offered_a_lists_numbers_or_a_commits_label(writer_with):
    writer = writer_with(neural=False).learns("crawler: back off between retries")
    assert "crawler:" in writer.offered("")
    assert not {"1", "2", "crawler:"} & set(writer.offered("1. Drain it.\n2. Renew it.\n\n"))
