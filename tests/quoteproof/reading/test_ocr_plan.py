import hashlib
import random

import pytest

import quoteproof
from engine.judging.judge import judge
from parsers.formats.pdf import ocr
from quoteproof.reading import cache
from tests.builders import matter, pdf
from tests.parsers.sources.pages import column, filler
from tests.quoteproof.reading.scanned_record import counted_ocr, record, scan, sentence


def cited(page, words=None):
    return f"“{words or sentence(page)}” ER-{page}."


def checked(folder, paragraphs, sheets, file=None, **how):
    brief = matter(folder, paragraphs, {"ER.pdf": file or scan(sheets)})
    with counted_ocr(sheets, **how) as asked:
        results = quoteproof.check(brief, write=False).results
    return results, asked


def outcomes(results):
    return [(each.verdict, each.pin) for each in results.quotations]


def test_twenty_cited_pages_of_a_long_record_cost_under_sixty_sheets(tmp_path):
    pages = random.Random(4).sample(range(1, 497), 20)
    results, asked = checked(tmp_path, map(cited, pages), record(496, dividers=(40, 41, 200, 333)))
    assert outcomes(results) == [("confirmed", "confirmed")] * 20
    assert len(set(asked)) == len(asked) < 60
    assert results.sources[0].unread_sheets == ()


def test_a_second_check_recognises_only_what_is_newly_cited(tmp_path):
    sheets = record(60)
    _, first = checked(tmp_path, [cited(20)], sheets)
    results, second = checked(tmp_path, [cited(20), cited(50)], sheets)
    assert outcomes(results) == [("confirmed", "confirmed")] * 2
    assert 50 in second
    assert set(second) <= {49, 50, 51} - set(first)


def test_a_misquotation_on_its_page_needs_no_other(tmp_path):
    results, asked = checked(tmp_path, [cited(30, sentence(30).replace("counted", "loaded"))], record(60))
    assert outcomes(results) == [("differs", "confirmed")]
    assert len(asked) <= 6


def test_the_search_for_words_with_a_wrong_pin_stops_where_they_are(tmp_path):
    sheets, words = record(90), "Nobody had oiled the winch since the spring floods."
    sheets[36] += [(72, 600, 11, words)]
    results, asked = checked(tmp_path, [cited(30, words)], sheets)
    assert (outcomes(results), results.quotations[0].pages) == ([("confirmed", "mismatch")], ("37",))
    assert len(asked) < 35


@pytest.mark.parametrize(("spoiled", "verdict"), [((), "unconfirmed"), ((44,), "source_unavailable")])
def test_words_are_called_absent_only_when_every_sheet_has_been_read(tmp_path, spoiled, verdict):
    paragraph = cited(30, "Nobody had oiled the winch since the spring floods.")
    results, asked = checked(tmp_path, [paragraph], record(50), spoiled=spoiled)
    assert (results.quotations[0].verdict, results.sources[0].unread_sheets) == (verdict, spoiled)
    assert sorted(asked) == list(range(1, 51))


def test_a_quotation_that_runs_onto_the_next_sheet_is_followed_there(tmp_path):
    sheets = record(60)
    sheets[29] += [(72, 630, 11, "Nobody on the wharf had oiled the winch or looked at its cable since the")]
    sheets[30] += [(72, 714, 11, "spring floods.")]
    words = "Nobody on the wharf had oiled the winch or looked at its cable since the spring floods."
    assert outcomes(checked(tmp_path, [cited(30, words)], sheets)[0]) == [("confirmed", "mismatch")]


def test_a_pack_holds_the_cited_sheets_and_is_judged_without_the_file(tmp_path):
    sheets = record(60)
    brief = matter(tmp_path, [cited(45)], {"ER.pdf": scan(sheets)})
    with counted_ocr(sheets):
        pack = quoteproof.make_pack(brief)
    assert outcomes(judge(pack)) == [("confirmed", "confirmed")]
    assert 20 in pack.sources[0].waiting_sheets


def test_a_scan_is_identified_past_sheets_that_are_blank(tmp_path):
    results, asked = checked(tmp_path, [cited(40)], [[]] * 5 + record(60))
    assert outcomes(results) == [("confirmed", "confirmed")]
    assert len(asked) < 20


def opinion_sheets(count):
    def sheet(at):
        head = [(72, 750, 9, f"{10 + at}"), (220, 750, 9, "Cite as 900 F.4th 10 (14th Cir. 2031)")]
        caption = ["Ames v. Bly", "900 F.4th 10 (14th Cir. 2031)", "QUILL, Circuit Judge:"] if at == 0 else []
        dissent = ["VANE, Circuit Judge, dissenting:"] if at == 6 else []
        return head + column(72, [*caption, *filler(4, at), *dissent, sentence(at), *filler(3, at + 90)])

    return [sheet(at) for at in range(count)]


def test_a_scanned_opinion_is_read_up_to_the_words_so_that_a_dissent_is_known(tmp_path):
    results, asked = checked(
        tmp_path, [f"“{sentence(12)}” Ames v. Bly, 900 F.4th 10, 22 (14th Cir. 2031)."], opinion_sheets(30)
    )
    assert "not-the-court" in {finding.rule for finding in results.quotations[0].findings}
    assert max(asked) <= 14


@pytest.mark.parametrize(("page", "recognised"), [(1, []), (3, [4])])
def test_a_sheet_in_a_shifted_font_is_recognised_only_if_it_is_quoted(tmp_path, page, recognised):
    sheets = opinion_sheets(5)
    shifted = [
        (x, y, size, text if size == 9 else "".join(chr(ord(c) + 3) if c.isalpha() else c for c in text))
        for x, y, size, text in sheets[3]
    ]
    paragraph = f"“{sentence(page)}” Ames v. Bly, 900 F.4th 10, {10 + page} (14th Cir. 2031)."
    results, asked = checked(tmp_path, [paragraph], sheets, pdf(*sheets[:3], shifted, sheets[4]))
    assert (outcomes(results), asked) == ([("confirmed", "confirmed")], recognised)


def test_a_scan_that_changes_during_a_check_is_reported_and_its_new_sheets_are_not_kept_as_the_old_files(tmp_path):
    sheets = record(60)
    brief = matter(tmp_path, [cited(45)], {"ER.pdf": scan(sheets)})

    def spoil(step):
        if step.stage == "Reading scanned pages" and step.total == 1:
            (tmp_path / "sources/ER.pdf").write_bytes(scan(sheets[1:]))

    with counted_ocr(sheets):
        done = quoteproof.check(brief, write=False, progress=spoil)
    assert sorted(cache.ocr_sheets(hashlib.sha256(scan(sheets)).hexdigest())) == [1, 2, 3]
    assert any("ER.pdf was read only in part: it changed" in warning for warning in done.warnings)


def test_a_failure_of_the_recogniser_is_not_cached(tmp_path):
    sheets = record(20)
    brief = matter(tmp_path, [cited(12)], {"ER.pdf": scan(sheets)})
    with counted_ocr(sheets):
        working = ocr.recognise
        ocr.recognise = lambda data, number: working(data, number) if number != 12 else 1 / 0
        first = quoteproof.check(brief, write=False).results
    assert (first.quotations[0].verdict, first.sources[0].unread_sheets) == ("source_unavailable", (12,))
    assert outcomes(checked(tmp_path, [cited(12)], sheets)[0]) == [("confirmed", "confirmed")]
