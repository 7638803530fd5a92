import pytest

from parsers.sources import profiles
from tests.builders import docx, run
from tests.judging import labels, read, where
from tests.parsers.sources.invented import CITE, as_case, part
from tests.parsers.sources.pages import filler

REDLINES = {
    "html": "<p>The keeper <s>may</s> must count.</p>",
    "styled html": '<p>The keeper <span style="text-decoration: line-through">may</span> must count.</p>',
    "markdown": "# Terms\nThe keeper ~~may~~ must count.",
    "rtf": r"{\rtf1\ansi The keeper {\strike may} must count.}",
    "rtf turned off": r"{\rtf1\ansi The keeper \strike may\strike0  must count.}",
    "docx": docx(f"<w:p>{run('The keeper ')}{run('may', '<w:strike/>')}{run(' must count.')}</w:p>"),
}


@pytest.mark.parametrize("kind", REDLINES)
def test_struck_words_are_suspect(kind):
    source = read(REDLINES[kind])
    assert "The keeper may must count." in source.text
    assert [source.text[slice(*each.span)] for each in source.suspects] == ["may"]


def test_markdowns_signs_are_not_text_and_its_star_pages_are():
    source = as_case(
        "# Ames v. Bly\n\n**QUILL, Circuit Judge:**\n\n\\*101 Under [*Cole*](https://example.com/1) the duty *102 is"
        " _strict_.[^1] It *103 stays so.\n\n## VANE, J., dissenting.\n\n> Merchants read their mail.\n\n"
        "[^1]: Carriers are different.\n"
    )
    assert labels(source, "Under Cole the duty is strict. It stays so.", CITE.pagination) == ["101", "102", "103"]
    assert [source.text[slice(*span)] for span in source.italics] == ["Cole", "strict"]
    assert [(s.note, s.labels) for s in where(source, "Carriers are")] == [("1", {CITE.pagination: "102"})]
    assert part(source, "read their mail") == "dissent"


def test_words_automatic_numbers_label_the_paragraphs():
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/>'
        '<w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    listed = '<w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>{}</w:p>'
    paragraphs = [listed.format(run(text)) for text in ("I ship glass.", "The crates were wet.", "Nobody answered.")]
    source = read(docx("DECLARATION OF ADA AMES", *paragraphs, parts={"numbering": numbering}))
    assert labels(source, "crates were wet", "paragraph") == ["2"]


@pytest.mark.parametrize(
    "file",
    [
        r"{\rtf1\ansi{\footer Downloaded 5/3/2024}It leaked.}",
        docx("It leaked.", parts={"footer": f"<w:p>{run('Downloaded 5/3/2024')}</w:p>"}),
    ],
    ids=["rtf", "docx"],
)
def test_a_downloads_footer_is_kept_as_furniture(file):
    source = read(file)
    assert (source.text, [piece.text for piece in source.furniture]) == ("It leaked.\n", ["Downloaded 5/3/2024"])


def test_notes_marked_as_westlaw_once_marked_them_are_on_the_page_of_the_mark():
    source = as_case(
        "Opinion\n*101 It leaked. [FN1] *102 It fell. [FN2]\n"
        "[FN1]. Rain is common in these parts all year.\n[FN2]. Snow is not."
    )
    assert [(s.note, s.labels) for s in where(source, "Snow is not")] == [("2", {CITE.pagination: "102"})]


def test_a_publisher_that_the_text_only_mentions_did_not_publish_it():
    assert as_case("Opinion\nThe owner found the case on LexisNexis and then sent it to the keeper.").profile == ""


@pytest.mark.parametrize("profile", profiles.every(), ids=lambda profile: profile.name)
def test_every_page_mark_of_a_profile_gives_its_page(profile):
    assert all("page" in profiles.compiled(pattern).groupindex for pattern in profile.page_marks)
    assert not profiles.compiled(profile.signs).search("")


def test_a_last_sentence_is_not_furniture_for_standing_where_footers_do():
    pages = ["\n".join([*filler(8, n, 60), "", "", "Ames v. Bly, No. 24-7"]) for n in range(3)]
    pages.append("\n".join([*filler(8, 4, 60), "", "Ames v. Bly, No. 24-7", "The storm was to blame."]))
    assert "The storm was to blame." in as_case("\n\f".join(pages)).text


def test_words_that_open_two_exhibits_in_a_row_are_no_running_head():
    opening = "It was the night of May 3, 2021"
    heads = [[], [], ["Exhibit A", opening], ["Exhibit B", opening], [], []]
    pages = ["\n".join([*head, *filler(8, n, 60), "", "", str(n + 1)]) for n, head in enumerate(heads)]
    assert read("\n\f".join(pages)).text.count(opening) == 2


def test_a_typed_note_whose_number_has_a_line_to_itself_is_kept_apart():
    first = [
        *filler(8, 1, 60),
        "It leaked. App. 19.1 So the keeper must",
        "",
        "1",
        "  Rain is common here in the spring.",
    ]
    source = as_case(
        "\n".join([*first, "", "        1", "\fanswer for the loss.", *filler(8, 2, 60), "", "        2", ""])
    )
    assert [stretch.note for stretch in where(source, "the keeper must answer for")] == [None, None]


def test_a_word_note_with_a_typed_mark_has_that_number():
    mark = '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>7</w:t></w:r>'
    note = f'<w:footnote w:id="1"><w:p>{run("7 Rain is common here.")}</w:p></w:footnote>'
    source = read(docx(f"<w:p>{run('It leaked.')}{mark}{run(' It fell.')}</w:p>", parts={"footnotes": note}))
    assert source.text.startswith("It leaked.7 It fell.")
    assert [source.text[slice(*each.span)] for each in source.marks] == ["7", "7"]
    assert where(source, "Rain is common")[0].note == "7"
