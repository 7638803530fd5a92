import pytest

from tests.parsers.brief.citations.reading import citations

AMES = "Ames v. Bly, 596 U.S. 199, 202 (2022)."


@pytest.mark.parametrize(
    ("text", "kind", "name", "pin"),
    [
        ("So. Compl. ¶ 82, Ex. D. It grew. Id. ¶ 83.", "record", "Compl.", "83"),
        ("So. Compl. ¶ 82. It grew. Ex. D. It fell. Id. ¶ 84.", "record", "Compl.", "84"),
        ("So. Compl. ¶ 82. It is a lease. Ex. D. It has a term. Id. ¶ 4.", "record", "Ex. D", "4"),
        ("So. Compl., Ex. D. It grew. Id., Ex. E at 2.", "record", "Ex. E", "2"),
        ("So. (2 Reporter’s Transcript [“RT”] 50.)", "record", "2 RT", "50"),
        ("So. (Reply Appendix [“ARA”] 8.) It grew. (ARA 29.)", "record", "ARA", "29"),
        ("So. (1 Supplemental Clerk’s Transcript [“SCT”] 3.) It grew. (1 SCT 4.)", "record", "1 SCT", "4"),
        ("They signed a Cold Storage Agreement (“CSA”). It binds. CSA § 4.2.", "record", "CSA", "4.2"),
        ("So. (RR IV – 22).", "record", "4 RR", "22"),
        ("So. (RRIII 41).", "record", "3 RR", "41"),
        ("So. 10/12/21RP at 12.", "record", "RP", "12"),
        ("So. (Am.Compl. ¶ 4).", "record", "Am.Compl.", "4"),
        ("So. (ECF No. 12-3 at PageID #45).", "record", "ECF No. 12-3", "45"),
        ("So. Presentence Investigation Report (PSR) ¶ 12.", "record", "Presentence Investigation Report", "12"),
        (f"{AMES} The panel missed it. Slip op. at 7.", "record", "Slip op.", "7"),
        ("It is. Ames v. Bly, No. 22-101 (Wash. 2024). It is so. Slip op. at 7.", "case", "Ames v. Bly", "7"),
        ("It is. State v. Ames, noted at 12 Wn. App. 2d 1010, 2020 WL 12345, at *2.", "case", "State v. Ames", "2"),
        ("It is. Ex parte Ames, No. WR-12,345-01, 2019 WL 123, at *2 (Tex. 2019).", "case", "Ex parte Ames", "2"),
        ("It is. ChairDealer.Net, Inc. v. Bly, 9 F.4th 1, 2 (2021).", "case", "ChairDealer.Net, Inc. v. Bly", "2"),
        ("So. ECF No. 21. It grew. Id., ECF No. 22 at 3.", "record", "ECF No. 22", "3"),
        ("So. (R.594, fn. 2)", "record", "R.", "594"),
        ("So. (See Bly Aff. at \u204b14).", "record", "Bly Aff.", "14"),
        ("So. See Bly Affirmation ¶ 19.", "record", "Bly Affirmation", "19"),
        (f"{AMES} It is so. See 596 U.S. 203-204.", "case", "Ames v. Bly", "203"),
        (f"{AMES} It is so. Ames, 596 U.S. 205.", "case", "Ames v. Bly", "205"),
        (f"{AMES} It is so. Cole, 596 U.S. 230-231.", "case", "Cole", "230"),
        (
            "So. Ames Pits, LLC v. Bly, No. 2024-CA-0841, slip op. at 2 (La. App. 2025).",
            "case",
            "Ames Pits, LLC v. Bly",
            "2",
        ),
        (
            "So. Ames Lift, Inc. v. Bly, C.A. No. 2020-0419-JRS, p. 11 (Del. Ch. 2020).",
            "case",
            "Ames Lift, Inc. v. Bly",
            "11",
        ),
        (
            "So. In re Ames, Inc., (C.A. No. 2022-0127 at p. 36 [Del. Ch. June 16, 2022]).",
            "case",
            "In re Ames, Inc.",
            "36",
        ),
        ("So. Ames Wines, S.L. v. Bly, 29 N.Y.3d 292, 299 (2017).", "case", "Ames Wines, S.L. v. Bly", "299"),
        ("So. Fuel at Elm, Inc. v. Bly, 29 N.Y.3d 292, 299 (2017).", "case", "Fuel at Elm, Inc. v. Bly", "299"),
        ("So. (Ames v. Club of So. Ohio (1997) 15 Cal.4th 771, 782.)", "case", "Ames v. Club of So. Ohio", "782"),
        ("So. Ames v. Bly, N.Y. Slip Op. 33030(U), at *16 (Sup. Ct. 2019).", "case", "Ames v. Bly", "16"),
        ("So. GBL § 399-ddd(4).", "statute", "GBL § 399-ddd", "399-ddd(4)"),
        ("So. 18 NYCRR at § 505.28(j).", "statute", "18 NYCRR § 505.28", "505.28(j)"),
        ("So. Ordinance No. 2020-15, § 1.", "statute", "Ordinance No. 2020-15, § 1", "1"),
        ("So. Executive Order 2020-04, § 1.", "statute", "Exec. Order No. 2020-04, § 1", "1"),
        ("It breaks section 1(a) of Executive Order 14,160.", "statute", "Exec. Order No. 14160, § 1", "1(a)"),
        ("The city passed Ordinance 417. It bans tolls. § 1.", "statute", "Ordinance No. 417, § 1", "1"),
    ],
)
def test_the_last_citation_refers_to(text, kind, name, pin):
    last = citations(text)[-1]
    assert (last.authority.kind.value, last.authority.name, last.pins[0].ranges[0][0]) == (kind, name, pin)


@pytest.mark.parametrize(
    "text",
    [
        "It has 900 words. DATED: April 13, 2009",
        "The court was shut. Monday, July 1, 2019",
        "It was tried (7th Jud. Dist. Ct., Oct. 6, 2006).",
        "See Statement of the Case, supra.",
        "The Cold Storage Institute (“CSI”) grew to CSI 2.",
    ],
)
def test_these_cite_nothing(text):
    assert citations(text) == ()
