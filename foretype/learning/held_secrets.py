"""Secrets in a profile from an older release: set aside at once, and erased only when asked."""

from collections.abc import Iterator

from foretype.learning.blocklist import Blocklist
from foretype.learning.changes import apply_changes
from foretype.text.credentials import NO_CONTEXT, judge_line, possible_secrets, redact_secrets
from foretype.text.secrets import is_named_for_secrets
from foretype.text.tokens import START, WORD
from store import held, sources
from store.profile import Profile
from store.sources import Source
from store.staging import Change, Staging


def screen(profile: Profile) -> None:
    """Move secrets out of the counts, unless that was done. It reads every sentence."""
    if held.is_screened(profile):
        return
    with profile.upgrading(), profile.write():
        if held.is_screened(profile):  # another program got there first
            return
        staging, topics = Staging(profile), {}
        for source in list(sources.newest_first(profile)):
            changes = list(_secrets_in(profile, source))
            for change in changes:
                held.add_sentence(profile, source.id, change.text)
                topics[source.id, -1] = source.topic
            staging.add_changes(changes)
            words = {word for change in changes for word in possible_secrets(change.text)}
            for taken_id, text in sources.taken_texts(profile, source.id):
                written = text.replace(START, "").lower()
                if words.intersection(WORD.findall(written)) or redact_secrets(written) != written:
                    held.move_taken(profile, taken_id, text)
        apply_changes(staging, topics)
        held.mark_screened(profile)


def erase(profile: Profile) -> None:
    """Returns once they are gone from the bytes on disk."""
    with profile.write():
        held.delete_all(profile)
        sources.request_scrub(profile)
    profile.scrub()


def keep(profile: Profile) -> None:
    """They stay stored and are still never offered, and the writer is not asked again."""
    with profile.write():
        held.keep_all(profile)


def blank_blocked(profile: Profile, blocklist: Blocklist) -> None:
    """Inside `profile.write()`, take forgotten words out of what is held."""
    for row, text in held.texts(profile):
        if (redacted := blocklist.redact(text)) != text:
            held.set_text(profile, row, redacted)


def _secrets_in(profile: Profile, source: Source) -> Iterator[Change]:
    is_secret_file, context = is_named_for_secrets(source.name), NO_CONTEXT
    for sentence_id, text, tag_codes in held.tagged_sentences_of(profile, source.id):
        pieces, context = judge_line(text, context)
        if is_secret_file or any(is_secret for _, is_secret in pieces):
            yield Change(source.id, -1, sentence_id, text, tag_codes)
