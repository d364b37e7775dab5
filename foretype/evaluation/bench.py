"""Runs trials on throwaway copies of a profile, so that each starts from the same knowledge."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from foretype.engine import PREDICTORS, Engine
from foretype.errors import ForetypeError
from foretype.evaluation.typist import Record, SimulatedTypist, with_slips
from foretype.learning.batch import Batch, Target
from foretype.learning.importing import Importer, check_found
from foretype.prediction.predictor import Predictor
from foretype.settings import Settings
from foretype.suggestion import NEVER, Answer, Request
from foretype.users import User
from store import sources
from store.profile import Profile
from store.transfer import copy_profile


@dataclass(frozen=True)
class Trial:
    """The conditions under which a text is typed."""

    settings: Settings
    method: str = "mixture"
    without: frozenset[str] = frozenset()
    pinned_topic: str | None = None
    referee: bool = False
    """No free space after punctuation, and each list is exactly the engine's."""
    plain_words: bool = False
    """The text is in lower case, so the suggestions are shown in lower case too."""
    updating: bool = True
    """Taking a suggestion raises its frequency."""
    learning: bool = True
    """Each document is learnt once it is typed."""
    slips: bool = False

    def __post_init__(self) -> None:
        if unknown := self.without - set(PREDICTORS):
            raise ForetypeError(
                f"There is no predictor '{min(unknown)}'. Use one of {', '.join(PREDICTORS)}."
            )

    def with_settings(self, **changes: object) -> "Trial":
        return replace(self, settings=replace(self.settings, **changes))  # type: ignore[arg-type]


class _TemporaryUser(User):
    """A user whose name is the path of their folder."""

    def __post_init__(self) -> None:
        pass

    @property
    def folder(self) -> Path:
        return Path(self.name)


class _LowerCasePredictor(Predictor):
    def suggest(self, request: Request, deadline: float = NEVER) -> Answer:
        found = super().suggest(request, deadline).suggestions
        return Answer([each._replace(text=each.text.lower()) for each in found])


class Bench:
    """Holds what has been learnt for the trials, and runs them."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        """What each trial starts from."""

    @property
    def has_text(self) -> bool:
        return any(source.word_count for source in sources.newest_first(self.profile))

    def has_learnt(self, path: Path) -> bool:
        return sources.document(self.profile, os.path.realpath(path)) is not None

    def learn_path(self, path: Path, topic: str | None = None) -> list[str]:
        """As `foretype learn` would. Returns a line for each file that was skipped."""
        check_found([path])
        importer = Importer(self.profile, topic)
        importer.learn_paths([path])
        report = importer.report
        skipped = [f"Skipped {one.name}: {one.reason.rstrip('.')}." for one in report.skipped]
        if not (report.sources or report.unchanged):
            raise ForetypeError(" ".join([f"Nothing was learnt from {path}.", *skipped[:1]]))
        return skipped

    def learn_messages(self, documents: list[str], topic: str | None = None) -> None:
        """As `foretype serve` would, given each document in turn."""
        batch = Batch(self.profile)
        for document in documents:
            batch.add(Target("message", "message", topic), document.split("\n"))
        batch.commit()

    def check(self, trial: Trial) -> None:
        """Refuse a trial that needs something that has not been learnt."""
        if trial.method != "mixture" and not self.has_text:
            raise ForetypeError(
                f"The {trial.method} method needs learnt text. Give it some with --learn PATH."
            )
        if trial.pinned_topic and trial.pinned_topic not in sources.topics(self.profile):
            raise ForetypeError(
                f"There is no topic '{trial.pinned_topic}'. Learn it with --learn-topic."
            )

    @contextmanager
    def engine(self, trial: Trial) -> Iterator[Engine]:
        settings = replace(
            trial.settings, layout="slots", predict="always", learn=True, capitals=False
        )
        if trial.referee:
            settings = replace(settings, hide_passed_over=False)
        with (
            _temporary_copy(self.profile.path) as user,
            Engine(
                user, settings, method=trial.method, writing=True, without=trial.without
            ) as engine,
        ):
            yield engine
            if problems := engine.store.problems:  # a part dropped out, so the figures are wrong
                raise ForetypeError(problems[0])

    def type(
        self, documents: list[str], trial: Trial, on_word: Callable[[], None] = lambda: None
    ) -> Record:
        random = Random(0)
        with self.engine(trial) as engine:
            kind = _LowerCasePredictor if trial.plain_words else Predictor
            predictor = kind(engine, "", trial.pinned_topic)
            predictor.suggest(Request(""))  # loading stays out of the timings
            typist = SimulatedTypist(predictor, referee=trial.referee, on_word=on_word)
            for document in documents:
                engine.paused = not trial.updating
                typist.write(document, with_slips(document, random) if trial.slips else None)
                if trial.learning:
                    engine.paused = False
                    engine.learn_message(document)
            return typist.record


@contextmanager
def open_bench(user: User | None = None) -> Iterator[Bench]:
    """A bench that starts from a copy of the user's profile, or from an empty one."""
    with (
        _temporary_copy(user.store_path if user else None) as copy,
        Profile.open(copy.store_path, create=True) as profile,
    ):
        profile.allow_interrupts()
        yield Bench(profile)


@contextmanager
def _temporary_copy(profile: Path | None) -> Iterator[User]:
    with TemporaryDirectory(prefix="foretype-") as folder:
        user = _TemporaryUser(folder)
        if profile:
            copy_profile(profile, user.store_path)
        yield user
