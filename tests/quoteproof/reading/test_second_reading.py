import pytest

import quoteproof
from engine.judging.judge import judge
from parsers.formats.pdf.paths import ReadingPaths
from parsers.formats.pdf.plumbed import reread
from parsers.layout import columns
from quoteproof.reading import readers
from tests.builders import matter, pdf
from tests.judging import CITE, case, quoted, read
from tests.parsers.sources.pages import column, filler
from tests.quoteproof.reading.scanned_record import counted_ocr

LEFT = ["A keeper who accepts goods for hire", "must return them upon demand, in", "the state in which they came to"]
RIGHT = ["his hands, unless fire or flood has", "taken them without any fault of his", "own or of his servants."]
ACROSS = "must return them upon demand, in the state in which they came to his hands, unless fire or flood"


def sheet(page, *lines):
    caption = ["Ames v. Bly", "900 F.4th 10 (14th Cir. 2031)", "QUILL, Circuit Judge:", *filler(9)]
    head = [(72, 750, 9, str(page)), (220, 750, 9, "Cite as 900 F.4th 10 (14th Cir. 2031)")]
    return [*head, *(lines or column(72, caption))]


def two_columns():
    return sheet(11, *column(72, [*filler(12, 1, 38), *LEFT]), *column(290, [*RIGHT, *filler(12, 2, 38)]))


def packed(folder, words, *sheets, stages=None):
    brief = matter(folder, [f"“{words}” {CITE}, 11 (14th Cir. 2031)."], {"ames.pdf": pdf(sheet(10), *sheets)})
    with counted_ocr([[]]):
        return quoteproof.make_pack(brief, progress=(stages if stages is not None else []).append)


@pytest.fixture
def columns_missed(monkeypatch):
    """The first reading goes straight across the gutter."""
    monkeypatch.setattr(columns, "columns", lambda lines, *_: [[columns.joined(band) for band in columns.bands(lines)]])


@pytest.mark.usefixtures("columns_missed")
@pytest.mark.parametrize(
    "words", [ACROSS, " ".join([*LEFT, *RIGHT]), "[M]ust return them upon demand, in the state . . . to his hands"]
)
def test_a_right_quotation_is_not_accused_on_a_page_that_we_misread(tmp_path, words):
    pack = packed(tmp_path, words, two_columns())
    (result,) = judge(pack).quotations
    assert result.verdict == "source_unavailable"
    assert "two readings of the page disagree" in result.explanation


def test_a_misquotation_at_a_column_break_is_still_accused(tmp_path):
    stages = []
    pack = packed(tmp_path, ACROSS.replace("the state in which they came to ", ""), two_columns(), stages=stages)
    assert (judge(pack).quotations[0].verdict, pack.sources[0].suspects) == ("differs", ())
    assert "Reading pages again" in {each.stage for each in stages}


def test_a_changed_word_in_mid_line_needs_no_second_reading(tmp_path, monkeypatch):
    monkeypatch.setattr(readers, "read_again", None)
    assert judge(packed(tmp_path, ACROSS.replace("upon", "without"), two_columns())).quotations[0].verdict == "differs"


@pytest.mark.usefixtures("columns_missed")
def test_the_second_reading_is_cached(tmp_path, monkeypatch):
    first = packed(tmp_path, ACROSS, two_columns())
    monkeypatch.setattr("parsers.formats.pdf.plumbed.reread", None)
    assert packed(tmp_path, ACROSS, two_columns()).sources[0].suspects == first.sources[0].suspects != ()


def paths(*sheets):
    data = pdf(*sheets)
    return ReadingPaths([reread(data, at + 1) for at in range(len(sheets))])


def test_a_path_passes_over_notes_heads_and_a_reviewers_box_and_joins_a_split_word():
    first = [
        *column(72, [*filler(5), "A keeper who accepts goods for hire must re-"]),
        (72, 600, 8, "4 See the old rule."),
    ]
    second = [
        *column(72, ["turn them upon demand, in the", "state in which they came.", *filler(3)]),
        (520, 693, 11, "Check"),
    ]
    found = paths(sheet(11, *first), sheet(12, *second))
    assert found.has("for hire must return them upon demand, in the state in which")
    assert not found.has("for hire must return them in the state in which")
    assert not found.has("for hire must state in which they came")


def test_no_path_leaves_out_a_line_or_a_paragraph():
    blocks = [
        [f"The {name} rule is that rent is due", f"on the {name} day of the month."]
        for name in ("first", "second", "third")
    ]
    found = paths(
        [line for at, block in enumerate(blocks) for line in column(72, block, top=700 - 60 * at)]
        + column(72, filler(9), top=400)
    )
    assert found.has("first day of the month. The second rule")
    assert not found.has("first day of the month. The third rule")
    assert not found.has("first rule is that rent is due The second rule")


FUSED = "The bond was lost.13 The keeper then owed $150.14 He never paid it.15 The price was $20.75 a crate."


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("The keeper then owed $150.", "source_unavailable"),
        ("The keeper then owed $150.14", "source_unavailable"),
        ("The price was $20.75 a crate.", "confirmed"),
        ("The price was $20 a crate.", "differs"),
    ],
)
def test_a_number_that_a_notes_mark_may_have_joined_neither_confirms_nor_accuses(words, verdict):
    assert quoted(words, read(case(FUSED))).verdict == verdict


@pytest.mark.parametrize(
    ("text", "suspected"),
    [
        ("The !rst quali!ed keeper gave a certi!cate!", ["!rst", "quali!ed", "certi!cate"]),
        ('The keeper "led" the horse and "owed" nothing.', []),
        ("It was lost.13 See the index at 36:1,14 37:2 and the table, 2.14 3.50 in all.15 So it was.", []),
    ],
)
def test_a_ligature_that_the_file_names_as_a_sign_is_suspect_and_quotation_marks_and_tables_are_not(text, suspected):
    source = read(case(text))
    assert [source.text[slice(*each.span)] for each in source.suspects] == suspected
