"""Carries a user's learning, choices, sessions and settings to another machine in one file."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from foretype.settings import SPECS, Settings
from foretype.settings_file import load_settings, save_settings
from foretype.users import User
from store import transfer
from store.errors import ForetypeError
from store.profile import Profile


def export_profile(profile: Profile, user: User, path: Path) -> None:
    if path.resolve().parent == user.folder.resolve():
        raise ForetypeError(f"{user.folder} is the profile's own folder. Export to another.")
    settings = asdict(load_settings(user))
    del settings["base_model"]  # a path on this machine
    transfer.write_export(profile, path, json.dumps(settings))


def settings_in_export(path: Path) -> dict[str, Any]:
    """Raises unless the whole file is fit to import."""
    try:
        stored = dict(json.loads(transfer.check_export(path)))
        settings = {name: SPECS[name].checked(stored[name]) for name in stored.keys() & SPECS}
        return settings | {"keys": dict(stored["keys"])}
    except (ValueError, TypeError, KeyError) as error:
        raise ForetypeError(f"Cannot import {path}: its settings are damaged.") from error


def import_profile(profile: Profile, user: User, path: Path) -> Settings:
    """Replace all of the profile with an export. Returns the settings that then apply."""
    exported, present = settings_in_export(path), asdict(load_settings(user))
    transfer.replace_with_export(profile, path)
    changes = {name: value for name, value in exported.items() if value != present[name]}
    return save_settings(user, **changes)
