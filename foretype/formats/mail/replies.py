"""What the sender of a mail wrote: no quoted or forwarded text, signature or footer."""

import re
from collections import Counter
from collections.abc import Iterable

import quotequail

from foretype.formats import mail_headers as headers
from foretype.formats import plain

Letter = tuple[str, ...]
"""The paragraphs of one message."""

# "On ... wrote:", wherever in a line it starts. It may be wrapped, but not after a full stop.
_ON = r"(?:On|Le|Am|El|Il|Em|Op|Den) "
_ATTRIBUTION = re.compile(
    rf"\b{_ON}(?:(?!{_ON})(?:[^\n]|(?<![.!?\n])\n(?!>))){{1,200}}?(?<!\bI)\s"
    r"(?:wrote|a\sécrit|escribió|ha\sscritto|escreveu|(?:schrieb|schreef|skrev)\s[^:]{1,100})"
    r"[^\S\n]?:(?P<marked>(?=\s*>))?"
)
_QUOTE_AND_ITS_INTRODUCTION = re.compile(
    r"^(?:(?=.{0,300}(?:wr[oi]te|schrieb|écrit|escribió|@|\d:\d\d)|\S+:).{0,300}: *\n\s*)?(?:>\n)+",
    re.M,
)
_END_OF_OWN_WORDS = re.compile(
    r"^ *(?:--|_{20,}|-{2,} ?(?i:forwarded|original|reply)\b.*|-----BEGIN PGP SIGNATURE-----"
    r"|Sent (?:from|via|with|using) .{1,50}|Get Outlook for .*|diff --git .*) *$"
    rf"|^(?:--.{{0,80}}-- *\n+)?{headers.BLOCK}",
    re.M,
)
_LINK_TARGET = re.compile(r" ?<(?:https?|mailto|tel):[^>\s]+>|\[(?:cid|image):[^\]\n]+\]|\ufffc")
_DISCLAIMER = re.compile(
    r"(?i)\bintended recipient|\Athis (?:e-?mail|message)\b.{0,80}\b(?:confidential|privileged)"
)
_GREETING = re.compile(r"(?i)(?:hi|hello|hey|dear)\b.{0,30}|.{1,30},")
_SIGN_OFF = re.compile(
    r"(?i)(?:\w+ ){0,2}(?:best|regards|wishes|thanks|thank you|cheers|love|yours|sincerely"
    r"|faithfully|care|soon)[,.!]?(?:(?<=,) \w+)?"
)


def own_paragraphs(body: str) -> Letter:
    """Answers between and below quotations are kept. `body` has "\\n" line ends."""
    body = _ATTRIBUTION.sub(_without_attribution, plain.QUOTED_LINE.sub(">", body))
    body = _QUOTE_AND_ITS_INTRODUCTION.sub("\n", body + "\n")
    body = _END_OF_OWN_WORDS.split(body, maxsplit=1)[0]
    if unmarked_quote := quotequail.unwrap(body):
        body = unmarked_quote.get("text_top", "")
    paragraphs = plain.paragraphs(_LINK_TARGET.sub("", body))
    return tuple(paragraph for paragraph in paragraphs if not _DISCLAIMER.search(paragraph))


def _without_attribution(found: re.Match[str]) -> str:
    """A quotation with no `>` has no visible end, so it ends the writer's words as `--` does."""
    return "\n--\n" if found["marked"] is None else "\n\n"


def footer_lines(letters: Iterable[Letter]) -> set[str]:
    """The lines that end more than one message."""
    endings = Counter(line for letter in set(letters) for line in set(letter[-20:]))
    return {line for line, count in endings.items() if count > 1}


def without_footer(letter: Letter, footers: set[str]) -> Letter:
    """A sign-off and the name below it stay: the writer types those each time."""
    opening = 2 if letter and _GREETING.fullmatch(letter[0]) else 1
    end = len(letter)
    while end > opening and letter[end - 1] in footers and not _SIGN_OFF.fullmatch(letter[end - 1]):
        end -= 1
    signed = 0 < end < len(letter) and _SIGN_OFF.fullmatch(letter[end - 1])
    return letter[: end + 1] if signed and len(letter[end].split()) <= 2 else letter[:end]
