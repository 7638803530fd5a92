import io

import pypdf
import pytest
from click.testing import CliRunner
from pypdf.annotations import Text

import quoteproof
from engine.model.review import Action
from quoteproof.cli import cli
from quoteproof.output.binder import assembly
from quoteproof.store import decisions
from tests.builders import matter, opinion, pdf

AMES = opinion(
    "Ames v. Bly",
    "900 F.4th 10",
    "The keeper took the crates in March and signed for each of them.",
    "A keeper must return the goods in good order. That is the whole of the bargain.",
    "The roof had leaked since the autumn, as nobody now disputes.",
    "It must pay for any loss that it causes. We therefore affirm the judgment.",
)
COLE = (
    "Cole v. Dunn, 901 F.4th 20 (14th Cir. 2031)\nOpinion\nQUILL, Circuit Judge:\n"
    "*21 The lease was signed in June.\n*22 Rent falls due on the first of the month <b>& ≥ 中.\n*23 We reverse.\n"
)
SAYS = [
    "A keeper “must return the goods in good order.” Ames v. Bly, 900 F.4th 10, 11 (14th Cir. 2031).",
    "It answers for its own losses. Id. at 13.",
    "Rent “falls due on the last of the month.” Cole v. Dunn, 901 F.4th 20, 22 (14th Cir. 2031).",
    "Notice is needed. Eddy v. Fox, 902 F.4th 30, 31 (14th Cir. 2031).",
]


def with_a_private_note(data):
    writer, saved = pypdf.PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    writer.add_annotation(1, Text(rect=(10, 10, 40, 40), text="This page hurts us."))
    writer.write(saved)
    return saved.getvalue()


@pytest.fixture
def brief(tmp_path):
    return matter(tmp_path, SAYS, {"ames.pdf": with_a_private_note(AMES), "cole.txt": COLE})


def bound(brief, **options):
    binder = assembly.make(quoteproof.check(brief, write=False), **options)
    reader = pypdf.PdfReader(io.BytesIO(binder.data))
    return binder, reader, [" ".join(page.extract_text().split()) for page in reader.pages]


def annotations(page, kind):
    return [each for each in (note.get_object() for note in page.annotations or ()) if each["/Subtype"] == kind]


def words_under(page, highlight):
    import pdfplumber

    writer, saved = pypdf.PdfWriter(), io.BytesIO()
    writer.add_page(page)
    writer.write(saved)
    left, bottom, right, top = map(float, highlight["/Rect"])
    with pdfplumber.open(saved) as document:
        return document.pages[0].crop((left + 2, 792 - top + 2, right - 2, 792 - bottom - 2)).extract_text().strip()


def test_it_holds_the_cited_pages_and_each_source_s_first(brief):
    binder, _, texts = bound(brief)
    assert [next(w for w in ("Index", "crates", "bargain", "affirm", "Rent") if w in text) for text in texts] == [
        *("Index", "crates", "bargain", "affirm", "Rent")
    ]
    assert "We reverse" not in texts[-1]
    assert binder.missing == ("Eddy v. Fox, 902 F.4th 30",)
    assert "Cited, and not in this binder Eddy v. Fox, 902 F.4th 30" in texts[0]


def test_whole_sources_keep_every_page(brief):
    texts = bound(brief, whole=True)[2]
    assert "roof had leaked" in texts[3]
    assert "We reverse" in texts[-1]


def test_quoted_words_are_highlighted_in_a_pdf_and_in_set_text(brief):
    _, reader, texts = bound(brief)
    marked = [words_under(page, each) for page in reader.pages for each in annotations(page, "/Highlight")]
    assert [text.rstrip(".") for text in marked] == [
        "must return the goods in good order",
        "falls due on the first of the month",
    ]
    assert "<b>&" in texts[-1]
    assert "[U+4E2D]" in texts[-1]


def test_the_index_and_bookmarks_lead_to_the_pages_that_they_name(brief):
    _, reader, texts = bound(brief)
    ames = reader.outline[2]
    assert [(item.title, reader.get_destination_page_number(item)) for item in ames] == [("at 11", 2), ("at 13", 3)]
    assert "at 11 3 at 13 4" in texts[0]
    targets = [reader.get_page_number(link["/Dest"][0].get_object()) for link in annotations(reader.pages[0], "/Link")]
    assert targets == [1, 2, 3, 4, 4]


def test_it_holds_no_verdict_and_nobody_s_notes_unless_asked(brief):
    check = quoteproof.check(brief)
    decisions.decide(check.matter, check.pack, check.results, "q2", Action.NOTED, reason="Ask the partner.", who="A")
    binder, _, texts = bound(brief)
    assert not any(word in " ".join(texts) for word in ("QUOTE", "Ask the partner"))
    assert b"hurts" not in binder.data
    asked = bound(brief, verdicts=True)[2][0]
    assert "QUOTE DIFFERS" in asked
    assert "Ask the partner." in asked


def test_a_pdf_brief_comes_first_and_each_citation_links_to_its_page(brief):
    printed = brief.with_suffix(".pdf")
    printed.write_bytes(pdf([line for said in SAYS for line in (said, "")]))
    brief.unlink()
    _, reader, texts = bound(printed)
    assert "answers for its own losses" in texts[0]
    links = annotations(reader.pages[0], "/Link")
    reached = [texts[reader.get_page_number(link["/Dest"][0].get_object())] for link in links]
    assert [word in text for word, text in zip(("bargain", "affirm", "Rent"), reached, strict=True)] == [True] * 3
    assert "at 13" in words_under(reader.pages[0], links[1])


def test_a_pin_to_a_page_that_the_file_lacks_gets_no_link(tmp_path):
    brief = matter(tmp_path, ["It is so. Ames v. Bly, 900 F.4th 10, 19 (14th Cir. 2031)."], {"ames.pdf": AMES})
    binder, _, texts = bound(brief)
    assert binder.links == {}
    assert "Also cited at 19, which this copy does not show." in texts[0]


def test_the_command_replaces_only_a_binder_and_no_check_reads_one(brief):
    def run(name):
        return CliRunner().invoke(cli, ["binder", str(brief), "-o", str(brief.parent / "sources" / name)])

    assert [run("tabs.pdf").exit_code, run("tabs.pdf").exit_code, run("ames.pdf").exit_code] == [0, 0, 2]
    assert {source.path for source in quoteproof.check(brief).pack.sources if source.text} == {"ames.pdf", "cole.txt"}
