"""Each comment lands on its own words, in every Word that the stand-in imitates."""

import random
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.addin_server.pane.fake_word import PROFILES
from tests.addin_server.pane.matter import BRIEF, CITE, LONG, MISQUOTED, NOTED, RIGHT
from tests.builders import docx, run

FIELD = "".join(
    f"<w:r>{inner}</w:r>"
    for inner in (
        '<w:fldChar w:fldCharType="begin"/>',
        '<w:instrText xml:space="preserve"> TA \\l "the yard v. the goods" \\c 1 </w:instrText>',
        '<w:fldChar w:fldCharType="end"/>',
    )
)
SHORT = " Okafor, 902 F.4th at 57."


def deleted(text):
    return f'<w:del w:id="1" w:author="A"><w:r><w:delText xml:space="preserve">{text}</w:delText></w:r></w:del>'


def inserted(text):
    return f'<w:ins w:id="2" w:author="A">{run(text)}</w:ins>'


def paragraph(*pieces):
    return f"<w:p>{''.join(piece if piece.startswith('<') else run(piece) for piece in pieces)}</w:p>"


HARD = {
    f"{LONG}.": [f"“{LONG}.” {CITE}."],
    "written notice": [
        "No written notice came. The court asks for “written notice” first, and written notice only." + SHORT
    ],
    "the declared value of the goods": [
        "It said “the declared value^[Not the market value.] of the goods” governs." + SHORT
    ],
    "handed over after the goods": [
        paragraph(
            deleted("“handed over before” "),
            "It was “h",
            deleted("eld "),
            inserted("anded"),
            " over after the good",
            deleted("ie"),
            "s” left." + SHORT,
        )
    ],
    "the truck has left the yard": [
        paragraph(FIELD, "Then “the tr", FIELD, "uck has left the y", FIELD, "ard” too." + SHORT)
    ],
    "no choice at all": [
        paragraph("He has “no choice ", run("(ask the partner) ", "<w:vanish/>"), "at all” here." + SHORT)
    ],
    "a single\vrate": [paragraph("𝒜 ^p offered “a single", "<w:r><w:br/></w:r>", "rate” only." + SHORT)],
    "[t]he shipper . . . has made no choice": ["So “[t]he shipper . . . has made no choice” here." + SHORT],
    "any bargain": [f"<w:tbl><w:tr><w:tc>{paragraph('Nor “any bargain” at all.' + SHORT)}</w:tc></w:tr></w:tbl>"],
    f"We hold that {RIGHT}.\nThe judgment is reversed.": [
        "The court said:",
        f"> We hold that {RIGHT}.",
        "> The judgment is reversed.",
        SHORT,
    ],
    "the back of\n a receipt": [
        '<w:p><w:pPr><w:rPr><w:del w:id="3" w:author="A"/></w:rPr></w:pPr>' + run("It was on “the back of") + "</w:p>",
        " a receipt” alone." + SHORT,
    ],
}


@pytest.mark.parametrize("profile", PROFILES)
def test_hard_quotations_are_anchored_exactly_and_the_text_is_unchanged(start, profile):
    twin = "Again, “a trial on the amount” is due." + SHORT
    pane = start([*(each for paragraphs in HARD.values() for each in paragraphs), twin, twin], PROFILES[profile])
    document = pane.word.document
    before = document.text
    pane.check()
    assert len(LONG) > 255
    quoted = [comment for comment in pane.ours if not comment.text.startswith("Quoteproof · CITATION")]
    assert [comment.span.words for comment in quoted] == [*HARD, "a trial on the amount", "a trial on the amount"]
    assert quoted[1].span.overlaps(document.find("written notice”"))
    assert quoted[-1].span.start.paragraph is not quoted[-2].span.start.paragraph
    assert document.text == before
    expect(pane.notices).to_have_text(f"{len(pane.ours)} comments in the document. Your text is unchanged.")


@pytest.mark.parametrize(
    ("quirks", "in_note"),
    [
        (PROFILES["windows"], True),
        (PROFILES["web"], False),
        (PROFILES["web-failing"], False),
        (replace(PROFILES["windows"], api=4), False),
    ],
    ids=["allowed", "refused", "notes do not load", "no notes API"],
)
def test_a_footnotes_quotation_is_commented_in_the_note_or_else_at_its_mark(start, quirks, in_note):
    pane = start(BRIEF, quirks)
    for _ in range(2):
        pane.check()
        (comment,) = (each for each in pane.ours if "footnote 1, “Silence is not assent" in each.text)
    (note,) = pane.word.document.notes
    if in_note:
        assert (comment.span.story, comment.span.words) == (note, f"{NOTED}.")
    else:
        assert comment.span.start.paragraph is note.mark.paragraph
        assert comment.span.words in ("", "nothing.")
        expect(pane.open(NOTED)).to_contain_text("the comment is on its mark")


def test_a_text_boxs_quotation_is_commented_where_the_box_stands(start):
    box = f"<w:r><w:pict><w:txbxContent>{paragraph(f'“{NOTED}.”' + SHORT)}</w:txbxContent></w:pict></w:r>"
    pane = start([BRIEF[0], paragraph("See the panel.", box)])
    pane.check()
    assert [each.span.words for each in pane.ours if "text box, “Silence" in each.text] == ["panel."]


@pytest.mark.parametrize("moment", [("after", "close"), ("before", "search"), ("after", "insertComment")], ids="-".join)
def test_words_edited_meanwhile_get_no_comment_and_the_rest_are_still_found(start, moment):
    pane = start(["Argument follows.", *BRIEF])

    def edit(call):
        if call == 1:
            pane.word.document.type_over("Damages shall", "Damages may")
            pane.word.document.type_over("Argument", "The whole of our argument")

    getattr(pane.word, moment[0])[moment[1]] = edit
    pane.check()
    assert not any("Damages" in words for words in pane.headings)
    assert f"{NOTED}." in pane.headings
    assert len(pane.ours) == 3
    expect(pane.notices).to_contain_text("1 passage changed during the check")
    expect(pane.rows.filter(has_text=MISQUOTED)).to_contain_text("Edited since the check")


def test_an_edited_twin_never_passes_its_comment_to_the_other(start):
    pane = start([BRIEF[0], BRIEF[1], BRIEF[1]])
    pane.word.after["close"] = lambda _: pane.word.document.type_over("shall", "may")
    pane.check()
    assert all(each.span.start.paragraph.number != 1 for each in pane.ours)
    assert sum("Damages" in each.span.words for each in pane.ours) <= 1
    expect(pane.notices).to_contain_text("changed during the check")


def test_when_word_cannot_search_the_comment_goes_on_the_paragraph_and_names_the_words(start):
    pane = start(BRIEF[:2])
    pane.word.refuse("search")
    pane.check()
    assert pane.ours[1].span.words.startswith("The same court added")
    assert "This is about the words “Damages shall not exceed the declared …”" in pane.ours[1].text.splitlines()


def cluttered(seed, count):
    """Makes quotations from a small stock of words, so that they repeat, with something unseen every few characters."""
    chance = random.Random(seed)
    stock = re.split(" ", "the the a of court not § 12(b) $5,000 café 𝒜 [t]he it’s well-known ^p (see) 100% naïve")

    def words(most):
        return " ".join(chance.choices(stock, k=chance.randint(1, most)))

    def clutter(text):
        while text:
            length = chance.randint(1, 40)
            yield chance.choice([run, run, inserted])(text[:length])
            text = text[length:]
            yield chance.choice(
                [run(""), deleted(words(3)), FIELD, run(words(3), "<w:vanish/>"), "<w:r><w:softHyphen/></w:r>"]
            )

    quotations = [f"the court {words(14)} the court" for _ in range(count)]
    sentences = [f"So {words(8)} said “{each}” of {words(4)}.{SHORT} " for each in quotations]
    return quotations, [paragraph(*clutter("".join(sentences[at : at + 3]))) for at in range(0, count, 3)]


@pytest.mark.parametrize("profile", ["windows", "mac", "web"])
def test_unseen_clutter_moves_no_comment_off_its_quotation(start, profile):
    quotations, paragraphs = cluttered(profile, 30)
    pane = start([BRIEF[0], *paragraphs], PROFILES[profile])
    pane.check()
    assert [each.span.words.replace("\x1f", "") for each in pane.ours[1:]] == quotations


def test_an_endnotes_quotation_is_commented_and_selected_in_the_note(start):
    note = f'<w:endnote w:id="1">{paragraph(f"“{NOTED}.”" + SHORT)}</w:endnote>'
    marked = paragraph("See the end.", '<w:r><w:endnoteReference w:id="1"/></w:r>')
    pane = start(docx(BRIEF[0], marked, parts={"endnotes": note}))
    pane.check()
    assert (pane.ours[1].span.story.kind, pane.ours[1].span.words) == ("endnote", f"{NOTED}.")
    pane.open(NOTED)
    assert pane.selected() == f"{NOTED}."
