"""A Word document as lines of text, each character tied to the run that holds it."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import docx
from docx.document import Document
from docx.oxml.ns import qn

from foretype.reading.archives import check_archive

Element = Any
"""An lxml element."""


def tags(names: str) -> set[str]:
    return {qn(f"w:{name}") for name in names.split()}


PARAGRAPH, RUN, TEXT = map(qn, ("w:p", "w:r", "w:t"))
_FIELD_MARK_TYPE = qn("w:fldCharType")
PROPERTIES = tags("pPr rPr sdtPr sdtEndPr smartTagPr customXmlPr fldData")
CHARACTERS = {qn("w:tab"): "\t", qn("w:ptab"): "\t", qn("w:noBreakHyphen"): "-"}
_BLOCKS = tags("tbl tr tc sdt sdtContent customXml")
_WRAPPERS = tags("r hyperlink ins moveTo smartTag sdt sdtContent fldSimple customXml dir bdo")
_BREAKS = tags("br cr")
_LAYOUT_HINTS = tags("proofErr lastRenderedPageBreak")


@dataclass(eq=False)
class Field:
    """A citation or other field: the pieces before and after the text that it shows."""

    opening: list["Piece"]
    closing: "Piece"


@dataclass(eq=False)
class Piece:
    """Some text in one run, or with no text a thing between characters: a footnote, a picture.

    `path` is what encloses it in its paragraph, outermost first: fields, a link, the run.
    """

    text: str
    path: tuple[Element | Field, ...] = ()
    element: Element = None

    @property
    def field_mark(self) -> str | None:
        return None if self.element is None else self.element.get(_FIELD_MARK_TYPE)


@dataclass(eq=False)
class Line:
    """A paragraph, or its part up to the line break `soft_break`."""

    paragraph: Element
    pieces: list[Piece] = field(default_factory=list)
    soft_break: Piece | None = None

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


def load(data: bytes, name: str) -> Document:
    check_archive(data, name)
    return docx.Document(io.BytesIO(data))


def lines_of(document: Document) -> Iterator[Line]:
    """The body and its tables in reading order, as they read with tracked changes accepted."""
    for paragraph in _paragraphs(document.element.body):
        line = Line(paragraph)
        for piece in _with_fields(list(_pieces(paragraph, ()))):
            if piece.text == "\n":
                line.soft_break = piece
                yield line
                line = Line(paragraph)
            else:
                line.pieces.append(piece)
        yield line


def _paragraphs(parent: Element) -> Iterator[Element]:
    for child in parent:
        if child.tag == PARAGRAPH:
            yield child
        elif child.tag in _BLOCKS:
            yield from _paragraphs(child)


def _pieces(parent: Element, path: tuple[Element, ...]) -> Iterator[Piece]:
    for child in parent:
        tag = child.tag
        if tag == TEXT:
            if child.text:
                yield Piece(child.text.replace("\n", " ").replace("\r", " "), path)
        elif tag in _WRAPPERS and (inside := list(_pieces(child, (*path, child)))):
            yield from inside
        elif tag in _BREAKS and child.get(qn("w:type")) in (None, "textWrapping"):
            yield Piece("\n", path, child)
        elif tag not in PROPERTIES and tag not in _LAYOUT_HINTS and tag != RUN:
            yield Piece(CHARACTERS.get(tag, ""), path, child)


def _with_fields(pieces: list[Piece]) -> list[Piece]:
    """Put each field's text inside a Field, so that its marks come and go with that text.

    The marks of a field that shows nothing, or spans paragraphs, stay pieces of their own.
    """
    result: list[Piece] = []
    begun: list[int] = []
    for piece in pieces:
        kind = piece.field_mark
        if kind == "begin":
            begun.append(len(result))
        elif kind == "end" and begun:
            start = begun.pop()
            shown = next((at for at in range(start, len(result)) if result[at].text), None)
            if shown is not None:
                _enclose(result, start, shown, piece)
                continue
        result.append(piece)
    return result


def _enclose(pieces: list[Piece], start: int, shown: int, closing: Piece) -> None:
    opening, content = pieces[start:shown], pieces[shown:]
    members = [*opening, *content, closing]
    depth = len(shared_path(*(piece.path[:-1] for piece in members)))
    whole = Field(opening, closing)
    for piece in members:
        piece.path = (*piece.path[:depth], whole, *piece.path[depth:])
    pieces[start:] = content


def shared_path(*paths: tuple[Any, ...]) -> tuple[Any, ...]:
    for depth, level in enumerate(zip(*paths, strict=False)):
        if any(step is not level[0] for step in level):
            return paths[0][:depth]
    return min(paths, key=len)
