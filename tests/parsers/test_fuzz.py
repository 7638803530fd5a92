"""Whatever the bytes, a parser gives a result or a clear refusal."""

from contextlib import suppress
from itertools import pairwise

from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.comments import comments
from parsers.brief.printed.paragraphs import PrintedBrief
from parsers.errors import UnreadableError
from parsers.formats.pdf.sheet import Line, Sheet
from parsers.formats.word.comments import annotate
from parsers.layout.pages import lay_out
from parsers.sources import reader
from quoteproof.matter import spreadsheet
from tests.builders import docx, zipped
from tests.judging import case, pack_of, results
from tests.parsers.formats.word.samples import SHAPES, around, content, members
from tests.parsers.sources.test_downloads import DOWNLOADS

SOURCE_WORDS = (
    "*11|**901|[*12]|[1]|1|2.|12|²|٣|¶ 1|{¶ 2}|(a)|(i)|§ 4.2|Footnotes|Opinion|Syllabus|Dissent|End of Document|v.|"
    "Reporter|Ames v. Bly,|900 F.4th 10|(2024)|No. 23-11|QUILL, Circuit Judge:|VANE, J., dissenting.|Page 2|JA5|"
    "the keeper must return the goods to her.|——————|Cite as|437 U. S.|Decided|All Citations|FN1|COMPLAINT|Q.|-|"
    "\t|\f|\n|\n|\n|\n"
)
BRIEF_WORDS = (
    '“|”|"|‘|’|[|]|. . .|(|)|;|,|.|Id.|at 11|supra|See|Ames v. Bly,|900 F.4th 10,|11|(2024)|(quoting|Compl. ¶ 4|n.2|'
    "§ 12(b)|must return the goods|:|_the_|^[Id.]|J.A. 45|Tr. 7:25|²|99999999999999999999"
)


def phrases(words, size):
    return st.lists(st.sampled_from(words.split("|")), max_size=size).map(" ".join)


def mutated(samples):
    def splice(data, edits):
        for at, length, new in edits:
            data = data[: at % len(data)] + new + data[at % len(data) + length :] or b" "
        return data

    edit = st.tuples(st.integers(0, 1 << 16), st.integers(0, 12), st.binary(max_size=3))
    return st.builds(splice, st.sampled_from(samples), st.lists(edit, min_size=1, max_size=4))


def assert_whole(sources):
    for source in sources:
        spans = [stretch.span for stretch in source.stretches]
        assert (spans[0].start, spans[-1].end) == (0, len(source.text))
        assert all(left.end == right.start for left, right in pairwise(spans))


@settings(max_examples=2 * settings().max_examples)
@given(phrases(SOURCE_WORDS, 60).map(str.encode) | mutated(list(DOWNLOADS.values())))
@example(b"Footnotes")
def test_any_document_is_read_whole_or_refused(data):
    with suppress(UnreadableError):
        assert_whole(reader.read(data))


@st.composite
def lines(draw):
    text = draw(phrases(SOURCE_WORDS, 3).map(lambda text: " ".join(text.split()) or "x"))
    left, bottom, size = (
        draw(st.sampled_from([40, 72, 320])),
        draw(st.integers(0, 60)) * 12,
        draw(st.sampled_from([6, 9, 11, 24])),
    )
    raised = draw(st.sampled_from([(), (Line(text[:1], 0, 0, 0, 0, 0).span,)]))
    return Line(text, left, bottom - size, left + size * len(text) / 2, bottom, size, raised=raised)


@example([[Line("letters that have no width in their font", 72, 90, 72, 100, 10)] * 2], True)
@given(st.lists(st.lists(lines(), max_size=25), min_size=1, max_size=4), st.booleans())
def test_any_layout_loses_no_text(pages, scanned):
    sheets = [Sheet(number, 612, 792, page, pictured=scanned) for number, page in enumerate(pages, 1)]
    if rows := [laid.row for laid in lay_out(sheets)]:
        sources = reader.from_rows(rows)
        assert_whole(sources)
        assert sum(len(source.text) for source in sources) == sum(len(row.text) + 1 for row in rows)
        assert PrintedBrief(sheets).paragraphs() is not None


@given(st.lists(phrases(BRIEF_WORDS, 25).flatmap(lambda text: st.sampled_from([text, f"> {text}"])), max_size=4))
def test_any_brief_is_judged_and_commented_without_a_change(paragraphs):
    found = results(paragraphs, case("The keeper must return the goods."))
    assert content(annotate(docx(*paragraphs), comments(found))) == content(docx(*paragraphs))


WORD_FILE = docx(*map(around, SHAPES.values()))


@given(mutated([WORD_FILE]) | mutated([members(WORD_FILE)["word/document.xml"]]))
def test_a_damaged_word_file_is_read_or_refused(data):
    with suppress(UnreadableError):
        pack = pack_of(zipped(members(WORD_FILE) | {"word/document.xml": data}) if b"w:body" in data else data)
        assert all(quotation.place.start.paragraph < len(pack.brief.paragraphs) for quotation in pack.quotations)


@given(st.text("ab,;\"\n\r\t='", max_size=40))
def test_a_table_survives_being_written_back(text):
    with suppress(UnreadableError):
        first = spreadsheet.parse(f"a,b\n{text}".encode(), {"a": "a", "b": "b"}, ("a", "b"))
        again = spreadsheet.parse(first.encode(), {"a": "a", "b": "b"}, ("a", "b"))
        assert [first.get(at, "b") for at in range(len(first.rows))] == [
            again.get(at, "b") for at in range(len(again.rows))
        ]
