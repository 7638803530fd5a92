import pytest
from msgspec.structs import replace

from engine.model.identity import ReporterCite
from quoteproof.online.decisions import ListedDecision
from tests.quoteproof.online.services import ERROR_PAGE, Case
from tests.quoteproof.online.wire import Response

OKAFOR = Case("Okafor v. Brightline Housing, LLC", "802 F.3d 55", "2015-03-01", 61, "9th Cir.", ("2015 WL 123456",))
HARLOW = Case("Harlow v. Tidewater Freight Co.", "50 F.4th 210", "2022-06-01", court="4th Cir.", html="<p>*211</p>")
ORDER = Case("Reyes v. Kestrel Bank", "", "2021-03-03", court="S.D.N.Y.", docket="1:20-cv-01234")


@pytest.fixture(autouse=True)
def library(services):
    services.print_volume("802 F.3d", OKAFOR)
    services.cases += [HARLOW, ORDER]


@pytest.mark.parametrize(
    ("text", "outcome", "severities", "said"),
    [
        ("Okafor v. Brightline Hous., LLC, 802 F.3d 55, 57 (9th Cir. 2015).", "verified", [], "Okafor"),
        ("Okafor, 802 F.3d at 57.", "verified", [], "802 F.3d 55"),
        ("Zeller v. Kestrel Bank, 802 F.3d 55 (9th Cir. 2015).", "mismatch", ["error"], "is Okafor v. Brightline"),
        ("Zeller v. Brightline Housing, LLC, 802 F.3d 55 (9th Cir. 2015).", "mismatch", ["error"], "not Zeller"),
        ("Okafor v. Maricopa County, 802 F.3d 55 (9th Cir. 2015).", "details", ["warning"], "other party"),
        ("Zeller v. Kestrel Bank, 802 F.3d 57 (9th Cir. 2015).", "not_found", ["error"], "falls within Okafor"),
        ("Zeller v. Kestrel Bank, 802 F.3d 1999 (9th Cir. 2015).", "weak", ["note"], "could not confirm"),
        ("Okafor v. Brightline Housing, 802 F.3d 58 (9th Cir. 2015).", "details", ["warning"], "802 F.3d 55"),
        ("Okafor v. Brightline Housing, 802 F.3d 55 (9th Cir. 2016).", "nearly", ["note"], "2015-03-01"),
        ("Okafor v. Brightline Housing, 802 F.3d 55 (9th Cir. 2012).", "details", ["warning"], "Check the year"),
        ("Okafor v. Brightline Housing, 802 F.3d 55 (2d Cir. 2015).", "details", ["warning"], "Check the court"),
        ("See 802 F.3d 55 (9th Cir. 2015).", "weak", ["note"], "no name"),
        ("See 802 F.3d 57 (9th Cir. 2015).", "weak", ["note"], "could not confirm"),
        ("Zeller v. Kestrel Bank, 803 F.3d 57 (9th Cir. 2015).", "weak", ["note"], "could not confirm"),
    ],
)
def test_a_printed_volume_settles_it_without_a_token(judged, text, outcome, severities, said):
    found, levels, existence = judged(text)
    assert (found, levels) == (outcome, severities)
    assert said in existence.message
    assert existence.link.startswith("https://")


def test_a_verified_case_names_its_source_and_time_and_costs_no_quota(services, judged):
    *_, existence = judged("Okafor v. Brightline Housing, 802 F.3d 55 (9th Cir. 2015).")
    assert (existence.source, existence.replayed, existence.by_search) == ("the Caselaw Access Project", True, False)
    assert existence.checked.startswith("20")
    assert not services.asked("courtlistener")


def test_a_gap_in_a_volume_s_list_proves_nothing(services, judged):
    services.print_volume("900 F.3d", Case("Penn v. Ames", "900 F.3d 9", "2015-01-01", 20))
    services.volumes["900 F.3d"].pop(5)
    assert judged("Zeller v. Kestrel Bank, 900 F.3d 90 (9th Cir. 2015).")[0] == "weak"


def test_nothing_is_not_found_until_the_search_has_answered(services, judged):
    services.down["courtlistener"] = Response(503, ERROR_PAGE)
    assert judged("Zeller v. Kestrel Bank, 802 F.3d 57 (9th Cir. 2015).")[0] == "source_unavailable"


def test_the_official_citation_is_trusted_over_the_listed_first_page():
    cite = ReporterCite("802", "F.3d", "55")
    listed = ListedDecision("cap", (), "", ("Okafor v. Brightline",), cites=(cite,), first_page=55, last_page=61)
    assert listed.pages("802 F.3d") == range(55, 62)
    assert replace(listed, first_page=40).pages("802 F.3d") == range(55, 56)


def test_a_case_of_that_name_in_another_volume_is_offered_instead_of_not_found(services, judged):
    services.cases.append(Case("Zeller v. Kestrel Bank", "820 F.3d 57", "2015-12-01", court="9th Cir."))
    outcome, _, existence = judged("Zeller v. Kestrel Bank, 802 F.3d 57 (9th Cir. 2015).")
    assert outcome == "details"
    assert "820 F.3d 57" in existence.message


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("Harlow v. Tidewater Freight Co., 50 F.4th 210 (4th Cir. 2022).", "verified"),
        ("Vance v. Orrery Mills, 50 F.4th 210 (4th Cir. 2022).", "mismatch"),
        ("Harlow v. Tidewater Freight Co., 50 F.4th 211 (4th Cir. 2022).", "details"),
        ("Vance v. Orrery Mills, 50 F.4th 211 (4th Cir. 2022).", "no_trace"),
        ("Vance v. Orrery Mills, 50 F.4th 900 (4th Cir. 2022).", "weak"),
    ],
)
def test_status_200_is_not_taken_on_trust_nor_404_as_proof(services, home, judged, text, outcome):
    services.configure(home, token=True)
    found, _, existence = judged(text)
    assert (found, existence.source) == (outcome, "CourtListener")


def test_of_several_cases_on_a_page_the_named_one_is_chosen(services, home, judged):
    services.configure(home, token=True)
    services.cases.insert(0, Case("", "50 F.4th 210", "2022-01-01"))
    services.cases.insert(0, Case("Penn v. Ames", "50 F.4th 210", "2022-01-01"))
    *_, existence = judged("Harlow v. Tidewater Freight Co., 50 F.4th 210 (4th Cir. 2022).")
    assert (existence.verdict, existence.found[:6]) == ("verified", "Harlow")


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("Harlow v. Tidewater Freight Co., 50 F.4th 210 (4th Cir. 2022).", "verified"),
        ("Reyes v. Kestrel Bank, No. 20-cv-1234, 2021 WL 777 (S.D.N.Y. Mar. 3, 2021).", "verified"),
        ("Reyes v. Kestrel Bank, No. 20-cv-1234, 2021 WL 777 (S.D.N.Y. May 9, 2021).", "weak"),
        ("Reyes v. Kestrel Bank, No. 20-cv-9999 (S.D.N.Y. Mar. 3, 2021).", "weak"),
        ("Reyes v. Kestrel Bank, 2021 WL 777 (S.D.N.Y. 2021).", "weak"),
    ],
)
def test_a_search_is_labelled_as_the_weaker_signal(judged, text, outcome):
    found, _, existence = judged(text)
    assert (found, existence.by_search) == (outcome, True)
    assert "weaker signal" in existence.message


def test_tax_court_memoranda_are_searched_for_and_never_not_found(services, home, judged):
    services.configure(home, token=True)
    services.cases.append(Case("Quill v. Commissioner", "2019 T.C. Memo. 12", "2019-02-01", court="Tax Ct."))
    outcome, _, existence = judged("Quill v. Comm’r, T.C. Memo. 2019-12.")
    assert (outcome, existence.by_search) == ("verified", True)
    assert judged("Marsh v. Commissioner, T.C. Memo. 2019-99.")[0] == "weak"
    assert not services.asked("courtlistener", "citation-lookup")


def test_an_early_reporter_is_looked_up_in_the_us_reports(services, judged):
    services.print_volume("5 U.S.", Case("Marbury v. Madison", "5 U.S. 137", "1803-02", 180, "U.S."))
    assert judged("Marbury v. Madison, 1 Cranch 137, 177 (1803).")[0] == "verified"


def test_later_history_under_another_name_is_not_accused(services, look_up):
    services.print_volume("577 U.S.", Case("Brightline Trust v. Doe", "577 U.S. 901", "2016-01-11"))
    listing = look_up("Okafor v. Brightline Housing, 802 F.3d 55 (9th Cir. 2015), cert. denied, 577 U.S. 901 (2016).")
    assert [citation.existence.verdict for citation in listing.citations] == ["verified", "unconfirmed"]
    assert not listing.has_errors


def test_a_wrong_parallel_cite_and_a_pin_past_the_end_are_remarked_on(services, look_up):
    services.print_volume("500 U.S.", Case("Penn v. Ames", "500 U.S. 9", "1991-01-01", 20, "U.S.", ("111 S. Ct. 70",)))
    listing = look_up("Penn v. Ames, 500 U.S. 9, 44, 111 S. Ct. 700 (1991).")
    assert [finding.rule for finding in listing.findings] == ["citation-remark"] * 2
    assert "111 S. Ct. 70," in listing.findings[0].message
    assert "ends at 500 U.S. at 20" in listing.findings[1].message


def test_one_finding_to_an_authority_and_a_verdict_on_each_citation(look_up):
    listing = look_up("Zeller v. Kestrel Bank, 802 F.3d 57 (9th Cir. 2015). Id. at 58. Zeller, 802 F.3d at 59.")
    assert [citation.existence.verdict for citation in listing.citations] == ["not_found"] * 3
    assert [(finding.rule, finding.citation) for finding in listing.findings] == [("citation-not-found", "c1")]


def test_when_the_first_index_is_down_the_second_answers_or_nothing_is_guessed(services, judged):
    services.down["cap"] = Response(200, ERROR_PAGE)
    assert judged("Harlow v. Tidewater Freight Co., 50 F.4th 210 (4th Cir. 2022).")[0] == "verified"
    assert judged("Zeller v. Kestrel Bank, 802 F.3d 57 (9th Cir. 2015).")[:2] == ("source_unavailable", ["note"])
