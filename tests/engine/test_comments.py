import pytest
from msgspec.structs import replace

from engine.comments import comments, little_compared
from engine.model.results import Finding, Severity
from engine.model.review import Action, Decision
from tests.judging import CITE, case, results

AMES = case("A keeper must return the goods in good order.")
RIGHT = f"A keeper “must return the goods in good order.” {CITE}, 11 (2d Cir. 2024)."
MISSING = "Rent “falls due on the first of the month.” Cole v. Dunn, 901 F.4th 20, 21 (2d Cir. 2024)."
NOTE = Decision(Action.NOTED, "Reviewer", "2031-05-02T10:00:00", "Read this against the lease.")


def changed(found, field, at, **changes):
    each = list(getattr(found, field))
    each[at] = replace(each[at], **changes)
    return replace(found, **{field: tuple(each)})


@pytest.mark.parametrize("only_problems", [False, True])
@pytest.mark.parametrize(("field", "at"), [("citations", 1), ("citations", 0), ("quotations", 0), ("quotations", 2)])
def test_a_reviewers_note_always_reaches_a_comment(field, at, only_problems):
    found = results([RIGHT, f"See {CITE}, 11 (2d Cir. 2024).", MISSING, MISSING], AMES)
    written = comments(changed(found, field, at, decision=NOTE), only_problems=only_problems)
    assert sum(NOTE.reason in comment.text for comment in written) == 1


def test_a_finding_on_a_later_citation_of_a_missing_source_is_still_given():
    flaw = Finding("pin-range", Severity.WARNING, "Correct the pin.")
    first, second = comments(changed(results([MISSING] * 3), "citations", 2, findings=(flaw,)))
    assert "quotes this source 3 times" in first.text
    assert (second.title.split(":")[0], second.advice) == ("CHECK THE CITATION", ("Correct the pin.",))


@pytest.mark.parametrize(
    ("brief", "expected"),
    [
        ([RIGHT, MISSING], ""),
        (["The lease ended."], "No quotation was found in this brief, so no words were compared with a source."),
        ([MISSING], "No quotation could be compared with a source. Not checked: 1 whose source is not in the folder."),
    ],
)
def test_a_check_says_when_it_could_compare_little(brief, expected):
    assert little_compared(results(brief, AMES)) == expected
