import json

import pytest
from click.testing import CliRunner

from quoteproof.cli import cli
from tests import builders

TEXT = "The crates sank. Compl. ¶ 4. Penn v. Ames, 90 F.3d 5, 7 (2nd Cir. 1996). Id. at 8."


def cites(*arguments, text=None):
    return CliRunner().invoke(cli, ["cites", *map(str, arguments)], input=text)


def summary(ran):
    listing = json.loads(ran.stdout)
    return (
        len(listing["citations"]),
        len(listing["record_references"]),
        [finding["rule"] for finding in listing["findings"]],
    )


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("brief.docx", builders.docx(TEXT)),
        ("brief.txt", TEXT.encode()),
        ("brief.txt", TEXT.encode("utf-16")),
        ("brief.txt", TEXT.replace("Ames, ", "Ames,\r\n").replace("5, 7", "5,\r\n7").encode("cp1252")),
    ],
    ids=["word", "text", "utf-16", "wrapped"],
)
def test_a_file_and_standard_input_read_alike(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert (
        summary(cites(tmp_path / name, "--json"))
        == summary(cites("-", "--json", text=data))
        == (2, 1, ["court-ordinal"])
    )
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_list_with_one_citation_to_a_line_keeps_each_name():
    text = "CASES\nPenn v. Ames, 90 F.3d 5\nVance v. Orrery\nMills, 91 F.3d 6 (2d Cir. 1996)"
    listed = json.loads(cites("-", "--json", text=text).stdout)["citations"]
    assert [citation["authority"]["name"] for citation in listed] == ["Penn v. Ames", "Vance v. Orrery Mills"]


def test_people_get_each_finding_under_its_citation():
    ran = cites("-", text=TEXT)
    assert ran.exit_code == 0
    assert ran.stdout.splitlines()[:5] == [
        "Penn v. Ames, 90 F.3d 5, 7 (2nd Cir. 1996)",
        "    note (court-ordinal): Write “2d Cir.”, not “2nd Cir.”.",
        "Id. at 8",
        "",
        "2 citations, 1 record reference, 0 errors, 0 warnings, 1 note.",
    ]


@pytest.mark.parametrize(
    ("name", "data"), [("gone.txt", None), ("a.docx", b"not a zip"), ("a.txt", b"\x01\0\x02\x03\x04\x05\x06\x07")]
)
def test_an_unusable_file_is_named_in_one_line(tmp_path, name, data):
    if data:
        (tmp_path / name).write_bytes(data)
    ran = cites(tmp_path / name)
    assert (ran.exit_code, ran.stderr.count("\n"), ran.stderr.startswith(name)) == (2, 1, True)
