import os
from pathlib import Path

import pytest

import quoteproof
from parsers.errors import QuoteproofError
from quoteproof.matter import binding, briefs, choices, paths
from quoteproof.matter.choices import Chosen, choose
from quoteproof.progress import silent
from quoteproof.reading.shelf import Shelf
from tests.builders import docx, matter, pdf, zipped
from tests.judging import CITE
from tests.quoteproof.commands.conftest import AMES, MISSING, RIGHT

RENT = "Rent falls due on the first of the month.\n"


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)


def account(brief):
    files = quoteproof.check(brief).results.files
    assert len({file.path for file in files}) == len(files)
    return {file.path: file.unused or file.role for file in files}


def verdict(brief):
    return quoteproof.check(brief).results.quotations[0].verdict


def test_every_file_is_accounted_for_once(tmp_path):
    files = {
        "brief.docx": docx(RIGHT, "She “kept the books of the firm.” Chen Decl. ¶ 1."),
        "reply.docx": docx(MISSING),
        "Ames.docx": docx(*AMES.splitlines()),
        "x.docx": docx("DECLARATION OF IDA CHEN", "1. I kept the books of the firm."),
        "Exhibit 4.docx": docx("Dear Ms. Ames:"),
        "cases/copy.md": AMES,
        "cases/notes.txt": f"{CITE}\nMy research notes.\n",
        "cases/empty.pdf": b"",
        "more.zip": zipped({"rent.txt": RENT, "photo.jpg": "x"}),
        "damages.xlsx": "x",
    }
    put(tmp_path, files)
    assert account(tmp_path / "brief.docx") == {
        "brief.docx": "brief",
        "reply.docx": "brief",
        "Ames.docx": "source",
        "x.docx": "source",
        "Exhibit 4.docx": "uncited",
        "cases/copy.md": "copy",
        "cases/notes.txt": "commentary",
        "cases/empty.pdf": "unreadable",
        "more.zip/rent.txt": "uncited",
        "more.zip/photo.jpg": "skipped",
        "damages.xlsx": "skipped",
    }
    assert [path.name for path in paths.briefs(tmp_path)] == ["brief.docx", "reply.docx"]


@pytest.mark.posix
def test_a_linked_folder_and_one_that_cannot_be_opened_are_named(tmp_path, monkeypatch):
    brief = matter(tmp_path / "m", [RIGHT], {"ames.txt": AMES})
    (tmp_path / "elsewhere").mkdir()
    (brief.parent / "sources" / "locked").mkdir()
    try:
        (brief.parent / "sources" / "linked").symlink_to(tmp_path / "elsewhere")
    except OSError:
        pytest.skip("This account may not make links.")
    listing = os.scandir

    def refusing(path="."):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return listing(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert account(brief).items() >= {"linked/": "skipped", "locked/": "unreadable"}.items()


def test_the_briefs_own_draft_is_no_source(tmp_path):
    brief = matter(tmp_path, [RIGHT], {"Ames v Bly.docx": docx(RIGHT, "An earlier ending.")})
    results = quoteproof.check(brief).results
    assert (results.sources, results.quotations[0].verdict) == ((), "source_unavailable")
    assert account(brief)["Ames v Bly.docx"] == "commentary"


def test_a_file_that_matched_nothing_is_offered_for_what_it_might_be(tmp_path):
    brief = matter(tmp_path, [RIGHT, MISSING], {"scan.txt": RENT})
    results = quoteproof.check(brief).results
    (offer,) = results.files[1].offers
    assert (offer.authority, offer.citation) == ("Cole v. Dunn, 901 F.4th 20", results.citations[1].id)


def test_rejecting_a_file_rejects_its_copies(tmp_path):
    brief = matter(tmp_path, [RIGHT], {"a.txt": AMES, "b.txt": AMES, "c.txt": AMES.replace("\n", "\r\n")})
    (tmp_path / "sources.csv").write_text(f'authority,file,status\n"{CITE}",a.txt,rejected\n')
    assert verdict(brief) == "source_unavailable"
    assert set(account(brief).values()) == {"brief", "rejected"}


@pytest.mark.parametrize("status", ["accepted", "rejected", "needs_review"])
def test_replace_all_in_the_table_is_a_persons_word(tmp_path, status):
    brief, table = matter(tmp_path, [RIGHT], {"ames.txt": AMES}), tmp_path / "sources.csv"
    quoteproof.check(brief)
    table.write_bytes(table.read_bytes().replace(b"provisional", status.encode()))
    assert [quoteproof.check(brief).results.citations[0].source_status for _ in range(2)] == [status, status]


def test_a_brief_above_other_matters_gets_none_of_their_files(tmp_path):
    matter(tmp_path / "Clients" / "Ames", [RIGHT], {"ames.txt": AMES})
    put(tmp_path, {"stray.docx": docx(RIGHT), "Cole/motion.docx": docx(MISSING), "Cole/ames.txt": AMES})
    put(tmp_path, {"Pleadings/opposition.docx": docx(MISSING), "Letters/note.docx": docx("Dear Ms. Ames:")})
    assert account(tmp_path / "stray.docx") == {
        "stray.docx": "brief",
        "Clients/": "skipped",
        "Cole/": "skipped",
        "Pleadings/opposition.docx": "uncited",
        "Letters/note.docx": "uncited",
    }
    choose(tmp_path, "Cole", Chosen.SOURCE)
    assert verdict(tmp_path / "stray.docx") == "confirmed"


def test_a_persons_choice_for_a_file_overrides_ours_until_it_is_withdrawn(tmp_path):
    theirs = pdf(["BRIEF FOR APPELLEE", "The roof was sound when the goods came in."])
    quoting = "It says “[t]he roof was sound.” Appellee's Br. 1."
    put(
        tmp_path,
        {"a.docx": docx(quoting), "b.docx": docx(RENT), "Ames.docx": docx(*AMES.splitlines()), "c.pdf": theirs},
    )
    choose(tmp_path, "b.docx", Chosen.SOURCE)
    choose(tmp_path, "Ames.docx", Chosen.BRIEF)
    choose(tmp_path, "c.pdf", Chosen.OPPOSING_BRIEF)
    assert {path.name for path in paths.briefs(tmp_path)} == {"a.docx", "Ames.docx", "c.pdf"}
    assert account(tmp_path / "a.docx") == {
        "a.docx": "brief",
        "Ames.docx": "brief",
        "b.docx": "uncited",
        "c.pdf": "source",
    }
    choose(tmp_path, "Ames.docx", None)
    assert not paths.is_brief(tmp_path / "Ames.docx")


@pytest.mark.parametrize(
    ("name", "said"), [("../x.docx", "outside"), ("gone.docx", "no such file"), ("sources/a.txt", "Word file or a PDF")]
)
def test_a_choice_that_cannot_hold_is_refused(tmp_path, name, said):
    matter(tmp_path, [RIGHT], {"a.txt": AMES})
    with pytest.raises(QuoteproofError, match=said):
        choose(tmp_path, name, Chosen.BRIEF)


def test_damaged_choices_are_reported_and_never_overwritten(tmp_path):
    brief = matter(tmp_path, [RIGHT], {"a.txt": AMES})
    (tmp_path / choices.NAME).write_text("{")
    assert account(brief)[choices.NAME] == "unreadable"
    with pytest.raises(QuoteproofError, match="damaged"):
        choose(tmp_path, "brief.docx", Chosen.BRIEF)


def test_the_first_format_of_choices_still_opens(tmp_path):
    put(tmp_path, {choices.NAME: (Path(__file__).parent / "stored" / "quoteproof-files-1.json").read_bytes()})
    assert choices.read(tmp_path) == {"their brief.pdf": Chosen.OPPOSING_BRIEF, "letter.docx": Chosen.SOURCE}


def test_a_complaint_is_a_source_beside_a_brief_and_is_checked_alone(tmp_path):
    put(tmp_path, {"x.docx": docx("COMPLAINT", "1. The roof leaked.")})
    assert paths.briefs(tmp_path) == [tmp_path / "x.docx"]
    put(tmp_path, {"y.docx": docx(RIGHT)})
    assert paths.briefs(tmp_path) == [tmp_path / "y.docx"]


def test_without_waiting_only_files_already_read_are_bound(tmp_path):
    brief = matter(tmp_path, [RIGHT], {"ames.txt": AMES})
    quoteproof.check(brief)
    put(tmp_path, {"sources/new.txt": f"{RENT} {tmp_path}"})
    bound = binding.bind(paths.locate(brief), briefs.read(brief)[1], Shelf(), silent, wait=False)
    assert [source.path for source in bound.pack.sources] == ["ames.txt"]


def test_the_pull_list_names_only_what_is_missing(run, brief):
    printed = run("coverage", brief, "--pull-list").output
    assert "901 F.4th 20" in printed
    assert CITE not in printed


@pytest.mark.parametrize(
    ("stored", "cited"),
    [("Keeper., 900 F.4th 10", CITE), ("ECF No. 136", "Mot. at 14, ECF No. 136"), ("Record", "R. at 7")],
)
def test_a_row_under_an_authoritys_earlier_name_still_governs_it(tmp_path, stored, cited):
    brief = matter(tmp_path, [f"Rent “falls due on the first of the month.” {cited}."], {"x.txt": RENT})
    (tmp_path / "sources.csv").write_text(f'authority,file,status\n"{stored}",x.txt,accepted\n')
    assert quoteproof.check(brief).results.citations[0].source_status == "accepted"


@pytest.mark.parametrize(
    ("folder", "beside", "used"),
    [
        ("Ames", [], True),
        ("Ames", ["Lund/sources.csv"], False),
        ("Ames", ["Appeal/sources.csv", "rent.txt"], True),
        ("Ames", ["Lund/sources.csv", "Reyes/sources.csv", "rent.txt"], False),
        ("Westlaw pulls", ["Appeal/sources.csv", "Remand/sources.csv"], True),
    ],
)
def test_a_folder_with_no_brief_is_another_clients_only_among_other_matters(tmp_path, folder, beside, used):
    put(tmp_path, {"brief.docx": docx(RIGHT), f"{folder}/ames.txt": AMES} | dict.fromkeys(beside, RENT))
    assert (verdict(tmp_path / "brief.docx") == "confirmed") is used
    choose(tmp_path, f"{folder}/", Chosen.SOURCE)
    assert verdict(tmp_path / "brief.docx") == "confirmed"
