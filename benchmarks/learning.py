"""Learning a great deal of text, and what that does to suggestions and to typing."""

import subprocess
from pathlib import Path

from benchmarks import client, keystrokes
from benchmarks.workshop import Workshop, command, heading, row
from foretype.users import User

FIGURES = ("s", "Peak MB", "Profile, MB")


def million(shop: Workshop) -> None:
    """A large profile"""
    words, user = shop.scaled(1_000_000), shop.new_user()
    document = shop.document(words)
    heading("Step", *FIGURES)
    _step(shop, user, f"Learn {words:,} words", "learn", document)
    _step(shop, user, "Learn them again", "learn", document)
    _step(shop, user, "Suggest, from the command line", "suggest", "I would ", "--no-neural")
    served = {}
    for label, writer in (("Empty", shop.new_user()), (f"{words:,} words", user)):
        with client.Client(command(writer, "serve", "--no-neural")) as server:
            served[label] = server.figures(shop.corpus.unseen(shop.scaled(1_000)))
    typed = {"On that profile": _type(shop, user)}
    _step(shop, user, "Forget a word", "forget", "--word", "people", "--yes")
    _step(shop, user, "Forget it all", "forget", "--source", document, "--yes")
    typed["While another process learns it"] = _type_while_learning(shop, document)

    for names, rows in (
        (("Profile, for `serve --no-neural`", *client.FIGURES), served),
        (("The editor, without the neural model", *keystrokes.FIGURES), typed),
    ):
        print()
        heading(*names)
        for label, cells in rows.items():
            row(label, *cells)
    print()


def tenfold(shop: Workshop) -> None:
    """Learning ten times as much"""
    heading("Step", *FIGURES)
    for words in (shop.scaled(1_000_000), shop.scaled(10_000_000)):
        user = shop.new_user()
        _step(shop, user, f"Learn {words:,} words", "learn", shop.document(words))
        _step(shop, user, "Suggest, from the command line", "suggest", "I would ", "--no-neural")
    print()


def _step(shop: Workshop, user: User, label: str, *arguments: object) -> None:
    row(label, *shop.run(user, *arguments).cells, f"{user.store_path.stat().st_size / 1e6:.0f}")


def _type(shop: Workshop, user: User) -> list[str]:
    with keystrokes.editor(user, shop.document(100), "--no-neural") as (terminal, start):
        keys = shop.corpus.keys(shop.scaled(keystrokes.KEYS))
        return keystrokes.figures(terminal, start, terminal.type(keys, keystrokes.BRISK_SECONDS))


def _type_while_learning(shop: Workshop, document: Path) -> list[str]:
    """Into the editor's own profile, from the learner's start to its exit."""
    user, strokes = shop.new_user(), []
    keys = shop.corpus.keys(20_000)
    with (
        keystrokes.editor(user, shop.document(100), "--no-neural") as (terminal, start),
        subprocess.Popen(command(user, "learn", document), stdout=subprocess.DEVNULL) as learner,
    ):
        while learner.poll() is None:
            strokes += terminal.type(keys[len(strokes) :][:10], keystrokes.BRISK_SECONDS)
        if learner.returncode:
            raise subprocess.CalledProcessError(learner.returncode, learner.args)
        return keystrokes.figures(terminal, start, strokes)
