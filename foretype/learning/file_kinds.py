"""Tells the writer's own files from those that another program has opened in its $EDITOR."""

import os
import re
import tempfile
from pathlib import Path

from foretype.formats.genres import genre_of
from foretype.learning.batch import Kind
from foretype.text.place import MESSAGE_GENRES
from foretype.text.secrets import is_named_for_secrets

_PASSWORD_MANAGERS_FOLDER = re.compile(
    r"(?:go|l)?pass(?:age)?[.-](?:edit.*|[A-Za-z\d]{6,})|\.(?:ansible|gnupg|password-store)"
)
_HAND_MADE_NAME = re.compile(r"(?i)[^.]+(?:\.(?:txt|text|md|markdown|rst|tex|org|docx))?")
_RANDOM_NAME = re.compile(
    r"\A(?:tmp|temp[^a-z])|[A-Za-z]\d+[A-Za-z]|\d[A-Za-z]+\d|\d{5}|[a-z][A-Z]{2}"
    r"|[a-z][A-Z][a-z]?[A-Z]|(?i:secret|passw|vault|crontab)"
)


def source_kind(path: Path) -> Kind | None:
    """How a file is learnt when it is written in the editor; None if it never is."""
    named, path = Path(os.path.abspath(path)), path.resolve()  # noqa: PTH100 - keeps links
    genre, is_mail = genre_of(str(path)), path.suffix.lower() == ".eml"
    if genre == "code":
        return None
    if genre != "prose" and not is_mail:
        return "message"
    if is_named_for_secrets(path.name) or is_named_for_secrets(named.name):
        return None
    if _is_hidden(path) or _is_hidden(named):
        return "message" if is_mail else None
    if is_secret_file(path):
        return None
    if _is_temporary(path):
        if is_mail:
            return "message"
        return "document" if _HAND_MADE_NAME.fullmatch(path.name) else None
    return "document"


def is_secret_file(path: Path) -> bool:
    """Whether it may be a password manager's decrypted copy, of which no trace must be left."""
    path = path.resolve()
    if genre_of(path.name) in MESSAGE_GENRES:
        return False
    return (
        any(map(_PASSWORD_MANAGERS_FOLDER.fullmatch, path.parent.parts))
        or _is_under(path, "/dev/shm", os.environ.get("XDG_RUNTIME_DIR"))
        or (_is_temporary(path) and bool(_RANDOM_NAME.search(path.name) or _is_owner_only(path)))
    )


def _is_temporary(path: Path) -> bool:
    return _is_under(path, tempfile.gettempdir(), "/tmp", "/var/tmp")


def _is_hidden(path: Path) -> bool:
    """The home or the temporary folder may itself lie in a hidden one, which does not count."""
    roots = [Path.home(), Path(tempfile.gettempdir())]
    roots += [root.resolve() for root in roots]
    depth = max((len(root.parts) for root in roots if path.is_relative_to(root)), default=0)
    return any(part.startswith(".") for part in path.parts[depth:])


def _is_under(path: Path, *folders: str | None) -> bool:
    return any(path.is_relative_to(Path(folder).resolve()) for folder in folders if folder)


def _is_owner_only(path: Path) -> bool:
    """Programs make their temporary files so; people rarely do."""
    try:
        return not path.stat().st_mode & 0o077
    except OSError:
        return False
