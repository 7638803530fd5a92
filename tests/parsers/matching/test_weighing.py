from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.model.identity import About, Where
from quoteproof import settings
from quoteproof.matter.binding import bind_sources
from quoteproof.matter.source_table import Table
from tests.builders import docx, pdf
from tests.judging import CITE, case, pack_of, read, read_all, results

WORDS = "must return the goods in good order"
MORE = "pays for any loss that it causes to them"
TEXT = f"This appeal concerns a warehouse. A keeper {WORDS}. It {MORE}."
FULL = f"{CITE}, 11 (2d Cir. 2024)"
CIRCUIT = "UNITED STATES COURT OF APPEALS\nFOR THE SECOND CIRCUIT"
DISTRICT = "UNITED STATES DISTRICT COURT\nDISTRICT OF VERMONT"
BODY = f"QUILL, Circuit Judge:\n*12 {TEXT}\n*13 The judgment is affirmed.\n"


def slip(court=CIRCUIT, first="ADA AMES", number="No. 23-4410", date="Decided: March 3, 2024", above=""):
    caption = f"{above}{court}\n{number}\n{first},\nPlaintiff,\nv.\nBLY STORAGE CO.,\nDefendant.\n{date}"
    return f"{caption}\nOPINION\n{TEXT} The judgment is affirmed.\n"


def paper(title, text=TEXT):
    return f"{DISTRICT}\n{title}\n1. I keep the books.\n2. {text}\n"


def tie(cite, files, *, both=False):
    """Returns the file that a quotation's citation is tied to, whether firmly, and the citation."""
    sources = [replace(s, path=name, id=name + s.id) for name, data in files.items() for s in read_all(data)]
    paragraphs = [f"A keeper “{WORDS}.” {cite}.", *([f"It “{MORE}.” {cite}."] if both else [])]
    judged = bind_sources(pack_of(docx(*paragraphs)), sources, Table(Path("sources.csv")), settings.labels(None))
    citation = next(each for each in judged.citations if each.id == judged.quotations[0].citation)
    path = next((source.path for source in sources if source.id == citation.source), None)
    return path, bool(path) and citation.source_certain, citation


TIED = {
    "its own citation": (FULL, "x.txt", case(TEXT), True),
    "caption, court and year": (FULL, "x.txt", slip(), True),
    "a docket alone on its line": ("Ames v. Bly, No. 2023-4410 (2d Cir. 2024)", "x.txt", slip(number="23-4410"), True),
    "name and pages": (FULL, "Ames_v_Bly.txt", BODY, True),
    "a name alone": (FULL, "03 - Ames v Bly.txt", f"PER CURIAM:\n{TEXT}\n", False),
    "a replaced officer, and pages": (FULL, "Ames v Holt.txt", BODY, False),
    "a citation in the file's name": (FULL, "900F4th10.txt", BODY, True),
    "a banner above the caption": (
        FULL,
        "x.txt",
        "KeyCite Yellow Flag\nDistinguished by Cole v. Dunn\nStorage Inc., D.Vt., May 4, 2025\n" + slip(),
        True,
    ),
    "a judge's initial above the caption": (FULL, "x.txt", slip(above="Linda V. Marsh\n"), True),
    "the first of many plaintiffs": (
        FULL,
        "x.txt",
        slip(first="ADA AMES,\nby and through her parents and natural guardians,\nBO HOLT"),
        True,
    ),
    "a section's own heading": ("99 U.S. Code § 7204", "x.txt", f"99 U.S.C. § 7204. Care\n{TEXT}", True),
    "a code's page with no code": ("99 U.S.C. § 7204", "x.txt", f"§ 7204. Care\n{TEXT}", False),
    "a title of the Code": (
        "99 U.S.C. § 7205",
        "x.txt",
        f"TITLE 99—STORAGE\n§ 7204. Terms\nWords have their plain meaning.\n§ 7205. Care\n{TEXT}",
        True,
    ),
    "a rules pamphlet": (
        "Fed. R. Evid. 902",
        "x.txt",
        f"FEDERAL RULES\nOF\nEVIDENCE\nRule 901. Terms\nWords have their plain meaning.\nRule 902. Care\n{TEXT}",
        True,
    ),
    "a statute in an appendix": (
        "99 U.S.C. § 7204",
        "x.txt",
        f"APPENDIX\n1. 98 U.S.C. 12 provides:\nWords have their plain meaning.\n2. 99 U.S.C. 7204 provides:\n{TEXT}",
        False,
    ),
    "an article's title page": (
        "Ida Marsh, Keepers and Their Duties, 88 Mich. L. Rev. 203, 204 (2024)",
        "x.txt",
        f"KEEPERS AND THEIR DUTIES\nIda Marsh*\n{TEXT}",
        True,
    ),
    "a Restatement": (
        "Restatement (Second) of Storage § 4 (1982)",
        "x.txt",
        f"Restatement (2d) of Storage\n§ 4 Care\n{TEXT}",
        True,
    ),
    "a side's brief": ("Appellant's Br. 2", "x.txt", paper("BRIEF FOR APPELLANT"), True),
    "a declarant": ("Chen Decl. ¶ 2", "x.txt", paper("DECLARATION OF IDA CHEN IN SUPPORT OF MOTION"), True),
    "a volume of the record": ("3 RR 41", "x.txt", "REPORTER'S RECORD\nVOLUME 3 OF 5\n" + TEXT, True),
    "an exhibit by its file's name": ("Ex. B at 1", "Exhibit B.txt", TEXT, False),
    "the order below": ("Order at 2", "x.txt", slip(DISTRICT).replace("OPINION", "ORDER"), False),
}


@pytest.mark.parametrize("kind", TIED)
def test_a_file_is_tied_by_what_it_shows_and_says_how(kind):
    cite, name, data, firm = TIED[kind]
    path, certain, citation = tie(cite, {name: data})
    assert (path, certain) == (name, firm)
    assert citation.source_clues


REFUSED = {
    "notes": (FULL, "Ames v Bly.txt", f"{CITE} (2024)\nMy research notes.\n*11 {TEXT}"),
    "a memo that pastes the opinion": (FULL, "x.txt", f"To: File\nFrom: Ida\nRe: Ames\n{case(TEXT)}"),
    "a summary": (FULL, "x.txt", f"{CITE} (2024)\nFacts: A roof leaked.\nHolding: *11 {TEXT}"),
    "a citation and nothing of a court's": (FULL, "Ames v Bly.txt", f"{CITE} (2024)\n{TEXT}"),
    "a draft": (FULL, "x.txt", f"{CITE} (2024)\n*11 {TEXT} This Court should reverse."),
    "the court below": (FULL, "x.txt", slip(DISTRICT, number="No. 2:22-cv-00417")),
    "the judge below": (FULL, "Ames v Bly.txt", f"MARSH, United States District Judge:\n{TEXT}\n"),
    "a state's lower court": ("Ames v. Bly, 900 P.3d 10 (Kan. 2024)", "x.txt", slip("COURT OF APPEALS OF KANSAS")),
    "another day's order": ("Ames v. Bly, No. 23-4410 (2d Cir. Oct. 9, 2024)", "x.txt", slip()),
    "a longer name": (FULL, "x.txt", slip(first="ADA AMESBURY")),
    "another government": ("State v. Bly, 900 F.4th 10 (2024)", "x.txt", case(TEXT).replace("Ames", "United States")),
    "other pages": (FULL, "Ames v Bly.txt", BODY.replace("*12", "*712").replace("*13", "*713")),
    "a brief in the case": (FULL, "Ames v Bly.txt", slip().replace("OPINION", "BRIEF FOR APPELLANT")),
    "an opinion that cites it": (
        FULL,
        "Ames v Bly.txt",
        f"PER CURIAM:\n{'The keeper let the goods spoil. ' * 25}{TEXT} {FULL}.\n",
    ),
    "another title": ("98 U.S.C. § 7204", "x.txt", f"99 U.S.C. § 7204. Care\n{TEXT}"),
    "a section without its note": ("99 U.S.C. § 7204 note", "x.txt", f"99 U.S.C. § 7204. Care\n{TEXT}"),
    "a brief that lists it": (
        FULL,
        "x.txt",
        f"{CIRCUIT}\nTABLE OF AUTHORITIES\nAmes v. Bly,\n900 F.4th 10\n*11 {TEXT}",
    ),
    "another code's rule": ("Fed. R. Civ. P. 902", "x.txt", TIED["a rules pamphlet"][2]),
    "another title in the appendix": ("98 U.S.C. § 7204", "x.txt", TIED["a statute in an appendix"][2]),
    "a contract's section": ("99 C.F.R. § 4.2", "x.txt", f"STORAGE AGREEMENT\n4.1 Rent. It is due.\n4.2 Care. {TEXT}"),
    "another Restatement": ("Restatement (Third) of Storage § 4 (2012)", "x.txt", TIED["a Restatement"][2]),
    "an article that cites it": (
        TIED["an article's title page"][0],
        "x.txt",
        f"ON FERRIES\nBo Holt\nHarbor Law Review\n{TEXT} So says\nIda Marsh, Keepers and Their Duties,\n{TEXT}",
    ),
    "the other side's brief": ("Appellant's Br. 2", "x.txt", paper("BRIEF OF RESPONDENT")),
    "the reply": ("Appellant's Br. 2", "x.txt", paper("REPLY BRIEF FOR APPELLANT")),
    "a later declaration": ("Chen Decl. ¶ 2", "Chen Decl.txt", paper("SUPPLEMENTAL DECLARATION OF IDA CHEN")),
    "another declarant": ("Chen Decl. ¶ 2", "x.txt", paper("DECLARATION OF IDA CHENEY")),
    "a declaration for the motion": ("Mot. at 2", "x.txt", paper("DECLARATION OF IDA CHEN IN SUPPORT OF MOTION")),
    "another volume": ("4 RR 41", "x.txt", TIED["a volume of the record"][2]),
    "a party called Records": ("R. at 7", "Harbor Records v Bly.txt", BODY),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_file_that_is_something_else_is_refused_though_it_has_the_words(kind):
    cite, name, data = REFUSED[kind]
    assert tie(cite, {name: data}, both=True)[0] is None


def test_a_refusal_names_the_file_and_what_speaks_against_it():
    said = tie(FULL, {"x.txt": slip(DISTRICT)})[2].no_source
    assert "x.txt" in said
    assert "DISTRICT OF VERMONT" in said


def test_a_quotation_is_no_evidence_for_itself_but_is_for_another():
    assert tie(FULL, {"download.txt": BODY})[0] is None
    path, _, citation = tie(FULL, {"download.txt": BODY}, both=True)
    assert path == "download.txt"
    assert "2 of the brief's quotations from it stand in it." in citation.source_clues


def test_quotations_choose_between_two_papers_of_one_title():
    files = {"a.txt": paper("COMPLAINT", "The roof leaked."), "b.txt": paper("COMPLAINT")}
    assert tie("Compl. ¶ 2", files)[2].source_status == "needs_review"
    assert tie("Compl. ¶ 2", files, both=True)[0] == "b.txt"


def test_another_section_of_a_treatise_is_used_only_to_show_a_wrong_pin():
    cite, file = "Restatement (Second) of Storage § 9 (1982)", TIED["a Restatement"][2]
    assert tie(cite, {"x.txt": file})[:2] == ("x.txt", False)
    assert tie(cite, {"x.txt": file.replace(WORDS, "is paid monthly")})[0] is None


def test_two_cases_in_one_text_file_are_two_sources():
    second = case(TEXT).replace(CITE, "Cole v. Dunn\n901 F.4th 20")
    first, other = read_all(case("A landlord keeps the roof in repair at all times.") + second)
    assert (WORDS in first.text, other.identity.name) == (False, "Cole v. Dunn")


def test_a_line_that_ends_in_a_citation_begins_no_second_case():
    cited = "Ames cites Cole v. Dunn, 901 F.4th 20\n(2002) to show that the Supreme Court has gone as far as this.\n"
    assert len(read_all(case(TEXT) + cited)) == 1


def test_a_services_last_line_is_no_second_source():
    assert (
        len(read_all(case(TEXT) + "End of Document\n© 2031 Harbor Research. No claim to the works of any court.\n"))
        == 1
    )


def test_an_exhibit_behind_a_declaration_is_a_source_of_its_own():
    file = pdf(["DECLARATION OF IDA CHEN", "I keep the books of the firm that is sued."], ["EXHIBIT B"], [TEXT[:80]])
    judged = results(f"“A keeper {WORDS}.” Chen Decl. Ex. B at 1.", file)
    assert (len(read_all(file)), judged.quotations[0].verdict) == (2, "confirmed")


def test_each_clue_says_where_it_was_found():
    clues = {(clue.about, clue.text, clue.where) for clue in read(slip()).identity.clues}
    assert clues >= {
        (About.CAPTION, "ADA AMES v. BLY STORAGE CO.", Where.HEADING),
        (About.DOCKET, "23-4410", Where.HEADING),
        (About.DATE, "2024-03-03", Where.HEADING),
    }
