import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.judging.judge import judge
from engine.text.case_names import same_case
from parsers.brief.citations.scan import scan
from quoteproof import settings
from quoteproof.advice import citation_form
from quoteproof.online.references import references
from tests.parsers.brief.citations.reading import citations, pack_of

BROWN = "Brown v. Board of Education, 347 U.S. 483 (1954)."
LOPEZ = "(People v. Lopez (2020) 9 Cal.5th 1, 7 [260 Cal.Rptr.3d 1, 459 P.3d 2] (Lopez).)"
ROE = "Roe v. Wade, 410 U.S. 113, 153, 93 S. Ct. 705, 727 (1973)."
KIRK = "Kirk Corp. v. W. Stone Corp., No. CV 20-1931-DMG (Ex), 2020 WL 5991503, at *6 (C.D. Cal. Aug. 14, 2020)."


def pins(citation):
    """As `347 U.S. 495-496 n3`, with a semicolon between parallel pins."""
    return "; ".join(
        " ".join(
            [pin.paginations[0], *(a if a == b else f"{a}-{b}" for a, b in pin.ranges), *(f"n{n}" for n in pin.notes)]
        )
        for pin in citation.pins
    )


# The brief's words => what its last citation refers to | its pins
MEANINGS = f"""
A v. B, 1 F.4th 10, 12 (2d Cir. 2021) (citing C v. D, 2 F.3d 5, 7 (1st Cir. 1993)). Id. at 14.
    => A v. B, 1 F.4th 10 | 1 F.4th 14
A v. B, 1 F.4th 10 (2d Cir. 2021) (quoting C v. D, 2 F.3d 5, 7 (1st Cir. 1993)). Id. at 14.
    => A v. B, 1 F.4th 10 | 1 F.4th 14
A v. B, 1 F.4th 10 (2d Cir. 2021), cert. denied, 595 U.S. 9 (2022). Id. at 14. => A v. B, 1 F.4th 10 | 1 F.4th 14
(A v B, 2 AD3d 10 [3d Dept 2003], lv denied 2 NY3d 1 [2004]; id. at 14). => A v B, 2 A.D.3d 10 | 2 A.D.3d 14
A v. B, 1 F.4th 10 (2d Cir. 2021). Compl. ¶ 4; id. ¶ 9. => Compl. | paragraph 9
A v. B, 530 U. S. 10, 14–15 (2000) => A v. B, 530 U.S. 10 | 530 U.S. 14-15
See 12F.2d345 => 12 F.2d 345 |
42 U.S.C. § 1983. Id. § 1988(b). => 42 U.S.C. § 1988 | section 1988(b)
{BROWN} Id at 495. => Brown v. Board of Education, 347 U.S. 483 | 347 U.S. 495
{BROWN} Id., at 495, n. 7. => Brown v. Board of Education, 347 U.S. 483 | 347 U.S. 495 n7
{BROWN} Brown, 347 U.S. at 494–95, 497 & nn.4–5.
    => Brown v. Board of Education, 347 U.S. 483 | 347 U.S. 494-495 497 n4 n5
{BROWN} Brown at 495. Ibid. => Brown v. Board of Education, 347 U.S. 483 | 347 U.S. 495
{BROWN} Brown, supra, at 495. => Brown v. Board of Education, 347 U.S. 483 | 347 U.S. 495
{BROWN} Brown, 347 U.S. 483, 495. => Brown v. Board of Education, 347 U.S. 483 | 347 U.S. 495
Brown, 347 U.S. at 495; {BROWN} Brown II, supra, at 490. => Brown v. Board of Education, 347 U.S. 483 | 347 U.S. 490
A v. B, 9 F.3d 1 (1st Cir. 1993) (hereinafter Ferry). Ferry, supra, at 3. => A v. B, 9 F.3d 1 | 9 F.3d 3
Zeller v. Clinton, 566 U.S. 189 (2012). Clinton, supra, at 449. => Clinton | 449
New State Ice Co. v. Penn, 285 U.S. 262 (1932). New York, supra, at 175. => New York | 175
A v. B, 9 F.3d 10 (1st Cir. 1993). C v. D, 9 F.3d 30 (1st Cir. 1993). 9 F.3d at 15. => A v. B, 9 F.3d 10 | 9 F.3d 15
{ROE} Id. at 154, 93 S. Ct. at 728. => Roe v. Wade, 410 U.S. 113 | 410 U.S. 154; 93 S. Ct. 728
A v. B, — U.S. —, —, 113 S.Ct. 566, 574 (1992). Id. at 575. => A v. B, 113 S. Ct. 566 | 113 S. Ct. 575
A v. B, 564 U. S. ___ , ___ (2011) (slip op., at 7). Id., at ___ (slip op., at 9). => A v. B, 564 U.S. ___ | page 9
Penn v. Ames, No. 20-1234, slip op. at 7 (2d Cir. Jan. 5, 2021). Penn, slip op. at 9.
    => Penn v. Ames, No. 20-1234 | page 9
{KIRK} Kirk, 2020 WL 5991503, at *4 n.4. => Kirk Corp. v. W. Stone Corp., 2020 WL 5991503 | 2020 WL 4 n4
State v. Marsh, 2021–Ohio–9876, ¶ 2. Id. ¶¶ 3–5. => State v. Marsh, 2021-Ohio-9876 | paragraph 3-5
People v. Doe, 2019 IL App (1st) 170123-U, ¶ 12. => People v. Doe, 2019 IL App (1st) 170123-U | paragraph 12
State v. Doe, 136 N. M. 533, 538 (2004). => State v. Doe, 136 N.M. 533 | 136 N.M. 538
State v. Doe, 2005 ND 12, ¶ 3. => State v. Doe, 2005 ND 12 | paragraph 3
A v. State, 315 Ga. 287, 300 (2) (b) n.6 (882 SE2d 300) (2022). => A v. State, 315 Ga. 287 | 315 Ga. 300 n6
{LOPEZ} (Id. at p. 8, fn. 3.) => People v. Lopez, 9 Cal. 5th 1 | 9 Cal. 5th 8 n3
{LOPEZ} (Lopez, supra, 9 Cal.5th at pp. 9-10.) => People v. Lopez, 9 Cal. 5th 1 | 9 Cal. 5th 9-10
(Doe v Roe, 2020 NY Slip Op 50123[U], *3 [Sup Ct, NY County 2020]).
    => Doe v Roe, 2020 NY Slip Op 50123 | 2020 NY Slip Op 3
Penn v. Ames, -- F. Supp. 3d --, 2022 WL 77, at *2 (D. Me. 2022). => Penn v. Ames, 2022 WL 77 | 2022 WL 2
Penn v. Ames, 07-CV-563-PJH, 2007 WL 77. => Penn v. Ames, 2007 WL 77 |
Penn v. Ames, 20-306 (La. App. 3 Cir. 11/3/20), 308 So.3d 5, 7. => Penn v. Ames, 308 So. 3d 5 | 308 So. 3d 7
In Penn v. Ames (708 F.3d 5, 7 (1st Cir. 2013)), it did. => Penn v. Ames, 708 F.3d 5 | 708 F.3d 7
(CPLR 3211 [a] [7]). => CPLR 3211 | section 3211(a)(7)
(Code Civ. Proc., § 425.16, subd. (b)(1).) => Code Civ. Proc. § 425.16 | section 425.16(b)(1)
{BROWN} (Cal. Rules of Court, rule 8.204(a).) Ibid. => Cal. Rules of Court, rule 8.204 | section 8.204(a)
Treas. Reg. § 1.401(k)-1(a)(2). => Treas. Reg. § 1.401(k)-1 | section 1.401(k)-1(a)(2)
28 U.S.C. §§ 1331, 1343(a)-(c). => 28 U.S.C. § 1331 | section 1331 1343(a)-1343(c)
J.A. 45. => J.A. | bates JA 45
(2-ER-113.) => ER | bates ER 113
CP 12. => CP | bates CP 12
R. at 7. => R. | bates R 7
So she said. A-45. => A | bates A 45
ACME000123. => ACME | bates ACME 123
ECF No. 30-2 at 4. => ECF No. 30-2 | page 4
Ex. B at 3. => Ex. B | page 3
Def.’s Mot. to Dismiss 4. => Def.’s Mot. to Dismiss | page 4
Harlow Dep. 12:3-13:5, 14:1. => Harlow Dep. | line 12:3-13:5 14:1
"""


@pytest.mark.parametrize("row", MEANINGS.replace("\n    ", " ").strip().splitlines())
def test_what_the_last_citation_means(row):
    text, expected = row.split(" => ")
    last = citations(text)[-1]
    assert f"{last.authority} | {pins(last).strip()}".strip() == expected


@pytest.mark.parametrize("space", ["\n", "\u00a0", "\u202f", "  "])
def test_any_space_before_the_pin(space):
    (citation,) = citations(f"A v. B, 1 F.4th 10,{space}12 (2d Cir. 2021).")
    assert (pins(citation), citation.stated.court, citation.stated.year) == ("1 F.4th 12", "2d Cir.", "2021")


@pytest.mark.parametrize(
    "text",
    [
        "In |Merrill Lynch, Pierce, Fenner & Smith, Inc. v. Dabit",
        "As to Congress, |Smith v. Jones",
        "Under the Fourth Amendment and |Terry v. Ohio",
        "It applies to Title VII. |Griggs v. Duke Power Co.",
        "He sued Acme Corp. |Bell v. Hood",
        "He moved to Texas. |Bell v. Hood",
        "See, e.g., |Citizens for a Better Env’t v. Steel Co.",
        "|Ins. Corp. of Ireland, Ltd. v. Compagnie des Bauxites de Guinee",
        "|Pickering v. Board of Ed. of Township High School Dist. 205, Will Cty.",
        "Cf. |14 Penn Plaza LLC v. Pyett",
        "|Goodyear Dunlop Tires Operations, S. A. v. Brown",
        "|Microsoft Corp. v. i4i Ltd. Partnership",
        "|United States v. $124,570 U.S. Currency",
        "|Stern v. Marshall (In re Marshall)",
        "See |In re Rose Way, Inc.",
        "It is no appeal. |In the Matter of Morris",
        "|In the Interest of A.B., a Child",
        "In |Ex parte Young",
        "|First Nat’l Bank v. Bellotti",
        "First, |Bank v. Bellotti",
    ],
)
def test_where_a_name_begins(text):
    (citation,) = citations(text.replace("|", "") + ", 873 F.2d 1240 (9th Cir. 1989).")
    assert citation.stated.name == text.partition("|")[2]


def test_a_citation_that_opens_a_note_is_no_part_of_a_sentence():
    assert not scan(" Harlow, 901 F.4th at 211.", settings.labels(None))[0].textual


def test_each_case_in_a_run_has_its_own_name(caplog):
    found = citations(
        "See Penn v. Ames, 1 F.3d 1 (1st Cir. 1993); Vance v. Mills, 2 F.3d 2; 3 F.3d 3, and In re Quill, 4 B.R. 4."
    )
    assert [citation.stated.name for citation in found] == ["Penn v. Ames", "Vance v. Mills", "", "In re Quill"]
    assert not caplog.records


@pytest.mark.parametrize(
    "text",
    [
        "On 12 May 2020 he paid 40 U.S. dollars at 100 N. Main 5 times.",
        "The user id. was wrong from 9 A.M. 10 people agree.",
        "She signed on Dec. 3, 2024, and priced the Policy at 5 percent.",
    ],
)
def test_ordinary_prose_is_no_citation(text):
    assert not citations(text)


@pytest.mark.parametrize(
    ("name", "caption", "same"),
    [
        ("Opoka v. INS", "Stanislaw Opoka v. Immigration and Naturalization Service", True),
        ("Mavrix Photo, Inc. v. Brand Techs., Inc.", "Mavrix Photo, Inc. v. Brand Technologies, Inc.", True),
        ("Temple v. FDIC", "Temple v. Federal Deposit Insurance", True),
        ("Hausler v. JPMorgan Chase Bank, N.A.", "Hausler v. JP Morgan Chase Bank", True),
        ("Peña v. U.S.", "PENA v. UNITED STATES of America", True),
        ("In re Ion Media", "Ion Media v. Cyrus Fund (In re Ion Media)", True),
        ("United States v. Bowie", "United States v. Edouard", False),
        ("Dawkins v. Bowen", "Campbell v. Bowen", False),
        ("First National Bank v. Ames", "Second National Bank v. Ames", False),
        ("City of Grenada v. Ames", "City of Tupelo v. Ames", False),
        ("Ames v. United States Steel Corp.", "Ames v. United States", False),
        ("Smith v. Jones", "Smith Jones v. Ames", False),
        ("Smith v. Jones", "Smithson v. Jones", False),
    ],
)
def test_the_strict_comparison_of_names(name, caption, same):
    assert same_case(name, caption) is same


_FRAGMENTS = """Brown | v. |, |347 |U.S. |F.3d |483|at |Id. |supra|(|)|[|]|1954|§ |§§ |¶ |n.|–|; |“|”|.
|Compl. |*|___ |2020 WL 5|No. 20-1
|42 U.S.C. |(2d Cir. |slip op. |Ex. B |12:3|٣|²|doi:10.5555/x|In re |-|\t|(a)|FAR |0"""


@given(st.lists(st.sampled_from(_FRAGMENTS.split("|")), max_size=40).map("".join))
def test_any_text_is_scanned_and_judged_and_each_citation_is_the_brief_s_own_words(text):
    pack = pack_of(text)
    assert all(text[c.place.start.offset : c.place.end.offset] == c.text != "" for c in pack.citations)
    known = {citation.id for citation in pack.citations}
    assert {flaw.citation for flaw in citation_form.flaws(None, pack, judge(pack))} | set(references(pack)) <= known
