"""Times `foretype stats` and the statistics screen on a made-up log.

Usage: python benchmarks/many_sessions.py [SESSIONS]
"""

import asyncio
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from datetime import datetime, timedelta

from textual.app import App

from foretype.settings import Settings
from foretype.stats.recorder import RECORDED_SETTINGS
from foretype.stats.tally import Tally
from foretype.users import User
from store.profile import Profile
from store.sessions import save_session

FORETYPE = [sys.executable, "-c", "from tui.cli.main import main; main()"]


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


async def time_screen(user):
    async with (app := App()).run_test() as pilot:
        started = time.perf_counter()
        from tui.screens.stats import StatsScreen

        await app.push_screen(StatsScreen(user, Settings()))
        await pilot.pause()
        print(f"{time.perf_counter() - started:.2f} s  the screen")


def main(count):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FORETYPE_HOME"] = folder
        user = User.named(None)
        make_log(user, count)
        for options in ([], ["--by", "day"], ["--json"], ["--csv"], ["--html", "report.html"]):
            started = time.perf_counter()
            command = [*FORETYPE, "stats", *options]
            subprocess.run(command, stdout=subprocess.DEVNULL, cwd=folder, check=True)
            print(f"{time.perf_counter() - started:.2f} s  foretype stats {' '.join(options)}")
        asyncio.run(time_screen(user))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
