"""Making and removing paragraph elements within the rules that Word enforces."""

from copy import deepcopy

from docx.oxml import OxmlElement
from docx.oxml.ns import nsmap, qn
from lxml import etree

from foretype.documents.word import markup
from foretype.reading.word_lines import PARAGRAPH, RUN, TEXT, Element, Piece

TABLE, _ROW, _CONTROL = map(qn, ("w:tbl", "w:tr", "w:sdt"))


def like(model: Element | None, place: Element | None = None) -> Element:
    """An empty paragraph with the look of `model`. Identity and section break go with `place`."""
    element = OxmlElement("w:p", None if place is None else dict(place.attrib))
    if model is not None and model.pPr is not None:
        element.append(deepcopy(model.pPr))
        if model is not place:
            _strip(element, "w:pPr/w:sectPr | w:pPr/w:rPr/w:del")
    if place is not None and model is not place:
        for section in place.xpath("w:pPr/w:sectPr"):
            element.set_sectPr(deepcopy(section))
    return element


def plain_look(model: Element | None) -> Element | None:
    """The run properties of most of `model`'s text, or else of its paragraph mark."""
    if model is None:
        return None
    runs = [run for run in model.findall(RUN) if run.find(TEXT) is not None]
    if runs:
        return max(runs, key=lambda run: len(run.text)).rPr
    for mark in map(deepcopy, model.xpath("w:pPr/w:rPr")):
        _strip(mark, "w:ins | w:del | w:moveFrom | w:moveTo")
        return mark
    return None


def prepend(paragraph: Element, pieces: list[Piece]) -> None:
    content = [child for child in paragraph if child is not paragraph.pPr]
    markup.fill(paragraph, pieces)
    paragraph.extend(content)


def release_controls(element: Element, old: Element) -> None:
    """Word would show a content control's prompt or bound value in place of the new text."""

    def words(control: Element) -> str:
        return "".join(text.text or "" for text in control.iter(TEXT))

    unchanged = {words(control) for control in old.iter(_CONTROL)}
    inside = [control for control in element.iter(_CONTROL) if words(control) not in unchanged]
    for control in (*inside, *element.iterancestors(_CONTROL)):
        _strip(control, "w:sdtPr/w:showingPlcHdr | w:sdtPr/w:dataBinding")
        _strip(control, "w:sdtContent//w:rStyle[@w:val='PlaceholderText']")


def remove_emptied(paragraphs: list[Element]) -> None:
    """A row goes once all its lines have. Otherwise a cell keeps a paragraph, as Word requires."""
    emptied = set(paragraphs)
    for paragraph in paragraphs:
        parent = paragraph.getparent()
        before, after = (
            getattr(sibling, "tag", None)
            for sibling in (paragraph.getprevious(), paragraph.getnext())
        )
        rows = [r for r in paragraph.iterancestors(_ROW) if emptied.issuperset(r.iter(PARAGRAPH))]
        if rows:
            table = next(rows[-1].iterancestors(TABLE), None)
            if table is not None:
                rows[-1].getparent().remove(rows[-1])
                if table.find(f".//{_ROW}") is None:
                    table.getparent().remove(table)
        elif PARAGRAPH in (before, after) or (parent.tag == qn("w:body") and before != TABLE):
            parent.remove(paragraph)


def _strip(element: Element, path: str) -> None:
    for found in etree.XPath(path, namespaces=nsmap)(element):
        found.getparent().remove(found)
