import pytest

from engine.comments import Comment
from engine.model.pack import Place, Point
from parsers.formats.word.comments import annotate
from parsers.formats.word.package import Package
from parsers.formats.word.walker import paragraphs, walk
from tests.builders import docx, run

SYMBOLS = '<w:rFonts w:ascii="WP TypographicSymbols" w:hAnsi="WP TypographicSymbols"/>'


def walked(*body, **parts):
    return walk(Package(docx(*body, parts=parts)))


def level(depth, pattern, form="decimal", start=1, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>{more}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


def numbering(*levels, second=""):
    lists = [f'<w:num w:numId="{n}"><w:abstractNumId w:val="7"/>{own}</w:num>' for n, own in ((1, ""), (2, second))]
    return f'<w:abstractNum w:abstractNumId="7">{"".join(levels)}</w:abstractNum>{"".join(lists)}'


def item(depth, name=1, mark=""):
    listed = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{name}"/></w:numPr>'
    return f"<w:p><w:pPr>{listed}{mark}</w:pPr>{run('I saw it.')}</w:p>"


OUTLINE = (
    level(0, "Article %1", "upperRoman", 3),
    level(1, "%1.%2", more="<w:isLgl/>"),
    level(2, "(%3)", "lowerLetter"),
)
RESTART = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
RUNS_ON = (level(0, "%1.", "upperLetter"), level(1, "%2.", more='<w:lvlRestart w:val="0"/>'))


@pytest.mark.parametrize(
    ("definition", "body", "numbers"),
    [
        (numbering(level(0, "%1.")), [item(0), "Unnumbered.", item(0), item(0, 0)], ["1.", "", "2.", ""]),
        (
            numbering(*OUTLINE),
            map(item, (0, 1, 2, 2, 0, 1, 2)),
            ["Article III", "3.1", "(a)", "(b)", "Article IV", "4.1", "(a)"],
        ),
        (numbering(level(0, "%1.")), [item(0), item(0, 2)], ["1.", "2."]),
        (numbering(level(0, "%1."), second=RESTART), [item(0), item(0), item(0, 2), item(0, 2)], ["1.", "2."] * 2),
        (numbering(*RUNS_ON), map(item, (0, 1, 0, 1)), ["A.", "1.", "B.", "2."]),
        (numbering(level(0, "•", "bullet")), [item(0), item(0, 9)], ["", ""]),
        (numbering(level(0, "%1.")), [item(0), item(0, mark="<w:rPr><w:del/></w:rPr>"), item(0)], ["1.", "2."]),
    ],
)
def test_automatic_numbers_are_those_that_word_shows(definition, body, numbers):
    assert [each.number for each in walked(*body, numbering=definition)] == numbers


def test_a_style_numbers_its_paragraphs_and_the_number_takes_no_room_in_the_text():
    style = '<w:style w:styleId="Clause"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    definition = numbering(level(0, "%1."), level(1, "%1.%2", more='<w:pStyle w:val="Clause"/>'))
    clause = f'<w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr>{run("Rent is due.")}</w:p>'
    found = walked(clause, clause, styles=style, numbering=definition)
    assert [(each.number, each.text) for each in found] == [("1.1", "Rent is due."), ("1.2", "Rent is due.")]


@pytest.mark.parametrize(
    ("middle", "suspected"),
    [
        (run("not ", "<w:strike/>") + run("ever ", "<w:dstrike/>"), [("not ever ", "are struck through")]),
        (run("not ", '<w:strike w:val="0"/>'), []),
        (run("not ", '<w:color w:val="ffffff"/>'), [("not ", "are white on a white page")]),
        (run("not ", '<w:color w:val="FFFFFF"/><w:shd w:val="clear" w:fill="000080"/>'), []),
        (f"<w:ins>{run('not ')}</w:ins>", [("not ", "stand at a tracked change that has not been accepted")]),
        (
            "<w:del><w:r><w:delText>not </w:delText></w:r></w:del>",
            [("due", "stand at a tracked change that has not been accepted")],
        ),
    ],
)
def test_words_that_the_page_does_not_show_as_live_are_suspect(middle, suspected):
    (found,) = walked(f"<w:p>{run('Rent is ')}{middle}{run('due today.')}</w:p>")
    assert [(found.text[slice(*each.span)], each.reason) for each in found.suspects] == suspected


@pytest.mark.parametrize(
    ("look", "emphasis"), [("<w:u/>", 0), ('<w:u w:color="000000"/>', 0), ('<w:u w:val="words"/>', 1)]
)
def test_an_underline_of_no_kind_is_no_emphasis(look, emphasis):
    assert len(walked(f"<w:p>{run('Rent is ')}{run('due', look)}</w:p>")[0].emphasis) == emphasis


def test_wordperfect_symbols_are_read_as_shown_and_a_comment_leaves_them_as_stored():
    runs = [run("A>", SYMBOLS), run("A tenant"), run("\uf03d", SYMBOLS), run("s rent"), run("=@ '", SYMBOLS)]
    data = docx(f"<w:p>{''.join(runs)}</w:p>")
    commented = Package(annotate(data, [Comment(Place(Point(0, 1), Point(0, 18)), "QUOTE CONFIRMED")]))
    assert walk(Package(data))[0].text == walk(commented)[0].text == "“‘A tenant’s rent’” §"
    assert "".join(commented.xml(commented.main).itertext()) == "A>A tenant\uf03ds rent=@ '"


@pytest.mark.parametrize(("lead", "block"), [("It held that", True), ("As it said,", True), ("It so held.", False)])
def test_an_indented_paragraph_is_a_block_where_a_sentence_runs_into_it(lead, block):
    indented = f'<w:p><w:pPr><w:ind w:left="720"/></w:pPr>{run("rent is due.")}</w:p>'
    assert paragraphs(walked(lead, indented))[1].block is block
