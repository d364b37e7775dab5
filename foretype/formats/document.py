"""A file being edited, and the checks that come before writing over it."""

import os
import stat
from pathlib import Path
from typing import Protocol

from foretype.errors import (
    AlreadyExistsError,
    ChangedOnDiskError,
    ForetypeError,
    OpenElsewhereError,
    UnreadableError,
)
from foretype.files import MAX_PACKAGE_BYTES, MB, Encoding, check_size, write_atomically
from foretype.formats.cells import unmarked
from foretype.formats.locks import Claim, office_holding
from foretype.formats.text_file import StandIns, TextFormat

MAX_TEXT_BYTES = 30 * MB
MAX_LINE = 200_000
READ_ONLY_FORMATS = {".odt", ".rtf", ".pdf", ".gz"}
_OLD_FORMATS = {".doc", ".docm", ".dotx", ".pages"}
_REPAIR_NOTICE = "Other programs cannot see some of this text. Saving repairs that."


class Format(Protocol):
    text: str
    has_tables: bool
    """Whether `text` has the marks of `cells`."""
    needs_repair: bool

    def render(self, text: str) -> bytes:
        """The bytes of the file as it was opened, changed no more than `text` requires."""

    def fitted(self, text: str, *, marks_known: bool) -> str:
        """`text` with marks for the file's cells. Its own stay, if they are known and fit."""


class Document:
    """`Document()` is an untitled page; `open_document` gives one that has a file.

    `text` is the text as opened or last saved, safe to show: lines end in "\\n", table cells
    begin with marks, and other control characters have visible stand-ins. `notice` is a line for
    the writer, or "".
    """

    def __init__(self, content: Format | None = None) -> None:
        self._format = content or TextFormat(b"", "")
        text = self._format.text
        self._stand_ins = StandIns(unmarked(text) if self._format.has_tables else text)
        self._on_disk: bytes | None = None
        self._claim: Claim | None = None
        self._overruled = ""
        self.text = self._stand_ins.show(text)
        self.path: Path | None = None
        self.notice = _REPAIR_NOTICE if self._format.needs_repair else ""

    @property
    def is_plain(self) -> bool:
        """Whether its lines are lines, and not the paragraphs and cells of a Word file."""
        return isinstance(self._format, TextFormat) and self.text == unmarked(self.text)

    def earlier_forms(self) -> tuple[str, ...]:
        """What Foretype 0.1 may have shown for `text`: no marks, no line added below a table."""
        plain = unmarked(self.text)
        return (plain, plain.removesuffix("\n")) if self._format.has_tables else ()

    def fitted(self, text: str, *, is_current: bool) -> str:
        """A recovery copy with marks for this file's cells. `is_current`: it edited `self.text`."""
        return self._format.fitted(text, marks_known=is_current or text != unmarked(text))

    def save(self, text: str, *, overwrite: bool = False, utf8: bool = False) -> None:
        """Write `text` to the document's file. See `errors` for the two options."""
        if self.path is None:
            raise ForetypeError("This text has no file yet: save it under a name.")
        _check_writable(self.path)
        restored = self._stand_ins.restore(text if self._format.has_tables else unmarked(text))
        # A lone surrogate, which a terminal can send, fits no encoding at all.
        restored = restored.encode(errors="replace").decode()
        if utf8 and isinstance(self._format, TextFormat):
            self._format.encoding = Encoding()
        data = self._format.render(restored)
        if overwrite:  # an owner file that Word left in a crash must not question every save
            self._overruled = self._open_elsewhere(self.path)
        else:
            self._check_conflicts(self.path)
        write_atomically(self.path, data)
        self._on_disk, self.text = data, text

    def save_as(
        self, path: Path, text: str, *, overwrite: bool = False, utf8: bool = False
    ) -> "Document":
        """Write `text` to `path`, and return the document to go on with. This one is closed."""
        path = _absolute(path)
        if self.path and os.path.realpath(path) == os.path.realpath(self.path):
            self.save(text, overwrite=overwrite, utf8=utf8)
            return self
        if path.suffix.lower() in READ_ONLY_FORMATS | _OLD_FORMATS:
            raise ForetypeError(f"Foretype cannot write {path.suffix} files: use .docx or .txt.")
        _check_writable(path)
        if path.exists() and not overwrite:
            raise AlreadyExistsError(f"{path.name} already exists.")
        same_format = _is_word(path) != isinstance(self._format, TextFormat)
        other = Document(self._format if same_format else _parse(path, b""))
        other._stand_ins = self._stand_ins
        other._attach(path, None)
        try:
            other.save(text, overwrite=overwrite, utf8=utf8)
        except ForetypeError:
            other.close()
            raise
        self.close()
        return other

    def close(self) -> None:
        """Let other editors have the file."""
        if self._claim:
            self._claim.release()

    def _attach(self, path: Path, data: bytes | None) -> None:
        self.path, self._on_disk, self._claim = path, data, Claim(path)

    def _open_elsewhere(self, path: Path) -> str:
        taken = self._claim is None or self._claim.take()
        holder = office_holding(path) if taken else "another Foretype"
        return f"{path.name} is open in {holder}." if holder else ""

    def _check_conflicts(self, path: Path) -> None:
        try:
            changed = _read(path, MAX_PACKAGE_BYTES) not in (self._on_disk, None)
        except UnreadableError:
            changed = True
        if changed:
            raise ChangedOnDiskError(f"{path.name} was changed by another program.")
        if (message := self._open_elsewhere(path)) not in ("", self._overruled):
            raise OpenElsewhereError(message)


def open_document(path: Path) -> Document:
    """Open a file, or a new one that saving will create. A format we cannot write is copied."""
    path = _absolute(path)
    if path.suffix.lower() in _OLD_FORMATS:
        raise UnreadableError(path, "save it as .docx in the program that made it")
    if path.suffix.lower() in READ_ONLY_FORMATS:
        document = _open_copy(path)
    else:
        _check_writable(path)
        data = _read(path, MAX_PACKAGE_BYTES if _is_word(path) else MAX_TEXT_BYTES)
        document = Document(_parse(path, data or b""))
        document._attach(path, data)
        document.notice = document._open_elsewhere(path) or document.notice
    check_size(len(document.text), MAX_TEXT_BYTES, path)
    if max(map(len, document.text.split("\n"))) > MAX_LINE:
        raise UnreadableError(path, f"a line is over the limit of {MAX_LINE:,} characters")
    return document


def _open_copy(path: Path) -> Document:
    from foretype.formats.readers import read_file

    text = bytearray()
    for paragraph in read_file(path, everything=True):
        text += f"{paragraph}\n\n".encode(errors="replace")
        check_size(len(text), MAX_TEXT_BYTES, path)
    document = Document(TextFormat(bytes(text[:-1]).replace(b"\0", b""), str(path)))
    document.notice = f"This is a copy of {path.name}: save it as .docx or .txt."
    return document


def _absolute(path: Path) -> Path:
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 - Path's raises on "~draft"


def _is_word(path: Path) -> bool:
    return path.suffix.lower() == ".docx"


def _parse(path: Path, data: bytes) -> Format:
    if _is_word(path):
        from foretype.formats.docx.format import WordFormat

        return WordFormat(data, str(path))
    return TextFormat(data, str(path))


def _read(path: Path, limit: int) -> bytes | None:
    try:
        check_size(path.stat().st_size, limit, path)
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UnreadableError(path, str(error.strerror)) from error


def _check_writable(path: Path) -> None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        folder = Path(os.path.realpath(path)).parent
        if not folder.is_dir():
            raise ForetypeError(f"The folder {folder} does not exist.") from None
        if not os.access(folder, os.W_OK):
            raise ForetypeError(f"The folder {folder} is read-only.") from None
        return
    except (OSError, ValueError) as error:
        raise ForetypeError(f"Cannot use {path}: {getattr(error, 'strerror', error)}.") from error
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
        raise ForetypeError(f"{path} is {kind}, not a file.")
    if not mode & 0o222 or not os.access(path, os.W_OK):  # the mode binds an administrator too
        raise ForetypeError(f"{path} is read-only: make it writable, or work on a copy.")
