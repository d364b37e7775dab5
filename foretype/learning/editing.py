"""What an editor's text teaches, and when."""

from collections.abc import Callable
from pathlib import Path

from foretype.learning.authorship import Authorship, is_another_text
from foretype.learning.batch import Target, learn
from foretype.learning.blocklist import Blocklist
from foretype.learning.file_kinds import kind_of
from foretype.learning.marker import Marker
from foretype.learning.memory import Memory
from foretype.learning.sentences import sentences_to_store
from foretype.reading import prose
from store import sources
from store.profile import Profile

SCRATCH_PAGE = "scratch page"


class DocumentLearning:
    """Make one for each text that is opened, and tell it what happens. No call blocks.

        recovered(text)            unsaved text was brought back after a crash
        set_paused(paused, text)   the only way to pause or resume while a text is open
        saving(text)               just before each save
        saved(text)                after each save; for the scratch page, also before leaving it
        saved_as(path, text)       after "save as"
        cleared(text)              the scratch page is about to be emptied; `text` is what it held
        close()                    the text is left, saved or not

    Only what the writer wrote here is learnt, and only when it is saved: never the loaded text,
    nor what was written during a pause. `learns` is False for a file that is never learnt, such
    as another program's temporary file. `topic` can be assigned; "" keeps the document's own.
    """

    def __init__(self, memory: Memory, path: Path | None, loaded_text: str) -> None:
        self.topic = ""
        self._memory = memory
        self._loaded_text = self._opened_text = loaded_text
        memory.unlearnt_texts = (loaded_text,)
        self._authorship: Authorship | None = None  # these two belong to the writer thread
        self._was_stored = False
        self._owes_a_save = False
        self._marker: Marker
        self._aim_at(path, loaded_text)
        self._crashed_while_learning = self._marker.exists()
        if path is None and self._crashed_while_learning:
            self._loaded_text = ""
            self._marker.set(memory.learning)
            self.saved(loaded_text)
        elif memory.learning and (earlier := self._marker.version_before(loaded_text)) is not None:
            self._loaded_text = earlier
            self.saved(loaded_text)
        elif path is None and loaded_text.strip():
            self._queue(self._review_marker, loaded_text)
        else:
            self._marker.set(memory.learning)

    @property
    def learns(self) -> bool:
        return self._target is not None

    def recovered(self, text: str) -> None:
        if self._crashed_while_learning:
            self.saving(self._opened_text)  # what is learnt will now be ahead of the file
            self.saved(text)
        else:
            self._marker.set(False)
            self._note(text, own=False)

    def set_paused(self, paused: bool, text: str) -> None:
        self._note(text, own=self._memory.learning)
        self._memory.paused = paused
        self._marker.set(False)
        self._memory.submit(lambda profile: self._marker.set(False))  # a queued save sets it

    def saving(self, text: str) -> None:
        target = self._target
        if target and target.kind == "document" and target.name != SCRATCH_PAGE:
            self._marker.saving(text)

    def saved(self, text: str) -> None:
        if not self._memory.learning:
            self._note(text, own=False)
            return
        topic = self.topic or None

        def store(profile: Profile, target: Target, sentences: list[str]) -> None:
            target.topic = topic
            self._owes_a_save = True
            self._store(profile, target, sentences)
            self._marker.learnt(text)
            self._owes_a_save = False
            self._review_marker(profile, target, sentences)

        self._queue(store, text)

    def saved_as(self, path: Path, text: str) -> None:
        """The learning moves to the new name with the text, so nothing is counted twice."""
        self._note(text, own=self._memory.learning)
        old = self._target
        self._marker.set(False)
        self._aim_at(path, text)
        new = self._target
        if old and new and old.name != new.name and self._memory.learning:
            self._memory.submit(lambda profile: _move(profile, old, new))
        self.saved(text)

    def cleared(self, text: str) -> None:
        self.saved(text)
        self._note("", own=True)
        target = self._target

        def retire(profile: Profile) -> None:
            self._was_stored = False
            if target and (source := target.find(profile)) and source.word_count:
                sources.retire(profile, source)

        self._memory.submit(retire)

    def close(self) -> None:
        self._memory.write_into(None)
        self._memory.submit(lambda profile: self._leave())

    def _leave(self) -> None:
        if not self._owes_a_save:
            self._marker.set(False)
        self._marker = Marker(None, "", "")  # a second call must not remove a later editor's

    def _aim_at(self, path: Path | None, text: str) -> None:
        name = str(path.resolve()) if path else SCRATCH_PAGE
        kind = kind_of(path) if path else "document"
        self._target = Target(kind, name) if kind else None
        self._memory.write_into(self._target)
        user = self._memory.user
        self._marker = Marker(user.folder if user and kind else None, name, text)

    def _review_marker(self, profile: Profile, target: Target, sentences: list[str]) -> None:
        # After a crash the whole scratch page is learnt, so none of it may be withheld.
        authorship = self._known_authorship(profile, target)
        self._marker.set(
            self._memory.learning and (target.name != SCRATCH_PAGE or authorship.is_all_own())
        )

    def _queue(self, job: Callable[[Profile, Target, list[str]], None], text: str) -> None:
        target = self._target
        if target and not self._memory.private:
            self._memory.submit(
                lambda profile: job(profile, target, _sentences(profile, target, text))
            )

    def _note(self, text: str, *, own: bool) -> None:
        """Settle who wrote the changes since the text was last seen."""
        if not own:
            self._memory.unlearnt_texts = (*self._memory.unlearnt_texts[:1], text)

        def note(profile: Profile, target: Target, sentences: list[str]) -> None:
            self._known_authorship(profile, target).update(sentences, own=own)

        self._queue(note, text)

    def _known_authorship(self, profile: Profile, target: Target) -> Authorship:
        if self._authorship is None:  # worked out late, to keep it out of the editor's start
            stored = _stored(profile, target)
            self._authorship = Authorship(_sentences(profile, target, self._loaded_text), stored)
            self._loaded_text, self._was_stored = "", bool(stored)
        return self._authorship

    def _store(self, profile: Profile, target: Target, sentences: list[str]) -> None:
        authorship = self._known_authorship(profile, target)
        stored = _stored(profile, target)
        if self._was_stored and not stored:  # it was forgotten while open
            authorship.disown_learnt()
        authorship.update(sentences, own=True)
        if not sentences:
            return  # an emptied file is about to be reused, or the deletion undone
        source = target.find(profile)
        if source and target.kind == "document" and is_another_text(stored, sentences):
            sources.retire(profile, source)
            stored = []
        own = authorship.to_learn(stored)
        if own != stored or (source and target.topic not in (None, source.topic)):
            learn(profile, target, own)
        self._was_stored = bool(own)


def _sentences(profile: Profile, target: Target, text: str) -> list[str]:
    return list(sentences_to_store(prose(text, target.name), Blocklist(profile)))


def _stored(profile: Profile, target: Target) -> list[str]:
    source = target.find(profile)
    return sources.sentences_of(profile, source.id) if source else []


def _move(profile: Profile, old: Target, new: Target) -> None:
    with profile.write():
        source = old.find(profile)
        if source and old.kind == new.kind:
            if overwritten := new.find(profile):
                sources.retire(profile, overwritten, keep_unsettled=True)
            sources.rename(profile, source.id, new.name)
            new.source_id = source.id
