import pytest
from reportlab.pdfbase import pdfdoc

from parsers.dictionary import is_garbled
from parsers.formats.pdf.extract import sheets
from parsers.formats.pdf.visibility import COVERED, INVISIBLE, OFF_THE_PAGE, STRUCK
from tests.parsers.formats.pdf.drawn import across, drawn, picture, wrapped

LINE = "The tenant shall not ever pay the rent."
START, END = across(LINE, "not ever")


def suspects(data):
    return [(line.text[slice(*s.span)], s.reason) for line in next(sheets(data)).lines for s in line.suspects]


def plain(canvas):
    canvas.setFillGray(0)
    canvas.drawString(72, 700, LINE)


def ruled(height):
    return lambda canvas: (plain(canvas), canvas.line(START, 700 + height, END, 700 + height))


def box(canvas, gray, alpha=1):
    canvas.setFillGray(gray, alpha)
    canvas.rect(START, 697, END - START, 13, stroke=0, fill=1)


def painted(gray=0, mode=0, size=11, ground=None):
    def paint(canvas):
        if ground is not None:
            box(canvas, ground)
        canvas.setFillGray(0)
        canvas.drawString(72, 700, "The tenant shall ")
        canvas.drawString(END, 700, " pay the rent.")
        canvas.setFillGray(gray)
        canvas.setFont("Times-Roman", size)
        canvas.drawString(START, 700, "not ever", mode=mode)

    return paint


def annotation(kind, **entries):
    corners = [START, 710, END, 710, START, 697, END, 697]
    fields = {"Type": "/Annot", "Subtype": f"/{kind}", "Rect": pdfdoc.PDFArray([START, 697, END, 710])}
    return pdfdoc.PDFDictionary(fields | {"QuadPoints": pdfdoc.PDFArray(corners)} | entries)


@pytest.mark.parametrize(
    ("paint", "reason"),
    [
        (ruled(3), STRUCK),
        (
            lambda canvas: (canvas.translate(792, 0), canvas.rotate(90), canvas.translate(0, -300), ruled(3)(canvas)),
            STRUCK,
        ),
        (lambda canvas: (plain(canvas), canvas._addAnnotation(annotation("StrikeOut"))), STRUCK),
        (lambda canvas: (plain(canvas), box(canvas, 0)), COVERED),
        (lambda canvas: (plain(canvas), box(canvas, 1)), COVERED),
        (painted(gray=1), INVISIBLE),
        (painted(mode=3), INVISIBLE),
        (painted(size=0.5), INVISIBLE),
        (painted(ground=0), INVISIBLE),
    ],
)
def test_words_that_the_page_does_not_show_as_live_are_suspect(paint, reason):
    assert suspects(drawn(paint)) == [("not ever", reason)]


def test_a_redline_is_seen_through_a_form_that_wraps_the_page():
    assert suspects(wrapped(drawn(ruled(3)))) == [("not ever", STRUCK)]


@pytest.mark.parametrize(
    "paint",
    [
        ruled(-1.5),
        ruled(9),
        lambda canvas: (box(canvas, 0.8), plain(canvas)),
        lambda canvas: (plain(canvas), box(canvas, 0.5, alpha=0.3)),
        lambda canvas: (plain(canvas), canvas.rect(60, 690, 400, 30)),
        lambda canvas: (plain(canvas), canvas._addAnnotation(annotation("Highlight"))),
        painted(gray=1, ground=0),
        lambda canvas: (picture(canvas), canvas.drawString(72, 700, LINE, mode=3)),
        lambda canvas: (plain(canvas), picture(canvas)),
        lambda canvas: (plain(canvas), canvas.setFillGray(1), canvas.drawString(30, 700, "· · ·")),
    ],
)
def test_underlines_highlights_frames_and_a_scans_text_layer_are_not(paint):
    assert suspects(drawn(paint)) == []


def test_words_outside_the_crop_box_are_suspect():
    def paint(canvas):
        canvas.setCropBox((0, 100, across(LINE, "the rent")[0], 792))
        plain(canvas)
        canvas.drawString(72, 50, "Draft only")

    assert suspects(drawn(paint)) == [("the rent.", OFF_THE_PAGE), ("Draft only", OFF_THE_PAGE)]


def test_a_bookmarks_name_in_a_speck_of_type_is_left_out():
    def paint(canvas):
        plain(canvas)
        canvas.setFont("Times-Roman", 1)
        canvas.drawString(250, 700, "12F")

    assert [line.text for line in next(sheets(drawn(paint))).lines] == [LINE]


def test_a_watermark_annotation_is_read_and_a_reviewers_note_is_not():
    def paint(canvas):
        plain(canvas)
        for kind, words in (("Watermark", "Page 12"), ("FreeText", "Check this")):
            canvas.beginForm(kind, 0, 0, END - START, 13)
            canvas.drawString(0, 2, words)
            canvas.endForm()
            look = pdfdoc.PDFDictionary({"N": pdfdoc.PDFObjectReference(canvas._doc.getXObjectName(kind))})
            canvas._addAnnotation(annotation(kind, AP=look, Rect=pdfdoc.PDFArray([300, 40, 300 + END - START, 53])))

    assert [line.text for line in next(sheets(drawn(paint))).lines] == [LINE, "Page 12"]


def test_wordperfect_symbols_are_read_as_shown():
    def paint(canvas):
        text = canvas.beginText(72, 700)
        for at, piece in enumerate(["A", "A tenant", "=", "s rent = Bly@home", "@ '"]):
            text.setFont("Times-Roman" if at % 2 else "Helvetica", 11)
            text.textOut(piece)
        canvas.drawText(text)

    data = drawn(paint).replace(b"/Helvetica", b"/WPTypogra")  # as long a name, so that the offsets hold
    assert next(sheets(data)).lines[0].text == "“A tenant’s rent = Bly@home” §"


def shifted(text, by):
    return "".join(chr(ord(each) + by) if each.isalpha() else each for each in text)


@pytest.mark.parametrize(
    ("line", "garbled"),
    [
        (shifted("a ferry owner must count every passenger aboard", -29), True),
        (shifted("The owner must then write down each number", 1), True),
        (shifted("The owner must then write down each number", 3), True),
        ("81 Wn.2d 345, 348, 501 P.2d 1221 (1972), rev’d on reh’g", False),
        ("Grzegorz Wrzesniewski; Krzysztof Szczepanski", False),
        ("SUBPART O—ENROLLMENT, DISENROLLMENT ......... 18", False),
        ("El arrendatario pagará puntualmente cada mensualidad", False),
        ("zugänglich gewesen sei, übertragen worden.", False),
        ("solches auch nicht an die Klägerin übertragen können.", False),
        ("https://example.test/xq7/zzkw/prtq?vbn=wrtplkjhgfds", False),
    ],
)
def test_a_garbled_line_is_told_from_names_citations_and_other_languages(line, garbled):
    assert is_garbled(line) is garbled


def test_one_garbled_paragraph_sends_its_sheet_to_ocr():
    bad = shifted("a ferry owner must count every passenger before sailing", -29)
    data = drawn(lambda canvas: [canvas.drawString(72, 700 - 15 * at, bad if at == 9 else LINE) for at in range(30)])
    assert next(sheets(data)).needs_ocr
    assert [words for words, _ in suspects(data)] == [bad]


def test_the_tilted_text_layer_of_a_scan_is_read_in_whole_lines():
    lines = [f"{LINE} {LINE} So {word}." for word in ("first", "second", "third")]

    def paint(canvas):
        picture(canvas)
        canvas.rotate(2.5)
        for at, line in enumerate(lines):
            left = 100
            for word in line.split():
                canvas.drawString(left, 600 - 13 * at, word, mode=3)
                left = across(word + " ", word + " ", left)[1]

    assert [line.text for line in next(sheets(drawn(paint))).lines] == lines


def test_a_negative_size_in_a_turned_matrix_is_upright_text():
    def turned_twice(canvas):
        canvas.rotate(180)
        canvas.setFont("Times-Roman", -11)
        canvas.drawString(-72, -700, LINE)
        canvas.drawString(-72, -680, "It is due in May.")

    lines = next(sheets(drawn(turned_twice))).lines
    assert [line.text for line in sorted(lines, key=lambda line: line.top)] == [LINE, "It is due in May."]


def test_a_scans_hidden_line_may_overhang_the_page():
    def paint(canvas):
        picture(canvas)
        canvas.drawString(72, 700, " ".join([LINE] * 4), mode=3)

    assert suspects(drawn(paint)) == []
