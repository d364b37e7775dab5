"""Queries for looking through what was learnt. None of them is on the typing path."""

from collections.abc import Iterator

from store.held import SCREENED
from store.lookups import fts_phrase
from store.profile import Profile


def tagged_sentences(profile: Profile) -> Iterator[tuple[int, int, str, str, bytes]]:
    """Every sentence as (id, source id, topic, text, tag codes)."""
    return profile.stream(
        "SELECT sentences.id, source_id, topic, text, tag_codes"
        " FROM sentences CROSS JOIN sources ON sources.id = source_id"
    )


def sentences_with(profile: Profile, phrase: str) -> Iterator[tuple[str, str]]:
    """(text, source name), newest first. The match ignores case, accents and punctuation."""
    return profile.stream(
        "SELECT sentences.text, name FROM sentences_fts"
        " JOIN sentences ON sentences.id = sentences_fts.rowid"
        " JOIN sources ON sources.id = source_id"
        " WHERE sentences_fts MATCH ? ORDER BY sentences_fts.rowid DESC",
        (fts_phrase(phrase),),
    )


def tag_sequences_with(profile: Profile, codes: bytes) -> Iterator[bytes]:
    query = "SELECT tag_codes FROM sentences WHERE instr(tag_codes, ?) OR ? = x''"
    return (row[0] for row in profile.stream(query, (codes, codes)))


def word_forms(profile: Profile) -> Iterator[tuple[str, int, int]]:
    """Every cased form as (form, count, how many of those opened a sentence)."""
    return profile.stream("SELECT form, sum(count), sum(opening_count) FROM words GROUP BY form")


def commonest_tag(profile: Profile, word: str) -> int | None:
    query = "SELECT tag_code FROM word_tags WHERE word = ? ORDER BY count DESC, tag_code LIMIT 1"
    code: int | None = profile.value(query, (word,))
    return code


def three_token_phrases(profile: Profile, containing: str) -> Iterator[tuple[str, int]]:
    """Lower-cased runs of three tokens, commonest first. Without a search, only repeated ones."""
    repeated = "" if containing else "count > 1 AND"
    return profile.stream(
        "SELECT context || ' ' || unicode_lower(next) AS phrase, sum(count) AS total"
        " FROM phrase_mappings"
        f" WHERE {repeated} length(context) - length(replace(context, ' ', '')) = 1"
        " AND instr(phrase, ?) GROUP BY phrase ORDER BY total DESC, phrase",
        (containing,),
    )


def recent_messages(profile: Profile, names: list[str], limit: int) -> list[str]:
    """The last messages of those names as they were stored, oldest first."""
    query = f"""
        SELECT (SELECT group_concat(text, ' ') FROM sentences WHERE source_id = sources.id)
        FROM sources WHERE kind = 'message' AND word_count > 0 AND {SCREENED}
        AND name IN ({", ".join("?" * len(names))})
        ORDER BY id DESC LIMIT ?"""
    return [text for (text,) in reversed(profile.rows(query, (*names, limit)))]


def sources_with(profile: Profile, phrase: str) -> set[int]:
    query = """
        SELECT DISTINCT source_id FROM sentences
        WHERE id IN (SELECT rowid FROM sentences_fts WHERE sentences_fts MATCH ?)"""
    return {source_id for (source_id,) in profile.rows(query, (fts_phrase(phrase),))}


def totals(profile: Profile) -> tuple[int, int, int]:
    """The numbers of sources, of words written, and of different words."""
    [row] = profile.rows(
        "SELECT count(*), coalesce(sum(word_count), 0),"
        " (SELECT count(DISTINCT word) FROM word_tags) FROM sources"
    )
    return row[0], row[1], row[2]
