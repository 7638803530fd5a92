import pytest

from parsers.brief.borrowing import REASONS
from tests.builders import docx
from tests.judging import pack_of

AMES, COLE = "Ames v. Bly, 900 F.4th 10, 11 (2d Cir. 2024)", "Cole v. Dunn, 901 F.4th 20, 22 (2d Cir. 2024)"
LAW = "15 U.S.C. § 9901(a)"
GOODS = "return the goods at once"
BLOCK = "> The keeper must return the goods in the condition in which they came."

TIES = [
    ([f"See {COLE} (“{GOODS}”)."], "Cole direct in-parenthetical"),
    ([f"See {COLE} (quoting {AMES} (“{GOODS}”))."], "Ames direct in-parenthetical"),
    ([f"See {COLE} (“{GOODS}” (quoting {AMES}))."], "Cole direct in-parenthetical"),
    ([f"{COLE}, _aff’d_, 902 F.4th 30, 31 (2d Cir. 2025). {AMES} (“{GOODS}”)."], "Ames direct in-parenthetical"),
    ([f"{AMES}. {COLE}.", f"That is old law, as in _Ames_ (“{GOODS}”)."], "Ames named parenthetical-on-mention"),
    ([f"Bly argues (Compl. ¶ 4) that we must “{GOODS}.” But see {AMES}."], "Compl. sentence cited-before"),
    ([f"Bly argues (Compl. ¶ 4) that we must “{GOODS}” today. See {AMES}."], "Compl. sentence cited-before"),
    ([f"Bly argues (Compl. ¶ 4) that we must “{GOODS}.” {AMES}."], "Ames direct citation-follows"),
    ([f"{LAW} says to “{GOODS},” but no court has made anyone. {AMES}."], "15 sentence own-clause"),
    ([f"In {AMES}, the court said to “{GOODS}.” See also {COLE}."], "Ames sentence own-clause"),
    ([f"It must “{GOODS}.”^[{AMES}.] Rent is due. {COLE}."], "Ames direct note-follows"),
    ([f"It must “{GOODS}” (emphasis added). {AMES}."], "Ames direct citation-follows"),
    ([f"It must “{GOODS} as provided by” {LAW}."], "15 loose citation-follows"),
    ([f"It must “{GOODS}.” Cf. {AMES}."], "Ames sentence citation-follows"),
    ([f"So runs the old book of Keeping (noting “{GOODS}”). See also {AMES}."], "None direct unknown-source"),
    ([f"It must “{GOODS}” when asked. See {AMES}."], "Ames sentence sentence-citation"),
    ([f"It must “{GOODS}” when asked. See also {AMES}."], "Ames loose sentence-citation"),
    ([f"It must “{GOODS}” when asked.^[{AMES}.]"], "Ames sentence sentence-note"),
    (["The lease, Ex. B at 2, has these terms:", "• “keep them dry”", f"• “{GOODS}”"], "Ex. named listed-under"),
    (["The court said:", BLOCK, f"{AMES}."], "Ames direct citation-below"),
    ([f"In {AMES}, the court said to “{GOODS}.” Rent is due. {COLE}."], "Ames direct introduced"),
    ([f"In {AMES}, the court said to “{GOODS}.”", f"See {COLE} (holding so)."], "Ames direct introduced"),
    (
        [f"The words “{GOODS}” are plain.^[Because nobody raised the other point below, we pass it. {COLE}.]"],
        "Cole loose later-in-note",
    ),
    ([f"The rule is that of {AMES}: “{GOODS}.”"], "Ames sentence introduced"),
    ([f"The court in {AMES}, put it as follows.", BLOCK, "So be it."], "Ames direct introduced"),
    ([f"It must “{GOODS},” as the court held in {AMES}."], "Ames sentence cited-after"),
    ([f"It must “{GOODS}.”^[The rule is old. {AMES}.]"], "Ames sentence later-in-note"),
    ([f"It must “{GOODS}.”^[The rule is old. Few doubt it. {AMES}.]"], "Ames named later-in-note"),
    ([f"{AMES}. {COLE}.", f"As _Ames_ explains, it must “{GOODS}.”"], "Ames named named-case"),
    ([f"{AMES}.", f"Unlike _Ames_, this keeper was asked to “{GOODS}.”"], "Ames loose named-case"),
    ([f"The rule is old. {AMES}. The Court added that we must “{GOODS}.”"], "Ames named carried-on"),
    ([f"The rule is old. {AMES}. It runs thus:", BLOCK], "Ames named carried-on"),
    ([f"It must “{GOODS}.” Concurring Words, {AMES}."], "Ames sentence sentence-citation"),
    ([f"It must “{GOODS}.” See p. 4, _supra_."], "None direct uncited"),
    ([f"{AMES}.", f"Ames wrote to ask us to “{GOODS}.”"], "None direct uncited"),
    ([f"He sued us for breach of {LAW} after we would not “{GOODS}.”"], "15 loose in-sentence"),
    ([f"The rule is old. {AMES}. It must “{GOODS}.”"], "Ames loose nearest"),
    ([f"It must “{GOODS} and say why.” {AMES}.", f"Rent is due. {COLE}. We did “{GOODS}.”"], "Ames named repeated"),
    ([f"“Did you {GOODS}?” “I did.” 3 RR 41."], "3 sentence same-run"),
    ([f"Keepers have duties. {LAW}.", "Bly is a keeper. The statute provides:", BLOCK], "15 named called-by-kind"),
    ([f"The leading case is {AMES}.", f"The court held that a keeper must “{GOODS}.”"], "Ames named called-by-kind"),
    ([f"{AMES}. Bly lost. Order at 4.", f"The court held that he must “{GOODS}.”"], "None direct uncited"),
    (
        ["Section 9 governs. Part of it is above. More of the statute is set out below:", BLOCK],
        "§ named called-by-kind",
    ),
    ([f"{AMES}, _aff’d_, 902 F.4th 30 (2d Cir. 2025) (“{GOODS}”)."], "Ames sentence in-parenthetical"),
    ([f"It is allowed under § 12(a) (providing that one may “{GOODS}”)."], "§ direct in-parenthetical"),
    ([f"Bly concedes it. (AOB 27 [“{GOODS}”].)"], "AOB direct in-parenthetical"),
    (["It was put thus:", BLOCK, f"({AMES}, citing {COLE}.)"], "Ames direct citation-below"),
    (["She swore:", BLOCK, "(6 CT 1497, ¶ 10, lines 22-28.)"], "CT direct citation-below"),
    ([f"Section 5.4 of the Storage Agreement says to “{GOODS}.”"], "Storage sentence introduced"),
    ([f"This is not a “close case” at all. {AMES}."], "Ames loose sentence-citation"),
    ([f"A keeper is liable if “reckless” with them. {AMES}."], "Ames sentence sentence-citation"),
    ([f"The duty runs to a “bailor” alone. {LAW}."], "15 sentence sentence-citation"),
    ([f"Bly went to a “meeting” that day. {AMES}."], "Ames loose sentence-citation"),
]


@pytest.mark.parametrize(("paragraphs", "expected"), TIES)
def test_a_tie_names_its_rule_and_is_no_firmer_than_the_sentence_makes_it(paragraphs, expected):
    pack = pack_of(docx(*paragraphs))
    quotation = pack.quotations[0 if expected.endswith("same-run") else -1]
    cited = next((each.authority.name.split()[0] for each in pack.citations if each.id == quotation.citation), None)
    assert f"{cited} {quotation.tie} {quotation.rule}" == expected


def test_every_rule_has_an_example():
    assert {expected.split()[-1] for _, expected in TIES} == set(REASONS)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Bly Freight Co. (“Bly”) kept them.", True),
        ("It signed a lease (the “Storage Agreement”).", True),
        ("It sent a so-called “final notice” in May.", True),
        ("The self-described “consultant” was a clerk.", True),
        ("What Bly now calls a “clerical slip” was a breach.", True),
        ("What the court calls a “clerical slip” was a breach.", False),
        ("Their “expert” never saw the crates.", True),
        ("The word “keeper” is an old one.", True),
        ("The court relied on “The Duties of a Modern Keeper” for that.", True),
        ("It cited an essay entitled “On Keeping.”", True),
        ("A judge must not “act as advocates” when sanctioning.", False),
        ("The court “shall award” fees to the winner.", False),
        ("The court called it “willful misconduct” and awarded fees.", False),
        ("She said “Yes” without pause.", False),
        ("The court dubbed “a flagrant and deliberate breach of a trust” what it did.", False),
        (f"See {COLE} (calling it “willful misconduct”).", False),
        (f"See {COLE} (“No.”).", False),
        (f"See {COLE} (rust is an “ordinary peril”).", False),
        (f"See {COLE} (describing the shed as “a sieve”).", False),
    ],
)
def test_only_the_writers_own_words_are_terms(text, term):
    (quotation,) = pack_of(docx(f"{text} {AMES}.")).quotations
    assert quotation.term is term


@pytest.mark.parametrize(
    "text", ["It was “reckless,” the court said.", "A court “shall” give fees.", "She said “Yes” at once."]
)
def test_one_word_that_is_spoken_or_operative_belongs_to_the_sentences_citation(text):
    (quotation,) = pack_of(docx(f"{text} {AMES}.")).quotations
    assert (quotation.term, quotation.tie) == (False, "sentence")


def test_a_phrase_used_again_keeps_its_own_source_when_the_citation_is_for_other_words():
    pack = pack_of(
        docx(f"Fees must be “fair and reasonable.” {LAW}.", f"By “fair and reasonable” it meant “{GOODS}.” {AMES}.")
    )
    first, again, other = pack.quotations
    assert (again.citation, again.tie, again.alternatives) == (first.citation, "named", (other.citation,))


@pytest.mark.parametrize("text", ["It was a “gift” in name only.", "Bly’s “careful audit” took a minute."])
def test_a_word_or_two_that_nobody_is_said_to_have_spoken_cannot_be_accused(text):
    (quotation,) = pack_of(docx(f"{text} {AMES}.")).quotations
    assert (quotation.term, quotation.tie) == (False, "loose")
