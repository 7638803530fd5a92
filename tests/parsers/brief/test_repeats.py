"""Paragraphs and notes with the same text are each read in their own place."""

from hypothesis import given
from hypothesis import strategies as st

from tests.judging import outcome, results

PENN_SAYS, LOWE_SAYS = "a keeper must return the goods unharmed", "rent falls due on the first day"
PENN = f"Penn v. Ames, 90 F.3d 5 (2d Cir. 1996)\nOpinion\nQUILL, Circuit Judge:\n*7 We hold that {PENN_SAYS}.\n"
LOWE = f"Lowe v. Tarn, 91 F.3d 15 (2d Cir. 1996)\nOpinion\nQUILL, Circuit Judge:\n*17 We hold that {LOWE_SAYS}.\n"
PARAGRAPHS = [
    f"So “{PENN_SAYS}.”^[Penn v. Ames, 90 F.3d 5, 7 (2d Cir. 1996).]",
    f"And “{LOWE_SAYS}.” Lowe v. Tarn, 91 F.3d 15, 17 (2d Cir. 1996) (citing Penn, 90 F.3d at 7).",
    f"Again, “{PENN_SAYS}.”^[Id.]",
    f"Again, “{LOWE_SAYS}.” Id.",
    "That settles it.",
]


def test_each_id_note_follows_the_note_before_it():
    found = results(
        [
            "One.^[Penn v. Ames, 90 F.3d 5, 7 (2d Cir. 1996).]",
            f"So “{LOWE_SAYS}.”^[Id.] And “{PENN_SAYS}.”^[Id.]",
            "Two.^[Lowe v. Tarn, 91 F.3d 15, 17 (2d Cir. 1996).]",
            f"So “{LOWE_SAYS}.”^[Id.]",
        ],
        PENN,
        LOWE,
    )
    assert [outcome(quotation) for quotation in found.quotations] == [
        ("unconfirmed", "unchecked"),
        ("confirmed", "confirmed", "7"),
        ("confirmed", "confirmed", "17"),
    ]


@given(st.lists(st.sampled_from(PARAGRAPHS), max_size=5), st.data())
def test_repeating_a_paragraph_changes_no_earlier_result(rest, data):
    paragraphs = [*PARAGRAPHS[:2], *rest]
    once = results(paragraphs, PENN, LOWE)
    twice = results([*paragraphs, data.draw(st.sampled_from(paragraphs))], PENN, LOWE)

    def told(quotations):
        return [(q.id, q.citation, q.cited_as, q.source, outcome(q), q.findings) for q in quotations]

    assert told(twice.quotations[: len(once.quotations)]) == told(once.quotations)
    ids = [each.id for each in (*twice.quotations, *twice.citations)]
    assert len(ids) == len(set(ids))
