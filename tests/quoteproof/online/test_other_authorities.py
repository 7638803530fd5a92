import pytest

from tests.quoteproof.online.services import CURRENT, ERROR_PAGE
from tests.quoteproof.online.wire import Response

TITLE = "Ferry schedules and the incidence of seasickness"


@pytest.fixture(autouse=True)
def library(services):
    text = "<p>(a) Words.</p>"
    services.code |= {("42", "1983"): text, ("26", "162"): text, ("42", "2000e-2"): text, ("28", "1331"): text}
    services.code["18", "5010"] = ""
    services.editions["42", "1973", "2012"] = text
    services.regulations |= dict.fromkeys(
        [("26", "1.401(k)-1"), ("48", "15.305"), ("48", "252.204-7012"), ("29", "1630.2")], text
    )
    services.regulations["29", "1630.9"] = text
    services.removed["29", "1630.9"] = "2021-05-01"
    retraction = [{"type": "correction"}, {"type": "retraction"}]
    services.works["10.5555/sound"] = {"title": [TITLE], "author": [{"family": "Quill"}]}
    services.works["10.5555/s0140(97)1"] = {"title": [TITLE], "author": [{"family": "Quill"}], "updated-by": retraction}
    services.works["10.5555/corrected"] = {"title": [TITLE], "updated-by": retraction[:1]}
    services.works["10.5555/late"] = {"title": [TITLE]}
    article = {"title": TITLE, "author": "Quill"}
    services.articles |= {
        "101": article,
        "102": article | {"kind": "Retracted Publication"},
        "103": article | {"notice": "RetractionIn", "doi": "10.5555/late"},
        "104": article | {"notice": "RetractionOf"},
        "105": article | {"doi": "10.5555/s0140(97)1"},
    }
    services.studies |= {"NCT00000001": r"A Trial \[of Ferries\]", "NCT00000002": "NCT00000001"}


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("42 U.S.C. § 1983.", "verified"),
        ("42 U.S.C. § 2000e–2(a)(1).", "verified"),
        ("I.R.C. § 162(a).", "verified"),
        ("28 U.S.C. §§ 1331–1332.", "verified"),
        ("42 U.S.C. § 9999.", "not_found"),
        ("42 U.S.C. §§ 1983, 9999.", "not_found"),
        ("18 U.S.C. § 5010.", "details"),
        ("42 U.S.C. § 1973 (2012).", "verified"),
        ("42 U.S.C. § 1973 (1982).", "weak"),
        ("Treas. Reg. § 1.401(k)-1(a)(2).", "verified"),
        ("29 C.F.R. § 1630.2(j).", "verified"),
        ("29 C.F.R. pt. 1630.", "verified"),
        ("29 C.F.R. § 1630.77.", "not_found"),
        ("29 C.F.R. § 1630.77 (1999).", "weak"),
        ("29 C.F.R. § 1630.9.", "details"),
        ("29 C.F.R. § 1630.9 (2019).", "verified"),
        ("35 C.F.R. § 1.1.", "not_found"),
        ("DFARS 252.204-7012(b).", "verified"),
        ("FAR 15.3.", "weak"),
        ("doi:10.5555/SOUND.", "verified"),
        ("https://doi.org/10.5555/s0140(97)1.", "retracted"),
        ("(doi: 10.5555/corrected)", "verified"),
        ("doi:10.5555/late", "retracted"),
        ("doi:10.5555/invented", "not_found"),
        ("doi:10.4444/another-agency", "weak"),
        ("PMID: 101.", "verified"),
        ("PMID 102.", "retracted"),
        ("PMID 103.", "retracted"),
        ("PMID 104.", "verified"),
        ("PMID 105.", "retracted"),
        ("PMID 999.", "not_found"),
        ("A. Quill et al., Ferries, 12 Lancet 34 (2019), PMID 101.", "verified"),
        (f"Harbor Group, {TITLE}, 12 J. Ferry Med. 34 (2019), doi:10.5555/sound.", "verified"),
        ("B. Marsh et al., Tariffs on Imported Cheese (2019), PMID 101.", "mismatch"),
        ("NCT00000001.", "verified"),
        ("NCT00000009.", "not_found"),
        ("Acme Corp., B-422917, Dec. 3, 2024, 2024 CPD ¶ 281 at 5.", "source_unavailable"),
    ],
)
def test_verdicts(look_up, text, outcome):
    listing = look_up(text)
    existence = listing.citations[-1].existence
    assert (existence.doubt or existence.verdict) == outcome
    assert listing.has_errors == (outcome in ("not_found", "retracted", "mismatch"))


@pytest.mark.parametrize(
    "text",
    [
        "Rev. Rul. 2004-12.",
        "Rev. Proc. 2019-43.",
        "I.R.S. Notice 2014-21.",
        "Priv. Ltr. Rul. 200123045.",
        "Fla. Stat. § 768.28.",
    ],
)
def test_what_no_service_covers_is_no_finding_and_is_not_sent(services, judged, text):
    assert judged(text)[:2] == ("outside_coverage", [])
    assert not services.requests


def test_the_far_names_the_version_compared(judged):
    message = judged("FAR 15.305(a).")[2].message
    assert CURRENT in message
    assert "codified" in message


def test_gao_gives_its_canonical_link_when_refused_and_compares_the_name_when_not(services, judged):
    assert judged("Acme, B-423993, B-423993.2.")[2].link == "https://www.gao.gov/products/b-423993,b-423993.2"
    services.decisions["b-422917"] = "Acme Corporation"
    assert judged("Acme Corp., B-422917.")[0] == "verified"
    assert judged("Orrery Mills, Inc., B-422917.")[0] == "mismatch"
    assert judged("Acme Corp., B-400000.")[0] == "weak"


def test_a_trial_s_alias_is_followed_and_remarked_on(judged):
    existence = judged("NCT00000002")[2]
    assert (existence.found, existence.remark) == (
        "A Trial [of Ferries]",
        "NCT00000002 is now registered as NCT00000001.",
    )


def test_govinfo_stands_in_for_the_house_but_cannot_say_no(services, judged):
    services.down["uscode"] = Response(200, ERROR_PAGE)
    assert judged("42 U.S.C. § 1983.")[2].source == "GovInfo"
    assert judged("42 U.S.C. § 9999.")[0] == "source_unavailable"


def test_pubmed_ids_go_in_one_request_and_no_dtd_is_loaded(services, look_up):
    look_up("PMID 101; PMID 102; PMID 104.")
    assert [(request.path, request.query["id"]) for request in services.asked("pubmed")] == [
        ("efetch.fcgi", "101,102,104")
    ]


def test_it_says_when_one_index_could_not_be_asked_about_retraction(services, judged):
    services.down["pubmed"] = Response(503)
    outcome, severities, existence = judged("doi:10.5555/late")
    assert (outcome, severities) == ("verified", ["note"])
    assert "PubMed could not be asked" in existence.remark


def test_a_section_on_the_second_page_of_a_part_s_versions_is_known(services, judged):
    services.regulations |= {("26", f"1.{number}"): "<P>Text.</P>" for number in range(1000, 2100)}
    services.removed["26", "1.999"] = "2021-05-01"
    assert "was removed on 2021-05-01" in judged("See 26 C.F.R. § 1.999.")[2].message
