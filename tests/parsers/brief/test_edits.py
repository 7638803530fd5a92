"""What was worked out for one draft never stands in for what is different in the next."""

import pytest

from engine.model.memory import Memory
from engine.model.pack import Brief, Paragraph, Point, Story
from parsers.authorities.labels import built_in
from parsers.brief import contexts
from parsers.brief.attribution import decide
from parsers.brief.citations import resolve
from parsers.brief.reader import parse
from tests.parsers.brief.citations.reading import citations, pack_of

CITE = "Penn v. Ames, 90 F.3d 5, 7 (2d Cir. 1996)."


def test_a_paragraph_that_has_moved_is_read_in_its_new_place():
    paragraph = f"It “must return the goods.” {CITE} So “rent falls due.” Id. at 8."
    first, second = pack_of(paragraph), pack_of("A new opening.", paragraph)
    assert [each.place.start.paragraph for each in (*first.quotations, *second.quotations)] == [0, 0, 1, 1]
    assert [(q.text, q.before, q.citation) for q in first.quotations] == [
        (q.text, q.before, q.citation) for q in second.quotations
    ]


def test_an_unchanged_paragraph_is_read_again_when_the_next_one_closes_its_quotation():
    opening = "It said, “A keeper must, as Lowe v. Tarn, 91 F.3d 15 (2d Cir. 1996), held, return the goods."
    unclosed, closed = pack_of(opening, "That is all."), pack_of(opening, f"“That is all.” {CITE}")
    assert ([c.stated.name for c in unclosed.citations], len(unclosed.unclosed)) == (["Lowe v. Tarn"], 1)
    assert ([c.stated.name for c in closed.citations], len(closed.unclosed)) == (["Penn v. Ames"], 0)


def test_the_same_words_are_a_term_only_while_nothing_is_cited_for_them():
    sentence = "It turns on the word “vessel.”"
    drafts = pack_of(sentence), pack_of(sentence, Paragraph(CITE)), pack_of(sentence)
    assert [draft.quotations[0].term for draft in drafts] == [True, False, True]


def test_a_short_form_takes_its_name_from_the_sentences_and_never_from_another_citation():
    short = "It is so. Penn, 12 F.4th at 7."
    assert citations("The rule comes from Penn v. Ames and is old.", short)[-1].authority.name == "Penn v. Ames"
    assert citations(f"The rule is old. {CITE}", short)[-1].authority.name == "Penn"


def drafted(paragraphs, memory=None):
    found = tuple(Paragraph(each) if isinstance(each, str) else each for each in paragraphs)
    return parse(Brief("brief.docx", "", found), built_in(), memory)


def meanings(pack):
    return (
        [(each.authority, each.antecedent, each.pins, each.parentheticals) for each in pack.citations],
        [(each.citation, each.tie, each.alternatives, each.before) for each in pack.quotations],
    )


def note(text, offset):
    return Paragraph(text, Story.FOOTNOTE, "1", Point(0, offset))


OTHER = "Lowe v. Tarn, 91 F.3d 15, 17 (2d Cir. 1996)."
SAID = "It “must return the goods.”"
EDITS = {
    "a pin": ([f"{SAID} {CITE} Id."], [f"{SAID} {CITE.replace('5, 7', '5, 8')} Id."]),
    "the case before a nameless citation": (
        ["Penn v. Ames is old. It is so. 90 F.3d at 7."],
        ["Lowe v. Tarn is old. It is so. 90 F.3d at 7."],
    ),
    "the whole name of a short form": (
        ["The rule comes from Penn v. Ames and is old.", "It is so. Penn, 12 F.4th at 7."],
        ["The rule comes from Penn v. Tarn and is old.", "It is so. Penn, 12 F.4th at 7."],
    ),
    "the case that is named before an Id.": (
        [f"{CITE} Compl. at 200. But Penn is clear. Id. at 8."],
        [f"{CITE} Compl. at 200. But that is clear. Id. at 8."],
    ),
    "what a lone paragraph sign means": (
        ["Citations to “¶ __” are to the Complaint.", f"{SAID} ¶86."],
        ["Citations to “¶ __” are to the pleading.", f"{SAID} ¶86."],
    ),
    "a coined name": (
        [f"{CITE[:-1]} (“Keeper”). It is so. Keeper at 8."],
        [f"{CITE[:-1]} (“Bailee”). It is so. Keeper at 8."],
    ),
    "a judge": ([f"{CITE[:-1]} (Roe, J., dissenting). Id."], [f"{CITE[:-1]} (Doe, J., dissenting). Id."]),
    "the words of a parenthetical": ([f"{CITE[:-1]} (“it must pay”). Id."], [f"{CITE[:-1]} (“it may pay”). Id."]),
    "the paragraph below": ([SAID, "", CITE], [SAID, "", f"That is not what was held in {CITE}"]),
    "a blank paragraph": ([SAID, "", CITE], [SAID, "That is all.", CITE]),
    "the end of the brief": ([SAID], [SAID, CITE]),
    "the paragraph above": ([f"{CITE[:-1]}, held:", "“It must pay.”"], [f"{CITE} That is all.", "“It must pay.”"]),
    "a note": ([SAID, note(CITE, len(SAID))], [SAID, note(f"See also {CITE}", len(SAID))]),
    "a note's mark": ([SAID, note(CITE, len(SAID))], [SAID, note(CITE, 2)]),
    "the string before an Id.": (
        [f"{OTHER[:-1]}; {CITE}", "That is all.", f"{SAID} Id."],
        [f"{OTHER} {CITE}", "That is all.", f"{SAID} Id."],
    ),
    "a case that is cited far away": (
        ["In Penn, the court said “it must pay.”", "That is all.", "So it is.", CITE],
        ["In Penn, the court said “it must pay.”", "That is all.", "So it is.", OTHER],
    ),
}


@pytest.mark.parametrize("drafts", EDITS.values(), ids=EDITS)
def test_an_edited_brief_is_read_as_a_new_one_is(drafts):
    fresh, memory = [drafted(each) for each in drafts], Memory()
    assert meanings(fresh[0]) != meanings(fresh[1])
    assert [drafted(each, memory) for each in drafts * 2] == fresh * 2


def test_an_edit_of_quoted_words_resolves_nothing_again_and_ties_only_its_own_paragraph(monkeypatch):
    rest, memory, asked = ["That is all.", f"So “rent falls due.” {OTHER}"], Memory(), []
    drafted([f"{CITE[:-1]} (“it must pay”).", *rest], memory)
    monkeypatch.setattr(resolve, "Register", None)
    monkeypatch.setattr(contexts, "decide", lambda near: asked.append(near.words) or decide(near))
    drafted([f"{CITE[:-1]} (“it may never pay”).", *rest], memory)
    assert asked == ["it may never pay"]
