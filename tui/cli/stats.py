"""`foretype stats`: savings by session, by period and by user."""

import shutil
import sys
import textwrap
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from foretype.errors import ForetypeError
from foretype.stats import GROUPINGS, MODES
from foretype.text.display import printable
from foretype.users import all_users
from tui.cli.options import user_option
from tui.cli.profile_access import known_user

if TYPE_CHECKING:
    from foretype.stats.log import Log

MAX_WIDTH = 100
DEFAULT_ROWS = 10


@click.command()
@user_option
@click.option("--all-users", "everyone", is_flag=True, help="Count every user's sessions.")
@click.option("--since", metavar="DATE", help="From this day on, written as 2026-03-31.")
@click.option("--until", metavar="DATE", help="Up to and including this day.")
@click.option("--mode", type=click.Choice(MODES, False), help="Only sessions written this way.")
@click.option("--by", type=click.Choice(GROUPINGS, False), help="Totals, in place of sessions.")
@click.option(
    "--rows",
    type=click.IntRange(1, 10**6),
    default=DEFAULT_ROWS,
    metavar="N",
    help=f"How many of the latest rows the table shows. Default: {DEFAULT_ROWS}.",
)
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the sessions, or the totals, as CSV.")
@click.option(
    "--html",
    "report",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write one user's report, with charts.",
)
@click.option(
    "--name", metavar="NAME", help="The person's name in the report. Default: the user's."
)
@click.option("--leave-out", type=int, metavar="NUMBER", help="Stop counting this session.")
@click.option("--put-back", type=int, metavar="NUMBER", help="Count this session again.")
def command(
    user_name: str | None,
    everyone: bool,
    since: str | None,
    until: str | None,
    mode: str | None,
    by: str | None,
    rows: int,
    as_json: bool,
    as_csv: bool,
    report: Path | None,
    name: str | None,
    leave_out: int | None,
    put_back: int | None,
) -> None:
    """Show how many keys, and how much time, the suggestions have saved."""
    from foretype.stats import export
    from foretype.stats.log import Log, set_left_out
    from store.sessions import SessionFilter

    for_one_user = [job for job in (report, leave_out, put_back) if job is not None]
    if as_json + as_csv + len(for_one_user) > 1:
        raise ForetypeError("Give only one of --json, --csv, --html, --leave-out and --put-back.")
    if everyone and user_name is not None:
        raise ForetypeError("Give --user or --all-users, not both.")
    if for_one_user and (everyone or by == "user"):
        raise ForetypeError("--html, --leave-out and --put-back are for one user at a time.")
    if name is not None and not (report and name.strip()):
        raise ForetypeError("--name gives the person's name in a report: add a name, and --html.")
    first, last = _day(since, date.min), _day(until, date.max)
    if first > last:
        raise ForetypeError(f"--since {first} is later than --until {last}.")
    everyone = everyone or (by == "user" and user_name is None)
    log = Log(
        all_users() if everyone else [known_user(user_name)], SessionFilter(first, last, mode)
    )

    if leave_out is not None:
        set_left_out(log.users[0], leave_out, True)
        click.echo(f"Session {leave_out} is left out. --put-back {leave_out} counts it again.")
    elif put_back is not None:
        set_left_out(log.users[0], put_back, False)
        click.echo(f"Session {put_back} is counted.")
    elif report:
        from foretype.stats.report import write_report

        person = name or log.users[0].name
        write_report(log, person, by, report)
        hint = "" if name else " --name gives another name."
        click.echo(printable(f"Wrote {report}, for {person}.{hint}"))
    elif as_json:
        click.echo(export.as_json(log, by))
    elif as_csv:
        sys.stdout.buffer.write(export.as_csv(log, by).encode())
    else:
        width = max(30, min(shutil.get_terminal_size().columns, MAX_WIDTH))
        overview = "\n\n".join(_overview(log, by, rows, width))
        click.echo(overview.encode(sys.stdout.encoding, errors="replace"))


def _day(text: str | None, default: date) -> date:
    try:
        return default if text is None else date.fromisoformat(text.strip().replace("/", "-"))
    except ValueError:
        raise ForetypeError(
            f"Cannot read the date '{text}'. Write year, month and day, as in 2026-03-31."
        ) from None


def _overview(log: "Log", by: str | None, rows: int, width: int) -> list[str]:
    from foretype.stats import wording
    from tui.stats_text import charts, table_lines

    def wrapped(sentences: list[str]) -> str:
        return "\n".join(textwrap.fill(printable(sentence), width) for sentence in sentences)

    if by:
        totals = log.totals(by)
        table = wording.total_table(by, totals if by == "user" else totals[-rows:])
    else:
        sessions = log.narrowed(with_left_out=True).sessions(rows)
        table = wording.session_table(sessions)
        if len(log.users) > 1:
            names = ["User", *(session.user for session in sessions)]
            table = [[name, *row] for name, row in zip(names, table, strict=True)]
    parts = ["\n".join(table_lines(table, width))] if len(table) > 1 else []
    if not (ways := log.ways()):
        return [*parts, wrapped([wording.why_empty(log)])]
    # What matters most comes last, where it stays on the screen.
    parts.insert(0, charts(ways[::-1], None if by == "user" else by, width))
    return parts + [wrapped(wording.way_summary(way)) for way in ways[::-1]]
