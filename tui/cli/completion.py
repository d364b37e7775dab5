"""What the shell offers for a half-typed command line, beyond what click works out."""

import glob
import os
import shlex
from collections.abc import Iterable
from pathlib import Path

from click.shell_completion import CompletionItem


def commands_and_files(commands: dict[str, str], typed: str) -> list[CompletionItem]:
    """For the first word, which is a command or a file to edit."""
    matching = [
        CompletionItem(name, help=about)
        for name, about in commands.items()
        if name.startswith(typed)
    ]
    if not matching:
        return [CompletionItem(typed, type="file")]
    # Bash lists files only when nothing else matches, so rivals of a command are listed here.
    paths = Path().glob(f"{glob.escape(typed)}*")
    files = (path.name for path in paths if path.is_file() and not path.name.startswith("."))
    return matching + _as_words(sorted(files))


def user_names(typed: str) -> list[CompletionItem]:
    from foretype.users import all_users

    return _as_words(user.name for user in all_users() if user.name.startswith(typed))


def _as_words(names: Iterable[str]) -> list[CompletionItem]:
    """Zsh and fish quote what they insert; bash does not."""
    is_bash = os.environ.get("_FORETYPE_COMPLETE", "").startswith("bash")
    return [
        CompletionItem(shlex.quote(name) if is_bash else name)
        for name in names
        if name.isprintable()
    ]
