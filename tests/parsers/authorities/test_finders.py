"""The finders give one value for every way of writing an authority, in a brief or in a file's heading."""

import pytest

from engine.model.cited import Filing, Provision, Side, Work
from parsers.authorities import provisions, record, works


def provision(text):
    (mention,) = provisions.find(text)
    return mention.authority.provision


@pytest.mark.parametrize(
    "ways",
    [
        "42 U.S.C. § 1983|42 U.S. Code § 1983(a)|42 USC 1983|section 1983 of title 42 of the United States Code",
        "26 U.S.C. § 61|I.R.C. § 61",
        "Mass. Gen. Laws ch. 93A, § 2|G. L. c. 93A, § 2|MASS. GEN. LAWS ANN. CH. 93A, § 2",
        "Del. Code Ann. tit. 6, § 220|6 Del. C. § 220",
        "Tex. Code Crim. Proc. art. 38.05|article 38.05 of the Texas Code of Criminal Procedure",
        "FRE 702|Fed. R. Evid. 702|Federal Rule of Evidence 702|Rule 702 of the Federal Rules of Evidence",
        "RCW 9A.56.030|Wash. Rev. Code Ann. § 9A.56.030|Revised Code of Washington § 9A.56.030",
        "Fla. Stat. § 90.403|§ 90.403, Fla. Stat.|section 90.403, Florida Statutes",
        "U.S. Const. art. I, § 8, cl. 3|Article 1, Section 8 of the United States Constitution",
        "735 ILCS 5/2-619|735 Ill. Comp. Stat. 5/2-619(a)",
        "NMSA 1978, § 30-2-1|N.M. Stat. Ann. § 30-2-1",
        "Cal. Civ. Proc. Code § 425.16|California Code of Civil Procedure section 425.16",
        "Model Rules of Pro. Conduct r. 1.7|Model Rule of Professional Conduct 1.7",
        "Exec. Order No. 14,230|EXECUTIVE ORDER 14230|EO 14230",
    ],
)
def test_every_way_of_writing_a_provision_gives_one_value(ways):
    assert len({provision(way) for way in ways.split("|")}) == 1


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Mass. Gen. Laws ch. 93A, § 2", "G.L. c. 93A, § 9", True),
        ("Mass. Gen. Laws ch. 93A, § 2", "Mass. Gen. Laws ch. 176D, § 2", False),
        ("Del. Code Ann. tit. 6, § 220", "Del. Code Ann. tit. 8, § 220", False),
        ("Fed. R. Civ. P. 4", "Fed. R. App. P. 4", False),
        ("Tex. Penal Code § 4", "Cal. Penal Code § 4", False),
        ("U.S. Const. art. I, § 1", "U.S. Const. amend. I, § 1", False),
        ("Tex. Penal Code § 4", "Penal Code § 4", None),
        ("Fed. R. Civ. P. 4", "Rule 4", None),
        ("17 U.S.C. § 107", "§ 107", None),
    ],
)
def test_two_provisions_are_in_one_code_or_not_or_it_cannot_be_told(first, second, same):
    assert provision(first).same_code(provision(second)) is same


def test_a_code_is_known_by_its_name_alone():
    assert provisions.code_of("FEDERAL RULES OF EVIDENCE") == Provision("evid rule", "U.S.")
    assert provisions.code_of("The Ferry Company") is None


@pytest.mark.parametrize(
    ("heading", "filing"),
    [
        ("REPORTER'S RECORD VOLUME 3 OF 5", Filing(("reporter record",), volume="3")),
        ("Brief of Respondent", Filing(("brief",), side=Side.RESPONDENT)),
        ("APPELLANT'S REPLY BRIEF", Filing(("brief",), side=Side.APPELLANT, versions=("reply",))),
        (
            "Supplemental Declaration of Ana Reyes in Support of Motion",
            Filing(("declaration",), who="Ana Reyes", versions=("supplemental",)),
        ),
        ("Ex. B", Filing(exhibit="B")),
        ("Penn v Ames", None),
    ],
)
def test_a_heading_describes_a_filing(heading, filing):
    assert record.describe(heading) == filing


def test_a_party_may_have_two_roles_but_not_opposite_ones():
    assert Side.APPELLANT.opposes(Side.RESPONDENT)
    assert not Side.APPELLANT.opposes(Side.DEFENDANT)


def test_an_article_gives_its_author_title_and_journal():
    (mention,) = works.find("Jane Roe & Ann B. Poe, Fair Ferries, 99 TEX. L. REV. 743")
    assert mention.authority.work == Work("Jane Roe & Ann B. Poe", "Fair Ferries")
    assert mention.authority.cites[0].reporter == works.periodical("Texas Law Review") == "Tex. L. Rev."
