"""`foretype line`: write messages at a prompt."""

from dataclasses import replace

import click

from tui.cli.options import no_neural_option, user_option


@click.command("line")
@click.option("--once", is_flag=True, help="Write one message to standard output, then exit.")
@click.option("--plain", is_flag=True, help="Use no colour and no ghost text.")
@click.option("--speak", is_flag=True, help="Speak each finished message.")
@click.option("--copy", is_flag=True, help="Copy each finished message to the clipboard.")
@click.option("--private", is_flag=True, help="Learn nothing, and keep no history.")
@click.option("--topic", default="", metavar="NAME", help="Favour this topic, and learn into it.")
@user_option
@no_neural_option
def command(
    once: bool,
    plain: bool,
    speak: bool,
    copy: bool,
    private: bool,
    topic: str,
    user_name: str | None,
    no_neural: bool,
) -> None:
    """Write messages at a prompt, to print, speak or copy.

    Tab takes the best suggestion and F2-F6 the slots. Enter finishes a message, Up recalls an
    earlier one, Esc opens the menu and Ctrl+Q quits.
    """
    from foretype.settings_file import load_settings
    from tui.line.app import converse
    from tui.line.terminal import Terminal

    terminal = Terminal.open()
    user = terminal.choose_user(user_name)
    saved = load_settings(user)
    plain = plain or saved.plain_line
    settings = replace(
        saved,
        plain_line=plain,
        ghost_text=saved.ghost_text and not plain,
        speak="message" if speak else saved.speak,
        copy_messages=copy or saved.copy_messages,
        neural=saved.neural and not no_neural,
    )
    raise SystemExit(converse(terminal, user, settings, once=once, private=private, topic=topic))
