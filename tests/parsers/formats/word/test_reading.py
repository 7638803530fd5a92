import pytest

from engine.model.pack import Story
from parsers.errors import UnreadableError
from tests.builders import W, docx, run, zipped
from tests.judging import pack_of
from tests.parsers.formats.word.samples import BY, CITE, SHAPES, around, members

QUOTED = f"<w:p>{run('It “must return the goods.”' + CITE)}</w:p>"
LONG = "The keeper must return the goods in the condition in which they came."


def texts(data):
    return [quotation.text for quotation in pack_of(data).quotations]


@pytest.mark.parametrize("shape", SHAPES)
def test_text_reads_as_it_would_with_changes_accepted(shape):
    assert texts(docx(around(SHAPES[shape]))) == ["must return the goods."]


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    first = f'<w:p><w:pPr><w:rPr><w:del w:id="9" {BY}/></w:rPr></w:pPr>{run("It “must return ")}</w:p>'
    assert texts(docx(first, "the goods.”" + CITE)) == ["must return the goods."]


def test_tables_notes_and_text_boxes_are_read_once_each():
    box = f"<w:txbxContent>{QUOTED}</w:txbxContent>"
    compatible = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    pack = pack_of(
        docx(
            f"<w:tbl><w:tr><w:tc>{QUOTED}</w:tc></w:tr></w:tbl>",
            f"So.^[It “must return the goods.”{CITE}]",
            '<w:p><w:r><w:endnoteReference w:id="1"/></w:r></w:p>',
            f"<w:p><w:r><mc:AlternateContent {compatible}><mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
            f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r></w:p>",
            parts={"endnotes": f'<w:endnote w:id="1">{QUOTED}</w:endnote>'},
        )
    )
    assert [pack.brief.paragraphs[q.place.start.paragraph].story for q in pack.quotations] == list(Story)


def test_a_block_is_known_by_a_style_that_inherits_its_indents():
    styles = (
        '<w:style w:type="paragraph" w:styleId="A"><w:pPr><w:ind w:start="1440" w:end="1440"/></w:pPr></w:style>'
        '<w:style w:type="paragraph" w:styleId="B"><w:basedOn w:val="A"/></w:style>'
    )
    block = f'<w:p><w:pPr><w:pStyle w:val="B"/></w:pPr>{run(LONG)}</w:p>'
    assert texts(docx("The court agreed.", block, CITE.strip(), parts={"styles": styles})) == [LONG]


def test_the_habits_of_other_word_processors_are_understood():
    """Fractional indents, switches written as 0 and 1, suggestion wrappers, and a first note numbered 0."""
    look = '<w:i w:val="0"/><w:vanish w:val="0"/><w:rtl w:val="0"/>'
    wrapped = (
        f'<w:sdt><w:sdtPr><w:tag w:val="goog_rdk_0"/></w:sdtPr><w:sdtContent>{run(LONG, look)}</w:sdtContent></w:sdt>'
    )
    indent = '<w:pPr><w:ind w:left="1440.0000000000002" w:right="0.75in" w:firstLine="0"/></w:pPr>'
    block = f'<w:p>{indent}{wrapped}<w:r><w:footnoteReference w:customMarkFollows="0" w:id="0"/></w:r></w:p>'
    note = f'<w:footnote w:id="0"><w:p>{run(CITE)}</w:p></w:footnote>'
    (quotation,) = pack_of(docx("The court said:", block, parts={"footnotes": note})).quotations
    assert (quotation.text, quotation.emphasis, quotation.citation) == (LONG, (), "c1")


def test_italics_are_kept_with_the_quotation():
    (quotation,) = pack_of(docx(f"It “must _not_ keep them.”{CITE}")).quotations
    assert [quotation.text[start:end] for start, end in quotation.emphasis] == ["not"]


def test_a_strict_file_with_its_main_part_elsewhere_is_read():
    strict = {
        name.replace("word/document", "body").replace("word/_rels/document", "_rels/body"): data.replace(
            W.encode(), b"http://purl.oclc.org/ooxml/wordprocessingml/main"
        )
        .replace(b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument")
        .replace(b"word/document.xml", b"body.xml")
        for name, data in members(docx(QUOTED)).items()
    }
    assert texts(zipped(strict)) == ["must return the goods."]


def test_no_entity_is_resolved(tmp_path):
    (tmp_path / "private.txt").write_text("privileged")
    parts = members(docx("It “must return the goods &x;.”"))
    declared = f'?><!DOCTYPE d [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'.encode()
    parts["word/document.xml"] = parts["word/document.xml"].replace(b"?>", declared).replace(b"&amp;x;", b"&x;")
    with pytest.raises(UnreadableError) as refused:
        pack_of(zipped(parts))
    assert "privileged" not in str(refused.value)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "Save As"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (docx("Words.")[:200], "damaged"),
        (docx("<w:p>" + "<w:sdt>" * 300 + "</w:sdt>" * 300 + "</w:p>"), "deep"),
        (docx("“" + "word " * 5001 + "”"), "limit of 5,000 words"),
    ],
    ids=range(6),
)
def test_an_unreadable_brief_says_why(data, said):
    with pytest.raises(UnreadableError, match=said):
        pack_of(data)
