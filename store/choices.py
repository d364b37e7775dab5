"""What the writer has decided: blocked words, approved words and shortcuts."""

from store.profile import Profile


def salt(profile: Profile) -> bytes:
    return bytes(profile.value("SELECT salt FROM profile"))


def blocked_hashes(profile: Profile) -> frozenset[bytes]:
    return frozenset(row[0] for row in profile.rows("SELECT salted_hash FROM blocked_words"))


def block(profile: Profile, salted_hash: bytes) -> None:
    with profile.write():
        profile.rows("INSERT OR IGNORE INTO blocked_words VALUES (?)", (salted_hash,))
        profile.raise_revision()


def unblock(profile: Profile, salted_hash: bytes) -> bool:
    with profile.write():
        query = "DELETE FROM blocked_words WHERE salted_hash = ? RETURNING 1"
        if not profile.rows(query, (salted_hash,)):
            return False
        # Files that have not changed may now teach more than they did.
        profile.rows("UPDATE sources SET fingerprint = ''")
        profile.raise_revision()
        return True


def reviewed_words(profile: Profile) -> dict[str, int | None]:
    """Each approved word, and the tag code that the writer gave it, if any."""
    return dict(profile.rows("SELECT form, tag_code FROM reviewed_words"))


def approve(profile: Profile, form: str, tag_code: int | None) -> None:
    with profile.write():
        profile.rows("INSERT OR REPLACE INTO reviewed_words VALUES (?, ?)", (form, tag_code))
        profile.raise_revision()


def withdraw_approval(profile: Profile, form: str) -> None:
    profile.rows("DELETE FROM reviewed_words WHERE form = ?", (form,))


def shortcuts(profile: Profile) -> dict[str, str]:
    return dict(profile.rows("SELECT abbreviation, text FROM shortcuts ORDER BY abbreviation"))


def set_shortcut(profile: Profile, abbreviation: str, text: str) -> None:
    with profile.write():
        profile.rows("INSERT OR REPLACE INTO shortcuts VALUES (?, ?)", (abbreviation, text))
        profile.raise_revision()


def delete_shortcut(profile: Profile, abbreviation: str) -> bool:
    with profile.write():
        profile.raise_revision()
        query = "DELETE FROM shortcuts WHERE abbreviation = ? RETURNING 1"
        return bool(profile.rows(query, (abbreviation,)))
