"""`foretype voice`: see, install, remove and try the natural voices."""

from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from foretype.errors import ForetypeError
from foretype.files import write_atomically
from foretype.settings.file import load_settings, save_settings
from foretype.speech import install as installer
from foretype.speech.natural import chosen_voice, installed_voices, missing_library, voices_folder
from foretype.users import User, all_users
from tui.cli import profile_access
from tui.cli.options import user_option
from tui.cli.progress import installing


@click.group(invoke_without_command=True)
@user_option
@click.pass_context
def command(context: click.Context, user_name: str | None) -> None:
    """Install, remove or try a natural voice. Alone, list the voices."""
    if context.invoked_subcommand is not None:
        return
    installed, chosen = installed_voices(), chosen_voice(load_settings(_user(user_name)).voice)
    lines = [f"You speak with {chosen or 'the system voice'}."]
    if installed:
        lines += [f"Installed in {voices_folder()}:", *(f"  {name}" for name in installed)]
    if offered := {name: each for name, each in installer.OFFERS.items() if name not in installed}:
        lines.append("'foretype voice install NAME' downloads one of these (public domain):")
        lines += [
            f"  {name:22} {each.megabytes:3} MB  {each.about}" for name, each in offered.items()
        ]
    for line in filter(None, [*lines, missing_library()]):
        profile_access.say(line)


@command.command()
@click.argument(
    "source", default=installer.DEFAULT_VOICE, metavar="[NAME | FILE]", type=click.Path()
)
@user_option
def install(source: str, user_name: str | None) -> None:
    """Download a Piper voice, or add your own .onnx file, and speak with it."""
    user = _user(user_name)
    setting = load_settings(user).voice
    with installing() as progress:
        name = installer.install(source, progress)
    if chosen_voice(setting) != name:
        save_settings(user, voice=name)
    profile_access.say(f"You now speak with {name}. Try: foretype voice say Hello")


@command.command()
@click.argument("name", required=False)
def remove(name: str | None) -> None:
    """Delete a natural voice. If there are several, give its name."""
    installed = installed_voices()
    if name is None and len(installed) > 1:
        raise ForetypeError(f"Say which voice to remove: {', '.join(installed)}.")
    if name is None and not installed:
        click.echo("No natural voice is installed.")
        return
    installer.remove(name := installed[0] if name is None else name)
    for user in all_users():
        with suppress(ForetypeError):  # a setting that stays is reported when it is used
            if load_settings(user).voice == name:
                save_settings(user, voice="")
    profile_access.say(f"Removed {name}.")


@command.command()
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE.wav",
    help="Write the sound to this file, and play nothing.",
)
@user_option
def say(words: tuple[str, ...], output: Path | None, user_name: str | None) -> None:
    """Speak a text with your voice, speed and pronunciations."""
    from foretype.speech.speaker import Speaker

    if not (text := " ".join(words).strip()):
        raise ForetypeError("There is nothing to say.")
    if output and output.suffix.lower() != ".wav":
        raise ForetypeError(f"The sound is written as WAV, so {output} must end in .wav.")
    problems: list[str] = []
    speaker = Speaker(load_settings(_user(user_name)), problems.append)
    with TemporaryDirectory() as folder, closing(speaker):
        sound = Path(folder, "sound.wav")
        if speaker.say(text, output=output and sound).result() != "said":
            raise ForetypeError(" ".join(problems))
        if output:
            write_atomically(output, sound.read_bytes())
    for problem in problems:
        profile_access.say(f"foretype: {problem}", err=True)


def _user(name: str | None) -> User:
    """`--user` may come before or after the subcommand."""
    group = click.get_current_context().parent
    if name is None and group:
        name = group.params.get("user_name")
    return profile_access.known_user(name)
