"""Learns the files, folders and mail that a user names, and reports what came of it."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from foretype.errors import ForetypeError, UnreadableError
from foretype.formats import commits, word_lists
from foretype.formats.readers import Skipped
from foretype.formats.sources import read_bytes, read_paths
from foretype.learning.batch import Batch, Target
from foretype.learning.changes import Learnt
from foretype.learning.forgetting import forget_sources
from foretype.learning.review import count_new
from foretype.settings import Settings
from foretype.text.display import counted
from store import choices, sources
from store.profile import Profile

STANDARD_INPUT = "standard input"

# A merge touches pages all over the profile, so small files share one. Batches start small, so
# that Ctrl+C loses little, and stop growing before a merge keeps other programs waiting long.
_SMALLEST_BATCH = 500_000  # characters
_LARGEST_BATCH = 10_000_000

_LARGEST_HASHED = 2_000_000_000  # bytes; a larger file is compared by its sentences, or refused

Watcher = Callable[[str, float | None], None]
"""Told what is being done, and what share of that is done, if known. It may raise to stop."""


@dataclass
class Report:
    learnt: Learnt = field(default_factory=Learnt)
    sources: int = 0
    unchanged: int = 0
    moved: int = 0
    secrets: int = 0
    skipped: list[Skipped] = field(default_factory=list)

    def summary(self, profile: Profile, settings: Settings) -> list[str]:
        lines = []
        learnt = self.learnt
        if self.sources:
            new_words, waiting = count_new(profile, settings, learnt.unseen_words)
            lines.append(
                f"Learnt {counted(learnt.words, 'word')} from {counted(self.sources, 'source')}:"
                f" {counted(new_words, 'new word')}, {counted(learnt.phrases, 'phrase')}."
            )
            if waiting:
                lines.append(
                    f"Held back {counted(waiting, 'word')} that may be misspelt:"
                    " see 'foretype profile words --new'."
                )
        if learnt.words_unlearnt:
            lines.append(f"Unlearnt {counted(learnt.words_unlearnt, 'word')} of earlier versions.")
        if self.moved:
            lines.append(f"{counted(self.moved, 'source')} moved or renamed, and counted once.")
        if self.secrets:
            lines.append(
                f"Skipped {counted(self.secrets, 'sentence')} that may give a password or a code."
            )
        if self.unchanged:
            lines.append(f"{counted(self.unchanged, 'source')} unchanged since last time.")
        return lines + [f"Skipped {one.name}: {one.reason.rstrip('.')}." for one in self.skipped]


class Importer:
    """`report` tells of what has reached the profile, also after an interruption.

    With `topic` None, a file that was learnt before keeps its topic.
    """

    def __init__(
        self,
        profile: Profile,
        topic: str | None = None,
        senders: Sequence[str] = (),
        watch: Watcher = lambda doing, share: None,
    ) -> None:
        self.report = Report()
        self._profile = profile
        self._topic = topic
        self._senders = senders
        self._watch = watch
        self._batch = Batch(profile)
        self._characters_done = 0
        self._seed = choices.salt(profile) + repr(sorted(senders)).encode()

    def learn_paths(self, paths: Iterable[Path]) -> None:
        changed: dict[Path, Target] = {}

        def has_changed(path: Path) -> bool:
            changed[path] = Target("document", str(path), self._topic, self._fingerprint(path))
            return self._has_changed(changed[path])

        for found in read_paths(paths, senders=self._senders, wanted=has_changed):
            if isinstance(found, Skipped):
                self._skip(found)
            else:
                self._add(changed.pop(found.path), word_lists.read(found.path) or found.paragraphs)
        self._commit()

    def learn_bytes(self, data: bytes) -> None:
        """Learn standard input. It is named for its contents, so the same input counts once."""
        fingerprint = hashlib.sha256(self._seed + data).hexdigest()
        target = Target("document", f"{STANDARD_INPUT} {fingerprint[:8]}", self._topic, fingerprint)
        if self._has_changed(target):
            paragraphs = read_bytes(data, STANDARD_INPUT, senders=self._senders, on_skip=self._skip)
            self._add(target, word_lists.entries(data, STANDARD_INPUT) or paragraphs)
        self._commit()

    def _fingerprint(self, path: Path) -> str:
        try:
            if commits.is_repository(path):
                state = commits.repository_state(path)
                return hashlib.sha256(self._seed + state.encode()).hexdigest()
            if path.is_dir():  # a Maildir, whose messages are never edited
                names = sorted(str(message) for message in path.glob("*/*"))
                return hashlib.sha256(self._seed + ascii(names).encode()).hexdigest()
            if not path.is_file() or path.stat().st_size > _LARGEST_HASHED:
                return ""
            with path.open("rb") as file:
                return hashlib.file_digest(file, lambda: hashlib.sha256(self._seed)).hexdigest()
        except (OSError, UnreadableError):
            return ""

    def _skip(self, skipped: Skipped) -> None:
        if Target("document", skipped.name).find(self._profile):
            note = "What it taught before is kept; `foretype forget --source` removes it"
            skipped = Skipped(skipped.name, f"{skipped.reason.rstrip('.')}. {note}")
        self.report.skipped.append(skipped)

    def _has_changed(self, target: Target) -> bool:
        source = target.find(self._profile)
        same = (
            source is not None
            and source.fingerprint == target.fingerprint != ""
            and source.topic == target.topic_in(self._profile, source)
        )
        self.report.unchanged += same
        return not same

    def _add(self, target: Target, paragraphs: Iterable[str]) -> None:
        name = STANDARD_INPUT if target.name.startswith(STANDARD_INPUT) else target.name
        try:
            if not self._batch.add(target, self._watched(name, paragraphs)):
                self.report.skipped.append(Skipped(name, "it has no words to learn"))
        except UnreadableError as error:
            self._skip(Skipped(name, error.reason))
        if self._batch.characters > min(self._characters_done + _SMALLEST_BATCH, _LARGEST_BATCH):
            self._commit()

    def _watched(self, name: str, paragraphs: Iterable[str]) -> Iterator[str]:
        for number, paragraph in enumerate(paragraphs):
            if number % 200 == 0:
                self._watch(f"Reading {Path(name).name}", None)
            yield paragraph

    def _commit(self) -> None:
        batch = self._batch
        count = len(batch.targets)
        doing = Path(batch.targets[0].name).name if count == 1 else counted(count, "source")
        duplicates = self._follow_moves(batch.targets)
        self.report.learnt.add(batch.commit(lambda share: self._watch(f"Learning {doing}", share)))
        if duplicates:
            forget_sources(self._profile, duplicates)
        self.report.sources += count
        self.report.secrets += batch.secrets
        self._characters_done += batch.characters
        self._batch = Batch(self._profile)

    @cached_property
    def _missing(self) -> set[int]:
        """The sources whose files are no longer where they were learnt."""
        return {
            source.id
            for source in sources.newest_first(self._profile)
            if source.kind == "document"
            and Path(source.name).is_absolute()
            and not os.path.lexists(source.name)
        }

    def _follow_moves(self, targets: list[Target]) -> list[int]:
        """Give each missing file's source the name of the new file that has its text.

        Returns the sources to forget instead, because that name has a source already.
        """
        if not targets or not self._missing:
            return []
        duplicates = []
        pairs = sources.repeated_sources(self._profile, self._missing)
        with self._profile.write():
            for slot, source_id in pairs:
                target = targets[slot]
                if source_id in self._missing and Path(target.name).is_absolute():
                    self._missing.remove(source_id)
                    if (source := target.find(self._profile)) is None:
                        sources.rename(self._profile, source_id, target.name)
                    elif source.id == source_id:  # its name is not UTF-8, so it only seemed missing
                        continue
                    else:
                        duplicates.append(source_id)
                    self.report.moved += 1
        return duplicates


def check_found(paths: Iterable[Path]) -> None:
    """Refuse a mistyped path before anything is learnt."""
    for path in paths:
        try:
            path.stat()
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", "not a path")
            raise ForetypeError(f"Cannot learn from {path}: {reason}.") from error
