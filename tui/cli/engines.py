"""Opens the engine for a command that answers and ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import click

from foretype.engine import Engine
from foretype.settings_file import load_settings
from foretype.text.display import printable
from foretype.users import User


@contextmanager
def open_engine(
    user_name: str | None, no_neural: bool, method: str = "mixture", *, writing: bool = False
) -> Iterator[Engine]:
    user = User.named(user_name)
    settings = load_settings(user)
    settings = replace(settings, neural=settings.neural and not no_neural)
    with Engine(user, settings, method=method, writing=writing) as engine:
        for problem in engine.problems:  # a damaged neural model: the others go on without it
            click.echo(f"foretype: {printable(problem)}", err=True)
        yield engine
