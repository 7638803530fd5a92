import pytest

from engine import wording
from tests.judging import quoted, rules

RULE = "bracket-changes-words"


@pytest.mark.parametrize(
    ("words", "source", "shown"),
    [
        ("The clerk [shall] enter a default", "The clerk may enter a default.", "may"),
        ("The clerk [may] enter a default", "The clerk must enter a default.", "must"),
        ("The clerk [is required to] enter a default", "The clerk may enter a default.", "may"),
        ("The clerk sh[all] enter a default", "The clerk should enter a default.", "should"),
        ("a jury [would] find for the owner", "Here a jury could find for the owner.", "could"),
        ("The delay [is] excused by the storm", "The delay may be excused by the storm.", "may be"),
        ("The search was fruit[ful] from the start", "The search was fruitless from the start.", "fruitless"),
        ("The driver was care[ful] at the crossing", "The driver was careless at the crossing.", "careless"),
        ("the less[ee] must insure the barn", "So the lessor must insure the barn.", "lessor"),
        ("the pay[ee] bears the loss", "So the payer bears the loss.", "payer"),
        ("The policy [in]cludes flood damage", "The policy excludes flood damage.", "excludes"),
        ("The deed is void[able] as to her", "The deed is void as to her.", "void"),
        ("The statute pre[cludes] a remedy", "The statute presumes a remedy.", "presumes"),
        ("must sue within [6]0 days", "She must sue within 20 days.", "20"),
        ("must sue within 1[8]0 days", "She must sue within 120 days.", "120"),
        ("must sue within [ninety] days", "She must sue within thirty days.", "thirty"),
        ("must sue within [two years] of the loss", "She must sue within one year of the loss.", "one year"),
        ("must sue within 30 [months] of the loss", "She must sue within 30 days of the loss.", "days"),
        ("a fine of [$50,000] for each day", "It set a fine of $5,000 for each day.", "$5,000"),
        ("[Ten] days is time enough", "Thirty days is time enough.", "Thirty"),
        ("the burden is on [the appellee] here", "So the burden is on the appellant here.", "the appellant"),
        ("[The seller] bears the risk of loss", "The buyer bears the risk of loss.", "The buyer"),
        ("[Plaintiffs] must prove the loss", "The defendant must prove the loss.", "defendant"),
        ("the risk falls on [the tenant].", "So the risk falls on the landlord.", "the landlord"),
        ("notice [or] a hearing must come first", "So notice and a hearing must come first.", "and"),
        ("must object [after] the jury retires", "He must object before the jury retires.", "before"),
        ("[Bly] broke the lease in May", "Ames broke the lease in May.", "Ames"),
        ("so a [] breach ends the lease", "And so a material breach ends the lease.", "material"),
        ("The Act [forbids] a sale by the keeper", "The Act contemplates a sale by the keeper.", "contemplates"),
        ("We [reverse] the order below", "We affirm the order below.", "affirm"),
        ("liable for [negligent] conduct alone", "It is liable for reckless conduct alone.", "reckless"),
        ("The defect was [incurable] on this record", "The defect was technical on this record.", "technical"),
        ("may sue [when] the goods are lost", "She may sue only when the goods are lost.", "only when"),
        ("A keeper is [strictly] liable for rust", "A keeper is liable for rust.", "A keeper is liable"),
        ("the [passenger] must wear a belt", "So the driver must wear a belt.", "driver"),
        ("the [pilot] must sound the horn", "A pilot and a mate serve. So the mate must sound the horn.", "mate"),
        ("A keeper is [always] liable for rust", "A keeper is liable for rust.", "A keeper is liable"),
        ("A keeper may sell [without notice and at any price he likes] the goods", None, None),
        ("A keeper may sell [whenever he pleases and at any price] the goods", "A keeper may sell the goods.", "sell"),
        ("[A keeper owes strict liability for] the goods", "The owner came for the goods.", "came"),
        ("The roof fell. [Citation.] He sued", "The roof fell. It was an act of God. He sued.", "act of God"),
    ],
)
def test_a_bracket_that_changes_the_words_is_a_warning_that_shows_them(words, source, shown):
    judged = quoted(words, source or "A keeper may sell the goods.")
    assert (judged.verdict, wording.is_problem(judged.findings)) == ("confirmed", True)
    if shown:
        assert wording.heading(judged) != "QUOTE CONFIRMED"
        assert shown in next(finding.message for finding in judged.findings if finding.rule == RULE)


@pytest.mark.parametrize(
    ("words", "source"),
    [
        ("The clerk [must] enter a default", "The clerk shall enter a default."),
        ("a keeper c[ould] not sell the goods", "So a keeper cannot sell the goods."),
        ("the appli[cation] of the rule", "We weigh the applicability of the rule."),
        ("a keeper [can]not sell the goods", "So a keeper may not sell the goods."),
        ("a jury [could] find for the owner", "Here a jury can find for the owner."),
        ("an owner [must] show a loss", "We require an owner to show a loss."),
        ("a keeper w[ould not] sell the goods", "So a keeper won't sell the goods."),
        ("the [barge] must sound its horn", "A barge is a vessel. So the vessel must sound its horn."),
        ("must sue within [thirty] days", "She must sue within 30 days."),
        ("must sue within [25] days", "She must sue within twenty-five days."),
        ("must sue within [the period] or lose", "She must sue within 30 days or lose."),
        ("[the plaintiff] must prove the loss", "So she must prove the loss."),
        ("that [the defendant] took the crates", "We find that the appellant took the crates."),
        ("that [Orrin] took the crates", "We find that the defendant took the crates."),
        ("that [Orrin]’s crates were wet", "We find that their crates were wet."),
        ("that [the keeper]'s crates were wet", "We find that the warehouse company's crates were wet."),
        ("is necessar[ily] so in law", "It is necessary so in law."),
        ("d[id] . . . decide the point", "We do, with due care, decide the point."),
        ("d[id] . . . decide", "The D.C. court differs. We do, with care, decide the point."),
        ("ingenuit[ies]", "The law outlasts the ingenuity of keepers."),
        ("to provi[de] clean water", "It is bound to provision of clean water."),
        ("the court f[ound] the roof unsound", "So the court finds the roof unsound."),
        ("the keeper t[ook] the crates and pa[id] the toll", "If the keeper takes the crates and pays the toll, good."),
        ("den[ying] the claim and appl[ied] the rule", "It denied the claim and applies the rule."),
        ("ha[d] a duty and d[id] its best", "It has a duty and does its best."),
        ("w[as] liable for th[at] loss", "They were liable for this loss."),
        ("[s]he must answer for h[er] clerk", "So he must answer for his clerk."),
        ("discriminat[e] against owners", "The law forbids discrimination against owners."),
        ("act[ed] reasonabl[y] throughout", "They act reasonable throughout."),
        ("us[ing] the dock and su[ing] its owner", "They use the dock and sue its owner."),
        ("stop[ping] the truck[]", "They may stop the trucks."),
        (
            "violates [the right to a speedy and public trial] here",
            "A speedy trial is a right. Delay violates it here.",
        ),
        ("sued [the Board of Harbor and Ferry Commissioners] in May", "She sued it in May."),
        ("The roof fell. [Citation.] He sued", "The roof fell. See Cole v. Dunn, 12 F.3d 45 (1993). He sued."),
        ("The roof fell. [Citations omitted.] He sued", "The roof fell. Id. at 4. He sued."),
        ("The roof fell. He sued (Brackets in the original omitted.)", "The roof fell. He sued."),
        ("The roof fell. (Citations omitted.) He sued", "The roof fell. Cole, 12 F.3d at 4. He sued."),
        ("The roof fell. (Footnote and citation omitted.) He sued", "The roof fell. Cole, 12 F.3d at 4. He sued."),
        ("The roof _fell_. (Emphasis added.)", "The roof fell. He sued."),
        ("The roof _fell_ (emphasis ours) in May", "The roof fell in May."),
        ("The roof fell (emphasis in original) in May", "The roof fell (emphasis in original) in May."),
        ("The rooves (sic) fell in May", "The rooves fell in May."),
        ("The rooves [sic] fell in May", "The rooves [sic] fell in May."),
    ],
)
def test_an_ordinary_change_is_quiet(words, source):
    judged = quoted(words, source)
    assert (judged.verdict, rules(judged)) == ("confirmed", set())
