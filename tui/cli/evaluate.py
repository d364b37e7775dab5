"""`foretype evaluate`: measure savings by simulating a typist."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from foretype.settings import METHODS
from tui.cli.options import ANY_PATH, no_neural_option, user_option
from tui.cli.profile_access import known_user, say
from tui.cli.progress import label, progress_bar, unwind_on_signals

if TYPE_CHECKING:
    from foretype.evaluation.report import Figures, Stage

LIST_SIZE = click.IntRange(1, 9)


@click.command("evaluate")
@click.argument("file", type=ANY_PATH)
@click.option(
    "--method",
    "methods",
    multiple=True,
    type=click.Choice([*METHODS, "all"]),
    help="Repeat it to compare methods. The classic ones need learnt text. Default: mixture.",
)
@click.option("--learn", multiple=True, type=ANY_PATH, metavar="PATH", help="Learn this first.")
@click.option(
    "--learn-topic",
    multiple=True,
    type=(str, ANY_PATH),
    metavar="TOPIC PATH",
    help="Learn this first, as a topic.",
)
@click.option("--topic", metavar="TOPIC", help="Pin a topic. Default: the likeliest.")
@click.option("--empty", is_flag=True, help="Start from an empty profile and default settings.")
@click.option(
    "--without",
    multiple=True,
    metavar="PREDICTOR",
    help="Switch off a predictor, such as bundled, history or tags. Can be repeated.",
)
@click.option("--slots", type=LIST_SIZE, metavar="N", help="The list size. Default: your setting.")
@click.option(
    "--size",
    "sizes",
    multiple=True,
    type=LIST_SIZE,
    default=(1, 3, 5),
    metavar="N",
    help="A list size to compare. Can be repeated. Default: 1, 3 and 5.",
)
@click.option("--words", type=click.IntRange(1), metavar="N", help="Stop after about N words.")
@click.option(
    "--sample",
    type=click.IntRange(0),
    default=500,
    metavar="N",
    help="Make the comparisons on the first N words; 0 skips them. Default: 500.",
)
@click.option(
    "--referee",
    is_flag=True,
    help="No free space after punctuation, and no learning within a document.",
)
@click.option("--plain", is_flag=True, help="Type in lower case, with no punctuation.")
@click.option("--no-learn", is_flag=True, help="Do not learn each document once it is typed.")
@click.option("--slips", is_flag=True, help="Hit a neighbouring key one time in twenty.")
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
@no_neural_option
@user_option
def command(
    file: Path,
    methods: tuple[str, ...],
    learn: tuple[Path, ...],
    learn_topic: tuple[tuple[str, Path], ...],
    topic: str | None,
    empty: bool,
    without: tuple[str, ...],
    slots: int | None,
    sizes: tuple[int, ...],
    words: int | None,
    sample: int,
    referee: bool,
    plain: bool,
    no_learn: bool,
    slips: bool,
    as_json: bool,
    no_neural: bool,
    user_name: str | None,
) -> None:
    """Type FILE as a simulated typist would, and report the keys and time saved.

    A blank line separates documents. The typist works on a temporary copy of your profile,
    which itself is never changed.
    """
    from foretype.evaluation.bench import Trial, open_bench
    from foretype.evaluation.report import evaluate
    from foretype.evaluation.texts import first_words, read_documents
    from foretype.settings import Settings
    from foretype.settings.file import load_settings

    documents = first_words(read_documents(file, plain_words=plain), words)
    user = known_user(user_name)
    settings = Settings() if empty else load_settings(user)
    trial = Trial(
        replace(settings, slots=slots or settings.slots, neural=settings.neural and not no_neural),
        without=frozenset(without),
        pinned_topic=topic,
        referee=referee,
        plain_words=plain,
        updating=not referee,
        learning=not no_learn,
        slips=slips,
    )
    methods = METHODS if "all" in methods else methods or ("mixture",)
    trials = [replace(trial, method=method) for method in dict.fromkeys(methods)]
    unwind_on_signals()  # so that no copy of the profile is left
    with open_bench(None if empty else user) as bench, _progress_bar() as stage:
        for its_topic, path in [*((None, path) for path in learn), *learn_topic]:
            stage(f"Learning {path.name}", 0)
            if plain:
                bench.learn_messages(read_documents(path, plain_words=True), its_topic)
            else:
                for line in bench.learn_path(path, its_topic):
                    say(line, err=True)
        if bench.has_learnt(file):
            say(f"{file} is learnt already, so these figures flatter. See --empty.", err=True)
        report = evaluate(bench, documents, trials, sorted(set(sizes)), sample, stage)
    if as_json:
        click.echo(json.dumps(report, indent=2))
    else:
        _print_tables(report)


def _print_tables(report: "Figures") -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from foretype.evaluation.tables import report_tables

    console = Console(highlight=False)
    for title, (first, *others), rows in report_tables(report):
        columns = (Column(name, justify="right", overflow="fold") for name in others)
        table = Table(Column(first, overflow="fold"), *columns, box=None, pad_edge=False)
        for row in rows:
            table.add_row(*row)
        console.print(title, style="bold")
        console.print(table, "")
    console.print("Time saved is simulated, from assumed reading times. A minus is time lost.")


@contextmanager
def _progress_bar() -> Iterator["Stage"]:
    with progress_bar() as progress:

        def stage(name: str, words: int) -> Callable[[], None]:
            for finished in progress.task_ids:
                progress.remove_task(finished)
            task = progress.add_task(label(name), total=words or None)
            return lambda: progress.advance(task)

        yield stage
