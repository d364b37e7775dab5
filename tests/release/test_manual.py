"""Fails when a command, option, key, setting or variable is missing from the manual."""

import re
from pathlib import Path

import click
import pytest

from foretype.settings import SPECS
from tui.actions import ACTIONS, key_label
from tui.cli.main import foretype

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def row(name, text):
    """The table rows of a page that mention `name`."""
    return " ".join(line for line in text.splitlines() if line.startswith("|") and name in line)


def commands(group, path="foretype"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield f"{path} {name}", command
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


COMMANDS = dict(commands(foretype))


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_a_row_with_all_its_options(name):
    starts = re.compile(rf"\| `{name}(?:`| [^a-z])")
    [line] = filter(starts.match, page("commands.md").splitlines())
    options = [each for each in COMMANDS[name].params if isinstance(each, click.Option)]
    wanted = {spelling for option in options for spelling in option.opts if spelling[:2] == "--"}
    assert set(re.findall(r"--[a-z-]+", line)) == wanted - {"--user"}
    assert COMMANDS[name].help
    assert all(option.help for option in options)


@pytest.mark.parametrize("name", [name for name in ACTIONS if not name[-1].isdigit()])
def test_each_action_has_a_row_with_its_keys(name):
    action, line = ACTIONS[name], row(f"`{name}`", page("keys.md"))
    assert line
    keys = filter(None, [*action.keys.split(","), action.menu_key])
    assert [key for key in keys if key_label(key) not in line] == []


@pytest.mark.parametrize("name", SPECS)
def test_each_setting_has_a_row_with_its_values(name):
    line = row(f"| `{name}` |", page("settings.md"))
    assert line
    assert [choice for choice in SPECS[name].choices if choice not in line] == []


def test_each_environment_variable_is_listed():
    sources = [
        path for part in ("foretype", "store", "tui") for path in (ROOT / part).rglob("*.py")
    ]
    code = "".join(path.read_text("utf-8") for path in sources)
    read = re.findall(r'(?:environ\.get\(|environ\[|getenv\()"(FORETYPE_\w+)', code)
    assert read
    assert [name for name in read if name not in page("commands.md")] == []


def test_links_between_pages_lead_somewhere():
    broken = [
        (path.name, target)
        for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
        for target in re.findall(r"\]\(([\w./-]+)[#)]", path.read_text("utf-8"))
        if not (path.parent / target).exists()
    ]
    assert broken == []
