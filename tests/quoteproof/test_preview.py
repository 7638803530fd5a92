import quoteproof
from quoteproof import pipeline
from tests.builders import matter
from tests.quoteproof.commands.conftest import AMES, MISSING, RIGHT, WRONG

COLE = "Cole v. Dunn, 901 F.4th 20 (2024)\nOpinion\nQUILL, Circuit Judge:\n*21 Rent falls due on the last day.\n"


def test_a_preview_has_only_the_errors_from_files_that_are_read_already(tmp_path):
    brief, shelf = matter(tmp_path, [RIGHT, WRONG, MISSING], {"ames.txt": AMES, "cole.txt": COLE}), quoteproof.Shelf()
    assert pipeline.preview(brief, shelf=shelf).results.quotations == ()
    shelf.read(tmp_path / "sources", [tmp_path / "sources/ames.txt"])
    assert [(each.id, each.verdict) for each in pipeline.preview(brief, shelf=shelf).results.quotations] == [
        ("q2", "differs")
    ]
    assert {path.name for path in tmp_path.iterdir()} == {"brief.docx", "sources"}
