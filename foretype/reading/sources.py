"""Finds the writing in the files and folders that a user names."""

import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from foretype.files import UnreadableError
from foretype.reading.formats import SNIFFED_BYTES, open_file, read_file, reading
from foretype.reading.kinds import kind_of

_NOT_WRITING = {"node_modules", "__pycache__", "site-packages", "__MACOSX"}


@dataclass(frozen=True)
class Writing:
    """One file, or one Maildir. `paragraphs` can be read once, and may raise ForetypeError."""

    name: str
    path: Path
    paragraphs: Iterable[str]


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


def read_paths(
    paths: Iterable[Path | str], *, senders: Sequence[str] = ()
) -> Iterator[Writing | Skipped]:
    """Each file under `paths`, once. Mail comes last, since all of it shows whose it is."""
    seen: set[Path] = set()
    for given in paths:
        for found in _walk(Path(given), seen, named=True):
            yield found if isinstance(found, Skipped) else _writing(found[0])


def _writing(path: Path) -> Writing | Skipped:
    paragraphs = read_file(path)
    try:
        first = next(paragraphs, None)  # most faults show by now
    except UnreadableError as error:
        return Skipped(str(path), error.reason)
    return Writing(str(path), path, [] if first is None else itertools.chain([first], paragraphs))


def _walk(given: Path, seen: set[Path], *, named: bool) -> Iterator[tuple[Path, str] | Skipped]:
    """Each readable thing and its kind. A file of unknown kind counts as text if it is `named`."""
    path = Path(os.path.realpath(given))
    if path in seen:
        return
    seen.add(path)
    try:
        with reading(path):
            if not path.is_dir():
                with open_file(path) as file:
                    kind = kind_of(path.name, file.read(SNIFFED_BYTES))
                if not (kind or named) and Path(path.name.removesuffix(".gz")).suffix[1:].isalnum():
                    raise UnreadableError(path, f"{path.suffix} is not a format for writing")
                yield path, kind or "text"
                return
            children = sorted(path.iterdir())
            if _is_maildir(path):
                yield path, "maildir"
                children = list(filter(_is_maildir, children))  # its folders are hidden: .Sent
            else:
                children = [child for child in children if not _is_hidden(child.name)]
    except UnreadableError as error:
        yield Skipped(str(path), error.reason)
        return
    for child in children:
        yield from _walk(child, seen, named=False)


def _is_maildir(path: Path) -> bool:
    return all(os.path.isdir(path / part) for part in ("cur", "new"))  # noqa: PTH112 - never raises


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name in _NOT_WRITING
