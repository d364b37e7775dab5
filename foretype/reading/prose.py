"""What an editor's text teaches, given the kind of file that it is."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from foretype.reading import plain
from foretype.reading.formats import text_paragraphs
from foretype.reading.kinds import kind_of

_COMMIT = re.compile(r"(?:[A-Z_]+_EDITMSG|(?:MERGE|SQUASH)_MSG|EDIT_DESCRIPTION)\Z")
_MAIL_DRAFT = re.compile(r"(?:neo)?mutt-|(?:pico|snd)\.\d|\.letter\Z|.*\.eml\Z")
_DIFF = re.compile(r"^(?:. -+ >8 -+$|diff --git )", re.M)
_NOT_MESSAGE = re.compile(r"^(?:#|[A-Z]\w*(?:-\w+)*-(?i:by|id): ).*", re.M)
_HEADERS = re.compile(
    r"\A(?=(?i:from|to|cc|subject|date|[\w]+-[\w-]+):)(?:[\w-]+:.*\n(?:[ \t].*\n)*)+"
)


def prose(text: str, name: str) -> Iterable[str]:
    """The paragraphs of `text`, without code, front matter, quoted mail, Git comments or diff."""
    file_name = PurePath(name).name
    if _COMMIT.match(file_name):
        return plain.paragraphs(_NOT_MESSAGE.sub("", _DIFF.split(text, maxsplit=1)[0]))
    if _MAIL_DRAFT.match(file_name):
        from foretype.reading.replies import own_paragraphs

        return own_paragraphs(_HEADERS.sub("", text))
    match kind_of(file_name):
        case "code":
            return []
        case "docx":
            return filter(str.strip, text.split("\n"))
        case kind:
            return text_paragraphs(text, kind)
