"""Word files. Each save applies the whole edit to the file as it was opened.

So undoing a deletion brings back its footnote and formatting, even after a save.
"""

import io
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from foretype.documents.word.layout import Layout
from foretype.reading.formats import reading
from foretype.reading.word_lines import lines_of, load

_NOTES = {
    RELATIONSHIP_TYPE.FOOTNOTES: qn("w:footnoteReference"),
    RELATIONSHIP_TYPE.ENDNOTES: qn("w:endnoteReference"),
}


class WordFormat:
    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name = data or _blank_document(), name
        with reading(name):
            self.text = "\n".join(line.text for line in lines_of(self._load()))

    def render(self, text: str) -> bytes:
        if text == self.text:
            return self._data
        document = self._load()
        cited = _cited_notes(document)
        Layout(document, text).apply()
        changed = dict(_without_notes(document, cited - _cited_notes(document)))
        changed[document.part.partname.membername] = document.part.blob
        result = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(self._data)) as old, zipfile.ZipFile(result, "w") as new:
            for part in old.infolist():
                new.writestr(part, changed.get(part.filename) or old.read(part))
        return result.getvalue()

    def _load(self) -> Document:
        document = load(self._data, self._name)
        if next(lines_of(document), None) is None:
            document.add_paragraph()
        return document


def _blank_document() -> bytes:
    document = docx.Document()
    about = document.core_properties
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _cited_notes(document: Document) -> set[tuple[str, str]]:
    return {(mark.tag, mark.get(qn("w:id"))) for mark in document.element.iter(*_NOTES.values())}


def _without_notes(document: Document, gone: set[tuple[str, str]]) -> Iterator[tuple[str, bytes]]:
    """The parts that change when the notes of deleted paragraphs are removed."""
    for link in document.part.rels.values():
        if numbers := {number for mark, number in gone if mark == _NOTES.get(link.reltype)}:
            notes = parse_xml(link.target_part.blob)
            notes[:] = [note for note in notes if note.get(qn("w:id")) not in numbers]
            yield link.target_part.partname.membername, serialize_part_xml(notes)
