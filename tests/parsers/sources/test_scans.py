import io
from itertools import accumulate, pairwise

import pypdfium2
import pytest
from msgspec.structs import replace
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import quoteproof
from engine.model.source import Fault, Reading, Stretch
from engine.model.values import Span
from parsers.formats.pdf.extract import sheets
from parsers.formats.pdf.sheet import NeedsOcr
from parsers.sources import reader
from tests.builders import matter, opinion, pdf
from tests.judging import CITE, case, labels, quoted, read, rules, where
from tests.parsers.sources.pages import column, filler, stamp

SENTENCE = "A keeper who accepts goods for hire must return them."


def scanned(data, turn=0, hidden=()):
    """The same pages as pictures. `hidden` is a text layer for each, as a publisher's OCR leaves one."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, (792, 612) if turn % 180 else (612, 792), invariant=True)
    for at, page in enumerate(pypdfium2.PdfDocument(data)):
        picture = page.render(scale=0.2 if hidden else 2.5, rotation=turn, grayscale=True).to_pil()
        canvas.drawImage(ImageReader(picture), 0, 0, *canvas._pagesize)
        for x, y, size, line in hidden[at] if hidden else ():
            canvas.setFont("Times-Roman", size)
            canvas.drawString(x, y, line, mode=3)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


@pytest.mark.parametrize("turn", [0, 90, 270])
def test_a_scan_is_read_by_ocr_once_and_judged_like_any_source(tmp_path, turn):
    paragraphs = [f"“{words}” {CITE}, 10 (2031)." for words in (SENTENCE, SENTENCE.replace("must", "should"))]
    brief = matter(
        tmp_path, paragraphs, {"Scan_001.pdf": scanned(opinion("Ames v. Bly", "900 F.4th 10", SENTENCE), turn)}
    )
    stages = [[], []]
    for seen in stages:
        results = quoteproof.check(brief, write=False, progress=seen.append).results
    assert [(q.verdict, q.pin) for q in results.quotations] == [("confirmed", "confirmed"), ("differs", "confirmed")]
    assert results.sources[0].reading is Reading.OCR
    assert [any("scanned" in step.stage for step in seen) for seen in stages] == [True, False]


def test_a_difference_in_a_doubted_word_is_neither_accused_nor_confirmed():
    source = read(case(SENTENCE.replace("hire", "fire")))
    at = source.text.index("fire")
    assert quoted(SENTENCE, source).verdict == "differs"
    judged = quoted(SENTENCE, replace(source, doubts=(Span(at, at + 4),), faults=(Fault.SCANNED,)))
    assert (judged.verdict, rules(judged)) == ("source_unavailable", {"source-text-damaged"})


def test_a_margin_number_that_ocr_left_in_the_text_accuses_nobody():
    source = read(case(SENTENCE.replace(" for", "\n7 for")))
    assert quoted(SENTENCE, replace(source, faults=(Fault.SCANNED,))).verdict == "source_unavailable"


def test_text_that_was_taken_for_a_note_accuses_nobody():
    texts = ["A keeper who accepts goods\n", "So ordered.\n", "for hire must return them.\n"]
    spans = [Span(*pair) for pair in pairwise(accumulate(map(len, texts), initial=0))]
    stretches = Stretch(spans[0], 1, {}), Stretch(spans[1], 2, {}), Stretch(spans[2], 1, {}, note="")
    source = replace(read(case("")), text="".join(texts), stretches=stretches, marks=(), faults=(Fault.SCANNED,))
    assert rules(quoted(SENTENCE, source)) == {"source-text-damaged"}


def test_words_are_not_called_absent_from_a_file_with_a_sheet_unread():
    judged = quoted("Rent falls due on the first of each month.", replace(read(case(SENTENCE)), unread_sheets=(2,)))
    assert judged.verdict == "source_unavailable"


def test_gibberish_under_a_readable_stamp_is_sent_to_ocr():
    shifted = ["".join(chr(ord(c) - 29) if c.isalpha() else c for c in line.lower()) for line in filler(20)]
    with pytest.raises(NeedsOcr) as wanted:
        reader.read(pdf([stamp(1, 1, 2), *shifted], [stamp(1, 2, 2), *filler(20)]))
    assert wanted.value.sheets == [1]
    assert read(pdf([stamp(1, 1, 2), *filler(20)], [stamp(1, 2, 2), *shifted])).waiting_sheets == (2,)


def test_a_figure_under_a_running_head_is_not_sent_to_ocr():
    buffer = io.BytesIO()
    canvas = Canvas(buffer, (612, 792))
    canvas.drawString(200, 750, "Appendix to the opinion")
    canvas.drawImage(ImageReader(pypdfium2.PdfDocument(pdf(filler(9)))[0].render().to_pil()), 150, 200, 300, 400)
    canvas.save()
    assert [sheet.needs_ocr for sheet in sheets(buffer.getvalue())] == [False]


def test_an_old_volume_is_paged_from_the_first_page_in_its_heads_and_its_notes_are_found_by_their_type():
    def page(at, lines):
        head = [(250, 750, 9, "OCTOBER TERM, 1977"), (260, 730, 9, "Opinion of the Court"), (480, 730, 9, "437 U. S.")]
        if at % 2:
            head = [(250, 750, 9, "AMES v. BLY"), (72, 730, 9, "584"), (260, 730, 9, "Opinion of the Court")]
        return head + column(72, lines)

    caption = ["AMES v. BLY", "No. 77-642. Argued April 25, 1978-Decided June 22, 1978"]
    layers = [page(at, caption * (at == 0) + filler(20, at)) for at in range(5)]
    layers[2] += [(72, 420, 11, "and so we conclude that a keeper who accepts goods for hire and then keeps them must")]
    layers[2] += column(
        72,
        ["lo Carriers stand upon another footing altogether, as we have often said.", *filler(2, 9, 104)],
        top=395,
        size=9,
        step=11,
    )
    layers[3] = page(3, ["return them.", *filler(20, 3)])
    source = read(scanned(pdf(*[[]] * 5), hidden=layers))
    assert (str(source.identity.cites[0]), source.faults) == ("437 U.S. 584", (Fault.SCANNED,))
    assert labels(source, "keeps them must return them", "437 U.S.") == ["586", "587"]
    assert where(source, "Carriers stand upon another footing")[0].note is not None


def test_whether_a_file_is_whole_is_unknown_while_a_sheet_waits_for_ocr():
    shifted = ["".join(chr(ord(c) - 29) if c.isalpha() else c for c in line.lower()) for line in filler(20)]
    first, last = [stamp(1, 1, 3), *filler(20)], [stamp(1, 3, 3), *filler(20, 2)]
    assert read(pdf(first, [stamp(1, 2, 3), *filler(20, 1)], last)).whole is True
    assert read(pdf(first, [stamp(1, 2, 3), *shifted], last)).whole is None


def article(heads):
    """A scan with these heads, after a first page that has none. The sentence is on its last sheet."""
    texts = [["Counting Crates", *filler(30)], *(filler(30, at + 1) for at in range(len(heads)))]
    texts[-1].append(SENTENCE)
    tops = [[], *([(72 + 150 * at, 750, 9, cell) for at, cell in enumerate(head)] for head in heads)]
    layers = [[*top, *column(72, lines)] for top, lines in zip(tops, texts, strict=True)]
    return read(scanned(pdf(*layers), hidden=layers))


ODD, EVEN = ("2031]", "Counting Crates"), ("The Harvard Law Review", "", "[199:376")


def test_a_number_after_many_that_ocr_lost_carries_the_run_across_them():
    heads = [(str(page) if page in (377, 378, 388) else "", "KEEPERS QUARTERLY") for page in range(377, 389)]
    assert labels(article(heads), SENTENCE, "page") == ["388"]


@pytest.mark.parametrize(
    ("heads", "page"),
    [([ODD, EVEN] * 5, "386"), ([EVEN, ODD] * 5, None), ([ODD, EVEN, EVEN, *[ODD, EVEN] * 4], None)],
)
def test_an_article_with_no_numbers_is_paged_from_its_heads_only_if_they_keep_their_turns(heads, page):
    assert labels(article(heads), SENTENCE, "page") == [page]
