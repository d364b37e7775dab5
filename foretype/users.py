"""Where each user's files live. Nothing here touches the disk until it is asked to."""

import getpass
import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

import platformdirs

from store.errors import ForetypeError

MAX_FOLDER_NAME = 200


def home() -> Path:
    return Path(os.environ.get("FORETYPE_HOME") or platformdirs.user_data_dir("foretype", False))


def cache() -> Path:
    return Path(os.environ.get("FORETYPE_CACHE") or platformdirs.user_cache_dir("foretype", False))


@dataclass(frozen=True)
class User:
    name: str

    def __post_init__(self) -> None:
        if not self.name.strip() or len(self.folder.name) > MAX_FOLDER_NAME:
            raise ForetypeError(
                f"{self.name[:40]!r} cannot be a user name: it is empty or too long."
            )

    @classmethod
    def named(cls, name: str | None) -> "User":
        """The user of that name, or of the login name."""
        return cls(getpass.getuser() if name is None else name)

    @property
    def folder(self) -> Path:
        # Percent-encoding keeps "../x" and "a/b" ordinary names.
        encoded = quote(self.name, safe=" ", errors="surrogateescape").replace(".", "%2E")
        return home() / "users" / encoded

    @property
    def store_path(self) -> Path:
        return self.folder / "profile.db"

    @property
    def settings_path(self) -> Path:
        return self.folder / "settings.toml"

    def exists(self) -> bool:
        return self.folder.is_dir()

    def create(self) -> None:
        """Make the user's folder, readable by its owner alone."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise ForetypeError(
                f"Cannot create the profile in {self.folder}: {error.strerror}."
            ) from error


def all_users() -> list[User]:
    folders = (path for path in (home() / "users").glob("*") if path.is_dir())
    return [User(unquote(path.name, errors="surrogateescape")) for path in sorted(folders)]
