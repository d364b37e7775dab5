"""The messages in an .eml file, an mbox or a Maildir, and what each says."""

import codecs
import email
import email.policy
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from foretype.files import MAX_PACKAGE_BYTES, MB, check_size, decode, with_plain_line_ends
from foretype.reading.formats import open_file, text_paragraphs

MAX_BODY_BYTES = 2 * MB
_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From (?:\S+ .*\d:\d\d.*\d{4}.*|\S+\s*)$")
_FLOWED_BREAK = re.compile(r"(?m)^(?!>|-- $)(.*) \n(?=[^>\n])")


@dataclass(frozen=True)
class Mailbox:
    """`name` is a path, unless the contents are given as `data`."""

    name: str
    kind: str
    data: bytes | None = None

    def messages(self) -> Iterator[bytes]:
        if self.kind == "maildir":
            for part in ("cur", "new"):
                for path in sorted(Path(self.name, part).glob("[!.]*")):
                    if path.is_file() and path.stat().st_size <= MAX_PACKAGE_BYTES:
                        yield path.read_bytes()
            return
        with open_file(Path(self.name)) if self.data is None else io.BytesIO(self.data) as file:
            yield from self._split(file)

    def _split(self, file: IO[bytes]) -> Iterator[bytes]:
        # Not the mailbox module, which opens an mbox for writing and cannot read a stream.
        message = bytearray()
        while line := file.readline(MB):
            if self.kind == "mbox" and _SEPARATOR.match(line):
                if message.strip():
                    yield bytes(message)
                message.clear()
            else:
                message += line[1:] if self.kind == "mbox" and line[:6] == b">From " else line
                check_size(len(message), MAX_PACKAGE_BYTES, self.name)
        if message.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            message[:] = decode(bytes(message), self.name)[0].encode()
        yield bytes(message).lstrip()


def body_text(raw: bytes) -> str:
    """The text of a message, without attachments; "" if it has none that is a letter."""
    message = email.message_from_bytes(raw, policy=email.policy.default)
    part = message.get_body(("plain", "html"))
    payload = part.get_payload(decode=True) if part else None
    if part is None or not isinstance(payload, bytes) or len(payload) > MAX_BODY_BYTES:
        return ""
    charset = part.get_content_charset("us-ascii")
    if charset in ("us-ascii", "utf-8", "iso-8859-1", "unknown-8bit"):  # often wrongly claimed
        text = decode(payload, "a message")[0]
    else:
        text = payload.decode(charset, errors="replace")
    text = with_plain_line_ends(text)
    if part.get_content_subtype() == "html":
        return "\n".join(text_paragraphs(text, "html"))
    if str(part.get_param("format")).lower() == "flowed":
        return _FLOWED_BREAK.sub(r"\1" if part.get_param("delsp") == "yes" else r"\1 ", text)
    return text
