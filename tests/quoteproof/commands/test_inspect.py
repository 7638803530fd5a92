import pytest
from click.testing import CliRunner
from PIL import Image, ImageColor

from parsers.formats.pdf.outlines import Outlined
from quoteproof.cli import cli
from tests.builders import docx, opinion, pdf, run
from tests.parsers.sources.pages import column, filler


def inspect(folder, name, data, *options):
    (folder / name).write_bytes(data)
    return CliRunner().invoke(cli, ["inspect", str(folder / name), *options])


def test_it_prints_the_identity_clues_paginations_and_parts(tmp_path):
    pages = " ".join(filler(5)), " ".join(filler(5, 1)), "We affirm.\nVANE, Circuit Judge, dissenting:\nI would not."
    shown = inspect(tmp_path, "scan 7.pdf", opinion("Ames v. Bly", "900 F.4th 10", *pages))
    assert shown.exit_code == 0
    for line in (
        "name: Ames v. Bly",
        "citation: 900 F.4th 10 (heading",
        "900 F.4th: 10 to 12",
        "dissent: Vane, sheet 3",
    ):
        assert line in shown.output
    assert list(tmp_path.iterdir()) == [tmp_path / "scan 7.pdf"]


def test_it_shows_the_struck_words_of_a_word_file(tmp_path):
    data = docx("LEASE AGREEMENT", f"<w:p>{run('Rent is ')}{run('never', '<w:strike/>')}{run(' due.')}</w:p>")
    assert "words are struck through in 1 place, first “never”" in inspect(tmp_path, "lease.docx", data).output


def test_pictures_outline_furniture_columns_and_notes_where_they_stand(tmp_path):
    def sheet(at):
        note = [(72, 120, 144), (72, 100, 8, f"{at + 1} See the rule of the old keepers, which the court has kept.")]
        return [(220, 750, 9, "Ames v. Bly"), (300, 40, 9, str(at + 1)), *column(72, filler(20, at)), *note]

    shown = inspect(tmp_path, "a.pdf", pdf(*map(sheet, range(3))), "--pictures", "--sheet", "2")
    assert "Drew 1 sheet" in shown.output
    picture = Image.open(tmp_path / "checked/a.sheets/0002.png").convert("RGB")

    def colours(top, bottom):
        band = picture.crop((0, picture.height * top // 792, picture.width, picture.height * bottom // 792))
        found = {colour for _, colour in band.getcolors(1 << 20)}
        return {kind for kind in Outlined if ImageColor.getrgb(kind) in found}

    assert [colours(20, 60), colours(70, 400), colours(675, 705)] == [
        {Outlined.FURNITURE},
        {Outlined.COLUMN},
        {Outlined.NOTE},
    ]


@pytest.mark.parametrize(
    ("name", "data", "options", "message"),
    [
        ("a.pdf", b"%PDF-1.4 broken", (), "a.pdf: the PDF is damaged"),
        ("a.txt", b"Rent is due.", ("--pictures",), "it is not a PDF"),
        ("a.pdf", pdf(["Rent is due."]), ("--sheet", "9"), "has no such sheet"),
    ],
    ids=["damaged", "no sheets", "no such sheet"],
)
def test_what_cannot_be_shown_is_explained(tmp_path, name, data, options, message):
    shown = inspect(tmp_path, name, data, *options)
    assert (shown.exit_code, message in shown.output) == (2, True)
