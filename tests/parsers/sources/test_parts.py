import pytest

from engine.model.identity import Identity
from parsers.sources.known import read_as
from tests.builders import pdf
from tests.judging import read, where
from tests.parsers.sources.invented import as_case, part, prose
from tests.parsers.sources.pages import filler

COURT = f"QUILL, Circuit Judge:\nThe keeper must answer. {prose(1, 20)}\nAffirmed."
APART = f"Merchants read their mail. I would reverse. {prose(2)}"


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("VANE, Circuit Judge, dissenting:", "dissent"),
        ("Dissenting Opinion by VANE, J.", "dissent"),
        ("DISSENTING OPINION BY JUDGE VANE", "dissent"),
        ("Concurring and Dissenting Opinion by Vane, J.", "dissent"),
        ("¶ 52 ADA VANE, J. (dissenting).", "dissent"),
        ("VANE, C.J., DISSENTS IN PART WITH REASONS.", "dissent"),
        ("VANE, J.A.D., concurring.", "concurrence"),
        ("Justice Vane, with whom Justice Orr and Justice Pike join, dissenting.", "dissent"),
        ("VANE, Senior Circuit Judge, concurring in part and dissenting in part:", "dissent"),
        ("Justice VANE, concurring with respect to severability and dissenting in part.", "dissent"),
        ("VANE, Circuit Judge, concurring-in-part and dissenting-in-part.", "dissent"),
        ("VANE, District Judge,* sitting by designation, dissenting:", "dissent"),
        ("VANE, J. (dissenting, with whom Orr, J., joins).", "dissent"),
        ("DISSENTING OPINION BY VANE, J.:\tFILED MAY 3, 2024", "dissent"),
        ("Dissenting Opinion by Vane, J., which Orr, J., joins.", "dissent"),
        ("Vane, J.\nI respectfully dissent.", "dissent"),
        ("Statement of JUSTICE VANE respecting the denial of certiorari.", "concurrence"),
        ("MR. JUSTICE VANE, whom MR. JUSTICE ORR and MR. JUSTICE PIKE join, dissenting.", "dissent"),
        ("VANE, J., Circuit Judge, dissenting.", "dissent"),
        ("MEMBER VANE, dissenting in part. 1", "dissent"),
        ("VANE, ORR, and PIKE, Circuit Judges, dissenting:", "dissent"),
        ("VANE, J., dissenting in part & concurring in part.", "dissent"),
        ("VANE, Circuit Judge, concurring except as to section 3:", "concurrence"),
        ("Separate opinion of MR. JUSTICE VANE.", "concurrence"),
        ("VANE, Circuit Judge, dubitante.", "concurrence"),
        ("Justice VANE filed a dissenting opinion, in which Justice ORR joined.", "dissent"),
        ("MR. JUSTICE VANE.", "uncertain"),
    ],
)
def test_a_separate_opinion_is_known_by_its_heading(heading, expected):
    source = as_case(f"{COURT}\n{heading}\n{APART}")
    assert (part(source, "keeper must answer"), part(source, "read their mail")) == ("court", expected)
    assert [opinion.author for opinion in source.opinions] == ["Quill", "Vane"]


def test_a_dissent_of_one_sentence_is_known_by_its_first_word():
    source = as_case(f"{COURT}\nDISSENTING OPINION BY MR. JUSTICE VANE:\nI would affirm on the opinion below.")
    assert part(source, "on the opinion below") == "dissent"


@pytest.mark.parametrize(
    "mention",
    [
        "See Cole, 5 F.4th at 9 (\nVane, J., dissenting).",
        "Judge Vane, dissenting in Cole, took another view of the matter.",
        "SUMMARY",
        "ORDER",
    ],
)
def test_a_mention_or_a_sections_heading_begins_no_part(mention):
    assert part(as_case(f"{COURT}\n{mention}\nThe roof was sound. {prose(3)}"), "roof was sound") == "court"


@pytest.mark.parametrize(("heading", "expected"), [("DISSENTING OPINION", "dissent"), ("Dissent", "uncertain")])
def test_a_file_that_holds_only_a_separate_opinion_is_not_the_courts(heading, expected):
    assert part(as_case(f"AMES v. BLY\n{heading}\nMerchants read their mail. {prose(1)}"), "their mail") == expected


def test_the_first_of_a_panel_is_not_the_author():
    source = as_case(f"ADA VANE, J.P.\nBO ORR\nCY PIKE, JJ.\nDECISION & ORDER\n{prose(1)}")
    assert [opinion.author for opinion in source.opinions] == [""]


def test_a_new_york_memorandum_is_the_courts():
    source = as_case(
        "Published by New York State Law Reporting Bureau\nHEADNOTES\nBailments - Notice\n"
        f"Order, Supreme Court, Kings County, entered May 3, 2024, affirmed.\nThe roof was sound. {prose(1)}"
    )
    assert (part(source, "Bailments"), part(source, "roof was sound")) == ("syllabus", "court")


def test_a_covers_list_of_who_wrote_is_not_the_dissent():
    source = as_case(f"Opinion by Quill, J.\nDissent by Judge Vane\nThe keeper must answer. {prose(1)}")
    assert part(source, "keeper must answer") == "court"


def test_a_summary_between_the_cover_and_the_opinion_is_the_staffs():
    source = as_case(f"OPINION\nSUMMARY*\nThe panel found for the owner. {prose(4)}\nCOUNSEL\nOPINION\n{COURT}")
    assert (part(source, "panel found"), part(source, "keeper must answer")) == ("syllabus", "court")


def test_an_order_with_a_summary_of_its_own_is_the_courts():
    source = as_case(f"SUMMARY\nThe motion fails. {prose(1, 30)}\nORDER\nIt is denied.\nADA VANE, District Judge")
    assert part(source, "motion fails") == "court"


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("PER CURIAM:", "court"),
        ("ORDER DENYING MOTION", "court"),
        ("ADA VANE, United States\nDistrict Judge", "court"),
        ("", "uncertain"),
    ],
)
def test_what_follows_the_headnotes_is_never_one_of_them(heading, expected):
    headnotes = "West Headnotes (1)\n[1] A bailee is liable for all of the damp.\n2 Cases that cite this headnote"
    source = as_case(f"{headnotes}\n{heading}\nThe motion fails. {prose(1)}\n{prose(2)}")
    assert (part(source, "bailee is liable"), part(source, "motion fails")) == ("syllabus", expected)


def test_a_dissent_whose_heading_was_missed_is_not_the_courts():
    source = as_case(f"{COURT}\nVANE\nMerchants read their mail. {prose(2)}\nI respectfully dissent.")
    assert (part(source, "keeper must answer"), part(source, "read their mail")) == ("court", "uncertain")


@pytest.mark.parametrize(("voice", "expected"), [("We hold so. We conclude so.", "court"), ("It is so.", "uncertain")])
def test_an_excerpt_is_the_courts_only_if_it_speaks_so(voice, expected):
    source = as_case(f"and so the roof of the shed fell in. {voice} {prose(1)}")
    assert (part(source, "roof of the shed"), source.whole) == (expected, False)


@pytest.mark.parametrize(
    ("how", "plurality"),
    [
        ("delivered the opinion of the Court.", False),
        ("announced the judgment of the Court and delivered an opinion, in which JUSTICE ORR joins.", True),
        ("announced the judgment of the Court and delivered the opinion of the Court as to Part I.", False),
    ],
)
def test_a_plurality_is_known_by_its_heading(how, plurality):
    (opinion,) = as_case(f"JUSTICE QUILL {how}\n{prose(1)}").opinions
    assert (opinion.author, opinion.plurality) == ("Quill", plurality)


def test_a_running_head_begins_a_dissent_once():
    def page(number, head, lines):
        return [(72, 750, 9, f"No. 24-7 Ames v. Bly{head}"), *lines, *filler(12, number), (300, 40, 11, str(number))]

    caption = ["UNITED STATES COURT OF APPEALS", "AMES v. BLY", "No. 24-7", "QUILL, Circuit Judge:"]
    head = " (Vane, J., dissenting)"
    pages = [page(1, "", caption), page(2, "", []), page(3, head, ["Merchants read their mail."]), page(4, head, [])]
    source = read(pdf(*pages))
    assert part(source, "read their mail") == "dissent"
    assert [opinion.author for opinion in source.opinions] == ["Quill", "Vane"]


def test_preformatted_text_has_its_syllabus_dissent_pages_and_notes():
    def page(number, head, *lines, notes=""):
        top = f"      Cite as: 600 U. S. ____ (2024)        {number}\n\n             {head}\n\n"
        return top + "\n".join([*lines, *filler(9, number, 60)]) + notes + "\n"

    court = "Opinion of the Court"
    pages = [
        page(
            1, "Syllabus", "  JUSTICE QUILL delivered the opinion of the Court as to Part I.", "Every keeper is liable."
        ),
        page(2, "Syllabus"),
        page(
            1,
            court,
            "  JUSTICE QUILL delivered the opinion of the Court.",
            "It leaked.1 So it",
            notes="\n——————\n  1 Rain is",
        ),
        page(2, court, "The keeper must answer.", notes="\n——————\ncommon in these parts."),
        page(1, "VANE, J., dissenting", "  JUSTICE VANE, dissenting.", "Merchants read their mail."),
    ]
    source = as_case('<opinion type="010combined"><pre>' + "\f".join(pages) + "</pre></opinion>")
    parts = [part(source, words) for words in ("keeper is liable", "keeper must answer", "read their mail")]
    assert parts == ["syllabus", "court", "dissent"]
    assert [(s.note, s.labels["page"]) for s in where(source, "Rain is common in")] == [("1", "1"), ("1", "2")]


def test_markup_says_whose_words_they_are_and_who_published_them():
    source = read_as(
        '<section class="casebody"><section class="head-matter"><p>AMES v. BLY</p>'
        '<p class="headnotes">A bailee is liable.</p><p class="attorneys">Orr, for the owner.</p></section>'
        '<article class="opinion" data-type="majority"><p class="author">Quill, J.</p><p>We affirm.</p></article>'
        '<article class="opinion" data-type="concurring-in-part-and-dissenting-in-part"><p>Not so.'
        '<a class="footnotemark">1</a></p><aside class="footnote" data-label="1"><a>1</a><p>Nor thus.</p></aside>'
        "</article></section>",
        Identity(),
    )
    found = [part(source, words) for words in ("bailee is liable", "for the owner", "We affirm", "Not so", "Nor thus")]
    assert found == ["syllabus", "front", "court", "dissent", "dissent"]
    assert source.profile == "cap"


def test_a_citators_flag_is_kept_as_front_matter():
    source = as_case(f"KeyCite Yellow Flag\nDistinguished by Cole v. Dunn\nOpinion\n{COURT}\nAll Citations\nSlip Copy")
    assert [part(source, words) for words in ("Yellow Flag", "Distinguished by", "Slip Copy")] == ["front"] * 3
    assert source.profile == "westlaw"


def test_justias_account_of_a_dissent_is_not_the_dissent():
    account = f"Justia\nAnnotation\nPer Curiam\n{prose(5, 30)}\nDissent\nVane thought otherwise of it. {prose(6)}"
    source = as_case(f"{account}\nU.S. Supreme Court\n{COURT}")
    assert (part(source, "thought otherwise"), part(source, "keeper must answer")) == ("syllabus", "court")


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        (COURT, True),
        (f"QUILL, Circuit Judge:\n{prose(1)}", None),
        (f"QUILL, Circuit Judge:\n{prose(1)} And so the", False),
        (f"VANE, Circuit Judge, dissenting:\n{APART}\nI dissent.", None),
    ],
)
def test_a_file_is_whole_only_when_it_shows_its_beginning_and_its_end(text, whole):
    assert as_case(text).whole is whole


@pytest.mark.parametrize(("numbers", "whole"), [((1, 2, 3, 4), True), ((1, 2, 7, 8), False)])
def test_a_file_that_skips_pages_is_not_whole(numbers, whole):
    caption = ["UNITED STATES COURT OF APPEALS", "AMES v. BLY", "No. 24-7", "QUILL, Circuit Judge:"]
    pages = [[*(caption if n == 1 else []), *filler(12, n), (300, 40, 11, str(n))] for n in numbers]
    assert read(pdf(*pages[:-1], [*pages[-1], "AFFIRMED."])).whole is whole


@pytest.mark.parametrize(
    "heading",
    [
        "Vane, J. (concurring in part and dissenting in part, with whom Orr, J., joins).",
        "Justice Vane, dissenting, joined by Justice Orr:",
        "Vane, J., dissents, and votes to reverse the order, with the following memorandum:",
        "All concur except Vane and Orr, JJ., who dissent and vote to reverse in the following memorandum: No.",
        "JUSTICE VANE: I respectfully dissent. The keeper is not bound to do any such thing.",
        "SEPARATE DISSENTING OPINION",
        "VANE, Administrative Patent Judge, dissenting.",
        "VANE, P.J.A.D. (temporarily assigned), dissenting.",
    ],
)
def test_a_sure_heading_begins_a_dissent_that_never_speaks_in_the_first_person(heading):
    source = as_case(f"{COURT}\n{heading}\nMerchants read their mail. {prose(2)}")
    assert (part(source, "The keeper must answer"), part(source, "Merchants read")) == ("court", "dissent")
