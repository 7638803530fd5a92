import pytest
from msgspec.structs import replace

import quoteproof
from engine.comments import comments
from engine.form import RULES
from engine.judging.judge import judge
from engine.model.pack import Paragraph
from quoteproof.advice import citation_form
from tests import builders
from tests.parsers.brief.citations.reading import pack_of

PENN = "Penn v. Ames, 500 U.S. 210 (1991)."
SUPREME = (
    "Penn v. Ames, 500 U. S. 210, 212 (1991); Vance v. Mills, 90 F. 3d 5 (CA2 1996). "
    "Penn, supra, at 213. Ibid. Id., at 214."
)
CALIFORNIA = (
    "(People v. Quill (2020) 9 Cal.5th 1, 7; Vance v. Mills (S.D.N.Y. 2007) 500 F.Supp.2d 12.) "
    "(Quill, supra, 9 Cal.5th at p. 8.) (Ibid.)"
)
NEW_YORK = (
    "(People v Quill, 10 NY3d 706, 707 [2008]; Vance v Mills, 50 AD3d 12 [3d Dept 2008]; "
    "Penn v Ames, 500 US 210 [1991])."
)

FIRING = [
    ("Penn v. Ames, 500 U.S. 210.", "court-year", "note", "“500 U.S. 210 (year)”"),
    ("Penn v. Ames, 90 F.3d 5.", "court-year", "note", "(court year)"),
    ("Penn v. Ames, 90 F.3d 5 (1996).", "court-year", "note", "Cir. 1996)"),
    ("Penn v. Ames, 500 U.S. 210 (U.S. 1991).", "court-year", "note", "“(1991)”"),
    (f"{NEW_YORK} (Marsh v Reyes, 11 NY3d 5).", "court-year", "note", "“11 NY3d 5 [year]”"),
    ("Penn v. Ames, 12F.2d345 (2d Cir. 1926).", "reporter-form", "note", "“12 F.2d 345”"),
    ("Penn v. Ames, 300 F.Supp.3d 9 (D. Me. 2018).", "reporter-form", "note", "“300 F. Supp. 3d 9”"),
    ("Penn v. Ames (1990) 222 Cal.App.3rd 843.", "reporter-form", "note", "“222 Cal.App.3d 843”"),
    (f"{PENN} Penn, 500 US at 212.", "reporter-form", "note", "“500 U.S.”"),
    ("Penn v. Ames, 90 F.3d 5 (3rd Cir. 1996).", "court-ordinal", "note", "“3d Cir.”"),
    (f"{PENN} Id at 212.", "id-form", "note", "“Id. at 212”"),
    (f"{PENN} Id. 212.", "id-form", "note", "“Id. at 212”"),
    (f"{PENN} Ibid.", "id-form", "note", "“Id.”"),
    ("Compl. ¶ 3. Id. at ¶ 4.", "id-form", "note", "“Id. ¶ 4”"),
    (f"It said “a carrier answers for its crates.” {PENN}", "quote-pinpoint", "note", "“500 U.S. 210, page”"),
    (
        "It said “a carrier answers for its crates.” Doe v. Roe, 2020 NY Slip Op 50123(U) (Sup. Ct. 2020).",
        "quote-pinpoint",
        "note",
        "50123, at *page”",
    ),
    (f"{PENN} Ames, 500 U.S. 201, 212.", "cited-two-ways", "warning", "another first page"),
    ("That is settled. Id. at 212.", "id-first", "note", "full citation"),
    ("Penn, 500 U.S. at 212.", "short-form-first", "note", "never cites Penn in full"),
    (f"Penn, 500 U.S. at 212. {PENN}", "short-form-first", "note", "“Penn v. Ames, 500 U.S. 210 (1991)”"),
    (f"{PENN} Penn, supra, at 212.", "supra-case", "note", "“Penn, 500 U.S. at 212”"),
    (f"{PENN} Vance v. Mills, 500 U.S. 210 (1991).", "cited-two-ways", "warning", "another name"),
    (f"{PENN} Penn v. Ames, 500 U.S. 210 (1992).", "cited-two-ways", "note", "another year"),
    (f"{PENN} Penn v. Ames, 500 U.S. 201 (1991).", "cited-two-ways", "warning", "another first page"),
    (f"{PENN} Penn v. Ames, 500 U.S. 21 (1991).", "cited-two-ways", "warning", "another first page"),
    (f"{PENN} It said “a carrier answers for it.” Penn, 500 U.S. 210.", "quote-pinpoint", "note", "“500 U.S. at page”"),
    (f"{PENN} Penn v. Ames, 501 U.S. 210 (1991).", "cited-two-ways", "warning", "another volume"),
    (f"{PENN} Penn, 550 U.S. at 212.", "cited-two-ways", "warning", "Write “500 U.S.”"),
    (f"Vance v. Mills, 90 F.3d 5 (2d Cir. 1996). {PENN} Vance, 500 U.S. at 212.", "cited-two-ways", "warning", "name"),
    ("Penn v. Ames, 500 U.S. 210, 120 (1991).", "pin-range", "warning", "begins at 500 U.S. 210"),
    (f"{PENN} Id. at 21.", "pin-range", "warning", "name the authority"),
    ("Penn v. Ames, 12 F.9th 5 (2d Cir. 2021).", "reporter-unknown", "warning", "no such series"),
    ("Penn v. Ames, 12 Ferry Rptr. 5 (2021).", "reporter-unknown", "note", "Ferry Rptr."),
    ("Penn v. Ames, 90 F.3d 5 (2d Cir. 1980).", "reporter-year", "warning", "began in 1993"),
    ("Penn v. Ames, 90 So. 2d 5 (Fla. 2019).", "reporter-year", "warning", "ended in 2008"),
    ("Penn v. Ames, 90 F.3d 5 (2d Cir. 2015).", "reporter-year", "warning", "about 1996"),
    ("Penn v. Ames, 2015 WL 12345 (D. Me. 2021).", "reporter-year", "warning", "of 2015"),
    ("Penn v. Ames, 90 F.3d 5 (S.D.N.Y. 1996).", "reporter-court", "warning", "courts of appeals"),
    ("Penn v. Ames, 500 U.S. 210 (9th Cir. 1991).", "reporter-court", "warning", "Supreme Court"),
    ("Penn v. Ames, 90 P.3d 5 (Tex. 2004).", "reporter-court", "warning", "Tex."),
    ("Penn v. Ames, 500 F.2d 5 (11th Cir. 1974).", "reporter-court", "warning", "1981"),
]


def flaws(*paragraphs, folder=None):
    pack = pack_of(*paragraphs)
    return citation_form.flaws(folder, pack, judge(pack))


@pytest.mark.parametrize(("text", "rule", "severity", "advice"), FIRING)
def test_each_rule_says_what_to_write(text, rule, severity, advice):
    (flaw,) = flaws(text)
    assert (flaw.rule, flaw.severity) == (rule, severity)
    assert advice in flaw.message


def test_every_rule_is_exercised():
    assert {row[1] for row in FIRING} | {"caption-mismatch", "folder-mismatch"} == set(RULES)


@pytest.mark.parametrize(
    "text",
    [
        SUPREME,
        CALIFORNIA,
        NEW_YORK,
        f"{PENN} Id. at 212. Penn, 500 U.S. at 213 n.4. Id.",
        "Penn v. Ames, 90 F.3d 5 (5th Cir.), cert. denied, 519 U.S. 9 (1996).",
        "Penn v. Ames, 118 S.W.3d 743, 746 (Tex. App.—Dallas 2003, pet. denied).",
        "Penn v. Ames, 160 Wn.2d 5, 9, 155 P.3d 900 (2007).",
        "Penn v. Ames, 30 F.2d 5 (S.D.N.Y. 1929); Vance v. Mills, 700 N.W.2d 5 (N.D. 2005).",
        "Penn v. Ames, 118 F.R.D. 189 (D. Me. 1988); Vance v. Mills, 950 F. Supp. 5 (D. Me. 1997).",
        "State v. Marsh, 2021-Ohio-9876, ¶ 3. Id. at ¶ 4. Quill v. Commissioner, T.C. Memo. 2019-12.",
        "Penn v. Ames, 2020 WL 5991503, at *4 (D. Me. Aug. 14, 2020). Penn, 2020 WL 5991503, at *5.",
        "Penn v. Ames, 347 U.S. 483 (1954). Penn v. Ames, 349 U.S. 294 (1955).",
        "Penn v. Ames, 90 F.3d 5 (2d Cir. 1996) (table); Vance v. Mills, 90 F.3d 5 (9th Cir. 1996) (table).",
        "It said “a carrier answers for its crates.” Penn v. Ames, 600 U.S. ___, ___ (2023).",
        "Quill, supra note 4, at 16.",
        "Ledger at 42. Id. at 43.",
        "It is so. See Penn v. Ames, 591 F.3 and more words.",
        f"It is so. See Penn v. Ames. It is still so. {PENN}",
        "It is so. Penn v. Ames, Opening Brief, 2020 WL 1290458, at *17.",
        "Penn v. Ames, 142 S. Ct. 1089 (2022). Penn v. Ames, 142 S. Ct. 2901 (2022).",
        f"{PENN} The ledger says otherwise at entry 40. Id. at 41.",
        f"Vance v. Mills, 90 F.3d 5 (2d Cir. 1996); {PENN} Id. at 7.",
        "Penn v. Ames, 90 F.3d 5 (2d Cir. 1996). Vance v. Mills, 90 F.3d 50 (2d Cir. 1996). 90 F.3d at 55.",
    ],
)
def test_right_or_uncertain_citations_draw_nothing(text):
    assert flaws(text) == []


BAR = "Penn v. Ames, 682 Fed. Appx. 423 (2017). Vance v. Mills, 500 U.S. 210 (1991). Ibid. Penn, supra, at 425."


@pytest.mark.parametrize(
    ("cover", "text"),
    [
        (["No. 31-100", "In the Supreme Court of the United States"], BAR),
        (["In the", "Supreme Court of the United States", "On Writ of Certiorari to the Supreme Court of Ohio"], BAR),
        (["SUPERIOR COURT OF NEW JERSEY"], f"{PENN} Ibid."),
        (["IN THE COURT OF APPEALS", "EIGHTH DISTRICT, OHIO"], "Penn v. Ames, 111 S.Ct. 10 (1991)."),
        (["STATE OF MICHIGAN", "IN THE COURT OF APPEALS"], "Penn v Ames, 500 US 210 (1991)."),
    ],
)
def test_what_the_briefs_own_court_accepts_draws_nothing(cover, text):
    assert flaws(*cover, text) == []
    assert flaws("UNITED STATES DISTRICT COURT", "DISTRICT OF NEW JERSEY", *[PENN] * 4, text)


def test_advice_is_written_in_the_courts_own_forms():
    text = "It said “a carrier answers for its crates.” Penn v. Ames, 160 Wn.2d 5, 155 P.3d 900 (2007)."
    (flaw,) = flaws("IN THE SUPREME COURT OF THE STATE OF WASHINGTON", text)
    assert "“160 Wn.2d 5, page”" in flaw.message


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["The opinion of the court of appeals is reported at 80 F.4th 302."],
        ["In Penn v. Ames, 90 F.3d 5 (1996), the Fifth Circuit agreed."],
        ["Penn v. Ames, 26 U.S.P.Q.2d 1216 (T.T.A.B. 1993)."],
        ["Penn v. Ames, 376 F. Supp. 3d 125, 130 n.4, 6 (D. Me. 2018)."],
        ["It is one ofthe rules ofthe road, ifthe law is as stated. Penn v. Ames, 321F.3d174 (1st Cir. 2003)."],
        [f"{PENN} Penn, 111 S. Ct. at 1948."],
        [f"Vance v. Mills, 90 F.2d 5, 7 (2d Cir. 1937), approved, {PENN[14:-1]} (“a carrier answers for its crates”)."],
        ["Penn v. Ames, 90 F.3d 5", "(2d Cir. 1996) ........ 4"],
        ["Penn v. Ames, 141 Wn.2d 798, 824 10 P.3d 977 (2000)."],
        ["Penn v. Ames, 90 F.3d 5 (2d Cir. 1996), cert. denied, 519 U.S. 9, and 519 U.S. 10 (1996)."],
        ["Pennington v. Amesbury, 500 U.S. 210 (1991).", "Pen- nington v. Ames- bury, 500 U.S. 210 (1991)."],
        [f"It wrote: “We follow Vance v. Mills, 90 F. 3d 5 (2nd Cir.), on this point.” {PENN[:-8]}, 212 (1991)."],
        [f"The decision in {PENN[:-1]}, narrowed “the privileges of citizens of the several states.”"],
    ],
)
def test_no_advice_rests_on_what_was_not_fully_read(paragraphs):
    assert flaws(*paragraphs) == []


@pytest.mark.parametrize(
    "text",
    [
        "In re Crate Rules, 30 FCC Rcd. 7961, 8015 (2015).",
        "In re Crate Rules, 30 FCC Rcd 7961, 2015 FCC Order (2015).",
        "Keys v. Coach Co., 64 M.C.C. 769 (Interstate Commerce Commission 1955).",
        "It was so. 2012 WL 13887, at *7 (D.N.J. 2012). See Penn v. Ames, 2012 WL 13887, at *35.",
        "State v. Penn, 2000 WI App 54, 233 Wis. 2d 508, 608 N.W.2d 376, 98-3443.",
        "Penn v. Ames, 50 Wis. 2d 79, 183 N.W.2d 139 (1971). Penn v. Ames, 50 Wis. 2d 87, 183 N.W.2d 143 (1971).",
        "It is so. 63 Atty. Gen. 540. State v. Gruen, 218 Wis. 2d 581 (Ct. App. 1998).",
        "See Penn v. Ames, No. 3:04-CV-1200 (D.S.C. Apr. 24, 2007) (“Penn Summary Judgment Order”).",
        "See H.R. Rep. No. 102-317, 1991 WL 245201, at *25.",
        "It said “a carrier answers for its crates.” Penn v. Ames, 2015 WL 3916744 at* 4 (D. Me. 2015).",
        "It said “a carrier answers for its crates.” Penn v. Ames, No. 3:19-cr-465 (D. Me. 2018), Dkt. 1 ¶ 6.",
        "Penn v. Ames, 2018 WL 11 (D. Me. 2018). Vance v. Mills, 2018 WL 22 (D. Me. 2018). Vance, 2018 WL 22, at *5.",
        "Ada Quill & Bo Marsh, The Keeper's Burden, 88 Harv. L. Rev. 100 (1975). Quill & Marsh, supra, at 104.",
        "The complaint is attached as Exhibit “A” to this letter. It pleads fraud. (See id.)",
    ],
)
def test_sound_references_that_resemble_a_faulty_citation_draw_nothing(text):
    assert flaws(text) == []


def test_a_citation_that_was_only_partly_understood_gets_no_advice():
    pack = pack_of("Penn v. Ames, 90 F.3d 5 (3rd Cir. 1996).")
    pack = replace(pack, citations=(replace(pack.citations[0], partial=True),))
    assert citation_form.flaws(None, pack, judge(pack)) == []


def test_a_repeated_point_is_made_once_with_a_count():
    (flaw,) = flaws(*(f"Penn{n} v. Ames{n}, 50{n} F.Supp.2d 1{n} (D. Me. 2007)." for n in range(5)))
    assert (flaw.citation, flaw.others) == ("c1", ("c2", "c3", "c4", "c5"))
    assert flaw.message.endswith("The same goes for 4 more citations.")


def test_one_stray_citation_is_held_to_the_brief_s_own_style():
    (flaw,) = flaws(f"{CALIFORNIA} (Marsh v. Reyes (2019) 33 Cal. App.5th 4.)")
    assert "“33 Cal.App.5th 4”" in flaw.message
    (flaw,) = flaws(PENN, *["Penn, 500 U.S. at 212."] * 5, "Penn, 500 U. S. at 213.")
    assert flaw.citation == "c7"


@pytest.mark.parametrize("entry", [Paragraph(PENN, index=True), f"{PENN}........ 3, 5", f"{PENN}\tpassim"])
def test_a_table_of_authorities_is_not_a_first_citation(entry):
    assert [flaw.rule for flaw in flaws(entry, "Penn, 500 U.S. at 212.")] == ["short-form-first"]
    assert [flaw.rule for flaw in flaws(entry, "Id. at 212.")] == ["id-first"]
    assert flaws(entry, PENN, "Penn, 500 U.S. at 212.") == []
    assert [flaw.citation for flaw in flaws(entry, PENN.replace("210", "201"))] == ["c1"]


@pytest.mark.parametrize(
    ("setting", "rules"),
    [
        ("off = ['supra-case']", ["court-ordinal"]),
        ("off = 'Court Ordinal, supra-case'", []),
        ("off = 'all'", []),
        ("style = 'Supreme Court'", ["court-ordinal"]),
    ],
)
def test_rules_can_be_turned_off_and_a_style_chosen(tmp_path, setting, rules):
    (tmp_path / "quoteproof.toml").write_text(f"[form]\n{setting}")
    found = flaws("Penn v. Ames, 90 F.3d 5 (2nd Cir. 1996). Penn, supra, at 6.", folder=tmp_path)
    assert [flaw.rule for flaw in found] == rules


def test_an_unknown_rule_is_named(tmp_path):
    (tmp_path / "quoteproof.toml").write_text("[form]\noff = ['supra']")
    with pytest.raises(quoteproof.QuoteproofError, match=r"“supra” is no rule.*supra-case"):
        flaws(PENN, folder=tmp_path)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See Okafor v. Brightline, 902 F.4th 55, 56 (14th Cir. 2031).", []),
        ("See Zeller v. Kestrel, 902 F.4th 55 (14th Cir. 2031).", [("caption-mismatch", "warning")]),
        ("See Okafor v. Kestrel, 902 F.4th 55 (14th Cir. 2031).", [("caption-mismatch", "warning")]),
        ("See Okafor v. Brightline, 902 F.4th 55 (14th Cir. 2030).", [("caption-mismatch", "note")]),
        ("See Okafor v. Brightline, 920 F.4th 55 (14th Cir. 2031).", [("folder-mismatch", "warning")]),
        ("See Okafor v. Brightline, 902 F.4th 65 (14th Cir. 2031).", [("folder-mismatch", "warning")]),
        ("See Zeller v. Kestrel, 920 F.4th 55 (14th Cir. 2031).", []),
        ("See Okafor v. Brightline, 902 F.4th 55, 75 (14th Cir. 2031).", [("pin-range", "warning")]),
        ("See Okafor v. Brightline, 902 F.4th 55, 75 (14th Cir. 2031) (Quill, J., dissenting).", []),
    ],
)
def test_a_citation_is_compared_with_its_file(tmp_path, text, expected):
    source = builders.opinion(
        "Okafor v. Brightline", "902 F.4th 55", "A landlord must keep it fit.", "We affirm.", "So ordered."
    )
    results = quoteproof.check(builders.matter(tmp_path, [text], {"a.pdf": source})).results
    assert [(finding.rule, finding.severity) for finding in results.citations[0].findings] == expected
    assert len(comments(results)) == len(expected)


@pytest.mark.parametrize(
    ("heading", "right", "wrong"),
    [
        ("UNITED STATES COURT OF APPEALS\nFOR THE NINTH CIRCUIT", "9th Cir.", "2d Cir."),
        ("UNITED STATES DISTRICT COURT\nNORTHERN DISTRICT OF ILLINOIS", "N.D. Ill.", "S.D. Ill."),
    ],
)
def test_the_court_is_compared_with_the_caption(tmp_path, heading, right, wrong):
    source = f"2020 WL 12345\n{heading}\nOKAFOR, Plaintiff,\nv.\nBRIGHTLINE, Defendant.\n\nWe affirm the judgment."
    texts = [f"See Okafor v. Brightline, 2020 WL 12345 ({court} 2020)." for court in (right, wrong)]
    results = quoteproof.check(builders.matter(tmp_path, texts, {"a.txt": source})).results
    assert [any(f.rule == "caption-mismatch" for f in c.findings) for c in results.citations] == [False, True]


@pytest.mark.parametrize(("words", "expected"), [("inspect each truck every month", True), ("paint each truck", False)])
def test_a_wrong_title_is_caught_when_the_folder_has_the_words_under_another(tmp_path, words, expected):
    source = "15 U.S.C. § 9901\n\n§ 9901. Duties of carriers\n\n(a) A carrier shall inspect each truck every month.\n"
    brief = builders.matter(tmp_path, [f"A carrier must “{words}.” 51 U.S.C. § 9901(a)."], {"a.txt": source})
    (citation,) = quoteproof.check(brief).results.citations
    assert any("title or chapter 15, not 51" in finding.message for finding in citation.findings) == expected


def test_a_finding_is_folded_into_its_quotation_s_comment(tmp_path):
    source = builders.opinion("Okafor v. Brightline", "902 F.4th 55", "We begin.", "A landlord must keep it fit.")
    text = "“A landlord must keep it fit.” Okafor v. Brightline, 902 F.4th 55 (14th Cir. 2031)."
    (comment,) = comments(quoteproof.check(builders.matter(tmp_path, [text], {"a.pdf": source})).results)
    assert comment.text.startswith("QUOTE CONFIRMED")
    assert "write “902 F.4th 55, 56”" in comment.text


def test_no_pin_is_asked_of_a_citation_that_stands_far_from_the_quotation():
    quoted = "In Penn, the Court held that “a carrier answers for its crates.”"
    assert flaws(f"It was decided. {PENN}", "The facts are these.", quoted) == []
    assert [flaw.rule for flaw in flaws(f"It was decided. {PENN} {quoted}")] == ["quote-pinpoint"]
