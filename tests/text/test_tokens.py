import pytest
from hypothesis import given
from hypothesis import strategies as st

from foretype.text.tokens import (
    MARKS,
    START,
    extend,
    fold,
    is_word,
    split_sentences,
    starts_sentence,
    tokenize,
    typed_word,
)

PIECES = [*"ab Z.!?,\"'’-()\n_%é3", "Dr.", " e.g. ", "😀", "\u0301", "日本", "http://x.y", "  "]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I can’t. Dr. O'Neil can!", "<s> I can't . <s> Dr . O'Neil can !"),
        ("well-known - really", "<s> well - known — really"),
        ('- "Yes," she said', "<s> Yes , ” she said"),
        ("so ❤\ufe0f good", "<s> so good"),
        ("3.5 of 100% at 10:30", "<s> <n> of <n> % at <n>"),
        ("see https://example.org/a, or `code`", "<s> see <x> , or <x>"),
        ("cafe\u0301\n\nnaïve", "<s> café <s> naïve"),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens.split()


@pytest.mark.parametrize(
    ("before", "typed"),
    [("I don'", "don'"), ("say 'hel", "hel"), ("and/tomor", "tomor"), ("a_b", "a_b"), ("so ", "")],
)
def test_the_typed_word(before, typed):
    assert typed_word(before) == typed


@pytest.mark.parametrize("before", ["", "It rained. ", 'It rained. "', "Why?\n", "one\n- "])
def test_where_a_sentence_starts(before):
    assert starts_sentence(before)


@pytest.mark.parametrize("before", ["Dr. ", "fruit, e.g. ", "about 3.", "example.", "J. ", "a, "])
def test_where_none_does(before):
    assert not starts_sentence(before)


@given(texts)
def test_every_token_is_a_word_or_a_known_mark(text):
    assert all(is_word(token) or token in MARKS for token in tokenize(text))


@given(texts, texts)
def test_a_text_can_be_read_on_from_any_space(first, second):
    tokens = [START]
    extend(tokens, first + " ")
    extend(tokens, second + "\n")
    assert tokens[:-1] == tokenize(f"{first} {second}")


@given(texts)
def test_sentences_hold_the_tokens_of_their_text(text):
    assert [token for each in split_sentences(text) for token in tokenize(each)] == tokenize(text)


@given(texts, texts)
def test_folding_keeps_prefixes(first, second):
    assert fold(first + second).startswith(fold(first))
