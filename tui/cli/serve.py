"""`foretype serve`: the JSON-lines protocol on standard input and output."""

import gc
import sys

import click

from tui.cli.options import method_option, no_neural_option, user_option


@click.command("serve")
@user_option
@no_neural_option
@method_option
def command(user_name: str | None, no_neural: bool, method: str) -> None:
    """Answer one JSON request a line, until the input ends.

    \b
    {"op": "suggest", "text": "all text before the cursor", "n": 5}
    {"op": "learn", "text": "a finished document"}
    """
    from foretype.protocol import replies
    from tui.cli.profile_access import open_engine

    gc.set_threshold(20_000)  # a list makes hundreds of objects, which need no collector
    with open_engine(user_name, no_neural, method, writing=True) as engine:
        for reply in replies(engine, sys.stdin.buffer):
            sys.stdout.buffer.write(reply)
            sys.stdout.buffer.flush()
