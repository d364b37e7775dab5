"""The `foretype` command: finds the subcommand, and prints errors at the edge."""

import importlib
import os
import sys
from typing import TYPE_CHECKING

import click

from foretype.errors import ForetypeError
from tui.cli.streams import standard_streams

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

EVERYDAY = {
    "edit": "Open the editor. The word 'edit' can be left out.",
    "line": "Write messages at a prompt, to print, speak or copy.",
    "with": "Run any terminal program with suggestions under it.",
    "lsp": "Give suggestions in Neovim, Helix, Emacs and other editors.",
    "suggest": "Print the suggestions for the end of a text.",
    "fill": "Print words for the blank in 'I ___ to go'.",
    "learn": "Learn from your files, folders and mail.",
    "forget": "Unlearn a word, a source or the last message.",
    "profile": "See, add to, export or import what was learnt.",
    "stats": "Show how many keys you have saved.",
    "model": "Install or remove the neural model.",
    "voice": "Install, remove or try a natural voice.",
}
RESEARCH = {
    "evaluate": "Measure savings by simulating a typist.",
    "serve": "Answer JSON requests on standard input.",
}
# Windows shells leave `*`, `~` and `%NAME%` to the program. Any other command may be given text.
_TAKE_FILES = (
    *("edit ", "learn ", "evaluate ", "model ", "stats "),
    *("profile export ", "profile import ", "voice install "),
)


class Commands(click.Group):
    """Loads `tui.cli.NAME.command` on demand; any other first word is a file for the editor."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*EVERYDAY, *RESEARCH]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"tui.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = [*self.list_commands(ctx), *ctx.help_option_names, "--version"]
        completing_first_word = ctx.resilient_parsing and not args
        if not completing_first_word and (not args or args[0] not in own):
            args = ["edit", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        from tui.cli import completion, edit

        if incomplete.startswith("-"):
            own = click.Command.shell_complete(self, ctx, incomplete)
            editors = edit.command.shell_complete(ctx, incomplete)
            return list({item.value: item for item in own + editors}.values())
        return completion.commands_and_files(EVERYDAY | RESEARCH, incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in (("Commands", EVERYDAY), ("For research", RESEARCH)):
            with formatter.section(title):
                formatter.write_dl(list(commands.items()))


@click.group(
    cls=Commands,
    subcommand_metavar="[FILE | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="foretype")
def foretype() -> None:
    """A terminal editor that finishes your words and phrases.

    'foretype FILE' opens a file, and 'foretype' alone your scratch page. Tab takes the best
    suggestion, F2-F6 the five slots, Ctrl+S saves and Ctrl+Q quits.
    """


def _takes_files(words: list[str]) -> bool:
    is_command = bool(words) and words[0] in EVERYDAY | RESEARCH
    return not is_command or " ".join(words).startswith(_TAKE_FILES)


def main() -> None:
    # Our matrices are tiny: a pool of BLAS threads only slows the start and spins when idle.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        with standard_streams():
            foretype(prog_name="foretype", windows_expand_args=_takes_files(sys.argv[1:]))
    except ForetypeError as error:
        from foretype.text.display import printable

        sys.exit(f"foretype: {printable(str(error))}")
    except Exception:
        from tui.terminal.closing import reporting_faults

        with reporting_faults():  # a traceback's message could quote the user's text
            raise
