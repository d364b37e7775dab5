"""A made-up log of sessions, for timing the statistics."""

import random
from collections import Counter
from datetime import datetime, timedelta

from foretype.settings import Settings
from foretype.stats.recorder import RECORDED_SETTINGS
from foretype.stats.tally import Tally
from store.profile import Profile
from store.sessions import save_session


def make_log(user, count):
    chance = random.Random(1)
    settings = {name: getattr(Settings(), name) for name in RECORDED_SETTINGS}
    user.create()
    with Profile.open(user.store_path, create=True) as profile, profile.write():
        for number in range(count):
            taken = chance.randint(10, 80)
            letters = 2 * taken
            saved = round(taken * (chance.uniform(1, 2.5) + 2 * number / count))
            tally = Tally(
                keys=letters + taken,
                keys_saved=saved,
                missed_keys=taken // 2,
                characters=letters + taken + saved,
                words=taken,
                active_seconds=1.5 * letters + 3.0 * taken,
                taken_by_slot=Counter({slot: taken // 2**slot for slot in range(1, 5)}),
                taken_by_length=Counter({1: taken - 3, 2: 3}),
                taken_by_predictor=Counter(neural=taken - 6, history=4, bundled=2),
                listed_letters=letters,
                listed_letter_seconds=1.5 * letters,
                listed_suggestions=5 * letters,
                selections=taken,
                selection_seconds=3.0 * taken,
            )
            started = datetime.now().astimezone() - timedelta(hours=3 * (count - number))
            row = {"started": started.isoformat(timespec="seconds"), "mode": "editor"}
            save_session(profile, None, row | {"settings": settings} | vars(tally))
