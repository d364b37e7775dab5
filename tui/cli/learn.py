"""`foretype learn`: learn from files, folders, mail and standard input."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from foretype.errors import ForetypeError
from tui.cli.options import user_option
from tui.cli.profile_access import open_profile, say
from tui.cli.progress import label, progress_bar

MAX_STANDARD_INPUT = 200_000_000  # bytes


@click.command("learn")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False))
@click.option("--topic", metavar="TOPIC", help="What the texts are about. '' removes a topic.")
@click.option(
    "--sender",
    "senders",
    multiple=True,
    metavar="ADDRESS",
    help="In mail and Git, your address or name. Repeat it if you have several.",
)
@user_option
def command(
    paths: tuple[str, ...], topic: str | None, senders: tuple[str, ...], user_name: str | None
) -> None:
    """Learn from what you have written: text, Markdown, Word, ODT, RTF, HTML, PDF and mail.

    A PATH is a file or a folder; '-' or a pipe is standard input. A Git repository, or piped
    `git log`, gives your own commit messages. Learning a file again changes nothing, and a
    changed or renamed file replaces its earlier self. The words of a spell checker's personal
    word list are offered even if they look like typos.
    """
    from foretype.files import check_size
    from foretype.learning.importing import STANDARD_INPUT, Importer, check_found
    from foretype.settings.file import load_settings
    from foretype.users import User

    if not paths and sys.stdin.isatty():
        raise ForetypeError("Name a file or folder to learn from: foretype learn ~/Documents")
    files = [Path(path) for path in paths if path != "-"]
    check_found(files)
    user = User.named(user_name)
    settings = load_settings(user)
    stopped = False
    with open_profile(user_name, create=True) as profile:
        piped = sys.stdin.buffer.read(MAX_STANDARD_INPUT + 1) if "-" in paths or not paths else None
        with _progress_bar() as watch:
            importer = Importer(profile, topic, senders, watch)
            try:
                if piped is not None:
                    check_size(len(piped), MAX_STANDARD_INPUT, STANDARD_INPUT)
                    importer.learn_bytes(piped)
                importer.learn_paths(files)
            except KeyboardInterrupt:
                stopped = True
        report = importer.report
        summary = report.summary(profile, settings)
    failed = not (report.sources or report.unchanged or stopped)
    for line in summary:
        say(line, err=failed)
    if stopped:
        say("Stopped. Each source is learnt wholly or not at all; run it again to go on.", err=True)
        sys.exit(130)
    if not summary:
        raise ForetypeError("Nothing was learnt: there are no files there.")
    sys.exit(int(failed))


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, float | None], None]]:
    if not sys.stderr.isatty():  # spares the import of rich
        yield lambda doing, share: None
        return
    with progress_bar(shows_time_taken=True) as progress:
        task = progress.add_task("Looking for writing", total=1)
        yield lambda doing, share: progress.update(
            task,
            description=label(doing),
            completed=0.99 * (share or 0),  # the merge is still to come
        )
