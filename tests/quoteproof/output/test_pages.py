import io

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import quoteproof
from engine.model.source import Source, Stretch
from engine.model.values import Span
from engine.quotes.index import SourceIndex
from parsers.errors import UnreadableError
from parsers.formats.pdf.sheet import Line, Sheet
from quoteproof.output import highlights, marks, pages
from quoteproof.output.marks import Emphasis, MarkedSpan
from quoteproof.reading.drawing import draw_sheets
from tests import builders
from tests.quoteproof import reyes


def show(checked, words, sheet=None):
    spot = pages.spot(checked.pack, checked.results, reyes.quotation(checked.results, words).id)
    return pages.PagePictures().show(checked.matter.sources, spot, sheet)


def under(page, data=reyes.OKAFOR):
    """What PDFium finds inside each box."""
    text, size = pypdfium2.PdfDocument(data)[page.picture.sheet - 1].get_textpage(), page.picture

    def within(box):
        left, right, middle = box.left + 0.003, box.left + box.width - 0.003, 1 - box.top - box.height / 2
        found = text.get_text_bounded(
            left * size.width, middle * size.height - 2, right * size.width, middle * size.height
        )
        return found.strip(" .,")

    return [(box.kind, within(box)) for box in page.boxes]


@pytest.fixture
def checked(tmp_path):
    return quoteproof.check(reyes.write(tmp_path), write=False)


def test_highlights_cover_the_quoted_changed_and_omitted_words(checked):
    (page,) = show(checked, "Damages shall").pages
    assert page.label == "page 56"
    assert under(page) == [
        ("quoted", "Damages"),
        ("changed", "may"),
        ("quoted", "not exceed the declared value of the goods"),
    ]
    omitted = [words for kind, words in under(show(checked, "bears the burden").pages[0]) if kind == "omitted"]
    assert " ".join(omitted) == "which is a heavy one"


def test_words_that_brackets_replace_are_marked_as_omitted(tmp_path):
    altered = "“[I]t was offered [options] between [two] levels of liability.” _Okafor_, 902 F.4th at 56."
    checked = quoteproof.check(reyes.write(tmp_path, [reyes.RIGHT, altered]), write=False)
    assert [words for kind, words in under(show(checked, "options").pages[0]) if kind == "omitted"] == ["a fair choice"]


def test_a_passage_that_crosses_shows_both_pages_and_others_are_near(checked):
    first, second = show(checked, "nobody was shown").pages
    assert (first.label, second.label) == ("page 56", "page 57")
    assert under(second) == [("quoted", "the shipper no choice at all")]
    (turned,) = show(checked, "nobody was shown", sheet=4).pages
    assert (turned.label, turned.boxes, turned.picture.sheet_count) == ("page 58", [], 4)


def test_words_that_were_not_found_show_the_cited_page_with_no_highlight(tmp_path):
    invented = "“Zebras graze quietly beneath purple mountains every autumn.” _Okafor_, 902 F.4th at 57."
    shown = show(quoteproof.check(reyes.write(tmp_path, [reyes.RIGHT, invented]), write=False), "Zebras")
    assert [(page.label, page.boxes) for page in shown.pages] == [("page 57", [])]
    assert "the page that is cited" in shown.notice


def test_a_file_that_changed_after_the_check_is_never_pictured(checked):
    (checked.matter.sources / "okafor.pdf").write_bytes(reyes.VANCE)
    shown = show(checked, "Damages shall")
    assert not shown.pages
    assert "has changed since this check" in shown.notice


def test_a_text_source_is_shown_as_an_excerpt(tmp_path):
    text = (
        "Okafor v. Brightline Freight, Inc.\n902 F.4th 55 (14th Cir. 2031)\n"
        "*56 Damages may not exceed the declared value of the goods."
    )
    brief = builders.matter(tmp_path, [reyes.RIGHT, reyes.DIFFERS], {"okafor.txt": text})
    shown = show(quoteproof.check(brief, write=False), "Damages shall")
    assert not shown.pages
    assert [piece.text for piece in shown.excerpt if piece.kind is Emphasis.CHANGED] == ["may"]


def boxes(text, start, end, *lines):
    source = Source("s", "s.pdf", "", text=text, stretches=(Stretch(Span(0, len(text)), 1, {}),))
    sheet = Sheet(1, 100, 100, [Line(line, 10, 10 * n, 90, 10 * n + 8, 8) for n, line in enumerate(lines)])
    found = highlights.boxes(
        SourceIndex(source), 1, [MarkedSpan(Span(start, end), Emphasis.QUOTED)], [*highlights.recognised(sheet)]
    )
    return [round(box.top * 10) for box in found]


def test_words_that_stand_twice_on_a_sheet_are_placed_by_their_neighbours():
    lines = ("First, the motion is denied.", "Second, the motion is denied.")
    text = "\n".join(lines)
    assert boxes(text, text.rindex("the motion"), len(text), *lines) == [1]


def test_words_are_placed_across_margin_numbers_and_another_column():
    text = "the witness said that the light was red when she crossed"
    assert boxes(
        text, 4, len(text), "1 the witness said that the", "unrelated column", "2 light was red when she crossed"
    ) == [0, 2]


def test_words_that_are_not_on_the_sheet_get_no_highlight():
    assert (
        boxes("the witness said that the light was red", 4, 30, "an altogether different page with the same letters")
        == []
    )


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_characters_are_placed_on_their_ink_when_a_page_is_turned_and_cropped(rotation):
    document, saved = pypdfium2.PdfDocument(builders.pdf([(100, 600, 30, "Ink")])), io.BytesIO()
    document[0].set_rotation(rotation)
    document[0].set_cropbox(50, 80, 500, 700)
    document.save(saved)
    (picture,) = draw_sheets("digest", saved.getvalue(), [1, 2])
    image = Image.open(io.BytesIO(picture.jpeg)).convert("L").point(lambda shade: 255 * (shade < 128))
    _, left, top, right, bottom = zip(*picture.glyphs, strict=True)
    placed = min(left) * image.width, min(top) * image.height, max(right) * image.width, max(bottom) * image.height
    assert placed == pytest.approx(image.getbbox(), abs=6)


def test_a_damaged_pdf_is_a_clear_error():
    with pytest.raises(UnreadableError, match="could not be drawn"):
        draw_sheets("digest", b"%PDF-1.7 and nothing more", [1])


@given(st.text(max_size=20), st.lists(st.tuples(st.integers(0, 25), st.integers(0, 6), st.sampled_from(Emphasis))))
def test_marking_never_changes_the_text(text, spans):
    cut = marks.pieces(text, [MarkedSpan(Span(start, start + length), kind) for start, length, kind in spans])
    assert "".join(piece.text for piece in cut) == text
