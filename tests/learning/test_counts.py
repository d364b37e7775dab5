from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foretype.english.tags import TAGS
from foretype.errors import ForetypeError
from foretype.learning import changes
from foretype.learning.batch import Batch, Target
from foretype.learning.browsing import find_phrases, tags_after, words_after
from foretype.learning.forgetting import forget_word
from foretype.learning.initials import by_initials
from store.profile import Profile
from tests.support.profiles import sentences, tables, teach, uses, write

TEN_WORDS = "My old friend from school will visit us next week"


def test_the_mappings_of_a_sentence(profile):
    teach(profile, "We met Sam in 2020.", topic="diary")
    assert set(profile.rows("SELECT earlier, context, next FROM phrase_mappings")) == {
        *[("", "<s>", "We"), ("", "we", "met"), ("", "met", "Sam"), ("", "sam", "in")],
        *[("", "in", "<n>"), ("", "<n>", "."), ("", "<s> we", "met"), ("", "we met", "Sam")],
        *[("", "met sam", "in"), ("", "sam in", "<n>"), ("", "in <n>", ".")],
        *[("", "<s> we met", "Sam"), ("<s>", "we met sam", "in")],
        *[("<s> we", "met sam in", "<n>"), ("we met", "sam in <n>", ".")],
    }
    assert profile.rows("SELECT * FROM words") == [
        ("Sam", "diary", 1, 0),
        ("We", "diary", 1, 1),
        ("in", "diary", 1, 0),
        ("met", "diary", 1, 0),
    ]
    tags = "SELECT word, tag FROM word_tags JOIN tag_codes ON code = tag_code"
    assert dict(profile.rows(tags)) == {"we": "PRP", "met": "VBD", "sam": "NNP", "in": "IN"}
    assert profile.value("SELECT sum(count) FROM tag_mappings") == 6


def test_a_ten_word_sentence_gives_63_mappings_of_nine_shapes(profile):
    teach(profile, TEN_WORDS)
    tags = [TAGS[code][0] for code in profile.value("SELECT tag_codes FROM sentences")]
    for tokens, look_up in ((TEN_WORDS.split(), words_after), (tags, tags_after)):
        contexts = {tuple(tokens[i : i + n]) for n in (1, 2, 3) for i in range(11 - n)}
        shapes = Counter()
        for context in contexts:
            for run, count in look_up(profile, " ".join(context)).items():
                shapes[len(context), len(run.split())] += count
        assert shapes == {(a, b): 11 - a - b for a in (1, 2, 3) for b in (1, 2, 3)}
        assert shapes.total() == 63


def test_what_follows_is_counted_and_stops_at_the_sentence_end(profile):
    teach(profile, "Thank you so much. I thank you so. Much later, thank you.")
    assert words_after(profile, "THANK you") == {"so": 2, "so much": 1}
    assert tags_after(profile, "START").total() == 9
    with pytest.raises(ForetypeError, match="no type 'XYZ'"):
        tags_after(profile, "XYZ")


def test_a_phrase_that_ends_in_an_accented_capital_is_found(profile):
    teach(profile, "Thanks dear Émile.")
    assert list(find_phrases(profile, "dear Émile")) == [("thanks dear émile", 1)]


texts = st.lists(
    st.lists(st.sampled_from(["The", "cat", "sat", "Dr.", "7", "it's", ",", "on!"]), max_size=6),
    max_size=6,
).map(lambda lines: "\n".join(map(" ".join, lines)) + "\nThe end.")


@given(texts, texts, st.sampled_from(["", "pets"]))
def test_a_changed_document_equals_its_last_version(first, second, topic):
    with Profile.open(None, create=False) as twice, Profile.open(None, create=False) as once:
        teach(twice, first)
        teach(twice, second, topic=topic)
        teach(once, second, topic=topic)
        assert tables(twice) == tables(once)
        twice.rows("INSERT INTO sentences_fts(sentences_fts, rank) VALUES ('integrity-check', 1)")


def test_counting_in_parts_gives_the_same(profile, monkeypatch):
    text = "\n".join(f"The cat number {'abc'[n % 3]} sat down." for n in range(1200))
    teach(profile, text)
    monkeypatch.setattr(changes, "_TOKENS_IN_MEMORY", 10)
    with Profile.open(None, create=False) as other:
        teach(other, text)
        assert tables(other) == tables(profile)
    assert uses(profile, "cat") == 1200


def test_messages_count_each_time_and_documents_once(engine):
    for _ in range(3):
        engine.learn_message("Tea please.")
        write(engine, "Coffee please.", "note")
    engine.store.wait()
    assert (uses(engine.store.reader, "tea"), uses(engine.store.reader, "coffee")) == (3, 1)


def test_a_topic_is_kept_and_has_one_spelling(profile):
    teach(profile, "One.", "a", "Work")
    teach(profile, "Two.", "b", " work")
    teach(profile, "Three.", "a")
    assert profile.rows("SELECT form, topic FROM words") == [("Three", "Work"), ("Two", "Work")]


def test_odd_characters_are_stored_as_text(profile):
    teach(profile, "Cafe\u0301 \x1b[31mred\0 isn’t 100% \ud800 [/b] 😀 привет.", "a\udcff'; --")
    assert sentences(profile) == ["Café red isn't 100% [/b] 😀 привет."]


def test_changes_made_by_others_while_a_batch_is_counted(profile):
    teach(profile, "First draft.")
    batch = Batch(profile)
    batch.add(Target("document", "letter"), ["Final plumtiger draft."])
    with profile.reconnect() as other:
        interruptions = iter([lambda: teach(other, "Second go."), lambda: None])
        forget_word(other, "plumtiger")
        batch.commit(lambda share: next(interruptions)())
    assert sentences(profile) == ["Final ▒ draft."]
    assert [row[0] for row in tables(profile)["words"]] == ["Final", "draft"]


def test_initials(profile):
    teach(profile, "How are you? How are you? So see you next week Sam. I see you next week too.")
    assert by_initials(profile, "HAY") == [("How are you?", 2)]
    assert by_initials(profile, "synw") == [("see you next week", 2)]
    assert by_initials(profile, "syns") == by_initials(profile, "%_") == []


def test_initials_are_found_through_indexes(profile):
    statements = []
    profile.db.conn.set_trace_callback(statements.append)
    by_initials(profile, "hay")
    plan = str(profile.rows(f"EXPLAIN QUERY PLAN {statements[0]}"))
    assert "sentences_by_initials" in plan
    assert "SEARCH phrase_mappings USING INDEX phrases_by_initials" in plan.replace("COVERING ", "")
