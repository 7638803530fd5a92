from tests.judging import CITE, case, result


def test_a_corrected_citation_does_not_carry_its_parentheticals_misquotation():
    source = case("It is so. *12 A tenant must pay the rent on the first day of each month. *13 Affirmed.")
    words = "must pay the rent on the {} day of each month"
    found = result(f"Rent is due. {CITE}, 11 (2024) (a tenant “{words.format('last')}”).", source)
    assert found.correction.citation == f"{CITE}, 12 (2024) (a tenant “{words.format('first')}”)"
