"""Makes this release's profile, to keep: `python -m tests.end_to_end.make_profile`.

Its texts are model-written. Run it once for each release, and never change an earlier file.
"""

import os
import shutil
import tempfile
from collections import Counter
from importlib.metadata import version
from pathlib import Path

from foretype.engine import Engine
from foretype.learning.phrase_bank import starters
from foretype.learning.review import add_word
from foretype.learning.shortcuts import remove_phrases, save_shortcut
from foretype.settings.file import save_settings
from foretype.stats.recorder import Recorder
from foretype.stats.tally import Tally
from foretype.users import User
from store import held
from tests.support.profiles import forget_word, write

PROFILES = Path(__file__).with_name("profiles")
DIARY = (
    "We drove to Quenby Marsh on Sunday. The herons were back by the sluice.\n\n"
    "Next spring we will walk to Quenby Marsh with Odalys."
)


def choose(profile):
    add_word(profile, "Zorvane")
    save_shortcut(profile, "brb", "Be right back.")
    save_shortcut(profile, "", "Feed the cat.", "Home")
    remove_phrases(profile, starters()[:1])
    with profile.write():  # as the upgrade of an older profile leaves it
        held.add_sentence(profile, 1, "The gate code is 4821.")
        held.keep_all(profile)


def fill(user):
    settings = save_settings(user, slots=4, theme="light", wrap=60)
    with Engine(user, settings, writing=True) as engine:
        write(engine, DIARY, "diary.txt", "birds", [("to quenby", "Marsh")]).result()
        engine.learn_message("Please open the kitchen window.")
        forget_word(engine, "Odalys")
        engine.store.submit(choose).result()
        tally = Tally(keys=60, keys_saved=40, characters=100, words=20, active_seconds=90.0)
        tally.taken_by_slot = Counter({1: 9, 2: 3})
        Recorder(engine.store, "editor", settings).save(tally)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["FORETYPE_HOME"]:
        fill(user := User("ada"))
        (kept := PROFILES / version("foretype")).mkdir()
        for path in (user.store_path, user.settings_path):
            shutil.copy(path, kept)
