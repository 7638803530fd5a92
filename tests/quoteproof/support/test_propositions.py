import pytest

from quoteproof.matter import briefs
from quoteproof.support import sentences
from quoteproof.support.propositions import SignalClaim, propositions
from tests import builders

A = "Ames v. Bell, 1 F.4th 10, 12 (2d Cir. 2021)"
B = "Cole v. Dunn, 2 F.4th 20, 22 (3d Cir. 2022)"
RULE = "Notice must be in writing."


@pytest.fixture(params=["spacy", "rule"])
def read(request, tmp_path, monkeypatch):
    if request.param == "spacy":
        pytest.importorskip("spacy", reason="the support extra is not installed")
    else:
        monkeypatch.setattr(sentences, "_tokenizer", lambda: None)

    def read(*paragraphs):
        (tmp_path / "brief.docx").write_bytes(builders.docx(*paragraphs))
        return propositions(briefs.read(tmp_path / "brief.docx")[1])

    return read


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        (f"The facts are simple. {RULE} {A}. So we win.", [RULE]),
        (f"{RULE} {A}; {B}.", [RULE, RULE]),
        (f"{RULE} {A}. See also {B}.", [RULE, RULE]),
        (f"{RULE} {A}. Oral notice is void. Id. at 13.", [RULE, "Oral notice is void."]),
        (f"Notice must be in writing, {A}, but a signature is optional, {B}.", [RULE, "A signature is optional."]),
        (f"We win. See {A} (holding that notice must be in writing); {B} (same).", [RULE, RULE]),
        (f"{RULE} {A} (en banc) (emphasis added).", [RULE]),
        (f"{RULE} {A} (quoting {B}).", [RULE]),
        (f"{RULE} 12 U.S.C. § 4010 (Expedited Funds Availability Act).", [RULE]),
        (f"In {A}, the court held that notice must be in writing.", [RULE]),
        (f"The court never held that notice is due. {A}.", ["The court never held that notice is due."]),
        (f"{RULE}^[{A}.] The rest follows.", [RULE]),
        (f"Acme Mfg. Co. and Dr. J. Roe owe notice. {A}.", ["Acme Mfg. Co. and Dr. J. Roe owe notice."]),
        (f"The answer is no. {RULE} {A}.", [RULE]),
        (f"Notice “must be in [writing].” {A}.", [RULE]),
        (f"{RULE} In the Matter of Ames, 1 F.4th 10 (2d Cir. 2021).", [RULE]),
        (f"{A}.", []),
    ],
)
def test_the_statement_that_a_citation_is_attached_to(read, text, statements):
    assert [each.statement for each in read(text)] == statements


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        (f"{RULE} {A}.", [SignalClaim.STATES]),
        (f"{RULE} Accord {A}.", [SignalClaim.STATES]),
        (f"{RULE} See, e.g., {A}; {B}.", [SignalClaim.IMPLIES, SignalClaim.IMPLIES]),
        (f"{RULE} See {A}; cf. {B}.", [SignalClaim.IMPLIES, SignalClaim.RELATES]),
        (f"{RULE} {A}. But see {B}.", [SignalClaim.STATES, SignalClaim.CONTRADICTS]),
        (f"{RULE} But cf. {A}.", [SignalClaim.RELATES]),
        (f"{RULE} Compare {A}, with {B}.", [SignalClaim.RELATES, SignalClaim.RELATES]),
        (f"{RULE} But see {A} (holding that oral notice is enough).", [SignalClaim.STATES]),
        (f"Plaintiff's reliance on {A} is misplaced.", [SignalClaim.MENTIONS]),
        (f"On this point the brief for the defendant simply overlooks {A}.", [SignalClaim.MENTIONS]),
        (f"A writer may forget the stop that ends a sentence {A}.", [SignalClaim.STATES]),
        (f"Who would call that notice? See {A}.", [SignalClaim.MENTIONS]),
    ],
)
def test_what_the_signal_claims(read, text, claims):
    assert [each.claim for each in read(text)] == claims


def test_a_citation_on_its_own_line_belongs_to_the_paragraph_above(read):
    assert [each.statement for each in read(f"It is settled. {RULE}", f"See {A}.")] == [RULE]
