"""The commands that add words to a profile, and carry it to and from a file."""

from pathlib import Path

import click

from foretype.errors import ForetypeError
from tui.cli.options import ANY_PATH
from tui.cli.profile.group import subcommand
from tui.cli.profile_access import confirm, confirm_overwriting, open_profile, say, yes_option

file_argument = click.argument("file", type=ANY_PATH)


@subcommand("add")
@click.argument("words", nargs=-1, required=True)
@click.option("--type", "type_name", metavar="TYPE", help="Such as noun, name or VB; see 'tags'.")
def add(user_name: str | None, words: tuple[str, ...], type_name: str | None) -> None:
    """Add words, or approve ones that wait for review."""
    from foretype.learning.browsing import tag_code
    from foretype.learning.review import add_word

    code = tag_code(type_name) if type_name else None
    with open_profile(user_name, create=True) as profile:
        for word in words:
            say(f"Added '{add_word(profile, word, code)}'.")


@subcommand("restore")
@click.argument("word")
def restore(user_name: str | None, word: str) -> None:
    """Allow a forgotten word again."""
    from foretype.learning.forgetting import restore_word

    with open_profile(user_name) as profile:
        if not restore_word(profile, word):
            raise ForetypeError(f"'{word}' is not a forgotten word.")
    say(f"'{word}' can be learnt and offered again.")


@subcommand("export")
@file_argument
@yes_option
def export(user_name: str | None, file: Path, yes: bool) -> None:
    """Write the profile and its settings to one file."""
    from foretype.learning.transfer import export_profile
    from foretype.users import User

    with open_profile(user_name) as profile:
        confirm_overwriting(file, yes=yes)
        export_profile(profile, User.named(user_name), file)
    say(f"Exported to {file}. It holds your sentences: keep it private.")


@subcommand("import")
@file_argument
@yes_option
def import_(user_name: str | None, file: Path, yes: bool) -> None:
    """Replace the profile and its settings with an export."""
    from foretype.learning.transfer import import_profile, settings_in_export, warning_before_import
    from foretype.users import User

    user = User.named(user_name)
    settings_in_export(file)  # a wrong file creates no profile
    with open_profile(user_name, create=True) as profile:
        if warning := warning_before_import(profile, user, file):
            confirm(warning, yes=yes)
        import_profile(profile, user, file)
    say(f"Imported {file} for {user.name}.")
