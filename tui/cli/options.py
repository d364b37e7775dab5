"""Options that several commands share."""

from pathlib import Path

import click

from foretype.settings import METHODS
from tui.cli.completion import user_names

ANY_PATH = click.Path(path_type=Path, readable=False)
"""Unchecked: the command itself says what is wrong with the file."""

user_option = click.option(
    "--user",
    "user_name",
    metavar="NAME",
    shell_complete=lambda context, option, typed: user_names(typed),
    help="Whose profile to use. Default: your login name.",
)
no_neural_option = click.option("--no-neural", is_flag=True, help="Leave the neural model out.")
method_option = click.option(
    "--method",
    type=click.Choice(METHODS),
    default="mixture",
    help="For research: predict by a classic method, from learnt text alone.",
)
count_option = click.option(
    "--count", "-n", type=click.IntRange(1, 100), help="How many to print. Default: your slots."
)
