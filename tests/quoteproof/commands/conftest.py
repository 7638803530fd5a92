import pytest
from click.testing import CliRunner

from quoteproof.cli import cli
from tests.builders import matter
from tests.judging import CITE, case

RIGHT = f"A keeper “must return the goods in good order.” {CITE}, 11 (2d Cir. 2024)."
WRONG = "It “shall pay for any loss that it causes.” _Id._"
MISSING = "Rent “falls due on the first of the month.” Cole v. Dunn, 901 F.4th 20, 21 (2d Cir. 2024)."
AMES = case("A keeper must return the goods in good order. It must pay for any loss that it causes.")


@pytest.fixture
def run():
    return lambda *arguments: CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def brief(tmp_path):
    return matter(tmp_path, [RIGHT, WRONG, MISSING, MISSING.replace("Rent", "Again, rent")], {"ames.txt": AMES})
