"""Times learning and forgetting a text, in a throwaway profile.

python benchmarks/learning.py PATH...

For the figures in the manual, give it a million words, and then ten million.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from foretype.learning.forgetting import forget_sources, forget_word
from foretype.learning.importing import Importer
from store import sources
from store.profile import Profile


@contextmanager
def measured(step: str, store: Path) -> Iterator[None]:
    started, cpu_started = time.perf_counter(), time.process_time()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(
        f"{step:<14} {time.perf_counter() - started:7.2f} s"
        f"  {time.process_time() - cpu_started:7.2f} s of CPU"
        f"  peak {peak / (1e6 if sys.platform == 'darwin' else 1e3):4.0f} MB"
        f"  profile {store.stat().st_size / 1e6:5.0f} MB",
        flush=True,
    )


def main(paths: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder) / "profile.db"
        with Profile.open(store, create=True) as profile:
            with measured("learn", store):
                importer = Importer(profile)
                importer.learn_paths(paths)
            print(f"  {importer.report.learnt.words:,} words, {importer.report.sources:,} sources")
            with measured("learn again", store):
                Importer(profile).learn_paths(paths)
            with measured("forget a word", store):
                forget_word(profile, "tomorrow")
            with measured("forget it all", store):
                forget_sources(profile, [source.id for source in sources.newest_first(profile)])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main([Path(argument) for argument in sys.argv[1:]])
