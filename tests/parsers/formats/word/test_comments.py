import json
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quoteproof
from engine.comments import Comment
from engine.model.pack import Place, Point
from parsers.formats.word import comments
from quoteproof.matter import demo
from tests.builders import docx, run, zipped
from tests.judging import pack_of
from tests.parsers.formats.word.samples import BY, CITE, SHAPES, around, comments_in, content, members

VALIDATOR = shutil.which("ooxml-validator", path=Path(__file__).parents[4] / "node_modules" / ".bin")
THEIRS = (
    f'<w:p><w:commentRangeStart w:id="0"/>{run("Look here.")}<w:commentRangeEnd w:id="0"/>'
    '<w:r><w:commentReference w:id="0"/></w:r></w:p>'
)


def commented(data, text="QUOTE CONFIRMED: Ames"):
    return comments.annotate(data, [Comment(quotation.place, text) for quotation in pack_of(data).quotations])


def every_shape():
    colleague = f'<w:comment w:id="0" {BY}><w:p>{run("Is this right?")}</w:p></w:comment>'
    note = f"So.^[It “must pay the rent.”{CITE}]"
    return docx(THEIRS, *map(around, SHAPES.values()), note, parts={"comments": colleague})


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape != "hidden text"])
def test_a_comment_is_anchored_on_exactly_the_quoted_words(shape):
    assert [anchor for *_, anchor in comments_in(commented(docx(around(SHAPES[shape]))))] == ["must return the goods."]


def test_a_note_is_commented_on_its_mark_and_a_colleague_is_left_alone():
    before = every_shape()
    after = commented(before)
    assert comments_in(after)[0] == ("A Colleague", "Is this right?", "Look here.")
    assert comments_in(after)[-1][2] == "^"
    assert {name for name, data in members(before).items() if members(after)[name] != data} == {
        "word/document.xml",
        "word/comments.xml",
    }


@given(st.lists(st.sampled_from(sorted(SHAPES)), min_size=1, max_size=3), st.data())
def test_writing_comments_anywhere_never_changes_the_text(shapes, data):
    before = docx(*(around(SHAPES[shape]) for shape in shapes))
    length = len(pack_of(before).brief.paragraphs[0].text)
    points = st.builds(Point, st.integers(0, len(shapes) - 1), st.integers(1, length - 1))
    pairs = data.draw(st.lists(st.sets(points, min_size=2, max_size=2), min_size=1, max_size=4))
    after = comments.annotate(before, [Comment(Place(*sorted(pair)), data.draw(st.text())) for pair in pairs])
    assert content(after) == content(before) == content(comments.clean(after).data)
    assert len(comments_in(after)) == len(pairs)


def test_checking_again_replaces_our_comments_and_cleaning_removes_them():
    twice = commented(commented(every_shape(), "QUOTE DIFFERS: old"), "QUOTE CONFIRMED: new")
    assert {text for _, text, _ in comments_in(twice)} == {"Is this right?", "QUOTE CONFIRMED: new"}
    cleaned = comments.clean(twice)
    assert (cleaned.removed, cleaned.remaining, len(comments_in(cleaned.data))) == (len(SHAPES) + 1, 1, 1)


@pytest.mark.parametrize(("text", "removed"), [("QUOTE CONFIRMED: Ames", 1), ("QUOTE THE DISSENT TOO: it helps", 0)])
def test_once_authors_are_anonymised_ours_are_known_by_their_exact_headings(text, removed):
    parts = members(commented(docx(around(run("the"))), text))
    parts["word/comments.xml"] = parts["word/comments.xml"].replace(b'"Quoteproof"', b'"Author"')
    assert comments.clean(zipped(parts)).removed == removed


def test_a_comment_that_someone_has_answered_stays():
    parts = members(commented(docx(around(run("the"))), "QUOTE DIFFERS: old"))
    w14, w15 = (f"http://schemas.microsoft.com/office/word/{year}/wordml" for year in (2010, 2012))
    parts["word/comments.xml"] = parts["word/comments.xml"].replace(
        b"<w:p>", f'<w:p xmlns:x="{w14}" x:paraId="0A">'.encode()
    )
    parts["word/threads.xml"] = (
        f'<x:commentsEx xmlns:x="{w15}"><x:commentEx x:paraId="0B" x:paraIdParent="0A"/></x:commentsEx>'
    )
    kind = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"
    link = f'<Relationship Id="t" Type="{kind}" Target="threads.xml"/></'
    parts["word/_rels/document.xml.rels"] = parts["word/_rels/document.xml.rels"].replace(b"</", link.encode())
    again = commented(zipped(parts), "QUOTE CONFIRMED: new")
    assert [text for _, text, _ in comments_in(again)] == ["QUOTE DIFFERS: old", "QUOTE CONFIRMED: new"]


@pytest.mark.skipif(not VALIDATOR, reason="the Open XML validator is not installed; run npm install")
def test_written_files_pass_the_open_xml_validator(tmp_path):
    checked = quoteproof.check(demo.write_matter(tmp_path)).checked_copy
    (tmp_path / "shapes.docx").write_bytes(commented(every_shape()))
    for path in (checked, quoteproof.clean(checked).path, tmp_path / "shapes.docx"):
        assert json.loads(subprocess.run([VALIDATOR, path], capture_output=True, check=False).stdout)["errors"] == []


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_checked_copy_survives_libreoffice_and_is_checked_again_without_doubling(tmp_path):
    first = quoteproof.check(demo.write_matter(tmp_path))
    profile = f"-env:UserInstallation={(tmp_path / '.profile').as_uri()}"
    saving = ["--headless", "--convert-to", "docx:MS Word 2007 XML", "--outdir", tmp_path / ".saved"]
    subprocess.run(["soffice", profile, *saving, first.checked_copy], check=True, capture_output=True)
    saved = tmp_path / ".saved" / first.checked_copy.name
    assert sorted(comments_in(saved.read_bytes())) == sorted(comments_in(first.checked_copy.read_bytes()))
    second = quoteproof.check(saved, tmp_path / "sources")
    assert comments_in(second.checked_copy.read_bytes()) == comments_in(first.checked_copy.read_bytes())
