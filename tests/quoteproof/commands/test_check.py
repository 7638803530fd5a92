import json
import re
import subprocess
import sys
from pathlib import Path

import pypdf
import pytest

import quoteproof
from quoteproof.cli import cli
from scripts.write_schema import SCHEMA, schema
from tests.builders import docx, matter, pdf, zipped
from tests.judging import CITE, case
from tests.parsers.formats.word.samples import comments_in, members
from tests.parsers.sources.pages import column
from tests.quoteproof.commands.conftest import AMES, MISSING, RIGHT, WRONG

STORED = Path(__file__).parent / "stored"


def verdicts(path):
    return [quotation["verdict"] for quotation in json.loads(path.read_bytes())["quotations"]]


def test_a_check_writes_three_files_says_what_to_fix_and_leaves_the_brief(run, brief):
    before = brief.read_bytes()
    done = run("check", brief.parent)
    assert (done.exit_code, brief.read_bytes()) == (1, before)
    written = sorted(path.name for path in (brief.parent / "checked").iterdir())
    assert written == ["brief.checked.docx", "brief.report.html", "brief.results.json"]
    for said in ("Change “shall” to “must”", "Cole v. Dunn, 901 F.4th 20 (2 quotations)", "not legal advice"):
        assert said in done.output


def test_a_sound_brief_exits_zero(run, tmp_path):
    assert run("check", matter(tmp_path, [RIGHT], {"ames.txt": AMES})).exit_code == 0


def test_only_problems_keeps_errors_and_one_comment_for_each_missing_source(brief):
    found = comments_in(quoteproof.check(brief, only_problems=True).checked_copy.read_bytes())
    assert [text.split(":")[0] for _, text, _ in found] == ["QUOTE DIFFERS", "SOURCE UNAVAILABLE"]


@pytest.mark.parametrize(("flags", "expected"), [((), 1), (("--all-comments",), 2)])
def test_a_missing_source_gets_one_comment_unless_all_are_asked_for(run, brief, flags, expected):
    run("check", brief, *flags)
    found = [text for _, text, _ in comments_in((brief.parent / "checked" / "brief.checked.docx").read_bytes())]
    assert sum(text.startswith("SOURCE UNAVAILABLE") for text in found) == expected
    assert any("quotes this source 2 times" in text for text in found) == (expected == 1)


def test_the_summary_puts_fabrications_first_then_changed_words_then_pins(run, tmp_path):
    source = case("A keeper must return the goods in good order. *12 It must pay for any loss that it causes.")
    pinned = RIGHT.replace(", 11 ", ", 12 ")
    invented = "It “enjoys an absolute privilege against every suit.” _Id._"
    output = run("check", matter(tmp_path, [pinned, WRONG, invented], {"ames.txt": source})).output
    listed = output[output.index("To fix") :]
    assert listed.index("QUOTE UNCONFIRMED") < listed.index("QUOTE DIFFERS") < listed.index("WRONG PIN")
    assert "Corrected quotation: “must pay for any loss that it causes.”" in listed
    assert f"Corrected citation: {CITE}, 11 (2d Cir. 2024)" in listed


def test_a_check_that_could_compare_little_says_so_first(run, tmp_path):
    output = run("check", matter(tmp_path, [RIGHT, MISSING, MISSING], {"ames.txt": AMES})).output
    assert output.startswith("Only 1 of the 3 quotations could be compared with a source. Not checked: 2 whose source")


def test_a_checked_copy_that_someone_edited_is_never_overwritten(brief):
    copy = quoteproof.check(brief).checked_copy
    assert quoteproof.check(brief).checked_copy == copy
    parts = members(copy.read_bytes())
    edited = zipped(parts | {"word/document.xml": parts["word/document.xml"].replace(b"shall", b"must")})
    copy.write_bytes(edited)
    assert quoteproof.check(brief).checked_copy != copy
    again = quoteproof.check(copy)
    assert (copy.read_bytes(), again.results.has_errors) == (edited, False)
    assert len(comments_in(again.checked_copy.read_bytes())) == 3


def test_clean_makes_a_copy_for_filing(run, brief):
    copy = quoteproof.check(brief).checked_copy
    assert "without 3 Quoteproof comments" in run("clean", copy).output
    assert comments_in(copy.with_name("brief.clean.docx").read_bytes()) == []
    assert run("clean", copy, "-o", copy).exit_code == 2


def test_a_pack_gives_the_same_verdicts_without_its_sources(run, brief, tmp_path):
    expected = quoteproof.check(brief, write=False).results.quotations
    assert run("pack", brief, "-o", tmp_path / "away" / "x.json").exit_code == 0
    (tmp_path / "sources" / "ames.txt").unlink()
    assert quoteproof.check(tmp_path / "away" / "x.json").results.quotations == expected


def test_the_published_schema_is_current():
    assert json.loads(SCHEMA.read_bytes()) == json.loads(schema()), "run scripts/write_schema.py"


def test_files_of_format_one_still_open():
    expected = ["confirmed", "differs", "source_unavailable", "source_unavailable"]
    assert [q.verdict for q in quoteproof.load_results(STORED / "results-1.json").quotations] == expected
    assert [q.verdict for q in quoteproof.check(STORED / "pack-1.json", write=False).results.quotations] == expected


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("brief.docx", b"not a Word file", "damaged"),
        ("brief.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save As"),
        ("brief.pdf", b"%PDF-1.7 and nothing more", "damaged"),
        ("pack.json", b'{"format": 2}', "upgrade"),
        ("pack.json", b'{"format": 1}', "make it again"),
    ],
)
def test_a_brief_that_cannot_be_read_exits_two_with_one_line(run, tmp_path, name, data, said):
    (tmp_path / name).write_bytes(data)
    done = run("check", tmp_path / name)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert said in done.stderr


def test_a_folder_tells_briefs_from_opinions_and_reads_into_a_zip(run, tmp_path):
    (tmp_path / "motion.docm").write_bytes(docx(RIGHT))
    (tmp_path / "~$motion.docx").write_bytes(b"Word's lock")
    (tmp_path / "Cole.docx").write_bytes(docx(*AMES.replace("Ames v. Bly, 900", "Cole v. Dunn, 901").splitlines()))
    (tmp_path / "Westlaw.zip").write_bytes(zipped({"01 - Ames.txt": AMES, "__MACOSX/._01 - Ames.txt": "\0"}))
    done = run("check", tmp_path)
    assert verdicts(tmp_path / "checked" / "motion.results.json") == ["confirmed"]
    assert done.output.count("(the brief)") == 1
    used, unused = done.output.split("Files used:")[1].split("Files not used:")
    assert re.search(r"Westlaw.zip/01 - Ames.txt: .*Ames v. Bly", used)
    assert re.search(r"Cole.docx: .*Cole v. Dunn", unused)
    assert (tmp_path / "checked" / "motion.checked.docm").exists()


def test_the_summary_says_which_missing_authority_an_unmatched_file_might_be(run, tmp_path):
    output = run("check", matter(tmp_path, [RIGHT.replace("900", "909")], {"ames.txt": AMES})).output
    assert re.search(r"Files not used:\n  ames.txt: .*\n    It might be .*Ames v. Bly", output)


def test_the_other_sides_pdf_gets_annotations_and_no_other_change(tmp_path):
    matter(tmp_path, [], {"ames.txt": AMES})
    lines = [
        "The plaintiff has the law of this Circuit upside down. It is settled that a keeper “must re-",
        "turn the goods in good order.” Ames v. Bly, 900 F.4th 10, 11 (2d Cir. 2024). The court went on:",
    ]
    block = ["A keeper must return the goods in good order. It shall pay for", "any loss that it causes."]
    data = pdf([*column(72, lines), *column(120, block, top=660), (72, 620, 11, "Id. at 11. That ends the matter.")])
    (tmp_path / "theirs.pdf").write_bytes(data)
    checked = quoteproof.check(tmp_path / "theirs.pdf")
    assert [(q.verdict, q.pin) for q in checked.results.quotations] == [
        ("confirmed", "confirmed"),
        ("differs", "confirmed"),
    ]
    drawn = [
        pypdf.PdfReader(path).pages[0].get_contents().get_data()
        for path in (checked.matter.brief, checked.checked_copy)
    ]
    assert drawn[0] == drawn[1]
    notes = [
        note.get_object()
        for note in pypdf.PdfReader(quoteproof.check(checked.checked_copy).checked_copy).pages[0].annotations
    ]
    assert [note["/Contents"].split(":")[0] for note in notes] == ["QUOTE CONFIRMED", "QUOTE DIFFERS"]
    assert notes[1]["/Rect"][0] == pytest.approx(120, abs=2)


def test_the_demo_shows_every_verdict(run, tmp_path):
    assert run("demo", tmp_path).exit_code == 0
    assert set(verdicts(tmp_path / "checked" / "Opposition.results.json")) == set(quoteproof.Verdict)


@pytest.mark.parametrize("name", cli.list_commands(None))
def test_every_command_explains_itself(run, name):
    assert run(name, "--help").output.startswith(f"Usage: cli {name}")


def test_a_plain_check_imports_nothing_heavy(brief):
    heavy = {"flask", "addin_server", "requests", "spacy", "torch", "numpy", "rapidocr", "pypdfium2", "docx"}
    code = f"import sys, quoteproof; quoteproof.check(sys.argv[1]); print(sorted(set(sys.modules) & {heavy}))"
    assert subprocess.check_output([sys.executable, "-c", code, brief], text=True).strip() == "[]"
