"""Each method against figures worked by hand."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foretype.classic import build, ngram_methods
from foretype.errors import ForetypeError
from foretype.settings import METHODS
from foretype.text.tokens import START, extend

CLASSIC = METHODS[1:]
# 12 words: i 3, like 3, tea 3, cake 1, we 1, want 1
TOY = ["I like tea", "I like cake", "We like tea", "I want tea"]


def predict(method, text, prefix="", count=9):
    tokens = [START]
    extend(tokens, text)
    return method.predict(tokens, prefix, count)


def assert_scores(ranked, **expected):
    assert [word for word, _ in ranked] == list(expected)
    assert dict(ranked) == pytest.approx(expected)


def test_katz_gives_the_freed_mass_to_unseen_words_by_their_frequency():
    # After "like": tea 2, cake 1. The discounts free 1/3 for the other 8 occurrences.
    assert_scores(
        predict(build("katz", TOY), "they like"),
        tea=1.5 / 3,
        cake=0.5 / 3,
        i=3 / 24,
        like=3 / 24,
        want=1 / 24,
        we=1 / 24,
    )


def test_katz_backs_off_through_each_order():
    # After "we like": tea 1. The freed half goes to the others, whose bigram mass is a half too.
    scores = dict(predict(build("katz", TOY), "so we like"))
    assert scores["tea"] == pytest.approx(1 / 2)
    assert scores["cake"] == pytest.approx(1 / 6)
    # After "i like": tea 1, cake 1. The freed half goes to words whose bigram mass is a third.
    scores = dict(predict(build("katz", TOY), "so I like"))
    assert scores["tea"] == scores["cake"] == pytest.approx(1 / 4)
    assert scores["we"] == pytest.approx(1 / 2 * (1 / 24) / (1 / 3))


phrases = st.lists(st.sampled_from("abc"), min_size=1, max_size=7).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(phrases, min_size=1, max_size=6), phrases)
def test_each_katz_distribution_sums_to_one(sentences, context):
    assert sum(p for _, p in predict(build("katz", sentences), context)) == pytest.approx(1)


@pytest.mark.parametrize("name", ["katz", "stupid-backoff"])
def test_the_back_off_methods_see_four_words_back_and_no_further(name):
    method = build(name, ["p a b c d one"] + ["q a b c d two"] * 2 + ["e b c d three"] * 5)
    assert predict(method, "p a b c d")[0][0] == "two"
    assert predict(method, "z b c d")[0][0] == "three"


def test_stupid_backoff_fills_the_list_from_shorter_contexts():
    # "<s> we like" has tea; two words shorter, "like" adds cake; then plain frequency.
    assert_scores(
        predict(build("stupid-backoff", TOY), "We like", count=3),
        tea=1,
        cake=0.4**2 * 1 / 3,
        i=0.4**3 * 3 / 12,
    )


def test_stupid_backoff_prunes_rare_ngrams_of_a_long_text(monkeypatch):
    sentences = ["we like cake"] * 3 + ["i like tea"] * 4
    assert predict(build("stupid-backoff", sentences), "we like")[0][0] == "cake"
    monkeypatch.setattr(ngram_methods, "TOKENS_PER_MIN_COUNT", 1)
    ranked = predict(build("stupid-backoff", sentences), "we like")
    assert [word for word, _ in ranked] == ["tea", "like", "i"]


def test_sentence_match_weighs_last_words_in_order_and_earlier_words_anywhere():
    method = build(
        "sentence-match",
        [
            "we go to the park",  # go to the: 3
            "we go to the beach if it is sunny",  # and sunny: 3.5
            "run to the shop",  # to the: 2
            "go and feed the cat",  # the: 1
            "nothing in common",
        ],
    )
    assert_scores(
        predict(method, "sunny days go to the"),
        beach=3.5 / 13,
        park=3 / 13,
        shop=2 / 13,
        cat=1 / 13,
    )


def test_sentence_match_breaks_ties_by_frequency_then_recency():
    method = build("sentence-match", ["my dog", "my dog", "my ant", "my yak", "my cat"])
    assert [word for word, _ in predict(method, "my")] == ["dog", "cat", "yak", "ant"]


def test_weighted_sum_adds_count_times_probability_over_both_lists():
    # After "b": one 2, two 3, three 5. After "a b": two 1, three 5. The lists total 16.
    sentences = ["x b one"] * 2 + ["x b two"] * 2 + ["a b two"] + ["A, 42 b: three!"] * 5
    assert_scores(
        predict(build("weighted-sum", sentences), "a b"),
        three=(5 * 5 / 10 + 5 * 5 / 6) / 16,
        two=(3 * 3 / 10 + 1 * 1 / 6) / 16,
        one=(2 * 2 / 10) / 16,
    )


def test_weighted_sum_takes_five_continuations_a_list():
    method = build("weighted-sum", [f"go {word}" for word in ["a", "b", "c", "d", "e", "f"]])
    assert_scores(predict(method, "we go"), **dict.fromkeys("abcde", 1 / 6 / 5))


@pytest.mark.parametrize("name", CLASSIC)
class TestEveryMethod:
    def test_completes_a_folded_prefix_in_lower_case(self, name):
        method = build(name, ["The Café is shut", "The dog is in"])
        assert [word for word, _ in predict(method, "THE", "cafe")] == ["café"]

    def test_offers_only_words(self, name):
        ranked = predict(build(name, ["Yes, 12 of them.", "Yes!", "Yes please"]), "yes")
        assert ranked
        assert all(word.isalpha() for word, _ in ranked)

    def test_starts_afresh_with_each_sentence(self, name):
        method = build(name, TOY)
        assert predict(method, "We like. ") == predict(method, "")
        assert predict(method, "")[0][0] == "i"

    def test_needs_only_the_end_of_a_long_sentence(self, name):
        assert build(name, TOY).predict(["so", "we", "like"], "", 1)[0][0] == "tea"

    def test_offers_nothing_without_text(self, name):
        assert predict(build(name, []), "one two three four five") == []
        assert predict(build(name, []), "") == []


def test_an_unknown_method_is_told_the_known_ones():
    with pytest.raises(ForetypeError, match="katz, stupid-backoff"):
        build("magic", TOY)
