"""What prediction reads from a user's profile."""

import json

from store.held import SCREENED
from store.profile import Profile

LISTED = " ✓"
"""Ends the one-word sentence that holds a word list's entry: a list is forgotten like any text."""


def revision(profile: Profile) -> int:
    return int(profile.value("SELECT revision FROM profile"))


def word_rows(profile: Profile) -> int:
    return int(profile.value("SELECT count(*) FROM words"))


def word_counts(profile: Profile) -> list[tuple[str, str, int, int]]:
    """Each form and topic, with its count and how much of that opened a sentence."""
    return profile.rows(f"SELECT form, topic, count, opening_count FROM words WHERE {SCREENED}")


def successors(
    profile: Profile, context: str, topic: str, other_topics: float
) -> list[tuple[str, str, float]]:
    """What followed `context`, and after which earlier words. Other topics' counts are scaled."""
    return profile.rows(
        "SELECT next, earlier, iif(topic = ?, count, count * ?) FROM phrase_mappings"
        f" WHERE context = ? AND {SCREENED}",
        (topic, other_topics, context),
    )


def tag_counts(profile: Profile) -> list[tuple[int, int, int, int]]:
    return profile.rows("SELECT second_last, last, next, count FROM tag_mappings")


def tags_of(profile: Profile, word: str) -> list[tuple[int, int]]:
    return profile.rows("SELECT tag_code, count FROM word_tags WHERE word = ?", (word,))


def latest_taken(profile: Profile, limit: int) -> list[tuple[str, str, list[str]]]:
    """Context, suggestion, and the spelling errors that it mended."""
    rows = profile.rows(
        f"SELECT context, suggestion, slips FROM taken WHERE {SCREENED} ORDER BY id DESC LIMIT ?",
        (limit,),
    )
    return [(context, text, json.loads(errors)) for context, text, errors in rows]


def corrected_letters(profile: Profile, limit: int) -> set[str]:
    """What had been typed when a correction was taken, among the latest taken suggestions."""
    query = """
        SELECT json_extract(slips, '$[0]') FROM (SELECT slips FROM taken ORDER BY id DESC LIMIT ?)
        WHERE slips != '[]'"""
    return {error.partition(">")[2] for (error,) in profile.rows(query, (limit,))}


def all_sentences(profile: Profile) -> list[str]:
    query = f"SELECT text FROM sentences WHERE {SCREENED} ORDER BY id"
    return [text for (text,) in profile.stream(query)]


def latest_openings(profile: Profile, topic: str, limit: int) -> list[str]:
    """The first sentences of the newest sources; only those of `topic`, if there is one."""
    rows = profile.rows(
        "SELECT (SELECT text FROM sentences WHERE source_id = sources.id ORDER BY id) FROM sources"
        f" WHERE {SCREENED} AND word_count AND ? IN ('', topic) ORDER BY id DESC LIMIT ?",
        (topic, limit),
    )
    return [text for (text,) in rows if text]


def sources_using(profile: Profile, text: str, limit: int) -> list[tuple[str, int]]:
    """The names of the sources that use these words most, and in how many sentences."""
    return profile.rows(
        "SELECT name, count(*) FROM sentences_fts"
        " JOIN sentences ON sentences.id = sentences_fts.rowid"
        " JOIN sources ON sources.id = source_id WHERE sentences_fts MATCH ?"
        " GROUP BY name ORDER BY 2 DESC, name LIMIT ?",
        (fts_phrase(text), limit),
    )


def latest_sentences(profile: Profile, limit: int) -> list[str]:
    """Less the entries of word lists."""
    newest_first = latest_with_sources(profile, limit)[::-1]
    return [text for _, text in newest_first if not text.endswith(LISTED)]


def latest_with_sources(profile: Profile, limit: int) -> list[tuple[int, str]]:
    """Each sentence's source and text, oldest first."""
    query = f"SELECT source_id, text FROM sentences WHERE {SCREENED} ORDER BY id DESC LIMIT ?"
    return profile.rows(query, (limit,))[::-1]


_MATCHING = f"""
    FROM sentences_fts JOIN sentences ON sentences.id = sentences_fts.rowid
    WHERE sentences_fts MATCH ? AND {SCREENED}"""


def sentences_using(profile: Profile, word: str, limit: int) -> list[tuple[str, int]]:
    """The latest sentences with a word, in any case and with any accents, and their sources."""
    return profile.rows(
        f"SELECT sentences.text, source_id {_MATCHING} ORDER BY sentences_fts.rowid DESC LIMIT ?",
        (fts_phrase(word), limit),
    )


def is_listed(profile: Profile, word: str) -> bool:
    """Whether a word list that was learnt has this lower-cased word."""
    query = f"SELECT 1 {_MATCHING} AND unicode_lower(sentences.text) = ? LIMIT 1"
    return bool(profile.rows(query, (f"^{fts_phrase(word)}", word + LISTED)))


def fts_phrase(text: str) -> str:
    """Quoted, so that nothing in it is read as the search language."""
    return '"{}"'.format(text.replace('"', '""').replace("\0", " "))


# The second half repeats the expressions of the index `phrases_by_initials`, or it goes unused.
_BY_INITIALS = f"""
    SELECT 1, text, count(*) FROM (
        SELECT text FROM sentences WHERE initials = :letters ORDER BY id DESC LIMIT 100
    ) WHERE {SCREENED} GROUP BY text
    UNION ALL SELECT * FROM (
        SELECT 0, context || ' ' || next, count FROM phrase_mappings
        WHERE substr(context, 1, 1) || substr(context, instr(context, ' ') + 1, 1)
                || lower(substr(next, 1, 1)) = :first_three
            AND count > 1 AND length(context) - length(replace(context, ' ', '')) = 1
        ORDER BY count DESC LIMIT 6
    ) WHERE {SCREENED}"""


def sentences_and_openings(profile: Profile, letters: str) -> list[tuple[bool, str, int]]:
    """Sentences with these initials (True), and repeated phrases with the first three (False)."""
    return profile.rows(_BY_INITIALS, {"letters": letters, "first_three": letters[:3]})


def followers(profile: Profile, context: str, letter: str) -> list[tuple[str, str, int]]:
    """(next, earlier, count) of the words with this first letter that followed a context."""
    query = """
        SELECT next, earlier, count FROM phrase_mappings
        WHERE context = :context AND next >= :letter AND next < :letter || char(1114111)"""
    cases = dict.fromkeys((letter, letter.upper()))
    return [
        row for case in cases for row in profile.rows(query, {"context": context, "letter": case})
    ]
