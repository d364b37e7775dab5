import csv
import io
import json
import re

import pytest
from click.testing import CliRunner

from foretype.errors import ForetypeError
from foretype.users import User, home
from tui.cli.stats import command


def stats(*arguments, user="ada", columns=80):
    named = ["--user", user] if user else []
    environment = {"COLUMNS": str(columns)}
    result = CliRunner().invoke(
        command, [*named, *map(str, arguments)], env=environment, catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return result.output


def figures(*arguments, **options):
    return json.loads(stats("--json", *arguments, **options))


@pytest.fixture
def spring(record):
    """A Sunday night and the Monday after it, then a day in the next month."""
    record("2026-03-01T23:50", keys=10, keys_saved=90, taken_by_slot={1: 3})
    record("2026-03-02T00:10", mode="line", keys=900, keys_saved=100, missed_keys=40)
    record("2026-04-10T12:00", keys=5, keys_saved=-2, taken_by_slot={1: 1, 2: 4})


def test_totals_come_from_summed_keys(spring):
    answer = figures()
    assert [(s["keys"], s["keys_saved"], s["savings"]) for s in answer["sessions"]] == [
        (10, 90, 90),
        (900, 100, 10),
        (5, -2, -66.67),
    ]
    assert answer["total"]["savings"] == round(100 * 188 / 1103, 2)
    assert answer["total"]["taken_by_slot"] == {"1": 4, "2": 4}
    assert answer["time_estimate"] is None


@pytest.mark.parametrize(
    ("by", "keys"),
    [
        ("day", {"2026-03-01": 10, "2026-03-02": 900, "2026-04-10": 5}),
        ("week", {"2026-02-23": 10, "2026-03-02": 900, "2026-04-06": 5}),
        ("month", {"2026-03": 910, "2026-04": 5}),
    ],
)
def test_periods_follow_the_writers_own_calendar(spring, by, keys):
    assert {total[by]: total["keys"] for total in figures("--by", by)["totals"]} == keys
    assert all(label in stats("--by", by) for label in keys)


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        ("--since 2026-03-02", [2, 3]),
        ("--until 2026-03-02", [1, 2]),
        ("--mode LINE", [2]),
        ("--since 2026/03/02 --mode editor", [3]),
    ],
)
def test_filters(spring, options, numbers):
    assert [session["id"] for session in figures(*options.split())["sessions"]] == numbers


def test_other_users_count_only_when_asked_for(spring, record):
    record(who=User("bo"), keys=1000, keys_saved=0)
    assert figures()["total"]["keys"] == 915
    totals = figures("--by", "user", user=None)["totals"]
    assert {total["user"]: total["keys"] for total in totals} == {"ada": 915, "bo": 1000}
    assert figures("--all-users", "--by", "month", user=None)["totals"][0]["keys"] == 1910
    assert re.search(r"^bo +1 ", stats("--all-users", user=None), re.MULTILINE)


def test_a_session_can_be_left_out_and_put_back(spring):
    before = figures()
    stats("--leave-out", 1)
    assert figures()["total"]["keys"] == 905
    assert len(figures()["sessions"]) == 2
    assert re.search(r"2026-03-01 23:50 +left out", stats())
    stats("--put-back", 1)
    assert figures() == before


@pytest.mark.parametrize("columns", [40, 80])
def test_the_overview_has_charts_and_fits_the_terminal(spring, columns):
    overview = stats(columns=columns)
    assert max(map(len, overview.splitlines())) <= columns
    assert overview.count("┌") == 2
    for expected in ("Words a minute, by day", "-66.7%", "17.0% savings", "40 more keys"):
        assert expected in " ".join(overview.split())


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1"])
def test_in_csv_a_name_is_never_a_formula_and_a_loss_is_a_number(record, name):
    record(who=User(name), keys=5, keys_saved=-2)
    for options in ([], ["--by", "user"]):
        [row] = csv.DictReader(io.StringIO(stats("--csv", *options, user=name)))
        assert (row["user"], row["keys"], row["keys_saved"]) == (f"'{name}", "5", "-2")


def test_a_name_cannot_act_on_the_terminal_or_the_report(record, tmp_path):
    name = "<script>\x1b[2J"
    record(who=User(name), keys=5)
    assert "<script>␛[2J" in stats("--by", "user", user=None)
    stats("--html", tmp_path / "report.html", user=name)
    assert "<script>" not in (tmp_path / "report.html").read_text("utf-8")


def test_the_report_stands_alone_and_owns_up_to_what_was_left_out(spring, record, tmp_path):
    record(who=User("someone else"), keys=7)
    path = tmp_path / "report.html"
    stats("--html", path)
    stats("--leave-out", 3)
    stats("--html", path)
    page = path.read_text("utf-8")
    assert page.count("<svg") == 2
    assert "17.3%" in page
    assert "1 session left out" in page
    assert not re.search(r"src=|href=|url\(|someone else", page)


def test_the_report_overwrites_no_other_file(spring, tmp_path):
    letter = tmp_path / "letter.html"
    letter.write_text("Dear Bo")
    with pytest.raises(ForetypeError, match="not a report"):
        stats("--html", letter)
    assert letter.read_text() == "Dear Bo"


def test_with_no_sessions_it_says_how_to_begin_and_creates_nothing():
    assert "Write something with 'foretype'" in stats(user=None)
    assert figures(user=None)["sessions"] == []
    assert stats("--csv", user=None).startswith("user,id,")
    assert not home().exists()


def test_a_filter_that_matches_nothing_says_so(spring):
    assert "outside these dates" in stats("--since", "2030-01-01")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--user adda", "no user 'adda'. Users: ada"),
        ("--since 03/04/2026", "'03/04/2026'"),
        ("--until 2026-02-30", "'2026-02-30'"),
        ("--since 2026-05-01 --until 2026-04-01", "later than"),
        ("--leave-out 99999999999999999999", "no session 9999"),
        ("--name Ada", "--html"),
        ("--json --csv", "only one"),
        ("--all-users", "not both"),
        ("--html report.html --by user", "one user"),
        ("--html missing/report.html", "missing"),
        ("--html .", "Cannot write"),
    ],
)
def test_bad_input_is_named(spring, options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ForetypeError, match=message):
        stats(*options.split())
    assert not User("adda").exists()


def test_a_damaged_profile_is_named(spring, user):
    user.store_path.write_bytes(b"not a database" * 100)
    with pytest.raises(ForetypeError, match="damaged"):
        stats()


@pytest.mark.parametrize(("mode", "source"), [("with", "the screen"), ("lsp", "the edits")])
def test_inferred_keys_are_called_so(record, tmp_path, mode, source):
    record(keys=11)
    record(mode=mode, keys=22)
    said = f"keys are inferred (~) from {source}"
    assert said in stats()
    assert re.findall(r"~\d+", stats()) == ["~22"]
    assert "~33" in stats("--by", "day")
    assert "inferred" not in stats("--mode", "editor")
    assert [session["keys_inferred"] for session in figures()["sessions"]] == [False, True]
    assert figures("--mode", mode)["total"]["keys"] == 22
    rows = csv.DictReader(io.StringIO(stats("--csv")))
    assert [row["keys_inferred"] for row in rows] == ["False", "True"]
    stats("--html", tmp_path / "report.html")
    assert "keystrokes are estimated" in (tmp_path / "report.html").read_text()


def test_the_report_shows_no_minus_before_nought(record, tmp_path):
    for day in ("02", "09"):
        record(f"2026-03-{day}T10:00", keys=10_000, keys_saved=-1)
    stats("--html", tmp_path / "report.html")
    assert "-0.0" not in (tmp_path / "report.html").read_text("utf-8")
