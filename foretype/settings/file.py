"""A user's settings as a commented TOML file that they, or the settings screen, may change."""

import difflib
import re
import tomllib
from collections.abc import Iterable
from typing import Any

from foretype.errors import ForetypeError
from foretype.files import MB, check_size, decode, with_plain_line_ends, write_atomically
from foretype.settings import SPECS, Settings
from foretype.settings.switch_keys import check_switches
from foretype.users import User

_HEADING = "# Foretype's settings. The settings screen changes this file too, and keeps comments.\n"
_KEYS_HEADING = """
# To change an action's keys, remove the # before it. Separate several keys with commas.
[keys]
"""


def load_settings(user: User) -> Settings:
    """The user's settings, or the defaults if they have no file. Creates nothing."""
    return _parse(user, _read(user))


def save_settings(user: User, **changes: Any) -> Settings:
    """Write `changes` into the user's file, and return all that it then says."""
    import tomlkit

    text = _read(user) or _template()
    _parse(user, text)
    document = tomlkit.parse(text)
    as_written = {_setting_name(name): name for name in document}
    for name, value in changes.items():
        written = as_written.get(name, name)
        if name == "keys":  # changed entry by entry, to keep the comments between them
            table = document.setdefault(written, tomlkit.table())
            for action in [action for action in table if action not in value]:
                del table[action]
            table.update(
                {action: keys for action, keys in value.items() if table.get(action) != keys}
            )
        else:
            document[written] = list(value) if isinstance(value, tuple) else value
    text = tomlkit.dumps(document)
    settings = _parse(user, text)
    _write(user, text)
    return settings


def ensure_settings_file(user: User, key_docs: Iterable[tuple[str, str, str]]) -> None:
    """Give the user a file that lists every setting and each (action id, keys, purpose)."""
    text = _read(user) or _template()
    _parse(user, text)
    if "keys" not in map(_setting_name, tomllib.loads(text)):
        lines = (f'# {action} = "{keys}"  # {about}\n' for action, keys, about in key_docs)
        _write(user, text + _KEYS_HEADING + "".join(lines))


def _template() -> str:
    import tomlkit

    entries = (
        f"\n# {spec.about}\n# Allowed: {spec.allowed}.\n{tomlkit.dumps({name: spec.default})}"
        for name, spec in SPECS.items()
    )
    return _HEADING + "".join(entries)


def _read(user: User) -> str:
    path = user.settings_path
    try:
        with path.open("rb") as file:
            data = file.read(MB + 1)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise ForetypeError(f"Cannot read {path}: {error.strerror}.") from error
    check_size(len(data), MB, path)
    return with_plain_line_ends(decode(data, path)[0])


def _write(user: User, text: str) -> None:
    user.create()
    write_atomically(user.settings_path, text.encode(), private=True)


def _parse(user: User, text: str) -> Settings:
    try:
        table = tomllib.loads(text)
        values = {_setting_name(name): value for name, value in table.items()}
        if len(values) < len(table):
            names = [_setting_name(name) for name in table]
            raise ForetypeError(f"'{max(names, key=names.count)}' is set twice.")
        settings = Settings(**{name: _checked(name, value) for name, value in values.items()})
        check_switches(settings)
        return settings
    except tomllib.TOMLDecodeError as error:
        raise ForetypeError(f"{user.settings_path}: {_syntax_message(text, error)}") from error
    except ForetypeError as error:
        raise ForetypeError(f"{user.settings_path}: {error}") from error


def _setting_name(written: str) -> str:
    return written.strip().lower().replace("-", "_")


def _checked(name: str, value: Any) -> Any:
    if name == "keys":
        return _checked_keys(value)
    if name not in SPECS:
        close = difflib.get_close_matches(name, SPECS, n=1)
        hint = f" Did you mean '{close[0]}'?" if close else ""
        raise ForetypeError(f"there is no setting '{name[:60]}'.{hint}")
    return SPECS[name].checked(value)


def _checked_keys(table: Any) -> dict[str, str]:
    if not isinstance(table, dict):
        raise ForetypeError("'keys' must be a section: [keys], then lines like save = \"ctrl+s\".")
    for action, keys in table.items():
        if _is_misplaced_setting(action, keys):
            raise ForetypeError(f"'{action}' is a setting, not an action: move it above [keys].")
        if not isinstance(keys, str):
            raise ForetypeError(f"'keys.{action}' must be key names in quotes, like \"f7,ctrl+s\".")
    return {_setting_name(action): keys for action, keys in table.items()}


def _is_misplaced_setting(name: str, value: Any) -> bool:
    """The value decides, since a name such as `theme` is both a setting and an action."""
    if name not in SPECS:
        return False
    try:
        SPECS[name].checked(value)
    except ForetypeError:
        return not isinstance(value, str)
    return True


def _syntax_message(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Name the setting on the line that the parser stopped at."""
    lines = text.rstrip().split("\n")
    position = re.search(r"at line (\d+)", str(error))
    number = min(int(position[1]), len(lines)) if position else len(lines)
    assignments = (re.match(r"\s*([\w.-]+)\s*[=:]", line) for line in reversed(lines[:number]))
    on_this_line = re.match(r"\s*([a-z_]+)\b", lines[number - 1])
    found = on_this_line or next(filter(None, assignments), None)
    name = found[1] if found else lines[number - 1].strip()[:40]
    if "overwrite" in str(error) or "twice" in str(error):
        return f"line {number}: '{name}' is set twice."
    message = f"line {number}: cannot read '{name}': {str(error).partition(' (at ')[0].lower()}."
    if name in SPECS:
        message += f" Write {name} = and then {SPECS[name].allowed}."
    return message
