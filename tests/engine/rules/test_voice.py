import pytest
from msgspec.structs import replace

from engine.model.source import Opinion, Part
from engine.rules import voice
from tests.engine.rules.test_sense import HELD, judged
from tests.judging import case, quoted, read, result, rules

REPORTED = [
    ("According to the shipper, «a carrier insures every crate». We disagree.", HELD),
    ("In the shipper's view, «a carrier insures every crate».", HELD),
    ("As the shipper sees it, «a carrier insures every crate».", HELD),
    ("The shipper argues «a carrier insures every crate».", HELD),
    ("Bly also insists, citing nothing, that «a carrier insures every crate».", HELD),
    ("Appellants claim that, because it is paid, «a carrier insures every crate».", HELD),
    ("The Government says «a carrier insures every crate».", HELD),
    ("The shipper's main argument is that «a carrier insures every crate».", HELD),
    ("The shipper would have us hold that «a carrier insures every crate».", HELD),
    ("«A carrier insures every crate», the shipper contends.", HELD),
    ("«A carrier insures every crate», according to the shipper.", HELD),
    ("The shipper argues that «a carrier insures every crate».", "The claim fails because @."),
    ("The shipper argues that «a carrier insures every crate».", "Whatever Bly argues, @."),
    ("The shipper argues that «a carrier insures every crate».", "On review of the claim, the court held that @."),
    ("The district court held that «a carrier insures every crate». That was error.", HELD),
    ("The trial court concluded that «a carrier insures every crate». We disagree.", HELD),
    ("In Cole we said that “«a carrier insures every crate».” 12 F.3d 1, 4. We now overrule that case.", HELD),
    ("Cole held that «a carrier insures every crate». Cole is hereby overruled.", HELD),
    ("According to Birch, the lease is void. In his view, «a tenant assumes every risk».", HELD),
    ("Birch takes the position that «a tenant assumes every risk».", HELD),
    ("Birch's theory is that «a tenant assumes every risk».", HELD),
    ("Birch tells us that «a tenant assumes every risk». We disagree.", HELD),
    ("Birch responds that «a tenant assumes every risk». We disagree.", HELD),
    ("Birch says that «a tenant assumes every risk». Not so.", HELD),
    ("The landlord contends the lease is void and «a tenant assumes every risk».", HELD),
    ("The dissent would hold that «a tenant assumes every risk».", HELD),
    ("The dissent believes «a tenant assumes every risk».", HELD),
    ("It is argued that «a tenant assumes every risk».", HELD),
    ("The landlord maintains «a tenant assumes every risk».", HELD),
    ("The landlord claimed «a tenant assumes every risk». We disagree.", HELD),
    ("The trial court reasoned that «a tenant assumes every risk». This was error.", HELD),
    ("The trial court ruled «a tenant assumes every risk». We reverse.", HELD),
    ("In the district court's view, «a tenant assumes every risk». We cannot agree.", HELD),
    ("We overrule Cole, which held that «a tenant assumes every risk».", HELD),
    ("We overrule Cole's holding that «a tenant assumes every risk».", HELD),
    ("Some courts have held that «a tenant assumes every risk». We decline to follow them.", HELD),
    ("The old rule was that «a tenant assumes every risk». We abandon it today.", HELD),
    ("Bly argues that the tariff governs. It was posted. And «posting binds every shipper». We disagree.", HELD),
    ("The district court held that «a late claim is void». That was error.", HELD),
    ("The judge took the view that «a carrier insures every crate». He was mistaken.", HELD),
    ("Cole held that «a carrier insures every crate». Cole is no longer good law.", HELD),
    ("Bly's contention that «a carrier insures every crate» is familiar.", HELD),
    ("«A carrier insures every crate».", "The Supreme Court has held that @."),
    ("«A carrier insures every crate».", "The Ninth Circuit has explained that @."),
    ("«A carrier insures every crate».", "Only the dissent thought that @."),
    ("According to the shipper, «a carrier insures every crate».", "This Court has said that @."),
    ("The district court held that «a carrier insures every crate». Because it does not, we vacate.", HELD),
]
OWNED = [
    ("Bly's contention that the tariff was void «is not properly before this court».", HELD),
    ("Bly argues that the tariff governs. But «a tariff binds only its readers». We reject the argument.", HELD),
    ("Bly argues that the tariff governs. «A tariff binds only its readers». The point fails.", HELD),
    ("Cole held that «a carrier must lock its doors». Bly says Cole is different. We disagree.", HELD),
    ("We accept Bly's argument that «a carrier must lock its doors».", HELD),
    ("As the Supreme Court teaches, «a carrier must lock its doors».", "The Supreme Court has held that @."),
    ("«A carrier must lock its doors».", "The Second Circuit has held that @."),
    ("To the extent the shipper argues that the seal failed, «the test is one of ordinary care».", HELD),
    ("Although the shipper contends that the seal failed, «the test is one of ordinary care».", HELD),
    ("The shipper argues that the seal failed, but «the test is one of ordinary care».", HELD),
    ("The shipper argues that «the test is one of ordinary care». We agree.", HELD),
    ("The shipper correctly argues that «the test is one of ordinary care».", HELD),
    ("As the shipper argues, «the test is one of ordinary care».", HELD),
    ("A plaintiff must allege that «the carrier broke the seal».", "It must be shown that @."),
    ("The Act bars claims that «arise from a storm at sea».", "It bars suits that @."),
    ("The carrier maintained «a fleet of forty trucks».", "It had @."),
    ("The carrier submitted «a sworn statement of the loss».", "It filed @."),
    ("According to Cole v. Dunn, «the test is one of ordinary care».", HELD),
    ("In Cole we said that «the test is one of ordinary care». The judge used another. We reverse.", HELD),
    ("According to the statute, «the test is one of ordinary care».", HELD),
    ("In Cole we said that «the test is one of ordinary care». Bly argues that it is not. We disagree.", HELD),
    ("The district court held that «the test is one of ordinary care». We agree.", HELD),
    ("The district court held that «a carrier insures every crate». We disagree.", "The district court thought @."),
    ("The shipper argues that «a carrier insures every crate».", "The shipper there contended that @."),
    ("The shipper argues that «a carrier insures every crate».", "The shipper said that @."),
    ("The shipper argues that «a carrier insures every crate».", "According to the shipper, @."),
    ("The shipper argues that «a carrier insures every crate».", "The court rejected the idea that @."),
    ("The landlord concedes that «a tenant may stay until spring».", HELD),
    ("We reject that argument and hold that «a tenant may stay until spring».", HELD),
    ("Contrary to what Birch argues, «a tenant may stay until spring».", HELD),
    ("Birch argues otherwise, yet «a tenant may stay until spring».", HELD),
    ("Despite Birch's argument that the lease ended, «a tenant may stay until spring».", HELD),
    ("The tenant argues, and we agree, that «a tenant may stay until spring».", HELD),
    ("Insofar as Birch contends that it ended, «a tenant may stay until spring».", HELD),
]


@pytest.mark.parametrize(("source", "brief"), REPORTED)
def test_words_that_the_court_only_reports_get_a_warning(source, brief):
    assert voice.RULE in rules(judged(source, brief))


@pytest.mark.parametrize(("source", "brief"), OWNED)
def test_the_courts_own_words_and_those_given_to_their_speaker_get_none(source, brief):
    assert voice.RULE not in rules(judged(source, brief))


WORDS = "a seal is a promise to every shipper"
MAJORITY = Opinion(0, "Quill", heading="Justice Quill delivered the opinion of the Court.")
PLURALITY = Opinion(0, "Quill", plurality=True, heading="Justice Quill announced the judgment of the Court.")
VANE = Opinion(0, "Vane")
SPLIT = Opinion(0, "Vane", heading="VANE, J., concurring in part and dissenting in part.")


@pytest.mark.parametrize(
    ("part", "opinion", "lead", "tail", "expected"),
    [
        (Part.DISSENT, VANE, "It held that", "", "from a dissent by Vane"),
        (Part.DISSENT, VANE, "It held that", " (Quill, J.)", "from a dissent"),
        (Part.DISSENT, VANE, "It held that", " (Vane, J.)", "from a dissent"),
        (Part.DISSENT, VANE, "It held that", " (plurality opinion)", "from a dissent"),
        (Part.DISSENT, VANE, "It held that", " (Vane, J., concurring)", "from a dissent"),
        (Part.DISSENT, VANE, "It held that", " (rejecting the dissent's view)", "from a dissent"),
        (Part.DISSENT, VANE, "Over a vigorous dissent, the court held that", "", "from a dissent"),
        (Part.DISSENT, VANE, "The dissent objected, but the majority held that", "", "from a dissent"),
        (Part.DISSENT, VANE, "For dissenting shareholders too,", "", "from a dissent"),
        (Part.DISSENT, VANE, "It is said that", " (Quill, J., dissenting)", "by Vane, not by Quill"),
        (Part.CONCURRENCE, VANE, "The terms run concurrently, since", "", "from a concurrence"),
        (Part.CONCURRENCE, VANE, "The courts have concurrent power, and", "", "from a concurrence"),
        (Part.COURT, MAJORITY, "It is said that", " (Vane, J., dissenting)", "court's opinion by Quill"),
        (Part.DISSENT, VANE, "Judge Vane wrote for the court that", "", "from a dissent"),
        (Part.CONCURRENCE, VANE, "Judges concur that", "", "from a concurrence"),
        (Part.COURT, MAJORITY, "Writing for the Court, Justice Quill said that", "", ""),
        (Part.COURT, MAJORITY, "It held that", " (per curiam)", "by Quill, not per curiam"),
        (Part.COURT, Opinion(0, "per curiam"), "It held that", " (per curiam)", ""),
        (Part.COURT, MAJORITY, "The dissent warned that", "", "court's opinion by Quill"),
        (Part.COURT, MAJORITY, "It held that", " (Vane, J.)", "by Quill, not by Vane"),
        (Part.COURT, MAJORITY, "It held that", " (plurality opinion)", "not of a plurality"),
        (Part.COURT, PLURALITY, "The Court held that", "", "Add “(plurality opinion)”"),
        (Part.COURT, MAJORITY, "It held that", " (quoting Cole v. Dunn, 12 F.3d 1, 4 (2d Cir. 1993))", "quoting Cole"),
        (Part.COURT, MAJORITY, "It held that", " (Quill, J.)", None),
        (Part.COURT, MAJORITY, "As even the dissent agreed,", "", None),
        (Part.COURT, PLURALITY, "It is said that", " (plurality opinion)", None),
        (Part.COURT, PLURALITY, "The plurality said that", "", None),
        (Part.COURT, Opinion(0), "It is said that", " (Vane, J., dissenting)", None),
        (Part.DISSENT, VANE, "It is said that", " (Vane, J., dissenting)", None),
        (Part.DISSENT, VANE, "It is said that", " (opinion of Vane, J.)", None),
        (Part.DISSENT, VANE, "It is said that", " (dis. opn. of Vane, J.)", None),
        (Part.DISSENT, VANE, "Judge Vane warned that", "", None),
        (Part.DISSENT, VANE, "The dissenting judge warned that", "", None),
        (Part.DISSENT, SPLIT, "It is said that", " (Vane, J., concurring in part)", None),
        (Part.UNCERTAIN, Opinion(0), "The court held that", "", None),
        (Part.UNCERTAIN, Opinion(0), "It is said that", " (Vane, J., dissenting)", None),
    ],
)
def test_what_the_brief_claims_is_compared_with_what_the_source_shows(part, opinion, lead, tail, expected):
    source = read(case(f"In short, {WORDS}."))
    stretches = tuple(replace(stretch, part=part, opinion=0) for stretch in source.stretches)
    found = quoted(WORDS, replace(source, stretches=stretches, opinions=(opinion,)), lead=lead, tail=tail)
    messages = [finding.message for finding in found.findings if finding.rule == voice.RULE]
    assert [expected in message for message in messages] == [True] if expected else messages == []


def test_a_source_that_does_quote_the_case_is_not_accused():
    source = f"As we know, “{WORDS}.” Cole v. Dunn, 12 F.3d 1, 4 (2d Cir. 1993)."
    assert rules(quoted(WORDS, source, tail=" (quoting Cole v. Dunn, 12 F.3d 1, 4 (2d Cir. 1993))")) == set()


@pytest.mark.parametrize(("opening", "warned"), [("It has happened before.", True), ("Ash settled it.", False)])
def test_a_short_name_is_not_found_across_other_words(opening, warned):
    source = f"{opening} A carrier must lock its doors."
    found = quoted("A carrier must lock its doors.", source, tail=" (quoting Orr v. Ash, 12 F.3d 1, 4 (2d Cir. 1993))")
    assert (voice.RULE in rules(found)) is warned


def test_counsels_remark_is_not_the_witnesss_testimony():
    transcript = (
        "DECLARATION OF IDA MORROW\n1. I was examined as follows.\nQ. Was the crate wet?\n"
        "MR. VANE: Objection. The crate was never opened at all.\n"
        "A. It was wet.\n"
    )
    for lead, warned in (("Morrow testified that", True), ("Mr. Vane said that", False)):
        found = result(f"{lead} “[t]he crate was never opened at all.” Morrow Decl. ¶ 1.", transcript)
        assert (found.verdict, "omission-changes-sense" in rules(found)) == ("confirmed", warned)
