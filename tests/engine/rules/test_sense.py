"""In these tables a source's quoted words stand between « and », and a brief's `@` is their quotation."""

import re

import pytest

from engine.rules import sense
from tests.judging import CITE, case, result, rules


def judged(source, brief):
    words = re.search("«(.*)»", source)
    sentence = brief.replace("@.", f"“{words[1]}.”").replace("@", f"“{words[1]}”") if words else brief
    found = result(f"{sentence} {CITE}, 11 (2d Cir. 2024).", case(re.sub("[«»]", "", source)))
    assert found.verdict == "confirmed"
    return found


HELD = "The court held that @."
TURNED = [
    ("A carrier is not «bound to inspect sealed cargo».", "Barnes Freight is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "Under the bargain, Dennis is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "The judge erred because a carrier is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "Although it did not sign, the carrier is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "The shipper did not sign, but the carrier is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "The shipper never paid, and the carrier is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "A carrier that does not object is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "There is no doubt that a carrier is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "Whether or not it is paid, a carrier is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "In No. 12 the carrier was @."),
    ("A carrier is not «bound to inspect sealed cargo».", "The motion should be denied; a carrier is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "The carrier, which denies liability, is @."),
    ("A carrier is not, as a rule, «bound to inspect sealed cargo».", "A carrier is @."),
    ("A carrier isn’t «bound to inspect sealed cargo».", "A carrier is @."),
    ("A carrier is no longer «bound to inspect sealed cargo».", "A carrier is @."),
    ("A carrier is by no means «bound to inspect sealed cargo».", "A carrier is @."),
    ("A carrier is far from «bound to inspect sealed cargo».", "A carrier is @."),
    ("In no event may a carrier «open sealed cargo in transit».", "A carrier may @."),
    ("Under no circumstances is a carrier «bound to inspect sealed cargo».", "A carrier is @."),
    ("We do not hold that «a carrier must open every crate».", HELD),
    ("We do not suggest, of course, that «a carrier must open every crate».", HELD),
    ("We have never held that «a carrier must open every crate».", HELD),
    ("This is not to say that «a carrier must open every crate».", HELD),
    ("That does not mean «a carrier must open every crate».", HELD),
    ("It does not follow that «a carrier must open every crate».", HELD),
    ("We cannot say that «the carrier acted in bad faith».", HELD),
    ("We are not persuaded that «the carrier acted in bad faith».", HELD),
    ("We are unpersuaded that «the carrier acted in bad faith».", HELD),
    ("Nothing in the Act suggests that «a carrier must open every crate».", HELD),
    ("No court has held that «a carrier must open every crate».", HELD),
    ("Nor do we hold that «a carrier must open every crate».", HELD),
    ("We decline to hold that «a carrier must open every crate».", HELD),
    ("We reject the notion that «a carrier must open every crate».", HELD),
    ("It would be wrong to conclude that «a carrier must open every crate».", HELD),
    ("We do not hold that a carrier «must open every sealed crate».", "A carrier @."),
    ("We do not hold that a carrier must «open every sealed crate».", "A carrier must @."),
    ("We do not hold that, when a seal is broken, «a carrier must open every crate».", HELD),
    ("The shipper failed to prove that «the carrier acted in bad faith».", "The court found that @."),
    ("The record contains no evidence that «the carrier acted in bad faith».", "The court found that @."),
    ("There is little evidence that «the carrier acted in bad faith».", "The court found that @."),
    ("The record is devoid of evidence that «the carrier acted in bad faith».", "The court found that @."),
    ("The carrier failed to «give notice within the week».", "The carrier did @."),
    ("We need not decide today whether «a carrier must open every crate».", HELD),
    ("We express no view on whether «a carrier must open every crate».", HELD),
    ("We leave for another day whether «a carrier must open every crate».", HELD),
    ("We assume without deciding that «a carrier must open every crate».", HELD),
    ("We assume, without deciding, that «a carrier must open every crate».", HELD),
    ("Assuming arguendo that «a carrier must open every crate», this one did.", HELD),
    ("Even if «a carrier must open every crate», this one did.", HELD),
    ("The question is whether «a carrier must open every crate».", HELD),
    ("Is it the law that «a carrier must open every crate»? It is not.", HELD),
    ("A carrier may not sell or «open sealed cargo in transit».", "A carrier may @."),
    ("A carrier may not sell, pledge, or «open sealed cargo in transit».", "A carrier may @."),
    ("The Act does not authorize «a carrier to open sealed cargo».", "The Act lets @."),
    ("The Act does not require «a carrier to open sealed cargo».", "The Act requires @."),
    ("The Act forbids a carrier to «open sealed cargo in transit».", "A carrier may @."),
    ("No carrier «may open sealed cargo in transit».", "A carrier @."),
    ("No carrier may «open sealed cargo in transit».", "A carrier may @."),
    ("Neither party «gave notice of the loss».", "The shipper @."),
    ("A carrier may not—\n(1) sell the cargo; or\n(2) «open a sealed crate».", "A carrier may @."),
    ("No carrier shall:\n(a) sell the cargo;\n(b) pledge it; or\n(c) «open a sealed crate».", "A carrier may @."),
    ("A carrier may not—\n(1) in transit—\n(A) sell cargo; or\n(B) «open a sealed crate».", "A carrier may @."),
    ("It is unlawful for a carrier—\n(1) to sell cargo; or\n(2) «to open a sealed crate».", "A carrier is free @."),
    ("Does the Act apply? «We conclude that it does» not.", "@ wrote the court."),
    ("Does the Act apply? We conclude that it does not.", "“We conclude that it does . . . .”"),
    ("«A carrier may sell the cargo» if the freight is unpaid.", HELD),
    ("«A carrier may sell the cargo» only after notice.", HELD),
    ("«A carrier may sell the cargo», provided that it gives notice.", HELD),
    ("A carrier may sell the cargo unless the owner objects.", "“A carrier may sell the cargo,” the court held."),
    ("A carrier may sell the cargo only with leave in the port.", "“A carrier may sell the cargo . . . in the port.”"),
    ("A carrier may, unless the owner objects, sell the cargo.", "“A carrier may . . . sell the cargo.”"),
    ("A carrier may, if the owner agrees, sell the cargo.", "“A carrier may . . . sell the cargo.”"),
    ("The carrier failed to secure the cargo.", "“The carrier . . . secure[d] the cargo.”"),
    ("The clause is a non-binding statement of intent.", "“The clause is a . . . binding statement of intent.”"),
    ("The seal is not simply a formality here.", "“The seal is . . . a formality here.”"),
    ("The shipper is unlikely to be able to pay.", "“The shipper is . . . able to pay.”"),
    ("The driver allegedly broke the seal.", "“The driver . . . broke the seal.”"),
    ("The fine is up to $500 for each day.", "“The fine is . . . $500 for each day.”"),
    ("The carrier is not at fault. The shipper is liable in full.", "“The carrier is . . . liable in full.”"),
    ("We hold that no carrier may open a crate.", "“We hold that . . . [a] carrier may open a crate.”"),
    ("A carrier is liable when it fails to lock up.", "“A carrier is [not] liable when it fails to lock up.”"),
    ("No carrier may open a sealed crate.", "The judge erred because “[a] carrier may open a sealed crate.”"),
    ("We do not today hold that «a tenant may stay until spring».", HELD),
    ("We stop short of holding that «a tenant may stay until spring».", HELD),
    ("It is not the case that «a tenant may stay until spring».", HELD),
    ("We doubt that «a tenant may stay until spring».", HELD),
    ("It is doubtful that «a tenant may stay until spring».", HELD),
    ("It is far from clear that «a tenant may stay until spring».", HELD),
    ("It is unclear whether «a tenant may stay until spring».", "@."),
    ("We do not reach the question whether «a tenant may stay until spring».", "@."),
    ("We need not and do not decide whether «a tenant may stay until spring».", "Under Ames, @."),
    ("We assume for purposes of this appeal that «a tenant may stay until spring».", "Under Ames, @."),
    ("Assuming, without deciding, that «a tenant may stay until spring», we affirm.", HELD),
    ("We may assume, but need not decide, that «a tenant may stay until spring».", HELD),
    ("Nothing in this opinion should be read to suggest that «a tenant may stay until spring».", HELD),
    ("Our holding should not be understood to mean that «a tenant may stay until spring».", HELD),
    ("The tenant has not shown that «the landlord acted in bad faith».", "The court found that @."),
    ("The tenant offered no proof «the landlord acted in bad faith».", "The court found that @."),
    ("The jury did not find that «the landlord acted in bad faith».", "The court found that @."),
    ("The evidence was insufficient to establish that «the landlord acted in bad faith».", "The court found that @."),
    ("The landlord denies that «it acted in bad faith».", "The court found that @."),
    ("The tenant never proved «the landlord acted in bad faith».", "The court found that @."),
    ("If «the landlord acted in bad faith», the tenant may sue.", "The court found that @."),
    ("The landlord has never «refused to make a repair».", "The landlord has @."),
    ("A landlord need not «repair every small defect».", "A landlord must @."),
    ("A landlord has no duty to «repair every small defect».", "A landlord must @."),
    ("A landlord has no «duty to repair every small defect».", "A landlord has a @."),
    ("A landlord is under no obligation to «repair every small defect».", "A landlord has to @."),
    ("A landlord is not required to «repair every small defect».", "A landlord must @."),
    ("A landlord is prohibited from «entering the premises at night».", "The lease allows @."),
    ("A landlord shall not, without consent, «enter the premises at night».", "A landlord may @."),
    ("Neither a landlord nor his agent «may enter the premises at night».", "An agent @."),
    ("Not every landlord «is liable for the whole loss».", "A landlord @."),
    ("Only rarely «may a landlord enter at night».", "@."),
    ("A landlord is not «liable for the whole loss».", "Barnes, who never signed, is @."),
    ("A landlord is not «liable for the whole loss».", "Because the tenant did not consent, the landlord is @."),
    ("A landlord is not «liable for the whole loss».", "The landlord failed to repair and so is @."),
    ("A landlord is not «liable for the whole loss».", "The landlord failed to repair and is therefore @."),
    ("A landlord is not «liable for the whole loss».", "Unlike a tenant, a landlord is @."),
    ("A landlord is not «liable for the whole loss».", "The claim against Birch succeeds, as a landlord is @."),
    ("A landlord is not «liable for the whole loss».", "In an action against a landlord he is @."),
    ("A landlord is not «liable for the whole loss».", "Without question, a landlord is @."),
    ("A landlord is not «liable for the whole loss».", "The court denied the motion and held that a landlord is @."),
    (
        "A landlord is not «liable for the whole loss».",
        "The court rejected that defense, holding that a landlord is @.",
    ),
    ("A landlord is not «liable for the whole loss».", "On the question of damages, a landlord is @."),
    ("A landlord is not «liable for the whole loss».", "A landlord is @ and cannot escape it."),
    ("A landlord is not «liable for the whole loss».", "A landlord is @, not the tenant."),
    ("A landlord is not «liable for the whole loss».", "Only the landlord is @."),
    ("The rule does not apply to leases.", "“The rule does . . . apply to leases.”"),
    ("The tenant was, the jury found, not at fault for the fire.", "“The tenant was . . . at fault for the fire.”"),
    ("A tenant may sue only if she has given notice.", "“A tenant may sue . . . if she has given notice.”"),
    (
        "Fees are available except in small cases where the lease allows.",
        "“Fees are available . . . where the lease allows.”",
    ),
    ("The landlord refused to make the repair.", "“The landlord . . . ma[d]e the repair.”"),
    ("The search was anything but reasonable in scope.", "“The search was . . . reasonable in scope.”"),
    ("There is no evidence that the tenant was warned.", "“There is . . . evidence that the tenant was warned.”"),
    ("«A tenant may withhold the rent» when the roof has failed.", "@."),
    ("«A tenant may withhold the rent», but only after notice.", "@."),
    ("«The tenant was entitled to» nothing.", "@."),
]
KEPT = [
    ("A carrier is not «bound to inspect sealed cargo».", "No carrier is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "A carrier is not, the court held, @."),
    ("A carrier is not «bound to inspect sealed cargo».", "The judge erred in holding that a carrier is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "The court rejected the view that a carrier is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "The question was whether a carrier is @."),
    ("A carrier is not «bound to inspect sealed cargo».", "It cannot be said a carrier is @."),
    ("A carrier may not «open sealed cargo in transit».", "The Act bars a carrier from trying to @."),
    ("A carrier may not «open sealed cargo in transit».", "It is improper to @."),
    ("A carrier may not «open sealed cargo in transit».", "To @ is not allowed."),
    ("A carrier may not «open sealed cargo in transit» unless it leaks.", "A carrier may @ only if it leaks."),
    ("A carrier may not «open sealed cargo in transit» without leave.", "If it has leave, a carrier may @."),
    ("There is no doubt that «a carrier must lock its doors».", HELD),
    ("The shipper does not dispute that «a carrier must lock its doors».", HELD),
    ("It cannot be denied that «a carrier must lock its doors».", HELD),
    ("Neither the judge nor Bly disputes the point that «a carrier must lock its doors».", HELD),
    ("There can be no doubt this was a storm that «tore the doors from the truck».", "The storm @."),
    ("A court cannot decide that without «running up against the treaty».", "That would mean @."),
    ("The judge did not weigh «the whole of the evidence».", "A judge must weigh @."),
    ("The court does not need to resolve that point.", "It “d[id not] . . . resolve that point.”"),
    ("So we don’t need to resolve that point.", "It “d[id not] . . . resolve that point.”"),
    ("No one questions that «a carrier must lock its doors».", HELD),
    ("The judge did not err in holding that «a carrier must lock its doors».", HELD),
    ("Although it need not inspect, «a carrier must lock its doors».", HELD),
    ("It need not inspect, but «a carrier must lock its doors».", HELD),
    ("We do not reach the point because «a carrier must lock its doors».", HELD),
    ("A carrier that does not inspect «is liable for the whole loss».", "Such a carrier @."),
    ("Whether or not it is paid, «a carrier must lock its doors».", HELD),
    ("A carrier must not only «lock its doors at night» but also post a guard.", "A carrier must @ too."),
    ("Notice is due no later than «thirty days after the loss».", "Notice is due within @."),
    ("The shipper did not show «a wilful breach of the contract».", "A shipper must show @."),
    ("The Act does not define «goods in the course of transit».", "The Act speaks of @."),
    ("We ask whether «the carrier took reasonable care».", "The test is met where @."),
    ("We need not decide whether «a carrier must open every crate».", "The court left open whether @."),
    ("We assume without deciding that «a carrier must open every crate».", "The court assumed that @."),
    ("We do not hold that «a carrier must open every crate».", "The court declined to hold that @."),
    ("There is no evidence that «the carrier acted in bad faith».", "The shipper only alleged that @."),
    ("A carrier may not—\n(1) sell the cargo; or\n(2) «open a sealed crate».", "A carrier may not @."),
    ("A carrier may not—\n(1) sell the cargo; or\n(2) «open a sealed crate».", "The Act makes it unlawful to @."),
    ("(a) A carrier may not sell cargo.\n(b) A carrier shall—\n(1) «lock its doors at night».", "A carrier must @."),
    ("«A carrier may sell the cargo» if the freight is unpaid.", "When it is not paid, @."),
    ("«A carrier must lock its doors» even if the yard is fenced.", HELD),
    ("A carrier, whether or not it is paid, must lock its doors.", "“A carrier . . . must lock its doors.”"),
    ("A carrier, which need not inspect, must lock its doors.", "“A carrier . . . must lock its doors.”"),
    ("A carrier, though not an insurer, must lock its doors.", "“A carrier . . . must lock its doors.”"),
    ("All loss, including without limitation theft, is the carrier's.", "“All loss . . . is the carrier's.”"),
    ("The loss, if any, falls on the carrier.", "“The loss . . . falls on the carrier.”"),
    ("The duty is not absolute but one of care.", "“The duty is . . . one of care.”"),
    ("It must not only lock up but also post a guard.", "“It must . . . post a guard.”"),
    ("It may not sell the cargo and may not open a crate.", "“It may not . . . open a crate.”"),
    ("Invoice No. 12 of the carrier was paid.", "“Invoice . . . of the carrier was paid.”"),
    ("A carrier is never liable for a storm.", "“A carrier is [not] liable for a storm.”"),
    ("No carrier is liable for a storm.", "A carrier is “[not] liable for a storm.”"),
    ("The lease is not void; «a tenant may stay until spring».", HELD),
    ("We do not doubt that «a tenant may stay until spring».", HELD),
    ("It is not disputed that «the landlord acted in bad faith».", "The court found that @."),
    ("It goes without saying that «a tenant may stay until spring».", HELD),
    ("It is no answer that the rent is late: «a tenant may stay until spring».", HELD),
    ("Notwithstanding the lease, «a tenant may stay until spring».", HELD),
    ("Not surprisingly, «a tenant may stay until spring».", HELD),
    ("No matter how small the rent, «a tenant may stay until spring».", HELD),
    ("If no notice is given «a tenant may stay until spring».", "Absent notice, @."),
    ("A tenant who has not been warned «may stay until spring».", "Such a tenant @."),
    ("A tenant without notice «may stay until spring».", "Such a tenant @."),
    ("The landlord did not object and «the tenant stayed until spring».", "The court found that @."),
    ("We find no error in the ruling that «a tenant may stay until spring».", HELD),
    ("We see no reason to depart from the rule that «a tenant may stay until spring».", HELD),
    ("The landlord cannot escape the fact that «the tenant stayed until spring».", "The court found that @."),
    ("The landlord does not challenge the finding that «the tenant stayed until spring».", "The court found that @."),
    ("Nothing is better settled than that «a tenant may stay until spring».", HELD),
    ("A landlord may not «enter the premises at night».", "Ames forbids landlords to @."),
    ("A landlord may not «enter the premises at night».", "A landlord has no right to @."),
    ("A landlord may not «enter the premises at night».", "Landlords lack the power to @."),
    ("A landlord may not «enter the premises at night».", "A landlord who does @ is a trespasser."),
    ("A landlord is not «liable for the whole loss».", "Nor is a landlord @."),
    ("A landlord is not «liable for the whole loss».", "It is a mistake to think a landlord @."),
    ("A tenant, with or without a lease, may stay.", "“A tenant . . . may stay.”"),
    ("A tenant, no less than an owner, may stay.", "“A tenant . . . may stay.”"),
    ("A tenant (but not a guest) may stay.", "“A tenant . . . may stay.”"),
    ("A tenant, no matter how poor, may stay.", "“A tenant . . . may stay.”"),
    ("A tenant, even if late with rent, may stay.", "“A tenant . . . may stay.”"),
    ("The landlord, who did not appear, owes the fee.", "“The landlord . . . owes the fee.”"),
    (
        "A tenant may stay. The landlord did not object. The order is final.",
        "“A tenant may stay. . . . The order is final.”",
    ),
]


@pytest.mark.parametrize(("source", "brief"), TURNED)
def test_words_taken_from_under_what_governs_them_get_a_warning(source, brief):
    assert sense.RULE in rules(judged(source, brief))


@pytest.mark.parametrize(("source", "brief"), KEPT)
def test_words_that_keep_their_sense_get_none(source, brief):
    assert sense.RULE not in rules(judged(source, brief))


def test_the_warning_shows_what_governs_the_words():
    (finding,) = judged("We need not decide whether «a carrier must open every crate».", HELD).findings
    assert "follow “not decide whether”" in finding.message


TRANSCRIPT = "UNITED STATES DISTRICT COURT\nDEPOSITION OF ODA MARSH\n\n" + "\n\n".join(
    f"{'':35}Page {page}\n"
    + "\n".join(
        f"{number:2}   {line}"
        for number, line in enumerate(
            [
                *(lines if page == 5 else [f"Q.  What came after stop {page}?", "A.  I do not recall."] * 4),
                *["Q.  Anything else?", "A.  Nothing else."] * 8,
                "Q.  Very well.",
            ],
            1,
        )
    )
    for lines in [
        [
            "Q.  You saw that the seal was broken, didn't you?",
            "A.  No.",
            "Q.  And you drove the truck that night?",
            "A.  Yes.",
            "Q.  Did you check the load?",
            "A.  I never checked anything.",
            "MR. VOSS:  The log is plainly a forgery.",
            "THE COURT:  The log is admitted for now.",
        ]
    ]
    for page in range(1, 7)
)


@pytest.mark.parametrize(
    ("brief", "expected"),
    [
        ("Marsh admitted that she “saw that the seal was broken.” Marsh Dep. 5:1.", {sense.RULE}),
        ("Marsh testified that she “drove the truck that night.” Marsh Dep. 5:3.", {sense.RULE}),
        ("She said: “You saw that the seal was broken, didn't you? . . . Yes.” Marsh Dep. 5:1-4.", {sense.RULE}),
        ("The court found that “[t]he log is plainly a forgery.” Marsh Dep. 5:7.", {"not-the-court"}),
        ("The court ruled that “[t]he log is admitted for now.” Marsh Dep. 5:8.", set()),
        ("Marsh agreed that she “drove the truck that night.” Marsh Dep. 5:3.", set()),
        ("Marsh denied that she “saw that the seal was broken.” Marsh Dep. 5:1.", set()),
        ("Counsel asked whether she “saw that the seal was broken.” Marsh Dep. 5:1.", set()),
        ("Marsh “never checked anything.” Marsh Dep. 5:6.", set()),
        ("She said: “Did you check the load? . . . I never checked anything.” Marsh Dep. 5:5-6.", set()),
    ],
)
def test_a_transcripts_words_belong_to_their_speaker_and_their_question(brief, expected):
    found = result(brief, TRANSCRIPT)
    assert (found.verdict, {each.rule for each in found.findings if each.severity != "note"}) == ("confirmed", expected)
