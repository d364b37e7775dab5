"""What an editor's text teaches, given the kind of file that it is."""

import re
from collections.abc import Iterable

from foretype.formats import cells
from foretype.formats.genres import genre_of
from foretype.formats.kinds import MAIL_HEADER, kind_of
from foretype.formats.readers import text_paragraphs

_HEADERS = re.compile(rf"\A(?=(?i:from|to|cc|subject|date|\w+-[\w-]+):)(?:{MAIL_HEADER})+")


def prose(text: str, name: str) -> Iterable[str]:
    """The paragraphs of `text`, without code, front matter, quoted mail, Git comments or diff."""
    genre = genre_of(name, text)
    if genre == "code":
        return []
    if genre == "commit":
        from foretype.formats.commits import message_paragraphs

        return message_paragraphs(text)
    if genre == "mail":
        from foretype.formats.mail.replies import own_paragraphs

        return own_paragraphs(_HEADERS.sub("", text))
    kind = kind_of(name)
    if kind == "docx" or cells.MARK.search(text):  # marks stay after saving as text
        return filter(str.strip, cells.paragraphs(text))
    return text_paragraphs(text, kind)
