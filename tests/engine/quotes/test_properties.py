from hypothesis import assume, given
from hypothesis import strategies as st

from engine.model.results import Verdict
from engine.text.words import keys
from tests.judging import quoted

SOURCE = (
    "The warehouse accepted forty crates of glass on a wet morning in March, and its clerk signed for each without "
    "remark. Nobody disputes that the roof above the loading bay had leaked since autumn. When the owner returned "
    "in June, she found that water had reached every shelf, that the labels had run, and that half of her stock "
    "was past saving. A keeper for hire who cannot explain such a loss must answer for it, however honest his "
    "intentions may have been, because he alone controls the building and chooses how much care to buy."
)
WORDS = SOURCE.split()
excerpts = st.tuples(st.integers(0, len(WORDS) - 8), st.integers(8, 30)).map(lambda at: WORDS[at[0] : at[0] + at[1]])
others = st.sampled_from(["not", "never", "the", "a", "shall", "owners", "leak", "50", "of", "Keeper", "unless"])


@given(excerpts, st.data())
def test_any_true_excerpt_with_any_marked_alterations_is_confirmed(words, data):
    altered = list(words)
    for at in data.draw(st.sets(st.integers(1, len(words) // 2 - 1), max_size=3)):
        word = words[2 * at]
        marked = [". . .", "[it]", f"[{word[0].upper()}]{word[1:]}", f"{word} [sic]", f"[really] {word}"]
        altered[2 * at] = data.draw(st.sampled_from(marked + [f"{word}[s]", f"{word[:-1]}[]"] * word.isalpha()))
    assert quoted(" ".join(altered), SOURCE).verdict is Verdict.CONFIRMED


@given(excerpts, st.data())
def test_no_unmarked_change_of_a_word_is_ever_confirmed(words, data):
    at, other = data.draw(st.integers(1, len(words) - 3)), data.draw(others)
    word, following = words[at : at + 2]
    changes = [[other, following], [following], [other, word, following], [following, word], [word + "s", following]]
    changed = " ".join([*words[:at], *data.draw(st.sampled_from(changes)), *words[at + 2 :]])
    assume(" ".join(keys(changed)) not in " ".join(keys(SOURCE)))
    assert quoted(changed, SOURCE).verdict is not Verdict.CONFIRMED


@given(st.text("ab .[]…‘’,-1$\u00ad\u0301ﬁ", max_size=30))
def test_no_run_of_marks_breaks_the_aligner(noise):
    assert quoted(f"the roof above {noise} bay had leaked", SOURCE).verdict in set(Verdict) - {Verdict.UNATTRIBUTED}


@given(excerpts, st.data())
def test_a_corrected_quotation_is_always_confirmed(words, data):
    changed = list(words)
    for at in data.draw(st.sets(st.integers(0, len(words) - 1), min_size=1, max_size=2)):
        changed[at] = data.draw(st.sampled_from(["", data.draw(others), f"{data.draw(others)} {words[at]}"]))
    judged = quoted(" ".join(filter(None, changed)), SOURCE)
    assume(judged.correction)
    assert quoted(judged.correction.quotation, SOURCE).verdict is Verdict.CONFIRMED
