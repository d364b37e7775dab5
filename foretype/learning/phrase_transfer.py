"""Adds a file's phrases to the bank, all or none, and writes the bank as CSV."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from foretype.errors import ForetypeError, UnreadableError
from foretype.files import write_atomically
from foretype.formats.phrase_lists import as_csv, read_phrases
from foretype.learning import phrase_bank
from foretype.learning.blocklist import Blocklist
from foretype.learning.shortcuts import MAX_CATEGORY, UnfitPhraseError, checked
from foretype.learning.transfer import check_destination
from foretype.settings import Settings
from foretype.text.display import counted
from foretype.text.tokens import capitalise
from foretype.users import User
from store import choices
from store.choices import SavedPhrase
from store.profile import Profile

MAX_PHRASES = 20_000
_EXAMPLES = 3


class PhraseList(NamedTuple):
    phrases: list[SavedPhrase]
    skipped: dict[str, list[str]]
    """For each reason, the texts; "" for one that must not be shown."""


def read_list(path: Path, category: str = "") -> PhraseList:
    """With a `category`, all go into it. A phrase with none goes under the file's name."""
    entries = read_phrases(path)
    if len(entries) > MAX_PHRASES:
        raise UnreadableError(path, f"it is over the limit of {MAX_PHRASES:,} phrases")
    checked(SavedPhrase("-", category))  # a bad name is an error, not a reason to skip
    found = PhraseList([], defaultdict(list))
    above = ""
    for entry in entries:
        text, name, letters = entry.phrase
        name = category.strip() or name.strip() or ("" if letters else path.stem[:MAX_CATEGORY])
        try:
            phrase = checked(SavedPhrase(text, name, letters), above)
            is_filler = not letters and not text.strip("-_.=*~ ")
            if unfit := entry.unfit or "no words" * is_filler:
                found.skipped[unfit].append(phrase.text)
            else:
                found.phrases.append(phrase)
            above = text
        except UnfitPhraseError as error:
            found.skipped[error.reason].append("")
            above = ""
    if not found.phrases:
        raise ForetypeError(" ".join([f"{path} holds no phrases.", *_skips(found.skipped)]))
    return found


def import_phrases(profile: Profile, settings: Settings, found: PhraseList) -> list[str]:
    """Nothing that is saved already is changed. Returns the lines of a report."""
    added, skipped = [], found.skipped
    with profile.write():
        blocklist, used = Blocklist(profile), set(choices.shortcuts(profile))
        present = [*phrase_bank.quick(settings), *phrase_bank.saved(profile)]
        names = {each.category.lower(): each.category for each in present}
        known = {*present, *(each._replace(abbreviation="") for each in present)}
        for text, name, letters in found.phrases:
            phrase = SavedPhrase(text, names.setdefault(name.lower(), capitalise(name)), letters)
            if phrase in known:
                skipped["already saved"].append(text)
            elif "\n".join(phrase) in blocklist:
                skipped["holds something forgotten"].append("")
            elif letters in used:
                skipped["its abbreviation is in use"].append(letters)
            else:
                added.append(phrase)
                known |= {phrase, phrase._replace(abbreviation="")}
                used |= {letters} - {""}
        if len(choices.saved_phrases(profile)) + len(added) > MAX_PHRASES:
            raise ForetypeError(f"Nothing was added: the bank holds {MAX_PHRASES:,} at most.")
        choices.add_phrases(profile, added)
    categories = list(dict.fromkeys(each.category or phrase_bank.UNSORTED for each in added))
    where = f" to {len(categories)} categories" if len(categories) > _EXAMPLES else ""
    where = where or f" to {', '.join(categories)}" * bool(categories)
    return [f"Added {counted(len(added), 'phrase')}{where}.", *_skips(skipped)]


def export_phrases(phrases: list[SavedPhrase], user: User, path: Path) -> None:
    check_destination(user, path)
    write_atomically(path, as_csv(phrases), private=True)


def _skips(skipped: dict[str, list[str]]) -> list[str]:
    lines = []
    for reason, texts in skipped.items():
        shown = [f"“{text[:30]}”" for text in dict.fromkeys(texts) if text]
        examples = ", ".join(shown[:_EXAMPLES] + ["…"] * (len(shown) > _EXAMPLES))
        lines.append(f"Skipped {len(texts):,} ({reason}){': ' * bool(shown)}{examples}")
    return lines
