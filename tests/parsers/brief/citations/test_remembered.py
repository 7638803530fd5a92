import pytest

from engine.model.memory import Memory
from parsers.authorities.labels import built_in
from parsers.brief.citations.remembered import scan_once
from parsers.brief.citations.scan import scan

LONG = "Q" + "q" * 90


@pytest.mark.parametrize(
    "text",
    [
        f"“{LONG}.” See Penn v. Ames, 90 F.3d 5, 7 (2d Cir. 1996). “{LONG}.” Id. at 8.",
        f"Penn v. Ames, 90 F.3d 5, 7 (2d Cir. 1996) (“{LONG}” (quoting Lowe v. Tarn, 91 F.3d 15, 17)); J.A. 12.",
        f"“{LONG}.” Ada Vane, “{LONG},” 79 Harv. L. Rev. 105, 110 (1965).",
    ],
)
def test_citations_keep_their_places_beside_long_quotations(text):
    found = scan_once(text, built_in(), Memory())
    assert found and found == scan(text, built_in())
