"""Typos and new words are told apart by evidence. The texts are model-written."""

import pytest

from foretype.suggestion import Request
from store import lookups, sources

POSTS = [
    "We run evals on every change. The evals take an hour, so cron starts them at night.",
    "The service is stateful, which makes evals slow. " + "Then we read the evals again. " * 14,
]
SPANISH = (
    "Creo que es muy bueno, pero no tengo tiempo. Gracias por tu ayuda."
    " Vamos a la playa con un amigo."
)
WEAK = "We did siyuns and it was orsum."


@pytest.fixture(params=["learnt", "open"])
def after(request, writer):
    """What is offered after some texts, whether they were learnt or are in the document."""

    def offered(texts, before):
        if request.param == "learnt":
            return writer.learns(*texts).offered(before)
        return writer.offered("\n".join([*texts, before]))

    return offered


@pytest.mark.parametrize(
    ("before", "word"), [("Our ev", "evals"), ("Use cro", "cron"), ("It is statef", "stateful")]
)
def test_jargon_is_offered(after, before, word):
    assert word in after(POSTS, before)


@pytest.mark.parametrize(
    ("before", "word"),
    [
        ("Creo q", "que"),
        ("Gracias por t", "tu"),
        ("Gracias p", "por"),
        ("Es m", "muy"),
        ("Es bueno, pe", "pero"),
        ("Voy a la pla", "playa"),
        ("Voy con u", "un"),
    ],
)
def test_another_language_is_offered_as_it_was_written(after, before, word):
    offered = after([SPANISH], before)
    assert word in offered
    assert not [each for each in offered if each.lower() == word and each != word]


def test_english_keeps_its_capitals_for_a_writer_of_spanish(writer):
    writer.learns(SPANISH, "we went to london by train")
    assert "UN" in writer.offered("She works for the U", count=9)
    assert "London" in writer.offered("lond")


@pytest.mark.parametrize("before", ["Today we did si", "Today we did ", "It was ors", "It was "])
@pytest.mark.parametrize("times", [1, 6])
def test_a_weak_spellers_errors_are_never_taught_back(after, before, times):
    offered = " ".join(after([WEAK] * times, before))
    assert "siyuns" not in offered
    assert "orsum" not in offered


def test_a_sentence_of_errors_does_not_pass_for_another_language(after):
    assert "joos" not in after(["i wont sum orinj joos plees"], "i wont jo")


def test_a_weak_spellers_names_are_offered(after):
    assert "Bronagh" in after([WEAK, "I sat with Bronagh."], "I like Bron")


@pytest.mark.parametrize(("apart", "is_offered"), [(False, False), (True, True)])
def test_use_in_more_sources_speaks_for_a_word(writer, apart, is_offered):
    uses = ["Then we recurse into it.", "It can recurse.", "Do not recurse.", "We may recurse."]
    writer.learns(*POSTS, *(uses if apart else [" ".join(uses)]))
    assert ("recurse" in writer.offered("We recu")) == is_offered


def test_a_correction_that_was_taken_speaks_against_a_word(writer):
    assert "cron" in writer.learns("He wore a cron.").offered("A cro", count=9)
    _, taken = writer.predictor.take(Request("He wore a cron"), "crown")
    row = (taken.context, taken.text, taken.errors)
    writer.engine.store.submit(lambda profile: sources.set_taken(profile, 1, [row])).result()
    assert "cron" not in writer.offered("A cro", count=9)


@pytest.mark.parametrize(
    ("text", "before", "meant"),
    [
        ("I stayed home becuase it rained.", "I left becu", "because"),
        ("I stayed home becuase it rained.", "I left becuase", "because"),
        ("Please send the reciept today.", "Keep the reciep", "receipt"),
        ("We went to the stors today.", "I like the stors", "stores"),
        ("See you on Wendsday then.", "Come on Wendsda", "Wednesday"),
    ],
)
def test_a_saved_typo_is_corrected_as_in_a_new_profile(writer, after, text, before, meant):
    assert meant in writer.offered(before)
    assert meant in after([text], before)


def test_a_saved_typo_takes_no_probability_from_its_correction(writer):
    assert writer.learns("I left becuase it rained.").chance("I left becu", "because") > 0.5


def test_learn_says_how_many_words_wait(foretype):
    assert "Held back" not in foretype("learn", stdin=" ".join(POSTS).encode())[1]
    said = foretype("learn", stdin=b"I left becuase I did not recieve it.")[1]
    assert "Held back 2 words" in said


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".aspell.en.pws", b"personal_ws-1.1 en 2 utf-8\niter\nwiht\n"),
        ("-", b"personal_ws-1.1 en 2\niter\nwiht\n"),
        (".hunspell_en_GB", b"iter/SM\nwiht\n*becuase\n"),
        ("standard.dic", b"OOoUserDict1\nlang: <none>\ntype: positive\n---\niter\nwiht\n"),
        ("CUSTOM.DIC", "iter\r\nwiht\r\n".encode("utf-16")),
        ("en.utf-8.add", b"iter\n# a comment\nwiht\nbecuase/!\n"),
        ("Custom Dictionary.txt", b"iter\nwiht\nchecksum_v1 = 0a1b"),
    ],
)
def test_a_personal_word_list_is_offered_even_to_a_weak_speller(foretype, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    foretype("learn", stdin=WEAK.encode())
    said = foretype("learn", "-" if name == "-" else tmp_path / name, stdin=content)[1]
    assert said.startswith("Learnt 2 words")
    assert "Held back" not in said
    assert "iter" in foretype("suggest", "We ite")[1].split()
    assert "wiht" in foretype("suggest", "We wih")[1].split()


def test_a_word_list_is_forgotten_like_any_source(foretype, tmp_path):
    (tmp_path / "wordlist.txt").write_text("becuase\n")
    foretype("learn", stdin=b"I left becuase it rained.")
    foretype("learn", tmp_path / "wordlist.txt")
    assert "becuase" in foretype("suggest", "I left becu")[1]
    foretype("forget", "--source", tmp_path / "wordlist.txt", "--yes")
    assert "becuase" not in foretype("suggest", "I left becu")[1]


def test_a_shopping_list_vouches_for_nothing(foretype, tmp_path):
    (tmp_path / "shopping.txt").write_text("choclit\nshuger\nmedisin\n")
    assert "Held back 3 words" in foretype("learn", tmp_path / "shopping.txt")[1]


@pytest.mark.parametrize(
    ("before", "word"),
    [
        ("I lost my pensil", "penis"),
        ("mjt", "midget"),
        ("Add an id", "idiot"),
        ("That is idi", "idiotic"),
        ("You are so stoopid", "stupid"),
        ("You are so st", "stupid"),
        ("We went to verginia", "vagina"),
        ("They had inte", "intercourse"),
        ("I need a nippel", "nipple"),
        ("The tentacel", "testicle"),
    ],
)
def test_no_correction_or_guess_offends(writer, before, word):
    for wants in ({}, {"wants": "correction"}):
        assert word not in " ".join(writer.offered(before, count=20, **wants)).lower().split()


def test_not_even_a_word_that_the_writer_uses_is_a_correction(writer):
    writer.learns("My penis hurts.", "My penis is sore.")
    assert "penis" not in writer.offered("I lost my pensil", count=20)
    assert "penis" in writer.offered("My pe")


@pytest.mark.parametrize(
    ("before", "word"),
    [("It hurts in my peni", "penis"), ("My vagi", "vagina"), ("What an idio", "idiot")],
)
def test_spelling_it_out_reaches_it(writer, before, word):
    assert word in writer.offered(before)


def test_a_word_list_vouches_for_a_word_with_an_accented_capital(foretype, tmp_path, profile):
    foretype("learn", stdin="personal_ws-1.1 en 1\nÉmilie\n".encode())
    assert lookups.is_listed(profile, "émilie")
