"""A user's profile as the engine and the front ends use it: reads at once, writes in a queue."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Self, TypeVar

from foretype.learning import forgetting
from foretype.learning.batch import Kind, Target, learn
from foretype.learning.blocklist import Blocklist
from foretype.learning.changes import Learnt
from foretype.learning.sentences import storable
from foretype.settings import Settings
from foretype.text.secrets import ends_near_secret
from foretype.text.tokens import GAP, is_word
from foretype.users import User
from store import library, sources
from store.errors import ForetypeError, StoreError
from store.profile import Profile

Result = TypeVar("Result")

CLOSING_PATIENCE_SECONDS = 15.0
_SLOW_CLOSE_SECONDS = 2.0
_RETELL_SECONDS = 600.0
_TELLING_LENGTH = 4  # a shorter word gives nothing away


class Memory:
    """With `background`, a profile that cannot be opened is a problem to show, not an error.

    An empty profile in memory then stands in for it, as it does when `user` is None.
    """

    def __init__(
        self,
        user: User | None,
        settings: Settings,
        *,
        create: bool,
        private: bool = False,
        background: bool = False,
    ) -> None:
        self.user = user
        self.paused = not settings.learn
        self.private = private
        self.problems: list[str] = []
        self.unlearnt_texts: tuple[str, ...] = ()
        """Loaded or paused text. Its words are kept out of taken suggestions' contexts."""
        self.on_slow_close: Callable[[], None] = lambda: None
        self._told: dict[str, float] = {}
        self._background = background
        self._writing: Target | None = Target("message", "message")
        self._local = threading.local()
        self._readers: list[Profile] = []
        try:
            if user and create:
                user.create()
            self._writer = Profile.open(user.store_path if user else None, create=create)
        except ForetypeError as error:
            if not background:
                raise
            self.problems.append(f"{error} Until then, nothing that is learnt will be kept.")
            self._writer = Profile.open(None, create=False)
        self._queue = ThreadPoolExecutor(1, thread_name_prefix="profile-writer")
        if create:
            self.submit(Profile.scrub)  # in case forgetting was cut short

    @property
    def learning(self) -> bool:
        return not (self.paused or self.private)

    @property
    def records_taken(self) -> bool:
        return self.learning and self._writing is not None

    @property
    def reader(self) -> Profile:
        """The calling thread's own connection."""
        if not hasattr(self._local, "profile"):
            self._local.profile = self.connect()
            self._readers.append(self._local.profile)
        profile: Profile = self._local.profile
        return profile

    def connect(self) -> Profile:
        """A new connection, for a long job on a thread of its own. The caller closes it."""
        return self._writer.reconnect()

    def submit(self, job: Callable[[Profile], Result]) -> Future[Result]:
        """Run `job` on the one writer thread, after those before it. A failure joins `problems`."""
        return self._queue.submit(self._run, job)

    def settled(self) -> Future[None]:
        """Done when all that is now in the queue is."""
        return self._queue.submit(lambda: None)

    def wait(self) -> None:
        self.settled().result()

    def report(self, problem: str) -> None:
        """A fault that lasts, such as a full disk, is met every second but told only seldom."""
        if time.monotonic() >= self._told.get(problem, 0):
            self._told[problem] = time.monotonic() + _RETELL_SECONDS
            self.problems.append(problem)

    def close(self) -> None:
        """Finish the queued writes. An editor's quitting does not wait long for another program."""
        if self._background:
            self._writer.give_up_at = time.monotonic() + CLOSING_PATIENCE_SECONDS
            with suppress(RuntimeError):  # it was closed before
                if wait([self.settled()], _SLOW_CLOSE_SECONDS).not_done:
                    self.on_slow_close()
        self._queue.shutdown()
        for profile in (*self._readers, self._writer):
            profile.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def begin(self, kind: Kind, name: str, topic: str = "") -> None:
        """Name the source being written. Suggestions that are taken go with it."""
        self.write_into(Target(kind, name, topic or None))

    def write_into(self, target: Target | None) -> None:
        """As `begin`. With None, the text is one that is never learnt, so nothing is recorded."""
        self._writing = target

    def learn_document(self, name: str, text: str, topic: str = "") -> Future[Learnt]:
        """Make `text` all that this document teaches. With no topic, it keeps the one it has."""
        return self._learn(Target("document", name, topic or None), text)

    def learn_message(self, text: str, name: str = "message", topic: str = "") -> Future[Learnt]:
        """Learn a finished message as a source of its own; the next message begins."""
        begun = self._writing
        if not (begun and begun.kind == "message"):
            return self._learn(Target("message", name, topic), text)
        self._writing = Target("message", begun.name, begun.topic)
        begun.name, begun.topic = storable(name), topic or begun.topic
        return self._learn(begun, text)

    def record_taken(
        self,
        context: str,
        suggestion: str,
        slips: list[str],
        credit: dict[str, float],
        before: str = "",
    ) -> Callable[[], None]:
        """Record that a suggestion was taken, and return what takes that back.

        `before` is the text that the suggestion follows: two tokens of context cannot show
        that one of them is a password.
        """
        target = self._writing
        if not (self.learning and target) or ends_near_secret(before or f"{context} ", suggestion):
            return lambda: None
        context, suggestion = storable(context), storable(suggestion)
        unlearnt = self.unlearnt_texts

        def record(profile: Profile) -> int | None:
            with profile.write():
                words = " ".join([context, suggestion, *slips])
                if Blocklist(profile).redact(words) != words:
                    return None
                source_id = target.ensure(profile)
                kept = _without_unlearnt(profile, context, unlearnt)
                return sources.add_taken(profile, source_id, kept, suggestion, slips, credit)

        recorded = self.submit(record)

        def erase(profile: Profile) -> None:
            if not recorded.exception() and (taken_id := recorded.result()):
                sources.delete_taken(profile, taken_id)

        def undo() -> None:
            self.submit(erase)

        return undo

    def forget_word(self, word: str) -> Future[int]:
        return self.submit(lambda profile: forgetting.forget_word(profile, word))

    def restore_word(self, word: str) -> Future[bool]:
        return self.submit(lambda profile: forgetting.restore_word(profile, word))

    def forget_source(self, name: str) -> Future[None]:
        def forget(profile: Profile) -> None:
            found = forgetting.sources_called(profile, name)
            forgetting.forget_sources(profile, [source.id for source in found])

        return self.submit(forget)

    def forget_last_message(self) -> Future[bool]:
        return self.submit(forgetting.forget_last_message)

    def _learn(self, target: Target, text: str) -> Future[Learnt]:
        if not self.learning:
            return self.submit(lambda profile: Learnt())
        return self.submit(lambda profile: learn(profile, target, text.splitlines()))

    def _run(self, job: Callable[[Profile], Result]) -> Result:
        try:
            with self._writer.guard():
                return job(self._writer)
        except Exception as error:
            # Any other error's message might quote the writer's text.
            unexpected = StoreError(f"The profile was not updated ({type(error).__name__}).")
            self.report(str(error if isinstance(error, ForetypeError) else unexpected))
            raise


def _without_unlearnt(profile: Profile, context: str, texts: tuple[str, ...]) -> str:
    def is_unlearnt(token: str) -> bool:
        return (
            is_word(token)
            and len(token) >= _TELLING_LENGTH
            and library.commonest_tag(profile, token) is None
            and any(token in text.lower() for text in texts)
        )

    return " ".join(GAP if is_unlearnt(token) else token for token in context.split(" "))
