"""What a line is: prose, a list item, a heading and so on."""

import re
from collections.abc import Iterable
from typing import Literal

LineKind = Literal["prose", "list", "heading", "quotation", "table", "field", "comment", "code"]
"""A field is a mail header, a commit's trailer, a link's definition or a line of markup."""
RUNNING_TEXT: tuple[LineKind, ...] = ("prose", "list", "quotation")
"""The kinds that can be wrapped."""

_TILDES = r"~{3,4}[ ]?[\w+-]*[ ]*(?![^\n])"  # a longer row of them divides prose
FENCE = re.compile(rf"\n *(?:```(?![^`\n]*`)|{_TILDES})")
"""Opens or closes a block of code. It includes the line break before it."""
MARGIN = re.compile(r"[ \t]*(?:> ?)*[ \t]*")
"""Indentation and quotation marks."""
BULLET = re.compile(r"(?:[-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\] +)?")
COMMENT = re.compile(r"#|JJ:|HG:")
"""Starts a line that Git, Jujutsu or Mercurial leaves out of a commit message."""

_KINDS = re.compile(
    rf"""(?P<list>{BULLET.pattern})
    | (?P<heading>\#{{1,6}}[ ]|(?:-{{3,}}|={{3,}}|\*{{3,}}|--[ ])\s*\Z)
    | (?P<code>```(?![^`]*`)|{_TILDES})
    | (?P<table>\||.*\t(?<=\S\t)\t*\S|[^`]*\|(?<=[ ]\|)[ ]|.*[ ](?<=\w[ ])[ ]{{2,}}\S)
    | (?P<field>\[[^\]]+\]:[ ]|[A-Z]\w*(?:-\w+)+:[ ]|(?:From|To|Cc|Bcc|Subject|Date):[ ]
        |(?:Fixes|Closes|Resolves|Refs?):?[ ]\#?\d|[\w-]+-by:[ ]|\(cherry[ ]picked[ ]|\[\d+\][ ]
        |(?:Fixes|Closes|Resolves|Refs?|Link|Bug|Issue|Ticket):[ ]
        |</?[a-z]\w*[ >]|<!|%|\.\.[ ]\w|\$\$|:::|\{{[%{{])""",
    re.VERBOSE,
)


def margin_of(line: str) -> str:
    found = MARGIN.match(line)
    return found[0] if found else ""


def kind_of_line(line: str) -> LineKind:
    """A list or a heading inside a quotation counts as that, and not as a quotation."""
    margin = margin_of(line)
    if found := _KINDS.match(line, len(margin)):
        return found.lastgroup  # type: ignore[return-value]
    return "quotation" if ">" in margin else "prose"


def head_of(line: str) -> str:
    """The margin, and the bullet if there is one."""
    margin = margin_of(line)
    bullet = BULLET.match(line, len(margin))
    return margin + bullet[0] if bullet else margin


def can_join(line: str, following: str) -> bool:
    """Whether their marks allow two lines to be parts of one paragraph."""
    return (
        kind_of_line(line) in RUNNING_TEXT
        and kind_of_line(following) in ("prose", "quotation")
        and margin_of(following).count(">") == margin_of(line).count(">")
    )


def is_indented_code(line: str, above: Iterable[str]) -> bool:
    """Whether it is indented by four more than its list item. `above` is nearest first."""
    indent = _indent(margin_of(line))
    return indent >= 4 and indent - _indent(head_of(_item_around(line, above))) >= 4


def next_head(line: str, above: Iterable[str]) -> str:
    """How the line after `line` starts, if it goes on with a list or a quotation."""
    item = line if kind_of_line(line) == "list" else _item_around(line, above)
    if item and line != margin_of(line):
        head = re.sub(r"\[[xX]\]", "[ ]", head_of(item))
        return re.sub(r"\d+", lambda number: str(int(number[0]) + 1), head)
    return margin_of(line) if ">" in margin_of(line) else ""


def _item_around(line: str, above: Iterable[str]) -> str:
    """The first line of the list item that `line` is indented under, or ""."""
    indent = _indent(margin_of(line))
    for other in above if indent else ():
        margin = margin_of(other)
        if other != margin and _indent(margin) < indent:
            return other if kind_of_line(other) == "list" else ""
    return ""


def _indent(head: str) -> int:
    """Columns, not counting quotation marks."""
    _, is_quoted, rest = head.rpartition(">")
    return len(rest.removeprefix(" " if is_quoted else "").expandtabs(4))
