import io
import re
import shutil
import struct
import subprocess
import zipfile
import zlib

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from hypothesis import given
from hypothesis import strategies as st

from foretype.documents import open_document
from foretype.documents.word.format import WordFormat
from store.errors import ForetypeError

CITED = "Bees dance to share news (Frisch 1967) and the hive listens. See the club page for more."
TEXT = f"""Garden notes
The roses are very red this year.
{CITED}
Name
Count
Tulip
3

12 Mill Lane
Ely
We kept this. That is all."""


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def note(number):
    return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'


def add(document, inside):
    document.element.body.sectPr.addprevious(parse_xml(f"<w:p {nsdecls('w', 'r')}>{inside}</w:p>"))


def picture():
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(b"\0\xff\0\0")
    return io.BytesIO(b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND"))


def packed(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def rich_document():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_heading("Garden notes", 1)
    roses = document.add_paragraph("The roses are ", style="Quote")
    roses.add_run("very red").bold = True
    document.add_comment(roses.add_run(" this year."), "Which year?", author="Bo")
    link = document.part.relate_to("https://example.org/", RELATIONSHIP_TYPE.HYPERLINK, True)
    add(
        document,
        run("Bees dance to share news ")
        + mark("begin")
        + "<w:r><w:instrText>ADDIN ZOTERO_ITEM CSL_CITATION {}</w:instrText></w:r>"
        + mark("separate")
        + run("(Frisch 1967)")
        + mark("end")
        + run(" and the hive listens.")
        + note(2)
        + run(" See the ")
        + f'<w:hyperlink r:id="{link}">{run("club page", "<w:i/>")}</w:hyperlink>'
        + run(" for more."),
    )
    cells = [cell for row in document.add_table(2, 2).rows for cell in row.cells]
    for cell, text in zip(cells, ["Name", "Count", "Tulip", "3"], strict=True):
        cell.text = text
    document.add_picture(picture(), width=300_000)
    document.add_paragraph("12 Mill Lane\nEly")
    add(
        document,
        run("We kept this. ")
        + '<w:del w:id="90" w:author="Bo"><w:r><w:delText>Struck out. </w:delText></w:r></w:del>'
        + run("That is all.")
        + note(3),
    )
    notes = {0: "", 1: "", 2: "Hive note", 3: "Last note"}
    kinds = {0: 'w:type="separator"', 1: 'w:type="continuationSeparator"'}
    xml = "".join(
        f'<w:footnote w:id="{n}" {kinds.get(n, "")}><w:p>{run(text)}</w:p></w:footnote>'
        for n, text in notes.items()
    )
    blob = f"<w:footnotes {nsdecls('w')}>{xml}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, blob)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    return packed(document)


RICH = rich_document()


def sketch(data):
    """Each paragraph as text with its markup in sight: *bold*, _italic_, <link>, {field}, ^note."""
    signs = {"begin": "{", "separate": "", "end": "}"}

    def draw(element):
        inside = "".join(map(draw, element))
        match element.tag.split("}")[1]:
            case "t":
                return element.text
            case "pStyle":
                return f"[{element.get(qn('w:val'))}]"
            case "r" if element.xpath("w:rPr/w:b"):
                return f"*{inside}*"
            case "r" if element.xpath("w:rPr/w:i"):
                return f"_{inside}_"
            case "hyperlink":
                return f"<{inside}>"
            case "fldChar":
                return signs[element.get(qn("w:fldCharType"))]
            case "p":
                return ("|" if element.getparent().tag == qn("w:tc") else "") + inside
            case name:
                return {"footnoteReference": "^", "drawing": "#", "br": "/"}.get(name, inside)

    return [draw(p) for p in docx.Document(io.BytesIO(data)).element.body.iter(qn("w:p"))]


def edited(*replacements):
    text = TEXT
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    return WordFormat(RICH, "rich.docx").render(text)


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


HEADING, ROSES = "[Heading1]Garden notes", "[Quote]The roses are *very red* this year."
BEES = "Bees dance to share news {(Frisch 1967)} and the hive listens.^"
CLUB = "See the <_club page_> for more."


def test_the_text_is_the_body_and_tables_with_changes_accepted():
    assert WordFormat(RICH, "rich.docx").text == TEXT
    assert sketch(RICH)[:3] == [HEADING, ROSES, f"{BEES} {CLUB}"]


def test_an_unchanged_text_gives_the_same_file():
    assert edited() == RICH


def test_an_edit_changes_one_paragraph_and_no_other_part():
    before, after = parts(RICH), parts(edited(("roses", "poppies")))
    assert [name for name in before if before[name] != after[name]] == ["word/document.xml"]
    old, new = (p["word/document.xml"].split(b"</w:p>")[1:] for p in (before, after))
    assert [a == b for a, b in zip(old, new, strict=True)] == [False] + [True] * (len(old) - 1)
    assert new[0].count(b"<w:comment") == 3


@pytest.mark.parametrize(
    ("old", "new", "was", "now"),
    [
        ("very red", "very dark red", "*very red*", "*very dark red*"),
        ("very red", "quite pink", "*very red*", "*quite pink*"),
        ("this year.", "this year. Hooray!", "this year.", "this year. Hooray!"),
        ("listens.", "learns it all.", "listens.^", "learns it all.^"),
        ("listens.", "listens. It hums.", "listens.^", "listens.^ It hums."),
        ("1967)", "1967), they say,", "1967)}", "1967)}, they say,"),
        ("1967", "1967, p. 4", "1967", "1967, p. 4"),
        (" (Frisch 1967)", "", " {(Frisch 1967)}", ""),
        ("(Frisch 1967)", "at dawn", "{(Frisch 1967)}", "at dawn"),
        ("club page", "club home page", "club page", "club home page"),
        ("club page", "club page today", "page_>", "page_> today"),
        ("Garden notes", "Spring", "Garden notes", "Spring"),
        ("Tulip", "Iris\tblue", "Tulip", "Irisblue"),
        ("Ely", "Ely, Cambs", "/Ely", "/Ely, Cambs"),
        ("Lane\n", "Lane\nStuntney\n", "Lane/", "Lane/Stuntney/"),
        ("\nEly", "", "/Ely", ""),
        ("Tulip\n3", "3\nTulip", "|Tulip\n|3", "|3\n|Tulip"),
        ("Name\nCount\nTulip", "Id\nName\nCount", "|Name\n|Count\n|Tulip", "|Id\n|Name\n|Count"),
        ("Tulip\n3\n", "", "|Tulip\n|3\n", ""),
        ("Name\nCount\nTulip\n3\n", "", "|Name\n|Count\n|Tulip\n|3\n", ""),
        ("Count\n", "", "|Count", "|"),
        ("Tulip\n", "Tulip\nred\n", "|Tulip\n", "|Tulip\n|red\n"),
        ("3\n", "3\nBelow.\n", "|3\n", "|3\nBelow.\n"),
        ("3\n\n", "3\n", "#", "#"),
        ("listens. ", "listens.\n", "^ See", "^\nSee"),
        ("listens. ", "listens.\n\n", "^ See", "^\n\nSee"),
        ("very red", "very\nred", "*very red*", "*very*\n[Quote]*red*"),
        ("year.\n", "year. ", "year.\n", "year. "),
        ("notes\n", "notes\nFirst words.\n", "notes\n", "notes\nFirst words.\n"),
        ("year.\n", "year.\nMore.\n", "year.\n", "year.\nMore.\n"),
        ("Garden notes", "Draft\nGarden notes", "[Heading1]", "Draft\n[Heading1]"),
        (
            "Garden notes\nThe roses",
            "The tulips",
            f"{HEADING}\n[Quote]The roses",
            "[Quote]The tulips",
        ),
        ("is all.", "is all.\nGoodbye.", "is all.^", "is all.^\nGoodbye."),
        (f"{CITED}\n", "", f"{BEES} {CLUB}\n", ""),
    ],
)
def test_an_edit_keeps_what_is_around_it(old, new, was, now):
    expected = "\n".join(sketch(RICH))
    assert was in expected
    assert sketch(edited((old, new))) == expected.replace(was, now, 1).split("\n")


@pytest.mark.parametrize("word", ["dance", "waggle"])
def test_a_moved_paragraph_takes_its_citation_link_and_note_along(word):
    data = edited((f"{CITED}\n", ""), ("is all.", f"is all.\n{CITED.replace('dance', word)}"))
    assert sketch(data)[-1] == f"{BEES} {CLUB}".replace("dance", word)
    assert b"Hive note" in parts(data)["word/footnotes.xml"]


def test_a_deleted_paragraph_loses_its_note_but_not_its_comment():
    after = parts(edited((f"The roses are very red this year.\n{CITED}\n", "")))
    assert re.findall(rb"\w+ note", after["word/footnotes.xml"]) == [b"Last note"]
    assert after["word/document.xml"].count(b"<w:comment") == 3


def test_a_section_break_stays_single_when_its_paragraph_is_split():
    document = docx.Document()
    document.add_paragraph("One half. Other half.")._p.set_sectPr(
        document.element.body.sectPr.clone()
    )
    document.add_paragraph("Next section.")
    data = WordFormat(packed(document), "a").render("One half.\nOther half.\nNew.\nNext section.")
    paragraphs = docx.Document(io.BytesIO(data)).paragraphs
    assert [p.text for p in paragraphs if p._p.xpath("w:pPr/w:sectPr")] == ["Other half."]


def test_text_typed_into_a_content_control_is_no_longer_its_prompt():
    document = docx.Document()
    properties = '<w:sdtPr><w:showingPlcHdr/><w:dataBinding w:xpath="/a"/></w:sdtPr>'
    control = f"<w:sdt>{properties}<w:sdtContent>{run('Your name')}</w:sdtContent></w:sdt>"
    add(document, run("From: ") + control)
    xml = parts(WordFormat(packed(document), "a").render("From: Ada"))["word/document.xml"]
    assert re.search(rb"<w:sdtPr/><w:sdtContent>.*Ada.*</w:sdt>", xml)


def test_repeated_saves_and_an_undone_deletion(tmp_path):
    path = tmp_path / "rich.docx"
    path.write_bytes(RICH)
    document = open_document(path)
    document.save(TEXT.replace(f"{CITED}\n", ""))
    document.save(TEXT + " Really.")
    assert sketch(path.read_bytes()) == [*sketch(RICH)[:-1], "We kept this. That is all.^ Really."]


def test_a_new_document_and_conversions(tmp_path):
    document = open_document(tmp_path / "new.docx")
    document.save("Dear Bo, <&>\n\n\tHello 🙂\x1b")
    made = docx.Document(tmp_path / "new.docx")
    assert [p.text for p in made.paragraphs] == ["Dear Bo, <&>", "", "\tHello 🙂 "]
    assert made.core_properties.author == ""
    document.save_as(tmp_path / "a.txt", "Plain").save_as(tmp_path / "b.docx", "Plain\nagain")
    assert (tmp_path / "a.txt").read_text() == "Plain"
    assert open_document(tmp_path / "b.docx").text == "Plain\nagain"


def test_a_damaged_document_is_refused(tmp_path):
    (tmp_path / "cut.docx").write_bytes(RICH[:4000])
    with pytest.raises(ForetypeError, match="damaged"):
        open_document(tmp_path / "cut.docx")


EDITS = st.tuples(
    st.integers(0, len(TEXT)),
    st.sampled_from([0, 0, 1, 3, 12, 40, 150]),
    st.sampled_from(["", "\n", "\n\n", " the ", "x", "New line.\n", CITED]),
)


@given(st.lists(EDITS, min_size=1, max_size=5))
def test_any_edits_give_a_sound_document_with_the_typed_text(edits):
    text = TEXT
    for at, removed, typed in edits:
        text = text[:at] + typed + text[at + removed :]
    data = WordFormat(RICH, "rich.docx").render(text)
    saved = WordFormat(data, "saved.docx").text
    assert list(filter(None, saved.split("\n"))) == list(filter(None, text.split("\n")))
    drawn = "".join(sketch(data))
    assert re.fullmatch(r"(\{\})*", re.sub(r"[^{}]", "", drawn))
    assert drawn.count("#") == 1
    assert drawn.count("^") == parts(data)["word/footnotes.xml"].count(b" note<")
    body = docx.Document(io.BytesIO(data)).element.body
    assert not body.xpath("//w:tc[not(w:p)] | //w:t[not(parent::w:r)] | //w:r/w:r")
    assert len(body.xpath("//w:commentReference | //w:del")) == 2


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_reads_an_edited_document(tmp_path):
    path = tmp_path / "edited.docx"
    path.write_bytes(edited(("dance", "waggle"), ("listens. ", "listens.\n"), ("3", "4")))
    profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", "--outdir", tmp_path, path]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    result = path.with_suffix(".fodt").read_text()
    for kept in ["waggle", "Hive note", "Which year?", "example.org", "Running head", "draw:image"]:
        assert kept in result


def test_a_new_paragraph_looks_like_the_one_before_it():
    document = docx.Document()
    document.add_paragraph(style="List Bullet").add_run("Seeds").italic = True
    data = WordFormat(packed(document), "a").render("Seeds\nTwine\nCanes")
    assert sketch(data) == [f"[ListBullet]_{word}_" for word in ("Seeds", "Twine", "Canes")]
