import json

import pytest

from tests.builders import matter
from tests.judging import CITE, case

BRIEF = [
    f"Bly Freight Co. (“Bly”) lost them. It “shall return the good[s] in order.” {CITE}, 11 (2d Cir. 2024).",
    "It must “say why it cannot return them.” Cole v. Dunn, 901 F.4th 20, 22 (2d Cir. 2024).",
]


@pytest.fixture
def draft(tmp_path):
    return matter(tmp_path, BRIEF, {"ames.txt": case("The keeper must return the good in order.")})


def test_it_gives_the_rule_the_file_the_page_the_part_and_each_step_and_writes_nothing(run, draft):
    before = sorted(draft.parent.rglob("*"))
    done = run("explain", draft, "Return the goods")
    assert done.exit_code == 0
    for said in ("q2  QUOTE DIFFERS", "Rule citation-follows", "File:\n  ames.txt", "page 11", "Part:\n  court"):
        assert said in done.output
    assert "different: “shall” in the brief, “must” in the source\n  same: “return the”" in done.output
    assert [path for path in sorted(draft.parent.rglob("*")) if "home" not in path.parts] == [
        path for path in before if "home" not in path.parts
    ]


def test_an_id_gives_the_same_as_json(run, draft):
    found = json.loads(run("explain", draft, "q2", "--json").output)
    assert (found["verdict"], found["citation"]["tie"], found["place"]["pages"]) == ("differs", "direct", ["11"])
    assert {"how": "different", "brief": "shall", "source": "must"} in found["steps"]


@pytest.mark.parametrize(("words", "said"), [("Bly", "a defined term"), ("say why", "SOURCE UNAVAILABLE")])
def test_it_says_why_words_were_not_compared(run, draft, words, said):
    done = run("explain", draft, words)
    assert said in done.output
    assert "Steps:" not in done.output


@pytest.mark.parametrize(
    ("words", "said"), [("return", "2 quotations have"), ("pay rent", "No quotation"), ("?", "No q")]
)
def test_words_that_pick_out_no_one_quotation_say_what_to_give_instead(run, draft, words, said):
    done = run("explain", draft, words)
    assert done.exit_code == 2
    assert said in done.output
