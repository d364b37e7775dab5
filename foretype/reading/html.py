"""The prose of a web page or an HTML mail."""

import re
import warnings
from collections.abc import Iterator

from bs4 import BeautifulSoup, NavigableString, PageElement, Tag, UnusualUsageWarning

from foretype.text.tokens import REDACTED

warnings.filterwarnings("ignore", category=UnusualUsageWarning)

_NOT_PROSE = re.compile(
    r"head|script|style|template|noscript|nav|pre|blockquote|svg|math|select|button|textarea|rt"
)
_UNREAD = {"del", "s", "strike", "sup"}  # struck-out words and the marks of footnotes
_CODE = {"code", "kbd", "samp", "tt", "var"}
_BLOCK = re.compile(
    r"p|div|br|hr|h[1-6]|li|[uod]l|d[td]|table|t[rdh]|(?:fig)?caption|figure|section|article|aside"
    r"|header|footer|main|address|details|summary|center|form"
)
_OTHERS_WORDS = re.compile(
    r"gmail_(?:quote|attr|signature)|moz-(?:cite|forward|signature)|yahoo_quoted|protonmail_quote"
    r"|\b(?:Apple[mM]ail)?Signature\b"
)
_HIDDEN = re.compile(r"display\s*:\s*none")


def paragraphs(text: str) -> Iterator[str]:
    lines = "".join(_pieces(BeautifulSoup(text, "lxml"))).replace("\N{SOFT HYPHEN}", "")
    return filter(None, (" ".join(line.split()) for line in lines.split("\n")))


def _pieces(page: Tag) -> Iterator[str]:
    pending: list[PageElement | None] = [page]  # None closes a block; pages can nest very deep
    while pending:
        node = pending.pop()
        if node is None:
            yield "\n"
        elif type(node) is NavigableString:  # comments and declarations are subclasses
            yield node.replace("\n", " ")
        elif not isinstance(node, Tag) or node.name in _UNREAD:
            continue
        elif node.name in _CODE:
            yield REDACTED
        elif _is_left_out(node):
            yield "\n"
        else:
            if _BLOCK.fullmatch(node.name):
                yield "\n"
                pending.append(None)
            pending += reversed(node.contents)


def _is_left_out(tag: Tag) -> bool:
    return bool(
        _NOT_PROSE.fullmatch(tag.name)
        or tag.has_attr("hidden")
        or _HIDDEN.search(str(tag.get("style")))
        or _OTHERS_WORDS.search(f"{tag.get('class')} {tag.get('id')}")
    )
