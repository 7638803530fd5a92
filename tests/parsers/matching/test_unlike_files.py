"""Files of other publishers than the usual, each checked from the citation to the pin."""

import pytest

from tests.builders import pdf
from tests.judging import results
from tests.parsers.sources.invented import prose
from tests.parsers.sources.pages import column, filler

WORDS = "the keeper shall count the crates"
SENTENCE = f"In each month {WORDS}."


def judged(cite, file):
    (found,) = results(f"It says that “{WORDS}.” {cite}.", file).quotations
    return found


def paged(opening, *, head=None, foot=None, before=()):
    """Four sheets with the words on the third. `head` and `foot` give a sheet's furniture from its index."""
    texts = [[*opening, *filler(20)], filler(30, 1), [*filler(9, 2), *before, SENTENCE, *filler(9, 3)], filler(9, 4)]
    texts[3].append("It is so ordered.")
    edges = [(750, head or (lambda _: ())), (50, foot or (lambda at: [(300, str(at + 1))]))]
    return pdf(
        *(
            [*column(72, lines), *((x, y, 9, text) for y, edge in edges for x, text in edge(at))]
            for at, lines in enumerate(texts)
        )
    )


def alone(_):
    return ()


CAPTION = ["ADA AMES,", "Petitioner,", "v.", "BLY STORAGE CO.,", "Respondent."]
TAX = paged(["United States Tax Court", "T.C. Memo. 2031-12", *CAPTION, "Docket No. 5310-29.", "QUILL, Judge:"])
BOARD = ["Bly Storage Co. and Local 12. Case 04-CA-137660", "DECISION AND ORDER"]
NOTE = paged(
    ["STORAGE — KEEPER MUST COUNT. —", "Ames v. Bly, 900 F.4th 10 (2d Cir. 2024).", "Quill, J. He wrote for all."],
    head=lambda at: [(72, str(1166 + at)), (200, "HARVARD LAW REVIEW"), (440, "[Vol. 199:1166")] if at else (),
    foot=alone,
)


FILED = "\n".join(
    [
        "2031 WL 1096726 (Vt.) (Appellate Brief)",
        "Supreme Court of Vermont.",
        *CAPTION,
        "No. 31-4410.",
        "March 18, 2031.",
        "Brief of Respondent",
        f"*2 {prose(1)}",
        f"*3 {SENTENCE} {prose(2)}",
        f"*4 {prose(3)}",
        "End of Document © 2031 Thomson Reuters.",
    ]
)
KEYED = "\n".join(
    [
        "900 F.4th 10",
        "Ames v. Bly",
        "West Headnotes (1)",
        "[1] Storage 12k3[1] In general",
        "QUILL, Circuit Judge:",
        f"*11 {prose(1)}",
        f"[1] {prose(2)} *12 {SENTENCE} {prose(3)} *13 It is so ordered.",
        "End of Document © 2031 Thomson Reuters.",
    ]
)


def board_slip(**more):
    return paged(BOARD, foot=lambda at: [(300, str(at + 1))] if at else [(72, "399 NLRB No. 113")], **more)


def code(*heading):
    return "\n".join([*heading, "1. Words have their plain meaning.", f"2. {SENTENCE}"])


PINNED = {
    "a slip under the court's own number": ("Ames v. Bly Storage Co., T.C. Memo. 2031-12, at *@", TAX, 3, 2),
    "a volume with no page yet": ("Ames v. Bly, No. 5310-29, 199 T.C., slip op. at @ (May 5, 2031)", TAX, 3, 2),
    "a number at the first page's foot": (
        "Bly Storage Co., 399 NLRB No. 113, slip op. at @ (2031)",
        board_slip(),
        3,
        2,
    ),
    "a download that also counts its sheets": (
        "Bly Storage Co., 399 NLRB 1208, @ (2031)",
        paged(BOARD, head=lambda at: [(72, "Bly Storage Co. 399 N.L.R.B. 1208"), (500, str(1208 + at))]),
        1210,
        1209,
    ),
    "a cover that names the court below": (
        "Ames v. Bly Storage Co., No. 2009-1076, slip op. at @ (Fed. Cir. 2009)",
        paged(["2009-1076", *CAPTION, "Appealed from: United States District Court for Vermont", "QUILL, Judge."]),
        3,
        2,
    ),
    "a journal's note on a case": ("Recent Case, 199 Harv. L. Rev. 1166, @ (2031)", NOTE, 1168, 1167),
    "an agency's memo": (
        "Gen. Couns. Memorandum GC 31-03, at @ (Mar. 31, 2031)",
        paged(["OFFICE OF THE GENERAL COUNSEL", "MEMORANDUM GC 31-03", "TO: All Directors", "FROM: Ida Chen"]),
        3,
        2,
    ),
    "a bar's opinion": (
        "Vt. Bar Legal Ethics Comm., Op. 391, at @ (2031)",
        paged(["Vermont Bar - Ethics Opinion 391", "Keeping Goods"]),
        3,
        2,
    ),
    "a service's copy of a brief": ("Brief of Respondent at @, Ames v. Bly, No. 31-4410 (Vt. 2031)", FILED, 3, 2),
    "a headnote's key that opens a paragraph": ("Ames v. Bly, 900 F.4th 10, @ (2d Cir. 2024)", KEYED, 12, 11),
    "a party with a number": (
        "Ames v. Bly Union No. 174, 900 F.4th 10, @ (2d Cir. 2024)",
        f"Ames v. Bly Union No. 174\nNo. 23-4410\nQUILL, Circuit Judge:\n*11 {prose()} *12 {SENTENCE} *13 Affirmed.",
        12,
        11,
    ),
    "an agency's publication": (
        "I.R.S. Pub. 999, Basis of Crates @ (2031)",
        paged(["Publication 999", "Basis of Crates"]),
        3,
        2,
    ),
    "a contract whose numbers stand alone": (
        "Storage Agreement § @",
        f"STORAGE AGREEMENT\n1.\nTerms. Words have their plain meaning.\n2.\nCare. {SENTENCE}",
        2,
        1,
    ),
    "sections with no titles": (
        "Cal. Civ. Code § 9717.5(@)",
        f"CIVIL CODE - CIV\nCHAPTER 2. Storage\n9717.\n(a) One.\n(b) Two.\n9717.5. (a) One.\n(b) {SENTENCE}",
        "b",
        "a",
    ),
    "statutes cited as a code": ("Idaho Code § 99-704(@)", code("Idaho Statutes", "99-704. DUTY OF CARE."), 2, 1),
    "a chapter with no code": ("N.D. Cent. Code § 99.1-21-01(@)", code("CHAPTER 99.1-21", "99.1-21-01. Care."), 2, 1),
    "a code named among other words": (
        "Wis. Stat. § 999.03(@)",
        code("Updated 29-30 Wis. Stats. Published May 1.", "999.03 Duty of care."),
        2,
        1,
    ),
    "a subsection after a stop": (
        "Mo. Rev. Stat. § 999.013.@",
        code("Go to this Section", "Universal Citation: MO Rev Stat § 999.013 (2031)", "999.013. Duty of care."),
        2,
        1,
    ),
}


@pytest.mark.parametrize("kind", PINNED)
def test_the_right_pin_is_confirmed_and_another_is_caught(kind):
    cite, file, right, wrong = PINNED[kind]
    found, missed = (judged(cite.replace("@", str(pin)), file) for pin in (right, wrong))
    assert (found.verdict, found.pin, missed.pin) == ("confirmed", "confirmed", "mismatch")


REFUSED = {
    "a journal's note, for the case": ("Ames v. Bly, 900 F.4th 10, 11 (2d Cir. 2024)", NOTE),
    "a service's copy of a brief, for the opinion": ("Ames v. Bly, No. 31-4410, slip op. at 3 (Vt. 2031)", FILED),
    "a memo about an agency's memo": (
        "Gen. Couns. Memorandum GC 31-03, at 3 (Mar. 31, 2031)",
        paged(["MEMORANDUM", "TO: File", "FROM: Ida Chen", "RE: General Counsel Memorandum GC 31-03"]),
    ),
    "another opinion of the bar": ("Vt. Bar Legal Ethics Comm., Op. 39, at 3 (2031)", PINNED["a bar's opinion"][1]),
    "another state's statutes": ("Utah Code § 99-704(2)", PINNED["statutes cited as a code"][1]),
    "another state's, named among other words": (
        "Minn. Stat. § 999.03(2)",
        PINNED["a code named among other words"][1],
    ),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_file_that_is_another_confirms_nothing(kind):
    assert judged(*REFUSED[kind]).verdict != "confirmed"


def test_a_board_members_dissent_is_not_the_boards():
    file = board_slip(before=["", "MEMBER VANE, dissenting."])
    found = judged("Bly Storage Co., 399 NLRB No. 113, slip op. at 3 (2031)", file)
    assert "not-the-court" in {finding.rule for finding in found.findings}


def test_a_judge_who_is_a_sentences_subject_is_no_author():
    text = f"Counting\nFinally, Judge Vane would have gone further than that.\n{SENTENCE}"
    assert (
        judged("Ames v. Bly, 900 F.4th 10 (2024)", f"Ames v. Bly, 900 F.4th 10 (2024)\n{text}").verdict != "confirmed"
    )
