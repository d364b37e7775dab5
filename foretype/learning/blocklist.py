"""The words that a writer has had forgotten. Only their salted hashes are kept."""

import hashlib
import unicodedata
from functools import lru_cache

from foretype.text.tokens import REDACTED, WORD
from store import choices
from store.profile import Profile


def plain_word(word: str) -> str:
    """The spelling that is blocked: any case and either apostrophe count as the same."""
    return unicodedata.normalize("NFC", word).lower().replace("’", "'")


class Blocklist:
    """The blocked words at the moment it was made. A word's possessive is blocked with it."""

    def __init__(self, profile: Profile) -> None:
        self._salt = choices.salt(profile)
        self.hashes = choices.blocked_hashes(profile)
        self._is_blocked = lru_cache(maxsize=50_000)(self._check)

    def __len__(self) -> int:
        return len(self.hashes)

    def __contains__(self, word: str) -> bool:
        return bool(self.hashes) and self._is_blocked(word)

    def hash_of(self, text: str) -> bytes:
        data = plain_word(text).encode(errors="replace")
        return hashlib.blake2b(data, key=self._salt, digest_size=16).digest()

    def redact(self, text: str) -> str:
        if not self.hashes:
            return text
        return str(WORD.sub(lambda word: REDACTED if self._is_blocked(word[0]) else word[0], text))

    def _check(self, word: str) -> bool:
        word = plain_word(word)
        forms = {word, *word.removesuffix("'s").split("_")}
        return any(self.hash_of(form) in self.hashes for form in forms)
