"""Reads each jurisdiction's forms. Every row is invented text, and what each of its citations refers to."""

import pytest

from engine.model.identity import Kind
from engine.model.pack import Paragraph, Point, Story
from tests.parsers.brief.citations.reading import citations, pack_of
from tests.parsers.brief.citations.test_scanning import pins

PENN = "Penn v. Ames, 90 F.3d 5, 7 (1st Cir. 1996)."


def rows(table):
    return [row.split(" => ") for row in table.replace("\n    ", " ").strip().splitlines()]


def last(text):
    citation = citations(f"It is so. {text}")[-1]
    return citation.authority.kind, f"{citation.authority} | {pins(citation).strip()}".strip()


CASES = f"""
In Penn v. Ames, the court held “it is so.” 90 F.3d 5, 7 (1st Cir. 1996). => Penn v. Ames, 90 F.3d 5 | 90 F.3d 7
In Penn v. Ames, it lost. 90 F.3d 5. In Penn at 8, it said more. => Penn v. Ames, 90 F.3d 5 | 90 F.3d 8
{PENN} So held Penn v. Ames. Others agree. 12 F.4th 9, 10. => 12 F.4th 9 | 12 F.4th 10
{PENN} Penn, 99 F.3d at 8. => Penn v. Ames, 90 F.3d 5 | 99 F.3d 8
{PENN} Penn, 99 F.3d at 800. => Penn, 99 F.3d ___ | 99 F.3d 800
{PENN} Dunn, 90 F.3d at 8. => Dunn, 90 F.3d 5 | 90 F.3d 8
{PENN} Pen, 90 F.3d at 8. => Penn v. Ames, 90 F.3d 5 | 90 F.3d 8
Penn v. Tolls With Honor, 9 F.3d 1. => Penn v. Tolls With Honor, 9 F.3d 1 |
Penn v. Ames, D-101-CV-2022-00473 (N.M. Dist. Ct. 2022). => Penn v. Ames, No. D-101-CV-2022-00473 |
Penn v. Ames, No. 128,338, slip op. at 9 (Kan. 2025). => Penn v. Ames, No. 128,338 | page 9
{PENN} Id. 8, 9 n.1. => Penn v. Ames, 90 F.3d 5 | 90 F.3d 8 9 n1
Penn v. Ames, 3 S.W.3d 724, 729 (Ky. 1999). => Penn v. Ames, 3 S.W.3d 724 | 3 S.W.3d 729
{PENN[:-1]}, and Ex Parte Wall, 107 U.S. 265 (1883). => Ex Parte Wall, 107 U.S. 265 |
State v. Doe, 141 Wn.2d 798, 824 10 P.3d 977 (2000). 10 P.3d at 980. => State v. Doe, 141 Wash. 2d 798 | 10 P.3d 980
Penn v. Ames, 9 F.3d 120, 130-31 n.4, 6. => Penn v. Ames, 9 F.3d 120 | 9 F.3d 130-131 n4 n6
He moved to Texas. 90 F.3d at 7. => 90 F.3d ___ | 90 F.3d 7
Roper v. Sims is the case. Roper, 543 U.S., at 560. Roper, supra, at 561. => Roper v. Sims, 543 U.S. ___ | 543 U.S. 561
Penn v. Ames, 598 U.S. 12 (2023). Penn v. Ames, 598 U.S. ___ (2023). => Penn v. Ames, 598 U.S. 12 |
Doe 1 v. Quill, Inc., 672 F. Supp. 3d 837, 840. => Doe 1 v. Quill, Inc., 672 F. Supp. 3d 837 | 672 F. Supp. 3d 840
Ames p.l.c. v. Penn First Amendment Institute, 9 F.3d 1. => Ames p.l.c. v. Penn First Amendment Institute, 9 F.3d 1 |
It said “no.”Penn-Hale v. Ames, 9 F.3d 1. => Penn-Hale v. Ames, 9 F.3d 1 |
Penn v. Ames, WL 1035054, at *11 (C.D. Cal. Nov. 13, 2017). => Penn v. Ames, 2017 WL 1035054 | 2017 WL 11
State v. Corwin (1991), 59 Ohio St.3d 903, 913. => State v. Corwin, 59 Ohio St. 3d 903 | 59 Ohio St. 3d 913
State v. Doe, 8th Dist. Lake No. 12345, 2010-Ohio-123, ¶ 5. Doe at ¶ 7. => State v. Doe, 2010-Ohio-123 | paragraph 7
People v Doe, 460 Mich 750, 763; 597 NW2d 130 (1999). Doe, 597 NW2d at 134.
    => People v Doe, 460 Mich. 750 | 597 N.W.2d 134
State v. Doe, ___ Wn.2d ___, 444 P.3d 1172, 1175 (2019). => State v. Doe, 444 P.3d 1172 | 444 P.3d 1175
State v. Doe, 110 Wn.2d 504, 508,755 P.2d 174 (1988). => State v. Doe, 110 Wash. 2d 504 | 110 Wash. 2d 508
Penn v. Ames, 598 U.S. ___, ___, 143 S. Ct. 5, 9, ___ L. Ed. 2d ___ (2023). => Penn v. Ames, 143 S. Ct. 5 | 143 S. Ct. 9
Penn v. Ames, 347 United States Reports 483, 490 (1954). => Penn v. Ames, 347 U.S. 483 | 347 U.S. 490
Penn v. Ames, 12 Federal Reporter, Third Series 5. => Penn v. Ames, 12 F.3d 5 |
State v. Doe, 2019-01234, p. 5 (La. 1/29/20), 340 So.3d 1, 4, writ denied, 20-123 (La. 5/1/20), 295 So.3d 9. Id. at 5.
    => State v. Doe, 340 So. 3d 1 | 340 So. 3d 5
Penn v. Ames, 2020 IL App (1st) 191234WC-U, ¶ 3. => Penn v. Ames, 2020 IL App (1st) 191234WC-U | paragraph 3
Penn v. Ames, 2019 CO 12M, ¶ 5. => Penn v. Ames, 2019 CO 12M | paragraph 5
Estate of Doe (July 3, 2025, G063155) ___ Cal.App.5th ___ [slip opn. at p. 10].
    => Estate of Doe, ___ Cal. App. 5th ___ | page 10
Acme Power, 117 F.E.R.C. ¶ 61,331 (2006). => Acme Power, 117 FERC 61331 |
A v. B, 9 F.3d 1 (1st Cir.), cert. denied, 510 U.S. 9 (1993), and 511 U.S. 8, and 512 U.S. 7 (1994). Id. at 4.
    => A v. B, 9 F.3d 1 | 9 F.3d 4
A v. B, 9 F.3d 1, 3 (1st Cir. 1993) (“one”) and at 6 (“two”). => A v. B, 9 F.3d 1 | 9 F.3d 6
{PENN[:-1]}; Fed. R. Evid. 403. Id. at 9. => Penn v. Ames, 90 F.3d 5 | 90 F.3d 9
{PENN} Under Rule 11, one must “stop and think.” Id. => Penn v. Ames, 90 F.3d 5 | 90 F.3d 7
"""

RECORD = """
3 RR 41, 4 RR 5. => 4 RR | bates RR 5
(4 R.R. at 12) => 4 R.R. | bates RR 12
[C.R. 40] => C.R. | bates CR 40
RR Vol. 3, Pg. 48. => 3 RR | bates RR 48
(RR 3:41) => 3 RR | bates RR 41
(11RR5) => 11 RR | bates RR 5
(V3-720) => V3 | page 720
(R. 12, R. 45) => R. | bates R 45
App., infra, 19a. Id. at 20a-21a. => App. | bates APP 20a-21a
Petitioner argues (Pet. 9) that it is not. => Pet. | page 9
Respondent argues (at 12) that it is not. => Respondent’s Brief | page 12
Pet. i. => Pet. | page i
D. Ct. Doc. 67, at 1. => D. Ct. Doc. 67 | page 1
Mot. at 14, ECF No. 136. ECF No. 136 at 3. => Mot., ECF No. 136 | page 3
(R. 45, PageID 123) => R. 45 | bates PAGEID 123
Order, R.106, PageID.28. => Order, R.106 | bates PAGEID 28
Exhibit D at 2. Ex. D at 3. => Exhibit D | page 3
Appx12, Appx20-21 (costs for 2012). => Appx | bates APPX 20-21
SMF ¶ 4. => SMF | paragraph 4
State's Brief at 22. => State's Brief | page 22
Op. at 33. => Op. | page 33
Clerk’s Papers (CP) at 164. => CP | bates CP 164
RP 462,464-65. => RP | bates RP 462 464-465
Ex. 5 (Jones Dep.) at 4:5. => Ex. 5 | line 4:5
Brief for Penn at 51, Penn v. Ames, 603 U.S. 369 (2024) (No. 22-451). Id. at 52.
    => Brief for Penn, Penn v. Ames, No. 22-451 | page 52
Complaint ¶ 21, Penn v. Ames, No. 20-cv-5 (D. Me. Jan. 5, 2020). => Complaint, Penn v. Ames, No. 20-cv-5 | paragraph 21
RCW 9A.56.030. (2-ER-113); ER 404. => ER | bates ER 404
Tex. Penal Code § 38.04. CR 56. => CR | bates CR 56
"""

LAW = """
Tex. Code Crim. Proc. art. 42A.108(b). => Tex. Code Crim. Proc. art. 42A.108 | section 42A.108(b)
Tex. Code Crim. Proc. art. 36.01. Article 36.01 says “no.” => Tex. Code Crim. Proc. art. 36.01 | section 36.01
Mass. Gen. Laws ch. 93A, § 2. Id. § 9(1). => Mass. Gen. Laws ch. 93A, § 9 | section 9(1)
§ 90.403(1), Fla. Stat. (2019). => Fla. Stat. § 90.403 | section 90.403(1)
46 U.S.C. § 9928 note. => 46 U.S.C. § 9928 note | section 9928 note
29 C.F.R. § 541.200. See § 541.201(a). => 29 C.F.R. § 541.201 | section 541.201(a)
42 U.S.C. § 1983. See § 1331. => § 1331 | section 1331
Tex. Penal Code § 38.04. Penal Code § 38.04(a). => Tex. Penal Code § 38.04 | section 38.04(a)
Fed. R. Civ. P. 4(f). Rule 4(e) allows “service by mail.” => Fed. R. Civ. P. 4 | section 4(e)
ER 404(b). => ER 404 | section 404(b)
RCW 9A.56.030; ER 403. => ER 403 | section 403
R. 4:46-2(c). => R. 4:46-2 | section 4:46-2(c)
Minn. Stat. § 609.19, subd. 1(1). => Minn. Stat. § 609.19 | section 609.19(1)(1)
69 Fed. Reg. 22,122, 22,137 (2004). 69 Fed. Reg. at 22,141. => 69 Fed. Reg. 22122 | 69 Fed. Reg. 22141
Pub. L. No. 116-283, § 99, 134 Stat. 3388, 4800.
    => Pub. L. No. 116-283, § 99, 134 Stat. 3388 | section 99; 134 Stat. 4800
Exec. Order No. 14999, On Ferries, 90 Fed. Reg. 781 (2025) (Ferry EO). Ferry EO, § 2.
    => Exec. Order No. 14999, 90 Fed. Reg. 781 | section 2
2020 N.C. Sess. Laws 917. Id. => 2020 N.C. Sess. Laws 917 |
"""

WORKS = """
Jane Roe, Ferry Law, 9 HARV. L. REV. 1, 4 (1999). Roe, supra, at 5.
    => Jane Roe, Ferry Law, 9 Harv. L. Rev. 1 | 9 Harv. L. Rev. 5
Jane Roe, “Ferry Law,” 9 Harv. L. Rev. 1 (1999). Roe, 9 Harv. L. Rev. at 5.
    => Jane Roe, Ferry Law, 9 Harv. L. Rev. 1 | 9 Harv. L. Rev. 5
Jane Roe, Ferries: a view from the bank, 18 J. Ferry L. 796, 798 (2023).
    => Jane Roe, Ferries: a view from the bank, 18 J. Ferry L. 796 | 18 J. Ferry L. 798
Jane Roe, Reading 17 U.S.C. § 1202, 9 Harv. L. Rev. 1 (1999). => Jane Roe, Reading 17 U.S.C. § 1202, 9 Harv. L. Rev. 1 |
The 1964 Term, 79 Harv. L. Rev. 105, 121 (1965). => The 1964 Term, 79 Harv. L. Rev. 105 | 79 Harv. L. Rev. 121
4 Jane Roe, Roe on Ferries § 12A.10[C][1] (2019). => 4 Jane Roe, Roe on Ferries | section 12A.10(C)(1)
Jane Roe, Criminal Law § 5.2 (3d ed. 2018). => Jane Roe, Criminal Law | section 5.2
Jane Roe & Ann Poe, Reading Ferries 174 (2012). Roe & Poe 181. => Jane Roe & Ann Poe, Reading Ferries | page 181
Ferry Board, Annual Survey of Tolls 4 (2020) [hereinafter Toll Study]. Toll Study, supra note 1, at 9.
    => Ferry Board, Annual Survey of Tolls | page 9
Restatement (Second) of Torts § 402A cmt. i (1965). => Restatement (Second) of Torts | section 402A
Restatement (Second) of Torts (“Restatement”) § 578. Restatement § 617. => Restatement (Second) of Torts | section 617
Roe and Poe on the Law of Torts § 111. => Roe and Poe on the Law of Torts | section 111
9 Roe, Cal. Procedure (5th ed. 2008) Appeal, § 400. => 9 Roe, Cal. Procedure | section 400
Jane Roe, Cong. Rsch. Serv., R4, Ferries 14 (2026). => Jane Roe, Cong. Rsch. Serv., R4, Ferries | page 14
H.R. Rep. No. 105-551, pt. 1, at 20 (1998). => H.R. Rep. No. 105-551, pt. 1 | page 20
Negligence, Black’s Law Dictionary 1245 (11th ed. 2019). => Black’s Law Dictionary | page 1245
"""

OTHERS = f"""
{PENN} Numbered Memo 2020-99. It said “no.” Id. => Numbered Memo 2020-99 | 2020-2099
{PENN} He said “no” (Roe Email at 3). => Roe Email | 3
"""
TABLES = {Kind.CASE: CASES, Kind.RECORD: RECORD, Kind.STATUTE: LAW, Kind.SECONDARY: WORKS, Kind.OTHER: OTHERS}


@pytest.mark.parametrize(("kind", "text", "expected"), [(kind, *row) for kind in TABLES for row in rows(TABLES[kind])])
def test_what_the_last_citation_means(kind, text, expected):
    assert last(text) == (kind, expected)


@pytest.mark.parametrize(
    "text",
    [
        "See Roe § 12A.10.",
        "See art. 42A.108.",
        "See RCW 9A.56.",
        "He lives at 200 S.W. 1 Street.",
        "See Letter from Roe 2 (Mar. 25, 2010).",
        "See Roe, The Ferry Act of 1946 at 6 (1946).",
        "Write to Suite 300 Wash. 20001.",
    ],
)
def test_a_section_or_an_address_is_never_a_reporter(text):
    assert not [citation for citation in citations(text) if citation.stated.cites]


def test_numbers_in_prose_are_no_citations():
    assert not citations(
        "It is so. On May 5, 2020, Officer R. 5 came. Count 3. He was 45. The Order 12 days later issued. It cost $5. "
        "Write to New Haven, CT 06511 or to Boston, MA 02109. "
        "Chapter 11 is filed. The Rule 12 motion called it “absurd.” A Section 1983 claim needs a “person.”"
    )


def test_the_table_of_authorities_names_a_bare_citation():
    found = citations(Paragraph("Penn v. Ames, 90 F.3d 5 (1st Cir. 1996) 4", index=True), "So it is. 90 F.3d 5, 7.")
    assert (str(found[1].authority), found[1].authority.year) == ("Penn v. Ames, 90 F.3d 5", "1996")
    assert found[1].stated.name == ""


def test_two_names_for_one_citation_are_not_merged():
    found = citations(PENN, "Vance v. Mills, 90 F.3d 5 (1st Cir. 1996).", "Penn v. Cole, 90 F.3d 5 (1st Cir. 1996).")
    assert [citation.authority.name for citation in found] == ["Penn v. Ames", "Vance v. Mills", "Penn v. Cole"]


def note(number, text):
    return Paragraph(text, Story.FOOTNOTE, str(number), Point(0, 20 + number))


def test_a_note_s_bare_citation_takes_the_name_before_its_mark():
    (citation,) = citations("In Penn v. Ames, it was held to be so.", note(1, "90 F.3d 5, 7 (1st Cir. 1996)."))
    assert citation.authority.name == "Penn v. Ames"


def test_supra_keeps_its_note_and_the_note_tells_two_works_apart():
    found = citations(
        "These are the words of the text that bear the marks.",
        note(1, "Jane Roe, Ferries, 9 Harv. L. Rev. 1 (1999)."),
        note(2, "Jane Roe, Bridges, 8 Yale L.J. 1 (1998)."),
        note(3, "Roe, supra note 1, at 4. Roe, supra note 77, at 4."),
    )
    assert [(each.supra_note, each.authority.work.title) for each in found[2:]] == [("1", "Ferries"), ("77", "Ferries")]


@pytest.mark.parametrize(
    "reference",
    [
        "Ante, at 5.",
        "See pp. 8-9, supra.",
        "See supra Part II.B.",
        "See Section II.C, supra.",
        "See section II.D, supra.",
    ],
)
def test_a_cross_reference_names_no_authority_and_stops_an_id(reference):
    assert [citation.authority for citation in citations(f"{PENN} {reference} Id.")[1:]] == [None, None]


def test_a_title_in_quotation_marks_is_no_quotation():
    assert not pack_of("See Jane Roe, “Ferries and the Law,” 9 Harv. L. Rev. 1, 4 (1999).").quotations


@pytest.mark.parametrize(
    ("text", "partial"),
    [
        (PENN, False),
        ("Penn v. Ames, 90 F.3d 5, 7. It is so.", False),
        ("Penn v. Ames, 90 F.3d 5, 7,", True),
        ("Penn v. Ames, 90 F.3d 5. 7-8, 12 Zz. Qy. 3 (1996).", True),
        ("Penn v. Ames, 90 F.3d 5 (1st Cir. 1996", True),
        ("Penn v. Ames, WL 1035054 (D. Me. 2017).", True),
        ("It is so. Numbered Memo 2020-99.", True),
    ],
)
def test_a_citation_says_when_it_was_not_wholly_understood(text, partial):
    assert citations(text)[0].partial is partial


@pytest.mark.parametrize(
    ("text", "pin"),
    [
        ("(1T12-3 to 9).", "line 12:3-12:9"),
        ("(1T12-3 to -9).", "line 12:3-12:9"),
        ("(1T12-23 to 13-9).", "line 12:23-13:9"),
        ("(1T12-14).", "bates T 12-14"),
    ],
)
def test_a_new_jersey_transcript_has_a_hyphen_between_page_and_line(text, pin):
    assert last(text) == (Kind.RECORD, f"1 T | {pin}")


def test_a_new_york_code_may_abbreviate_law():
    short, full = (citations(f"See N.Y. Real Prop. {law} § 227.")[0].authority for law in ("L.", "Law"))
    assert short.provision is not None
    assert short.provision == full.provision
    assert last("Jane Roe, Ferries, 9 N.Y. L. Sch. L. Rev. 1, 4 (1999).")[0] is Kind.SECONDARY


@pytest.mark.parametrize(
    ("other", "same"), [("H. Rept. No. 99-12", True), ("H. Rept. No. 99-13", False), ("S. Rept. No. 99-12", False)]
)
def test_a_house_report_is_one_authority_however_it_is_abbreviated(other, same):
    first, second = citations(f"It is so. H.R. Rep. No. 99-12, at 4 (1985). It stays so. {other}, at 6 (1985).")
    assert (first.authority == second.authority) is same
