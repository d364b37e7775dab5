"""Puts the edited paragraphs into the document's body. Unchanged ones are not touched."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from docx.document import Document
from lxml import etree

from foretype.documents.word import elements, markup
from foretype.documents.word.alignment import Origin, align
from foretype.documents.word.rewriting import Rewriter
from foretype.reading.word_lines import PARAGRAPH, Element, Line, Piece, lines_of, tags

_DELETED_WITH_TEXT = tags("footnoteReference endnoteReference sym softHyphen")
_SEEN = {"drawing", "pict", "object", "AlternateContent", "oMath", "oMathPara", "br"}


@dataclass
class _Paragraph:
    """New `lines`, in the `place` of an old paragraph and with the look of its `model`."""

    lines: list[int]
    place: Element | None
    model: Element | None


class Layout:
    def __init__(self, document: Document, text: str) -> None:
        self._document = document
        self._body = document.element.body
        self._old = list(lines_of(document))
        self._new = text.split("\n")
        self._origins = align([line.text for line in self._old], self._new, self._tables())
        self._rewriter = Rewriter(self._old, self._origins)
        self._lines_in: defaultdict[Element, list[int]] = defaultdict(list)
        for number, line in enumerate(self._old):
            self._lines_in[line.paragraph].append(number)

    def apply(self) -> None:
        paragraphs = list(self._paragraphs())
        places = (paragraph.place for paragraph in paragraphs if paragraph.place is not None)
        upcoming = next(places, None)
        previous = None
        successors: dict[Element, Element] = {}
        for paragraph in paragraphs:
            if paragraph.place is None:
                previous = self._insert(paragraph, previous, upcoming)
            else:
                previous = successors[paragraph.place] = self._update(paragraph, paragraph.place)
                upcoming = next(places, None)
        self._remove_the_rest(successors)

    def _tables(self) -> list[range]:
        numbered = groupby(enumerate(self._old), key=lambda pair: self._block(pair[1].paragraph))
        spans = (
            [number for number, _ in lines]
            for block, lines in numbered
            if block.tag == elements.TABLE
        )
        return [range(span[0], span[-1] + 1) for span in spans]

    def _block(self, element: Element) -> Element:
        """The child of the body that is or holds `element`."""
        while element.getparent() is not self._body:
            element = element.getparent()
        return element

    def _paragraphs(self) -> Iterator[_Paragraph]:
        """Lines from the first to the last that have their place in one paragraph stay in it."""
        places = [self._paragraph_of(origin.place) for origin in self._origins]
        last = {place: number for number, place in enumerate(places) if place is not None}
        start = 0
        while start < len(places):
            lines = list(range(start, last.get(places[start], start) + 1))
            sources = (kept.line for number in lines for kept in self._origins[number].kept)
            model = self._paragraph_of(next(sources, self._origins[start].place))
            yield _Paragraph(lines, places[start], model)
            start = lines[-1] + 1

    def _paragraph_of(self, line: int | None) -> Element | None:
        return None if line is None else self._old[line].paragraph

    def _update(self, paragraph: _Paragraph, place: Element) -> Element:
        olds = self._lines_in[place]
        if len(olds) == len(paragraph.lines) and all(
            _is_unchanged(self._old[was], was, self._new[now], self._origins[now])
            for was, now in zip(olds, paragraph.lines, strict=True)
        ):
            return place
        element = elements.like(paragraph.model, place)
        orphans = [piece for number in olds for piece in self._orphans(number)]
        markup.fill(
            element, self._pieces(paragraph) + orphans, elements.plain_look(paragraph.model)
        )
        place.addprevious(element)
        elements.release_controls(element, place)
        return element

    def _insert(self, paragraph: _Paragraph, previous: Element, upcoming: Element) -> Element:
        model = paragraph.model
        if upcoming is not None and (previous is None or model is upcoming):
            neighbour, put = upcoming, upcoming.addprevious
        elif previous is None:
            neighbour, put = None, self._block(self._old[0].paragraph).addprevious
        elif upcoming is not None and self._block(upcoming) is self._block(previous):
            neighbour, put = previous, previous.addnext
        else:  # a line below a table is outside it
            block = self._block(previous)
            neighbour, put = (block if block is previous else None), block.addnext
        if model is None:
            model = self._follower(neighbour)
        element = elements.like(model)
        markup.fill(element, self._pieces(paragraph), elements.plain_look(model))
        put(element)
        return element

    def _follower(self, neighbour: Element | None) -> Element | None:
        """The model for a paragraph typed next to `neighbour`: after a heading comes body text."""
        style = None if neighbour is None else neighbour.style
        definition = self._document.styles.element.get_by_id(style) if style else None
        following = None if definition is None else definition.next_style
        if following is None or following is definition:
            return neighbour
        model = self._body.makeelement(PARAGRAPH)
        model.style = None if following.default else following.styleId
        return model

    def _pieces(self, paragraph: _Paragraph) -> list[Piece]:
        pieces: list[Piece] = []
        for number in paragraph.lines:
            origin = self._origins[number]
            pieces += self._rewriter.pieces(self._new[number], origin)
            if number != paragraph.lines[-1]:
                own = None if origin.place is None else self._old[origin.place].soft_break
                pieces.append(own or Piece("\n", (None,)))
        return pieces

    def _orphans(self, line: int) -> list[Piece]:
        return [p for p in self._rewriter.orphans(line) if p.element.tag not in _DELETED_WITH_TEXT]

    def _remove_the_rest(self, successors: dict[Element, Element]) -> None:
        """A deleted paragraph's pictures stay; its comments and bookmarks go to a neighbour."""
        emptied = []
        heir, homeless = None, []
        for old, lines in self._lines_in.items():
            element = successors.get(old)
            if element is None:
                orphans = [piece for number in lines for piece in self._orphans(number)]
                element = elements.like(old, old)
                old.addprevious(element)
                seen = any(etree.QName(piece.element).localname in _SEEN for piece in orphans)
                if seen or element.xpath("w:pPr/w:sectPr"):
                    markup.fill(element, orphans)
                else:
                    homeless += orphans
                    emptied.append(element)
            if element is not old:
                old.getparent().remove(old)
            heir = heir if emptied[-1:] == [element] else element
            if heir is not None and homeless:
                (elements.prepend if heir is element else markup.fill)(heir, homeless)
                homeless = []
        elements.remove_emptied(emptied)
        if homeless:
            elements.prepend(self._body.find(PARAGRAPH), homeless)


def _is_unchanged(line: Line, number: int, text: str, origin: Origin) -> bool:
    return text == line.text and [kept.line for kept in origin.kept] == [number]
