"""What a file holds, judged by its name and its first bytes."""

import codecs
import re
from pathlib import PurePath

from foretype.files import with_plain_line_ends
from foretype.formats import mail_headers as headers
from foretype.formats.plain import COLOUR_CODE

MAIL_KINDS = ("eml", "mbox", "maildir")
_SUFFIXES = {
    "text": ".txt .text .rst .org .adoc",
    "markdown": ".md .markdown .mdown .mkd .mdx .rmd .qmd",
    "html": ".html .htm .xhtml",
    "docx": ".docx",
    "odt": ".odt",
    "rtf": ".rtf",
    "pdf": ".pdf",
    "eml": ".eml",
    "mbox": ".mbox .mbx",
    "code": ".py .pyi .js .jsx .ts .tsx .c .h .cc .cpp .hpp .cs .java .kt .go .rs .rb .php .pl "
    ".swift .lua .r .sh .bash .zsh .ps1 .bat .sql .css .scss .json .jsonl .ipynb .yaml .yml .toml "
    ".ini .cfg .conf .env .xml .svg .csv .tsv .log .lock .diff .patch .pem .key "
    ".obf .obz",
}
_KINDS = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
MAIL_HEADER = r"[\w-]+:.*\n(?:[ \t].*\n)*"
MBOX_SEPARATOR = r"From (?:\S+ .*\d:\d\d.*|\S*[ \r]*)\n"
_SIGNATURES = {
    "pdf": r"%PDF-",
    "rtf": r"\{\\rtf",
    "docx": r"(?s)PK\x03\x04.*(?:word/|\[Content_Types\])",
    "odt": r"(?s)PK\x03\x04.*opendocument\.text",
    "mbox": rf"\s*{MBOX_SEPARATOR}{MAIL_HEADER}",
    "git-log": r"(?:\* +)?commit [0-9a-f]{7,64}\b.*\n(?:.+\n){0,12}?[| ]*[Aa]uthor"
    r"|(?=(?:.*\n){0,9}?[*| ]*(?=\d*[a-f])[0-9a-f]{7,64} )(?:[*| ]*[0-9a-f]{7,64} .*\n){2}",
    "eml": rf"(?i)(?=(?:{MAIL_HEADER})*?from:.*\s*.*@)(?:{MAIL_HEADER}){{3}}"
    rf"|{headers.SAVED.pattern}",
    "html": r"(?i)\s*(?:<\?xml.*?>\s*)?<(?:!doctype html|html)",
    "code": r'#!/|\s*<\?xml|[\s\[]*\{\s*"[^"\n]*"\s*:',
}


def kind_of(name: str, start: bytes = b"") -> str | None:
    """A key of `_SUFFIXES` or `_SIGNATURES`, or None. "notes.md.gz" is judged as "notes.md"."""
    named = _KINDS.get(PurePath(name.lower().removesuffix(".gz")).suffix)
    if start and named in (None, "text", "eml"):
        text = COLOUR_CODE.sub("", sample_text(start))
        return next((kind for kind, mark in _SIGNATURES.items() if re.match(mark, text)), named)
    return named


def sample_text(start: bytes) -> str:
    """A file's first bytes as text, which may be cut inside a character or be no text at all."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = start.decode("utf_16", "replace")
    else:
        text = start.decode("utf_8_sig", "replace")
        if "\ufffd" in text[:-1]:
            text = start.decode("cp1252", "replace")
    return with_plain_line_ends(text)
