"""`foretype profile shortcuts`: shortcuts and the phrase bank."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from foretype.errors import ForetypeError
from foretype.text.display import on_one_line
from tui.cli.options import ANY_PATH
from tui.cli.profile.group import search_argument, subcommand, table
from tui.cli.profile_access import confirm, confirm_overwriting, open_profile, say, yes_option

if TYPE_CHECKING:
    from store.choices import SavedPhrase
    from store.profile import Profile


@subcommand("shortcuts")
@search_argument
@click.option("--add", "text", metavar="TEXT", help="Save a phrase; '-' reads standard input.")
@click.option(
    "--as", "letters", metavar="LETTERS", help="What offers it. With no category: its initials."
)
@click.option("--category", metavar="NAME", help="The category to list, add to, remove or export.")
@click.option(
    "--remove", metavar="LETTERS", help="Delete by abbreviation or text; '*' is a whole category."
)
@click.option(
    "--import", "source", type=ANY_PATH, metavar="FILE", help="Add from text, .csv, .obf or .obz."
)
@click.option("--export", "target", type=ANY_PATH, metavar="FILE", help="Write the phrases as CSV.")
@yes_option
def shortcuts(
    user_name: str | None,
    search: str,
    text: str | None,
    letters: str | None,
    category: str | None,
    remove: str | None,
    source: Path | None,
    target: Path | None,
    yes: bool,
) -> None:
    """List, add or remove shortcuts and the phrase bank's phrases.

    For example: foretype profile shortcuts --add 'Be right back.' --as brb
    """
    from foretype.files import check_size, decode
    from foretype.learning import phrase_bank, phrase_transfer
    from foretype.learning.shortcuts import remove_phrases, save_shortcut, where_to_find
    from foretype.settings.file import load_settings
    from foretype.text.display import counted
    from foretype.users import User

    if text is None and letters is not None:
        raise ForetypeError("--as needs --add TEXT as well.")
    if text == "-":
        data = sys.stdin.buffer.read(10**6 + 1)
        check_size(len(data), 10**6, "standard input")
        text = decode(data, "standard input")[0]
    reading = source and phrase_transfer.read_list(source, category or "")  # before any profile
    user, changes = User.named(user_name), any(each is not None for each in (text, remove, source))
    if remove is not None:
        with open_profile(user_name) as profile:  # a wrong name creates no profile
            doomed = _named(profile, remove, category, yes)
    with open_profile(user_name, create=changes) as profile:
        settings = load_settings(user)
        if remove is not None:
            remove_phrases(profile, doomed)
            say(f"Removed {counted(len(doomed), 'phrase') if remove == '*' else repr(remove)}.")
        if text is not None:
            letters = save_shortcut(profile, letters or "", text, category or "")
            say(f"Saved. {where_to_find(letters)}")
        for line in phrase_transfer.import_phrases(profile, settings, reading) if reading else ():
            say(line)
        if target:
            whole = [*phrase_bank.quick(settings), *phrase_bank.saved(profile)]
            phrases = phrase_bank.matching(whole, search, category)
            confirm_overwriting(target, yes=yes)
            phrase_transfer.export_phrases(phrases, user, target)
            say(f"Exported {counted(len(phrases), 'phrase')} to {target}.")
        elif not changes:
            _list(phrase_bank.listed(profile, settings, search, category))


def _list(phrases: list["SavedPhrase"]) -> None:
    first = 0 if any(each.category for each in phrases) else 1
    rows = ((category, letters, on_one_line(text))[first:] for text, category, letters in phrases)
    table(("Category", "Type", "To get")[first:], rows, len(phrases))


def _named(profile: "Profile", name: str, category: str | None, yes: bool) -> list["SavedPhrase"]:
    from foretype.learning import phrase_bank
    from foretype.text.display import counted

    phrases, wanted = phrase_bank.matching(phrase_bank.saved(profile), "", category), name.strip()
    if wanted == "*" and category and phrases:
        confirm(f"Delete the {counted(len(phrases), 'phrase')} of {category}?", yes=yes)
        return phrases
    found = [each for each in phrases if wanted and each.abbreviation == wanted.lower()]
    if found := found or [each for each in phrases if each.text.lower() == wanted.lower()]:
        return found
    raise ForetypeError(f"There is no shortcut '{name[:60]}'{f' in {category}' * bool(category)}.")
