"""Exact unlearning. Each function returns once the text is gone from the bytes on disk."""

import os
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from foretype.errors import ForetypeError
from foretype.learning import held_secrets
from foretype.learning.blocklist import Blocklist, plain_word, plain_words
from foretype.learning.changes import apply_changes
from foretype.learning.sentences import sentences_to_store, storable
from foretype.text.tokens import WORD
from store import choices, library, sources
from store.profile import Profile
from store.sources import Source
from store.staging import Change, Staging

_TELLING_LENGTH = 4  # a shorter word of a forgotten text gives nothing away


def one_word(text: str) -> str:
    """`text` without the spaces and punctuation around it. Raises unless it is one word."""
    words = WORD.findall(text)
    if len(words) != 1 or not any(map(str.isalpha, words[0])):
        raise ForetypeError(f"'{text[:60]}' is not one word. Give the words one at a time.")
    return str(words[0]).replace("’", "'")


def forgettable(text: str) -> str:
    """`text` on one line. Raises unless there is a word or a number in it."""
    try:  # in an ASCII locale, an argument's other bytes arrive undecoded
        text = text.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise ForetypeError("The text to forget is not valid UTF-8. Check your locale.") from None
    if not any(map(str.isalnum, text)):
        raise ForetypeError(f"'{text[:60]}' has no letters or digits, so it cannot be forgotten.")
    return " ".join(text.split())


def forget_word(profile: Profile, word: str) -> int:
    """Erase and block a word, a number or any longer text. Returns how many sentences held it."""
    word = forgettable(word)
    with profile.write():
        blocklist = Blocklist(profile)
        choices.block(profile, [] if blocklist.entries_for(word) else [blocklist.hash_of(word)])
        erased = erase_blocked(profile, Blocklist(profile), max(plain_words(word), key=len))
    profile.scrub()
    return erased


def warning_before_forgetting(profile: Profile, word: str) -> str:
    """A question to ask first, or "" if nothing that was learnt would be erased."""
    blocklist, plain = Blocklist(profile, only=word), plain_word(word)
    forms = library.word_forms(profile)
    if not (uses := sum(n for form, n, _ in forms if plain in form.lower() and form in blocklist)):
        return ""
    erased = "Its one use" if uses == 1 else f"Its {uses:,} uses"
    return f"Forget “{word}”? {erased} in what was learnt will be erased for good."


def restore_word(profile: Profile, word: str) -> bool:
    """Allow a forgotten text again. False if it was not blocked. Erased uses stay erased."""
    entries = Blocklist(profile).entries_for(forgettable(word))
    for entry in entries:
        choices.unblock(profile, entry)
    return bool(entries)


def erase_blocked(profile: Profile, blocklist: Blocklist, only: str = "") -> int:
    """Inside `profile.write()`, blank what is blocked out of the texts that contain `only`."""
    topics: dict[tuple[int, int], str] = {}
    erased, erased_words = 0, set[str]()

    def changes() -> Iterator[Change]:
        nonlocal erased
        # Several words may run over a full stop, so then a source's sentences are read together.
        together = itemgetter(1 if blocklist.longest > 1 else 0)
        for _, group in groupby(library.tagged_sentences(profile), together):
            rows = list(group)
            if only not in (whole := "\n".join(row[3] for row in rows)).lower():
                continue
            for row, redacted in zip(rows, blocklist.redact(whole).split("\n"), strict=True):
                sentence_id, source_id, topic, text, tag_codes = row
                if redacted != text:
                    erased += 1
                    erased_words.update(set(plain_words(text)) - set(plain_words(redacted)))
                    topics[source_id, -1] = topics[source_id, 1] = topic
                    yield Change(source_id, -1, sentence_id, text, tag_codes)
                    for number, rest in enumerate(sentences_to_store([redacted], blocklist)):
                        yield Change(source_id, 1, None if number else sentence_id, rest, None)

    staging = Staging(profile)
    staging.add_changes(changes())
    _apply(profile, staging, topics)
    # A taken suggestion is stored with two words of context, so it may hold only part of a text.
    telling = {word for word in erased_words if len(word) >= _TELLING_LENGTH}
    for taken_id, text in sources.taken_texts(profile):
        if text in blocklist or telling.intersection(plain_words(text)):
            sources.delete_taken(profile, taken_id)
    held_secrets.blank_blocked(profile, blocklist)
    for form in choices.reviewed_words(profile):
        if form in blocklist:
            choices.withdraw_approval(profile, form)
    return erased


def forget_sources(profile: Profile, source_ids: Sequence[int]) -> None:
    with profile.write():
        staging = Staging(profile)
        topics = {}
        for source_id in source_ids:
            if source := sources.by_id(profile, source_id):
                topics[source_id, -1] = source.topic
                staging.compare(source_id, source_id, keep_common=False)
        _apply(profile, staging, topics)
        for source_id in source_ids:
            sources.delete(profile, source_id)
    profile.scrub()


def forget_last_message(profile: Profile) -> bool:
    """False if there is no message."""
    source = sources.last_message(profile)
    if source:
        forget_sources(profile, [source.id])
    return source is not None


def sources_called(profile: Profile, name: str) -> list[Source]:
    """The sources of a file or of a folder, even a deleted one; or of that name or `#number`."""
    if not name.strip():
        return []
    path = storable(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111 - never raises
    folder = path.rstrip(os.sep) + os.sep
    return [
        source
        for source in sources.newest_first(profile)
        if source.name in (name, path) or source.name.startswith(folder) or name == f"#{source.id}"
    ]


def _apply(profile: Profile, staging: Staging, topics: dict[tuple[int, int], str]) -> None:
    apply_changes(staging, topics)
    sources.request_scrub(profile)
    profile.raise_revision()
