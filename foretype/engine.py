"""One user's engine: their store, and what has been learnt from it."""

from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, Self

from foretype.background import Background
from foretype.english.spelling import is_british
from foretype.errors import ForetypeError, StoreError
from foretype.formats.prose import prose
from foretype.learning import held_secrets
from foretype.learning.batch import Target, learn
from foretype.libraries import require_neural
from foretype.model import load_model
from foretype.model.vocabulary import Dialect, Vocabulary
from foretype.neural import WORKER, folder, sizes
from foretype.prediction.predictor import Predictor
from foretype.prediction.user_model import UserModel
from foretype.settings import Settings
from foretype.spelling import warm_up
from foretype.stats.pace import seconds_a_key
from foretype.users import User
from store import held, lookups
from store.write_queue import WriteQueue

if TYPE_CHECKING:
    from foretype.neural.model import NeuralModel

PREDICTORS = (
    *("bundled", "history", "document", "recent", "taken"),
    *("tags", "neural", "prompt", "phrases", "spelling"),
)
_SCREENING_PATIENCE_SECONDS = 0.2
_QUICK_TO_LOAD = 6000  # different words


class Engine:
    """Use it, and the predictors that it opens, from one thread.

    With no `user` the profile is an empty one in memory, and only `writing` creates a profile.
    An `interactive` engine does slow work in the background once `start` is called, and reports
    a fault in the profile in `store.problems` instead of raising it. `without` switches some of
    PREDICTORS off.
    """

    def __init__(
        self,
        user: User | None,
        settings: Settings,
        *,
        method: str = "mixture",
        writing: bool = False,
        private: bool = False,
        interactive: bool = False,
        without: frozenset[str] = frozenset(),
    ) -> None:
        self.user, self.method, self.without = user, method, without
        self.private, self.paused = private, not settings.learn
        self.model = load_model(settings.base_model)
        self.vocabulary = Vocabulary(self.model.lexicon)
        self.background = Background(has_thread=interactive)
        self.store = self._reading = self._open_store(writing)
        self._settings = settings
        self.dialect = Dialect(self.model.lexicon, is_british(settings.spelling))
        self._stays_warm = False
        self._loading: Future[UserModel] | None = None
        self._neural: Future[NeuralModel | None] | None = None
        try:
            # A long history is loaded in the background, and the first lists go without it.
            is_long = interactive and lookups.word_rows(self.store.reader) > _QUICK_TO_LOAD
            self._user_model = self._load(with_counts=not is_long)
        except StoreError as error:
            self.go_on_without_profile(error)
        if not interactive:
            self.load_neural()

    @property
    def learning(self) -> bool:
        return not (self.paused or self.private)

    @property
    def settings(self) -> Settings:
        return self._settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        old, self._settings = self._settings, settings
        self.dialect = Dialect(self.model.lexicon, is_british(settings.spelling))
        if settings.neural != old.neural:
            self.load_neural()

    @property
    def neural(self) -> "NeuralModel | None":
        """None until it has loaded, and if it is off, missing or damaged."""
        return self._neural.result() if self._neural and self._neural.done() else None

    def open(self, text: str = "", topic: str | None = None) -> Predictor:
        """A predictor for one document, which holds `text` so far."""
        return Predictor(self, text, topic)

    def start(self) -> None:
        """Begin the background work: the open document, the history, indexes, the neural model."""
        self.follow_profile()
        self.warm_up()
        self.load_neural()
        self.background.start()

    def warm_up(self) -> None:
        """For an engine that makes many lists: prepare what would otherwise hold some up."""
        self._stays_warm = True
        self.background.submit(self._user_model.warm_up)
        for step in warm_up(self.model, corrector=self.settings.spelling_tolerance):
            self.background.submit(step)

    def follow_profile(self) -> UserModel:
        """The newest user model that is ready. If the profile has changed, load the next."""
        if (
            not self._loading
            and lookups.revision(self._reading.reader) != self._user_model.revision
        ):
            self._loading = self.background.submit(self._load)
        if self._loading and self._loading.done():
            loaded, self._loading = self._loading, None
            self._user_model = loaded.result()
        return self._user_model

    def refresh(self) -> None:
        """Wait for what is being written to the profile, and predict from it."""
        self.store.wait()
        self._loading = None
        if lookups.revision(self._reading.reader) != self._user_model.revision:
            self._user_model = self._load()

    def load_neural(self) -> None:
        """Start to use the neural model, if it is wanted and installed; or stop, if it is not."""
        is_wanted = self.settings.neural and self.method == "mixture"
        self._neural = None
        if is_wanted and "neural" not in self.without and folder.is_installed():
            self._neural = WORKER.submit(self._load_neural)
            if not self.background.has_thread:
                self._neural.result()

    def learn_message(self, text: str, name: str = "message", topic: str = "") -> None:
        """Learn all of a finished text, as a source of its own, and wait for that."""
        if self.learning:
            target = Target("message", name, topic)
            self.store.submit(lambda profile: learn(profile, target, prose(text, ""))).result()

    def go_on_without_profile(self, error: StoreError) -> None:
        """For a profile that turns out to be damaged. Raises unless the engine is interactive."""
        if not self.background.has_thread:
            raise error
        self.store.report(str(error))
        self._reading, self._loading = WriteQueue(None, create=False), None
        self._user_model = self._load()

    def close(self) -> None:
        if self._neural:
            self._neural.cancel()
        self._neural = None
        self.background.close()
        self.store.close(patient=not self.background.has_thread)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_store(self, writing: bool) -> WriteQueue:
        try:
            if self.user and writing:
                self.user.create()
            return WriteQueue(self.user.store_path if self.user else None, create=writing)
        except ForetypeError as error:
            if not self.background.has_thread:
                raise
            stand_in = WriteQueue(None, create=False)
            stand_in.report(f"{error} Until then, nothing that is learnt will be kept.")
            return stand_in

    def _screen_for_secrets(self) -> None:
        """An older release's profile offers nothing until this is done; then its revision rises."""
        if not held.is_screened(self._reading.reader):
            screening = self._reading.submit(held_secrets.screen)
            # In memory, a reader would have to wait for the writer anyway.
            if self.background.has_thread and not self._reading.reader.is_copy:
                wait([screening], _SCREENING_PATIENCE_SECONDS)
            else:
                screening.result()

    def _load(self, *, with_counts: bool = True) -> UserModel:
        self._screen_for_secrets()  # an older export may have been imported
        loaded = UserModel(self.model, self.vocabulary, self._reading, self.without, with_counts)
        if self._stays_warm:
            loaded.warm_up()
        return loaded

    def _load_neural(self) -> "NeuralModel | None":
        try:
            require_neural()
            from foretype.neural.model import load_neural_model  # onnxruntime takes 0.2 s to import

            if self.background.has_thread:  # a command waits for the model, however slow
                sizes.require_speed(folder.model_folder(), lambda: seconds_a_key(self.user))
            neural = load_neural_model(self.model.lexicon, interactive=self.background.has_thread)
        except ForetypeError as error:
            self.store.report(str(error))
            return None
        if self.background.has_thread:
            neural.tokens.prepare()
        return neural
