"""The library's four lists: what each one shows, and what deleting from it does."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from foretype.learning import browsing, forgetting, phrase_bank
from foretype.learning.shortcuts import remove_phrases
from foretype.settings import Settings
from foretype.settings.file import load_settings
from foretype.text.display import counted, on_one_line
from foretype.users import User
from foretype.workspace import copies
from foretype.workspace.recovery import RecoveryCopy, recovery_copies
from store import sources
from store.choices import SavedPhrase
from store.profile import Profile
from store.sources import Source
from tui.widgets.dialogs import Hints

_SENTENCES_SHOWN = 30


class Entry(NamedTuple):
    text: str
    detail: str
    describe: Callable[[Profile], str]
    question: str = ""
    delete: Callable[[Profile], str] | None = None
    related: Callable[[], list["Entry"]] = list
    """What the writer is asked about next, once this is deleted."""
    phrase: SavedPhrase | None = None


class Shelf(NamedTuple):
    title: str
    entries: Callable[[Profile, str, User | None], Iterator[Entry]]
    hints: Hints
    when_empty: str


def _sources(profile: Profile, search: str, user: User | None) -> Iterator[Entry]:
    for source in browsing.find_sources(profile, search):
        name = PurePath(source.name).name
        text = browsing.title(profile, source._replace(name=name))
        facts = (counted(source.word_count, "word"), source.topic, source.learnt_at[:10])
        yield Entry(
            text,
            ", ".join(filter(None, facts)),
            partial(_opening, source),
            f"Forget all that was learnt from {text}?",
            partial(_forget_source, source),
            partial(_copies_of, source, user),
        )
    if user:
        found = (copy for copy in recovery_copies(user) if search.lower() in copy.name.lower())
        yield from (_copy_entry(copy, user) for copy in found)


def _copies_of(source: Source, user: User | None) -> list[Entry]:
    return [_copy_entry(copy, user) for copy in copies.copies_of(user, [source])] if user else []


def _copy_entry(copy: RecoveryCopy, user: User) -> Entry:
    """Its text is not shown: a private session may have written it."""
    return Entry(
        PurePath(copy.name or copy.path).name,
        f"unsaved, {counted(len(copy.text.split()), 'word')}",
        lambda _: f"{copy.path} holds {copies.describe(copy)}.",
        copies.warning_before_removing(copy),
        lambda _: copies.remove(user, copy),
    )


def _words(profile: Profile, search: str, user: User | None) -> Iterator[Entry]:
    for form, uses, approved in browsing.find_words(profile, search):
        yield Entry(
            form,
            counted(uses, "use") + ", approved" * approved,
            partial(_examples, form),
            f"Erase '{form}' and never offer it?",
            partial(_forget_word, form, user),
        )


def _phrases(profile: Profile, search: str, _: User | None) -> Iterator[Entry]:
    for phrase, uses in browsing.find_phrases(profile, search):
        yield Entry(phrase, counted(uses, "use"), partial(_examples, phrase))


def _shortcuts(profile: Profile, search: str, user: User | None) -> Iterator[Entry]:
    settings = load_settings(user) if user else Settings()
    return map(_phrase_entry, phrase_bank.listed(profile, settings, search))


def _phrase_entry(phrase: SavedPhrase) -> Entry:
    text, category, letters = phrase
    return Entry(
        f"{category} {letters}".strip(),
        on_one_line(text),
        lambda _: text,
        f"Delete the shortcut '{letters}'?" if letters else f"Delete “{text[:60]}”?",
        partial(_remove_phrase, phrase),
        phrase=phrase,
    )


def _opening(source: Source, profile: Profile) -> str:
    sentences = sources.sentences_of(profile, source.id, _SENTENCES_SHOWN + 1)
    more = " …" * (len(sentences) > _SENTENCES_SHOWN)
    return f"{source.name}\n\n{' '.join(sentences[:_SENTENCES_SHOWN])}{more}"


def _examples(text: str, profile: Profile) -> str:
    found = islice(browsing.examples(profile, text), _SENTENCES_SHOWN)
    lines = [f"{sentence}  ({PurePath(name).name})" for sentence, name in found]
    return "\n\n".join(lines) or "You added it, and have not used it yet."


def _forget_source(source: Source, profile: Profile) -> str:
    forgetting.forget_sources(profile, [source.id])
    return f"Forgot {counted(source.word_count, 'word')}."


def _forget_word(word: str, user: User | None, profile: Profile) -> str:
    forgetting.forget_word(profile, word)
    return copies.note_after_forgetting(profile, word, user)


def _remove_phrase(phrase: SavedPhrase, profile: Profile) -> str:
    remove_phrases(profile, [phrase])
    return f"Deleted '{phrase.abbreviation or phrase.text[:60]}'."


SOURCES = Shelf("Sources", _sources, [("d", "Forget")], "Nothing has been learnt yet.")
WORDS = Shelf(
    "Words", _words, [("a", "Add"), ("d", "Forget"), ("r", "Restore")], "No words are learnt yet."
)
PHRASES = Shelf("Phrases", _phrases, [], "No phrase has been used twice yet.")
SHORTCUTS = Shelf(
    "Shortcuts",
    _shortcuts,
    [("a", "Add"), ("e", "Edit"), ("d", "Delete")],
    "Save a text here, under a few letters or in a category of the phrase bank.",
)
SHELVES = (SOURCES, WORDS, PHRASES, SHORTCUTS)
