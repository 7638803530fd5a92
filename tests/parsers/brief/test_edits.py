"""What was worked out for one draft never stands in for what is different in the next."""

from engine.model.pack import Paragraph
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
