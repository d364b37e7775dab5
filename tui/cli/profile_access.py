"""What the commands that work on a profile share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from foretype.errors import ForetypeError
from foretype.text.display import printable
from foretype.users import User, all_users

if TYPE_CHECKING:
    from foretype.engine import Engine
    from store.profile import Profile

yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


def known_user(name: str | None) -> User:
    """A name that nobody has is an error. The default user need not exist yet."""
    user = User.named(name)
    if name is not None and not user.exists():
        known = ", ".join(other.name for other in all_users()) or "none yet"
        raise ForetypeError(f"There is no user '{name}'. Users: {known}.")
    return user


@contextmanager
def open_profile(user_name: str | None, *, create: bool = False) -> Iterator["Profile"]:
    """Without `create`, a name that nobody has is an error, and a missing profile is empty."""
    from store.held import is_screened
    from store.profile import Profile

    user = User.named(user_name) if create else known_user(user_name)
    if create:
        user.create()
    with Profile.open(user.store_path, create=create) as profile:
        profile.allow_interrupts()
        profile.on_wait = lambda: say("Waiting for another program to finish writing…", err=True)
        if not is_screened(profile):
            from foretype.learning.held_secrets import screen

            screen(profile)
        yield profile


def say(line: str, *, err: bool = False) -> None:
    click.echo(printable(line), err=err)


def confirm(question: str, *, yes: bool) -> None:
    try:
        agreed = yes or click.confirm(printable(question), err=True)
    except click.Abort:
        click.echo(err=True)
        agreed = False
    if not agreed:
        raise ForetypeError("Nothing was changed. --yes skips the question.")


def confirm_overwriting(file: Path, *, yes: bool) -> None:
    if os.path.isfile(file):  # noqa: PTH113 - never raises
        confirm(f"Overwrite {file}?", yes=yes)


@contextmanager
def open_engine(
    user_name: str | None, no_neural: bool, method: str = "mixture", *, writing: bool = False
) -> Iterator["Engine"]:
    from foretype.engine import Engine
    from foretype.settings.file import load_settings

    user = User.named(user_name)
    settings = load_settings(user)
    settings = replace(settings, neural=settings.neural and not no_neural)
    with Engine(user, settings, method=method, writing=writing) as engine:
        for problem in engine.store.problems:  # a damaged neural model: the others go on without it
            say(f"foretype: {problem}", err=True)
        yield engine
