import json
import re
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


def edited(data, old, new):
    parts = members(data)
    assert old.encode() in parts["word/comments.xml"]
    parts["word/comments.xml"] = parts["word/comments.xml"].replace(old.encode(), new.encode(), 1)
    return zipped(parts)


def texts(data):
    return [text for _, text, _ in comments_in(data)]


@pytest.mark.parametrize("text", ["WRONG PIN: I think it is 58.", "QUOTE DIFFERS", "QUOTE THE DISSENT TOO: it helps"])
def test_once_authors_are_anonymised_a_colleagues_comment_is_not_ours_whatever_it_begins_with(text):
    colleague = f'<w:comment w:id="0" w:author="Author"><w:p>{run(text)}</w:p></w:comment>'
    first = commented(docx(THEIRS, around(run("the")), parts={"comments": colleague}))
    anonymous = edited(first, '"Quoteproof"', '"Author"')
    assert texts(commented(anonymous, "QUOTE DIFFERS: new")) == [text, "QUOTE DIFFERS: new"]
    assert texts(comments.clean(anonymous).data) == [text]


NOTE = "Ask Dana about this."
TYPED = {
    "on a line of its own": ("</w:comment>", f"<w:p>{run(NOTE)}</w:p></w:comment>"),
    "after the seal": ("]</w:t>", f"] {NOTE}</w:t>"),
    "after our last words": ("Ames", f"Ames {NOTE}"),
    "among our words": ("QUOTE", f"QUOTE {NOTE}"),
    "before our words": ("QUOTE", f"{NOTE} QUOTE"),
    "over the seal's end": ("]</w:t>", f" {NOTE}</w:t>"),
}


@pytest.mark.parametrize("where", TYPED)
def test_a_note_typed_into_our_comment_survives_checking_again_and_cleaning(where):
    noted = edited(commented(docx(around(run("the")))), *TYPED[where])
    assert texts(commented(noted, "QUOTE DIFFERS: new")) == [*texts(noted), "QUOTE DIFFERS: new"]
    if where != "over the seal's end":
        assert texts(commented(noted)) == texts(noted)
    cleaned = comments.clean(noted)
    ((author, text, _),) = comments_in(cleaned.data)
    if where in list(TYPED)[:3]:
        assert (author, text.strip(), cleaned.removed) == ("Author", NOTE, 1)
    else:
        assert ([text], cleaned.removed) == (texts(noted), 0)
    assert cleaned.remaining == 1
    assert texts(comments.clean(cleaned.data).data) == [text]


def test_a_comment_with_a_note_stands_in_only_for_the_one_in_its_own_place():
    parts = members(commented(docx(around(run("first")), around(run("second")))))
    before, end, rest = parts["word/comments.xml"].rpartition(b"</w:comment>")
    parts["word/comments.xml"] = before + f"<w:p>{run(NOTE)}</w:p>".encode() + end + rest
    found = sorted((words, NOTE in text) for _, text, words in comments_in(commented(zipped(parts))))
    assert found == [("must return first goods.", False), ("must return second goods.", True)]


@pytest.mark.parametrize(
    ("author", "text", "removed"),
    [
        ("Quoteproof", "QUOTE CONFIRMED: Ames at 4", 1),
        ("A Lawyer", "Quoteproof · NOT THE COURT'S WORDS: Ames", 1),
        ("Quoteproof", "I typed over all of it.", 0),
        ("A Lawyer", "It says: QUOTE DIFFERS: Ames [QP 00ab12]", 0),
    ],
)
def test_a_comment_from_before_seals_is_known_by_its_signature_and_heading(author, text, removed):
    earlier = f'<w:comment w:id="0" w:author="{author}"><w:p>{run(text)}</w:p></w:comment>'
    assert comments.clean(docx(THEIRS, parts={"comments": earlier})).removed == removed


@pytest.mark.parametrize(("text", "lines"), [("QUOTE CONFIRMED: Ames", 1), ("QUOTE DIFFERS: Ames\nChange it.", 3)])
def test_the_seal_adds_no_line_to_a_comment_of_one(text, lines):
    written = members(commented(docx(around(run("the"))), text))["word/comments.xml"]
    assert (written.count(b"<w:p>"), written.count(b"[QP ")) == (lines, 1)


def test_a_checked_copy_from_before_seals_is_checked_again_and_cleaned_without_doubling(tmp_path):
    first = quoteproof.check(demo.write_matter(tmp_path)).checked_copy.read_bytes()
    parts = members(first)
    parts["word/comments.xml"], count = re.subn(rb" ?\[QP \w{6}\]", b"", parts["word/comments.xml"])
    (tmp_path / "old.docx").write_bytes(zipped(parts))
    again = quoteproof.check(tmp_path / "old.docx", tmp_path / "sources").checked_copy
    assert comments_in(again.read_bytes()) == comments_in(first)
    cleaned = comments.clean(zipped(parts))
    assert (cleaned.removed, cleaned.remaining) == (count, 0)
    assert count > 0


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
    assert texts(again) == ["QUOTE DIFFERS: old", "QUOTE CONFIRMED: new"]


@pytest.mark.skipif(not VALIDATOR, reason="the Open XML validator is not installed; run npm install")
def test_written_files_pass_the_open_xml_validator(tmp_path):
    checked = quoteproof.check(demo.write_matter(tmp_path)).checked_copy
    (tmp_path / "shapes.docx").write_bytes(commented(every_shape()))
    noted = edited(commented(every_shape()), *TYPED["after the seal"])
    (tmp_path / "pared.docx").write_bytes(comments.clean(noted).data)
    for path in (checked, quoteproof.clean(checked).path, tmp_path / "shapes.docx", tmp_path / "pared.docx"):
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


def test_a_comment_keeps_the_characters_that_xml_reserves():
    text = 'QUOTE CONFIRMED: <Ames> & "Bly\'s" ]]> &amp;'
    [(_, written, _)] = comments_in(commented(docx(around(run("the"))), text))
    assert written.startswith(text)


@pytest.mark.parametrize("prefix", [b"w", b"word"])
def test_comments_join_those_that_are_there_whatever_prefix_the_file_uses(prefix):
    parts = members(every_shape())
    renamed = re.sub(rb"\bw(?=:)|(?<=xmlns:)w(?==)", prefix, parts["word/comments.xml"])
    parts["word/comments.xml"] = renamed + b"<!-- </w:comments> -->"
    found = comments_in(commented(zipped(parts), 'QUOTE CONFIRMED: <"Ames"> &\r\nBly'))
    assert found[0] == ("A Colleague", "Is this right?", "Look here.")
    assert {text for _, text, _ in found[1:]} == {'QUOTE CONFIRMED: <"Ames"> &\nBly'}
