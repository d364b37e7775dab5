"""Kills Foretype at random moments in each front end and in `learn`, and checks what is left.

    python -m tests.end_to_end.stress --kills 200 --seed 1

The seed fixes the texts, the keys and the delays. Where a kill lands also depends on the machine.
"""

import argparse
import itertools
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

from benchmarks.lsp_client import Client
from foretype.users import User
from tests.end_to_end.writers import Writer, kept_text
from tests.support.terminal import ENTER, FORETYPE, SAVE
from tests.support.tmux import BASH, BarTerminal

PROMISE_SECONDS = 2.0
TO_THE_END = "\x1b[1;5F"
WORDS = """boat garden letter window cousin river morning kettle bridge apple quiet green slowly
    carries paints finds opens under beside near every small warm Tromsø café"""


class Scene:
    """One user, whose files go on from kill to kill. `play` returns the seconds of work lost."""

    def __init__(self, folder, chooser):
        self.folder, self.chooser = folder, chooser
        self.user = User(type(self).__name__)

    def sentence(self):
        return f"The {' '.join(self.chooser.choices(WORDS.split(), k=6))}."

    def paragraphs(self, count):
        return "".join(" ".join(self.sentence() for _ in range(8)) + "\n\n" for _ in range(count))

    def ask_store(self, sql):
        """Of a copy, so that it is Foretype that has to mend the log which a kill leaves."""
        with tempfile.TemporaryDirectory() as copy:
            for path in self.user.folder.glob("profile.db*"):
                shutil.copy(path, copy)
            with closing(sqlite3.connect(Path(copy, "profile.db"))) as store:
                assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                if not store.execute("SELECT * FROM sqlite_schema").fetchall():
                    return []
                counted, declared = store.execute(
                    "SELECT (SELECT total(count) FROM words), total(word_count) FROM sources"
                ).fetchone()
                assert counted == declared, "the counts do not match the sources"
                return [value for (value,) in store.execute(sql)]

    def finish(self):
        pass


class Typing(Scene):
    """`text` is what the front end should hold."""

    arguments = ()
    text = ""

    def play(self):
        sessions = len(self.ask_store("SELECT keys FROM sessions"))
        with self.resume() as writer:
            versions, self.commits = [(0, self.text)], []
            end = time.monotonic() + self.chooser.uniform(0.1, 4)
            keys = self.keys(random.Random(self.chooser.random()))
            while time.monotonic() < end:
                key, pause = next(keys)
                writer.send(key)
                self.press(key)
                if key != SAVE:
                    versions.append((time.monotonic(), self.text))
                until = min(time.monotonic() + pause, end)
                while (left := until - time.monotonic()) > 0:
                    writer.read(left)
            self.killed_at = time.monotonic()
            writer.child.kill(signal.SIGKILL)
            assert writer.finish() == -signal.SIGKILL, writer.screen
            self.last_screen = writer.screen
        self.text = self.survivor()
        kept = max((n for n, (_, text) in enumerate(versions) if text == self.text), default=None)
        assert kept is not None, f"{self.text[-80:]!r} is no version of the text"
        counted = sum(self.ask_store("SELECT keys FROM sessions ORDER BY id")[sessions:])
        lost = [self.killed_at - at for at, _ in versions[min(kept, counted) + 1 :]]
        return max(lost, default=0)

    def keys(self, chooser):
        while True:
            words = " ".join(chooser.choices(WORDS.split(), k=4))
            for key in self.with_commits(f" The {words}.", chooser):
                yield key, chooser.uniform(0.01, 0.08)

    def with_commits(self, sentence, chooser):
        for key in sentence:
            yield from [key, SAVE] if chooser.random() < 0.06 else [key]

    def press(self, key):
        if key == SAVE:
            self.commits.append((time.monotonic(), self.text))
        else:
            self.text += key

    def resume(self):
        return Writer(self.user, *self.arguments).ready().see(self.text.strip()[-20:])

    def survivor(self):
        return kept_text(self.user)

    def own_text(self):
        return self.text

    def finish(self):
        with self.resume() as writer:
            assert writer.commit().quit() == 0
        learnt = " ".join(self.ask_store("SELECT text FROM sentences ORDER BY id"))
        written = self.own_text()
        assert sorted(learnt.split()) == sorted(written.split()), f"{written!r} taught {learnt!r}"


class ScratchPage(Typing):
    pass


class Document(Typing):
    def __init__(self, folder, chooser):
        super().__init__(folder, chooser)
        self.path = folder / "letter.txt"
        self.arguments = [self.path]
        self.text = self.loaded = self.on_disk = "We wrote this line long ago.\n\n" * 500
        self.path.write_text(self.text)

    def resume(self):
        writer = Writer(self.user, self.path).ready().send(TO_THE_END)
        return writer.see(self.text.strip()[-20:])

    def survivor(self):
        saves = [(0, self.on_disk), *self.commits]
        due = max(
            n for n, (at, _) in enumerate(saves) if not n or at < self.killed_at - PROMISE_SECONDS
        )
        self.on_disk = self.path.read_text()
        versions = [text for _, text in saves]
        assert self.on_disk in versions, "the file is damaged"
        assert self.on_disk in versions[due:], f"a save was not made:\n{self.last_screen}"
        return max(self.on_disk, kept_text(self.user), key=len)

    def own_text(self):
        return self.text.removeprefix(self.loaded)

    def finish(self):
        super().finish()
        assert self.path.read_text() == self.text


class LineMode(Typing):
    arguments = ("line",)

    def __init__(self, folder, chooser):
        super().__init__(folder, chooser)
        self.due = []

    def with_commits(self, sentence, chooser):
        return [*sentence, ENTER]

    def press(self, key):
        if key == ENTER:
            self.commits.append((time.monotonic(), self.text.strip()))
        self.text = "" if key == ENTER else self.text + key

    def survivor(self):
        self.due += [text for at, text in self.commits if at < self.killed_at - PROMISE_SECONDS]
        return kept_text(self.user)

    def finish(self):
        with self.resume() as writer:
            assert writer.quit() == 0
        learnt = " ".join(self.ask_store("SELECT text FROM sentences ORDER BY id"))
        missing = [message for message in self.due if " ".join(message.split()) not in learnt]
        assert not missing, f"{missing} is not in {learnt!r}"


class Learning(Scene):
    def play(self):
        path, delay = self.folder / "book.txt", self.chooser.uniform(0.2, 2.5)
        while True:  # until it is killed before it is done
            before = self.words_learnt()
            path.write_text(text := self.paragraphs(self.chooser.randrange(400, 600)))
            command = [*FORETYPE, "learn", path, "--user", self.user.name]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                time.sleep(delay)
                process.kill()
            if process.returncode:
                break
            assert self.words_learnt() == len(text.split())
            delay *= 0.8
        assert process.returncode == -signal.SIGKILL
        assert self.words_learnt() in (before, len(text.split())), "half learnt"
        return 0

    def words_learnt(self):
        return sum(self.ask_store("SELECT word_count FROM sources"))


class LanguageServer(Scene):
    """The editor owns the text, so only what was saved and not yet learnt can be lost."""

    def __init__(self, folder, chooser):
        super().__init__(folder, chooser)
        self.chapters = itertools.count(1)

    def play(self):
        # A temporary file with a generated name would never be learnt.
        path, saves = self.folder / f"chapter {next(self.chapters)}.md", []
        with Client([*FORETYPE, "lsp", "--user", self.user.name]) as client:
            client.open(uri := path.as_uri(), "")
            client.complete(uri, 0, 0)
            text, end = "", time.monotonic() + self.chooser.uniform(0.1, 4)
            while time.monotonic() < end:
                for key in f"{self.sentence()} ":
                    client.insert(uri, 0, len(text), key)
                    text += key
                client.complete(uri, 0, len(text))
                client.tell("textDocument/didSave", textDocument={"uri": uri}, text=text)
                saves.append((time.monotonic(), text.split()))
                time.sleep(self.chooser.uniform(0, 0.4))
            killed_at = time.monotonic()
            client.server.kill()
            client.server.wait()
        own = f"SELECT id FROM sources WHERE name LIKE '%{path.name}'"
        learnt = " ".join(self.ask_store(f"SELECT text FROM sentences WHERE source_id IN ({own})"))
        versions = [[], *(sorted(words) for _, words in saves)]
        assert sorted(learnt.split()) in versions, "half learnt"
        lost = saves[versions.index(sorted(learnt.split())) :]
        return killed_at - lost[0][0] if lost else 0


class Bar(Scene):
    """The program must get every key, before the kill and after it."""

    def play(self):
        path, text = self.folder / "typed.txt", self.sentence()
        cut = self.chooser.randrange(len(text))
        with tempfile.TemporaryDirectory() as short:
            socket = f"{short}/tmux"
            tmux = ["tmux", "-u", "-S", socket, "-f", os.devnull, "new-session", *BASH]
            with BarTerminal(tmux) as shell:
                shell.socket = socket
                try:
                    program = ["sh", "-c", 'cat > "$0"', path]
                    shell.see("$").run(*FORETYPE, "with", "--user", self.user.name, *program)
                    shell.ready().type(text[:cut])
                    os.kill(shell.bar_process(), signal.SIGKILL)
                    shell.type(text[cut:]).send(ENTER).until(path.read_text)
                finally:
                    shell.tmux("kill-server")
        assert path.read_text() == f"{text}\n"
        assert self.ask_store("SELECT text FROM sentences") == [], "the screen was stored"
        path.unlink()
        return 0


def run(kills, seed, folder):
    """The seconds of work that each kill lost. Raises AssertionError for any other harm."""
    chooser = random.Random(seed)
    document = Document(folder, chooser)
    kinds = [LineMode, Learning, ScratchPage, LanguageServer] + [Bar] * bool(shutil.which("tmux"))
    scenes = [document, *(kind(folder, chooser) for kind in kinds)]
    turns = [*scenes, document]
    lost = [turns[number % len(turns)].play() for number in range(kills)]
    for scene in scenes:
        scene.finish()
    return lost


def _run_apart(kills, seed):
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(FORETYPE_HOME=f"{folder}/home", FORETYPE_CACHE=f"{folder}/cache")
        return run(kills, seed, Path(folder))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lanes", type=int, default=1, help="runs that share the kills")
    options = parser.parse_args()
    lanes = range(options.lanes)
    shares = [len(range(lane, options.kills, options.lanes)) for lane in lanes]
    with ProcessPoolExecutor(options.lanes) as pool:
        results = pool.map(_run_apart, shares, [f"{options.seed}.{lane}" for lane in lanes])
        lost = [seconds for result in results for seconds in result]
    print(f"{len(lost)} kills, no damaged file or store. Oldest key lost: {max(lost):.2f} s.")
    raise SystemExit(max(lost) > PROMISE_SECONDS)


if __name__ == "__main__":
    main()
