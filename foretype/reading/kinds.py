"""What a file holds, judged by its name and its first bytes."""

import re
from pathlib import PurePath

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
    ".ini .cfg .conf .env .xml .svg .csv .tsv .log .lock .diff .patch .pem .key",
}
_KINDS = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_HEADER = rb"[\w-]+:.*\n(?:[ \t].*\n)*"
_SIGNATURES = {
    "pdf": rb"%PDF-",
    "rtf": rb"\{\\rtf",
    "docx": rb"(?s)PK\x03\x04.*(?:word/|\[Content_Types\])",
    "odt": rb"(?s)PK\x03\x04.*opendocument\.text",
    "mbox": rb"\s*From \S+ .*\d:\d\d.*\n" + _HEADER,
    "eml": rb"(?i)(?=(?:%s)*?from:.*\s*.*@)(?:%s){3}" % (_HEADER, _HEADER),
    "html": rb"(?i)\s*<(?:!doctype html|html)",
    "code": rb"#!/",
}


def kind_of(name: str, start: bytes = b"") -> str | None:
    """One of the keys of `_SUFFIXES`, or None. "notes.md.gz" is judged as "notes.md"."""
    named = _KINDS.get(PurePath(name.lower().removesuffix(".gz")).suffix)
    if named in (None, "text", "eml"):
        start = start.removeprefix(b"\xef\xbb\xbf")
        return next((kind for kind, mark in _SIGNATURES.items() if re.match(mark, start)), named)
    return named
