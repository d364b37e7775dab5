"""Hands each file to the reader for its kind. A reader's library is imported when it is needed."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import IO, cast

from foretype.errors import ForetypeError, UnreadableError
from foretype.files import MAX_PACKAGE_BYTES, MB, check_size, decode, with_plain_line_ends
from foretype.formats import plain
from foretype.formats.kinds import kind_of

MAX_MARKUP_BYTES = 20 * MB
SNIFFED_BYTES = 16_384
DAMAGED = "it is damaged, or not what its name says"


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Word whatever goes wrong inside as a reason why `name` cannot be read."""
    try:
        yield
    except ForetypeError:
        raise
    except Exception as error:  # parsers meet a damaged file with every kind of exception
        reason = getattr(error, "strerror", None) or DAMAGED
        raise UnreadableError(name, reason) from error


def open_file(path: Path) -> IO[bytes]:
    if path.exists() and not path.is_file():
        raise UnreadableError(path, "it is not an ordinary file")
    return cast(IO[bytes], gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb"))


def read_file(path: Path, *, everything: bool = False) -> Iterator[str]:
    """The paragraphs of a file that is not mail; with `everything`, code and quotations too."""
    with reading(path), open_file(path) as file:
        check_size(path.stat().st_size, plain.MAX_BYTES, path)
        yield from read_stream(file, str(path), everything=everything)


def text_paragraphs(text: str, kind: str | None) -> Iterator[str]:
    if kind in ("markdown", "html"):
        return import_module(f"foretype.formats.{kind}").paragraphs(text)
    return plain.paragraphs(plain.without_front_matter(text))


def read_stream(file: IO[bytes], name: str, *, everything: bool = False) -> Iterator[str]:
    kind = kind_of(name, file.read(SNIFFED_BYTES))
    file.seek(0)
    if kind in ("docx", "odt", "rtf", "pdf"):
        data = _read_whole(file, MAX_PACKAGE_BYTES, name)
        reader = import_module(f"foretype.formats.{kind}" + ".reader" * (kind == "docx"))
        for paragraph in reader.read(data, name, everything):
            if (tidy := paragraph.replace("\N{SOFT HYPHEN}", "")).strip():
                yield tidy.strip(" \r\n\xa0")  # a tab at either end marks an empty cell
    elif everything:
        yield from (batch.strip("\n") for batch in plain.batches(file, name))
    elif kind == "code":
        raise UnreadableError(name, "it is code or data, not prose")
    elif kind in ("markdown", "html"):
        text, _ = decode(_read_whole(file, MAX_MARKUP_BYTES, name), name)
        yield from text_paragraphs(with_plain_line_ends(text), kind)
    else:
        yield from plain.read(file, name)


def _read_whole(file: IO[bytes], limit: int, name: str) -> bytes:
    file.seek(limit)  # a compressed file does not know its size
    check_size(limit + len(file.read(1)), limit, name)
    file.seek(0)
    return file.read()
