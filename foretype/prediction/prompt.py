"""What the neural model reads: a personal prompt, then the text being written."""

import re
from functools import lru_cache
from importlib.resources import files

from foretype.learning.memory import Memory
from foretype.prediction.casing import capitalise
from foretype.prediction.mixture import Mixture
from foretype.prediction.vocabulary import Vocabulary
from foretype.text.secrets import redact_secrets
from foretype.text.tokens import REDACTED, WORD, is_word, split_sentences, tokenize
from store import lookups

from foretype.prediction.phrases import T
import os

_PROMPT_CHARACTERS = int(T("PC", 1400))
_SEARCHED_WORDS = int(T("SW", 12))
_REVISED_AT = eval(os.environ.get("REV", "(1200, 300, 60)"))
"""A new prompt has to be read afresh, so it is chosen only as the text passes these lengths."""
_SPACES = re.compile(r"[ \t]+")
_SENTENCE_START = re.compile(r"(?:^|(?<=[a-z]{3}[.!?] ))[a-z]", re.MULTILINE)


def subject(text: str) -> str:
    """The part of `text` by which its prompt is chosen."""
    length = next((length for length in _REVISED_AT if length <= len(text)), 0)
    return text[:length].rpartition(" ")[0]


def personal_prompt(memory: Memory, mixture: Mixture, about: str) -> str:
    """The writer's sentences that are most like `about`; examples, while they have few."""
    found: dict[int, str] = {}
    if mixture.log_history_size:
        profile, topic = memory.reader, mixture.topic
        words = _telling_words(mixture, about)
        similar = lookups.similar_sentences(profile, words, topic, 40) if words else []
        # A saved document is in the history too, and must not prompt itself.
        seen, room = set(split_sentences(about)), _PROMPT_CHARACTERS
        for number, text in similar + lookups.latest_sentences(profile, topic, 60):
            if len(text) < min(room, 300) and text not in seen and REDACTED not in text:
                seen.add(text)
                found[number] = text
                room -= len(text)
    own = "".join(f"{found[number]}\n" for number in (sorted(found) if T("SORT", 0) else reversed(found)))
    return own if len(own) > _PROMPT_CHARACTERS / 2 else _examples() + own


@lru_cache
def _examples() -> str:
    if "EX" in os.environ: return open(os.environ["EX"]).read()
    return (files("store") / "data" / "example_messages.txt").read_text("utf-8")


def _telling_words(mixture: Mixture, text: str) -> list[str]:
    """The rarest words of `text` that the writer has used before."""
    uses: dict[str, float] = {}
    for word in filter(is_word, tokenize(text)):
        number = mixture.vocabulary.opener_id(word)
        if number < len(mixture.uses) and 0 < mixture.uses[number] < 5000:
            uses[word.lower()] = float(mixture.uses[number])
    return sorted(uses, key=lambda word: (uses[word], word))[:_SEARCHED_WORDS]


def tidied(text: str, vocabulary: Vocabulary) -> str:
    """`text` as the model knows English: single spaces, the usual capitals, and no secrets."""

    def with_capitals(word: re.Match[str]) -> str:
        written = word[0]
        known = written.islower() and vocabulary.knows(written)
        return vocabulary.forms[vocabulary.id_of(written)] if known else written

    text = _SPACES.sub(" ", redact_secrets(text, "…").replace("’", "'")).replace(" \n", "\n")
    return _SENTENCE_START.sub(lambda first: capitalise(first[0]), WORD.sub(with_capitals, text))
