"""Picks one person's messages out of their mail."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from email.header import decode_header, make_header
from email.parser import HeaderParser
from email.utils import getaddresses
from pathlib import PurePath
from typing import NamedTuple

from foretype.files import UnreadableError
from foretype.reading.formats import reading
from foretype.reading.mailboxes import Mailbox, body_text
from foretype.reading.replies import Letter, footer_lines, own_paragraphs, without_footer

_SENT = re.compile(r"(?i)(?:^|[.,])sent(?:[ _-]?(?:mail|items|messages))?(?:$|[.,])")
_BLANK_LINE = re.compile(rb"\n\r?\n")


class Envelope(NamedTuple):
    sender: str
    sender_name: str
    recipients: frozenset[str]
    delivered_to: str
    was_received: bool
    was_sent: bool
    is_automatic: bool
    identifier: str


class OwnMail:
    """The writing of `senders` (addresses or names), or else of the mail's evident owner."""

    def __init__(self, boxes: Sequence[Mailbox], senders: Sequence[str]) -> None:
        self._errors: dict[str, UnreadableError] = {}
        self._letters: dict[str, list[Letter]] = {}
        envelopes: dict[Mailbox, list[Envelope]] = {}
        for box in boxes:
            try:
                with reading(box.name):
                    envelopes[box] = [_envelope(raw, box) for raw in box.messages()]
            except UnreadableError as error:
                self._errors[box.name] = error
        everything = [envelope for some in envelopes.values() for envelope in some]
        self._wanted = {_plain_sender(sender) for sender in senders} or _owners(everything)
        for box, some in envelopes.items():
            try:
                with reading(box.name):
                    self._check(box, some, everything)
                    self._letters[box.name] = list(self._own_letters(box))
            except UnreadableError as error:
                self._errors[box.name] = error
        self._footers = footer_lines(letter for box in self._letters.values() for letter in box)

    def paragraphs(self, name: str) -> Iterator[str]:
        if name in self._errors:
            raise self._errors[name]
        for letter in self._letters.pop(name):
            yield from without_footer(letter, self._footers)

    def _is_own(self, envelope: Envelope) -> bool:
        return not self._wanted.isdisjoint({envelope.sender, envelope.sender_name} - {""})

    def _check(self, box: Mailbox, some: list[Envelope], everything: list[Envelope]) -> None:
        if not any(envelope.sender for envelope in some):
            raise UnreadableError(box.name, "it holds no mail that names a sender")
        if not any(map(self._is_own, some)):
            counts = Counter(e.sender for e in (some if self._wanted else everything) if e.sender)
            senders = ", ".join(f"{sender} ({count})" for sender, count in counts.most_common(5))
            whose = " or ".join(sorted(self._wanted))
            problem = f"nothing in it is from {whose}" if whose else "its owner is not evident"
            raise UnreadableError(box.name, f"{problem}; choose with --sender from {senders}")

    def _own_letters(self, box: Mailbox) -> Iterator[Letter]:
        seen: set[str] = set()
        readable = False
        for raw in box.messages():
            envelope = _envelope(raw, box)
            if self._is_own(envelope) and not envelope.is_automatic:
                with suppress(Exception):  # one damaged message must not cost the whole mailbox
                    body = body_text(raw)
                    readable |= bool(body) and not body.startswith("-----BEGIN PGP MESSAGE")
                    if not envelope.identifier or envelope.identifier not in seen:
                        yield own_paragraphs(body)
                seen.add(envelope.identifier)
        if not readable:
            raise UnreadableError(
                box.name, "your mail in it is empty, damaged, encrypted or automatic"
            )


def _plain_sender(given: str) -> str:
    return (getaddresses([given])[0][1] if "@" in given else given).strip().casefold()


def _envelope(raw: bytes, box: Mailbox) -> Envelope:
    head = _BLANK_LINE.split(raw[:200_000], maxsplit=1)[0]
    headers = HeaderParser().parsestr(head.decode(errors="replace"))

    def addresses(*names: str) -> list[tuple[str, str]]:
        values = [value for name in names for value in headers.get_all(name, [])]
        return [(name, at.casefold()) for name, at in getaddresses(values) if at] or [("", "")]

    name, sender = addresses("from")[0]
    with suppress(Exception):  # a badly encoded name can still be chosen by its address
        name = str(make_header(decode_header(name)))
    path = PurePath(box.name)
    folder = path.parent.name if box.kind == "eml" or path.name == "mbox" else path.name
    return Envelope(
        sender=sender,
        sender_name=name.casefold(),
        recipients=frozenset(address for _, address in addresses("to", "cc", "bcc") if address),
        delivered_to=addresses("delivered-to", "x-original-to", "envelope-to")[0][1],
        was_received="received" in headers or "delivered-to" in headers,
        was_sent=bool(_SENT.search(f"{folder},{headers.get('x-gmail-labels')}")),
        is_automatic=headers.get("auto-submitted", "no").strip().lower() != "no",
        identifier=headers.get("message-id", ""),
    )


def _owners(envelopes: list[Envelope]) -> set[str]:
    """The addresses whose mail this evidently is; none rather than a guess."""
    envelopes = [envelope for envelope in envelopes if envelope.sender]
    sent = Counter(envelope.sender for envelope in envelopes if envelope.was_sent)
    # Some programs file the answers in Sent too, so several senders there need more evidence.
    if owners := {sender for sender, count in sent.items() if count >= 0.8 * sent.total()}:
        return owners
    delivered = Counter(envelope.delivered_to for envelope in envelopes if envelope.delivered_to)
    if delivered:
        return {delivered.most_common(1)[0][0]}
    involved = Counter(who for e in envelopes for who in e.recipients | {e.sender})
    most = max(involved.values(), default=0)
    central = {who for who, count in involved.items() if count == most >= 0.6 * len(envelopes)}
    if len(central) > 1:  # two correspondents: the owner's copies passed through no server
        central &= {envelope.sender for envelope in envelopes if not envelope.was_received}
    elif all(e.was_received and e.sender in central for e in envelopes):
        return set()  # one person's letters to several addresses of the reader
    return central if len(central) == 1 else set()
