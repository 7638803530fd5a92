import json
import shutil
from datetime import date, timedelta

import pytest

from engine.model.identity import Identity, Kind, ReporterCite
from parsers.errors import QuoteproofError
from parsers.sources import fetched
from quoteproof import online
from quoteproof.proof import readiness, signing
from tests.quoteproof.online.services import Case, Response
from tests.quoteproof.proof.matters import HARLOW, RIGHT, accept_sources, check, run, sign, standing, write

FILLER = "The record is long and it is dull. " * 8
QUOTED = "A bailee answers for the goods in his keeping. "


def page(quoted=QUOTED, ending="We affirm.", label="56", fetched_on="2031-05-01", replayed=False):
    identity = Identity(Kind.CASE, "Okafor v. Brightline Storage", cites=(ReporterCite("902", "F.4th", "55"),))
    origin = fetched.Origin(
        "cap", ("902",), "the index", "https://example.test/902", f"{fetched_on}T10:00", identity, replayed=replayed
    )
    markup = f"<opinion><p>{FILLER}<page-number>*{label}</page-number>{FILLER}{quoted}{FILLER}{ending}</p></opinion>"
    return fetched.write(origin, markup)


def serve(monkeypatch, data):
    def refetch(saved):
        if isinstance(data, Exception):
            raise data
        return data and fetched.read(data.decode())

    monkeypatch.setattr(online, "refetch", refetch)


@pytest.fixture
def remote(tmp_path):
    brief = write(tmp_path, RIGHT[:1], {"okafor.html": page()}, accepted=True)
    sign(brief)
    return brief


def test_with_nothing_signed_there_is_nothing_to_do(home):
    assert (run("recheck").exit_code, (home / "review.sqlite3").exists()) == (0, False)


def test_a_changed_source_marks_only_what_depends_on_it(brief):
    sign(brief)
    source = brief.parent / "sources" / "harlow.txt"
    source.write_text(HARLOW + "Amended.", "utf-8")
    assert [change.subjects for change in standing(brief).changes] == [("q2", "c2")]
    source.unlink()
    assert "deleted" in standing(brief).changes[0].reason
    source.write_bytes(HARLOW.encode())
    assert standing(brief).state == "signed"


def test_a_folder_that_cannot_be_reached_is_counted_apart(brief, tmp_path):
    sign(brief)
    shutil.move(brief.parent, tmp_path / "unplugged")
    ran = run("recheck", "--json")
    report = json.loads(ran.output)
    assert (ran.exit_code, report["needs_reverification"], report["unreachable"]) == (0, 0, 3)


@pytest.mark.parametrize(
    ("now", "state"),
    [
        (page(fetched_on="2032-01-01"), "signed"),
        (page(ending="We affirm, with costs."), "signed"),
        (page(QUOTED.replace("answers", "may answer")), "needs-reverification"),
        (page(QUOTED + "That is not so of a warehouse. "), "needs-reverification"),
        (page(label="57"), "needs-reverification"),
        (None, "needs-reverification"),
    ],
    ids=["same", "changed-elsewhere", "changed-words", "qualified", "repaged", "withdrawn"],
)
def test_a_fetched_source_is_compared_at_the_quoted_passage(remote, monkeypatch, now, state):
    serve(monkeypatch, now)
    assert standing(remote, networked=True).state == state


@pytest.mark.parametrize(("last", "state"), [(page(), "signed"), (None, "needs-reverification")], ids=["good", "bad"])
def test_an_unreachable_service_keeps_the_standing_it_had(remote, monkeypatch, last, state):
    serve(monkeypatch, last)
    standing(remote, networked=True)
    serve(monkeypatch, QuoteproofError("The index is down."))
    found = standing(remote, networked=True)
    assert (found.state, found.unreachable) == (state, ("okafor.html: The index is down.",))


def test_nothing_is_fetched_unless_the_user_asks(remote, monkeypatch):
    serve(monkeypatch, None)
    assert "1 fetched source not fetched again" in run("recheck").output
    assert run("recheck", "--online").exit_code == 1


def test_the_real_client_fetches_again(tmp_path, services, monkeypatch):
    case = Case("Penn v. Ames", "802 F.3d 55", "2015-03-01", 61, "9th Cir.", html=f"<p>{QUOTED}</p>")
    services.print_volume("802 F.3d", case)
    brief = write(tmp_path, [f"“{QUOTED.strip()}” _Penn v. Ames_, 802 F.3d 55, 55 (9th Cir. 2015)."], {"none.txt": "x"})
    check(brief, online=True)
    accept_sources(brief)
    with pytest.raises(signing.RefusedError, match="own address"):
        sign(brief)
    monkeypatch.setattr(readiness, "blockers", lambda check: [])
    sign(brief)
    assert (standing(brief, networked=True).state, standing(brief, networked=True).unreachable) == ("signed", ())
    services.down["cap"] = Response(503)
    assert (standing(brief, networked=True).state, len(standing(brief, networked=True).unreachable)) == ("signed", 1)
    services.down, case.html = {}, case.html.replace("answers", "never answers")
    assert [change.subjects for change in standing(brief, networked=True).changes] == [("q1",)]


def test_a_replayed_source_cannot_be_signed_on(tmp_path):
    with pytest.raises(signing.RefusedError, match="own address"):
        sign(write(tmp_path, RIGHT[:1], {"okafor.html": page(replayed=True)}, accepted=True))


@pytest.mark.parametrize(
    ("setting", "days"),
    [
        ("", 180),
        ('"harlow.txt" = "agency-figures"', 30),
        ('harlow.txt = "Agency procedure"', 90),
        ("Harlow = DUE", 12),
        ('"sources/harlow.txt" = "DUE"', 12),
        ('"harlow.txt" = 2001-07-01', 180),
    ],
)
def test_a_review_date_comes_due_on_its_day(brief, setting, days):
    sign(brief)
    (brief.parent / "quoteproof.toml").write_text(
        f"[recheck]\n{setting}".replace("DUE", str(date.today() + timedelta(days)))
    )
    assert standing(brief, days - 1).state == "signed"
    assert standing(brief, days).changes[0].subjects == ("q2", "c2")


def test_a_mistyped_setting_is_reported_and_stops_no_other_matter(brief, tmp_path, home):
    sign(brief)
    sign(write(tmp_path / "other", RIGHT, accepted=True))
    settings = brief.parent / "quoteproof.toml"
    settings.write_text('[recheck]\n"harlo.txt" = "agency-figures"')
    assert "“harlo.txt”" in run("recheck").output
    settings.write_text('[recheck]\n"harlow.txt" = "7/1/2027"')
    ran = run("recheck")
    assert (ran.exit_code, "“7/1/2027”" in ran.output, "2 sign-offs: 1 in force" in ran.output) == (1, True, True)
    (home / "quoteproof.toml").write_text("[online]\nenabled = true")
    settings.write_text("[recheck")
    assert "2 sign-offs: 1 in force" in run("recheck").output


def test_a_retired_brief_is_passed_over(brief):
    assert run("recheck", "--retire", brief).exit_code == 2
    sign(brief)
    brief.unlink()
    assert [run("recheck", *more).exit_code for more in ((), ("--retire", brief), ())] == [1, 0, 0]
