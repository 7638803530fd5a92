import csv
import json
from pathlib import Path

import pytest

import quoteproof
from engine.model.pack import Status
from quoteproof.matter import source_table
from tests.builders import matter, pdf
from tests.judging import CITE
from tests.quoteproof.commands.conftest import AMES, MISSING, RIGHT

UNNAMED = "Rent falls due on the first of the month.\n"
COLE = "Cole v. Dunn, 901 F.4th 20"


def table(brief):
    with (brief.parent / "sources.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["authority"]: (row["file"], row["status"]) for row in csv.DictReader(file)}


def edit(brief, old, new):
    path = brief.parent / "sources.csv"
    path.write_text(path.read_text("utf-8-sig").replace(old, new, 1), "utf-8")


def statuses(brief):
    return [citation.source_status.value for citation in quoteproof.check(brief).results.citations]


def test_a_check_writes_its_own_rows_and_never_accepts(brief):
    quoteproof.check(brief)
    assert table(brief) == {CITE: ("ames.txt", "provisional"), COLE: ("", "no_source_found")}


def test_an_acceptance_stands_until_the_file_changes(brief):
    quoteproof.check(brief)
    edit(brief, ",provisional,", ",Accepted,")
    assert statuses(brief)[0] == statuses(brief)[0] == "accepted"
    (brief.parent / "sources" / "ames.txt").write_text(AMES + "Amended.")
    assert "has changed since it was accepted" in quoteproof.check(brief).warnings[0]
    assert table(brief)[CITE] == ("ames.txt", "provisional")


def test_a_change_that_was_not_saved_is_not_in_the_table_when_it_is_next_opened(brief):
    where = quoteproof.check(brief).matter
    with source_table.opened(where) as first:
        saved = first.sheet.encode()
        first.put(source_table.TableRow("Ex. Z", "z.pdf", Status.PROVISIONAL))
        first.warnings.append("A warning.")
    with source_table.opened(where) as second:
        assert (second.sheet.encode(), second.warnings, second.changed) == (saved, [], False)


def test_a_rejected_file_is_not_used(brief):
    quoteproof.check(brief)
    edit(brief, ",provisional,", ",rejected,")
    assert {quotation.verdict for quotation in quoteproof.check(brief).results.quotations} == {"source_unavailable"}
    assert table(brief)[CITE] == ("ames.txt", "rejected")


def test_two_documents_that_fit_equally_are_left_for_a_person(tmp_path):
    files = {f"{n}.txt": f"COMPLAINT\n1. The crates arrived soaked, {n} of them." for n in (6, 7)}
    brief = matter(tmp_path, ["She says “[t]he crates arrived soaked.” Compl. ¶ 1."], files)
    assert statuses(brief) == ["needs_review"]


def test_accepting_one_case_vouches_for_no_other_name_at_its_citation(tmp_path):
    brief = matter(tmp_path, [RIGHT, RIGHT.replace("Ames v. Bly", "Zane v. Yarrow")], {"ames.txt": AMES})
    (tmp_path / "sources.csv").write_text(f'authority,file,status\n"{CITE}",ames.txt,accepted\n')
    assert statuses(brief) == ["accepted", "no_source_found"]


@pytest.mark.parametrize(
    "data",
    [
        (Path(__file__).parent / "stored" / "sources-1.csv").read_bytes(),
        f"\ufeffAuthority;File;Status\r\n{COLE};x.txt;ACCEPTED\r\n".encode(),
        f'Sources for the motion,,\n\nstatus,authority,file\n,,\n accepted ,"{COLE.lower()}",X.TXT\n'.encode(),
        "authority\tfile\tstatus\n901 F.4th 20\tsources\\x.txt\taccepted\n".encode("utf-16"),
    ],
    ids=["format 1", "semicolons", "title rows", "Unicode text"],
)
def test_a_persons_row_is_read_however_excel_saved_it(tmp_path, data):
    brief = matter(tmp_path, [MISSING], {"x.txt": UNNAMED.encode()})
    (tmp_path / "sources.csv").write_bytes(data)
    assert statuses(brief) == statuses(brief) == ["accepted"]


@pytest.mark.parametrize(
    ("row", "said"), [("x.txt,fine", "“fine” is not a status"), ("y.txt,accepted", "no single file")]
)
def test_a_wrong_row_is_named_and_not_used(tmp_path, row, said):
    brief = matter(tmp_path, [MISSING], {"x.txt": UNNAMED})
    (tmp_path / "sources.csv").write_text(f'authority,file,status\n"{COLE}",{row}\n')
    checked = quoteproof.check(brief)
    assert checked.results.quotations[0].verdict == "source_unavailable"
    assert "row 2" in checked.warnings[0]
    assert said in checked.warnings[0]


def test_a_table_that_excel_holds_open_does_not_stop_a_check(brief):
    (brief.parent / "~$sources.csv").touch()
    checked = quoteproof.check(brief)
    assert checked.results.quotations[0].verdict == "confirmed"
    assert "not updated" in checked.warnings[0]


def test_no_cell_that_we_write_can_run_as_a_formula(tmp_path):
    brief = matter(tmp_path, [RIGHT], {"=SUM(1).txt": AMES})
    assert statuses(brief) == statuses(brief) == ["provisional"]
    assert table(brief)[CITE][0] == "'=SUM(1).txt"


def test_coverage_counts_raw_and_reviewed_apart_and_ranks_what_to_pull(run, tmp_path):
    paragraphs = [RIGHT, "See Fay v. Gold, 902 F.4th 30, 31 (2d Cir. 2024).", MISSING]
    brief = matter(tmp_path, paragraphs, {"ames.txt": AMES, "notes.txt": UNNAMED})
    assert "1 of 3 authorities (33%)" in run("coverage", brief).output
    edit(brief, ",provisional,", ",accepted,")
    coverage = json.loads(run("coverage", tmp_path, "--json").output)
    assert (coverage["raw"]["covered"], coverage["reviewed"]["covered"], coverage["uncited"]) == (1, 1, ["notes.txt"])
    assert [each["authority"] for each in coverage["unresolved"]] == [COLE, "Fay v. Gold, 902 F.4th 30"]
    assert not (tmp_path / "checked").exists()


def test_a_firm_can_teach_it_a_label(tmp_path):
    file = pdf(["SURVEY OF THE CARGO", "The crates were soaked through.", (300, 40, 10, "1")])
    brief = matter(tmp_path, ["He found “[t]he crates were soaked through.” Surv. at 1."], {"a.pdf": file})
    assert quoteproof.check(brief).results.quotations[0].verdict == "source_unavailable"
    (tmp_path / "quoteproof.toml").write_text("[titles]\n“Surv.” = “survey”\n", "utf-8-sig")
    (quotation,) = quoteproof.check(brief).results.quotations
    assert (quotation.verdict, quotation.pin) == ("confirmed", "confirmed")
