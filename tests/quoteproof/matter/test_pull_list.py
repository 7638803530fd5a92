import quoteproof
from quoteproof.matter.pull_list import as_text, pull_list
from tests.builders import matter
from tests.quoteproof.commands.conftest import AMES, MISSING, RIGHT


def wanted(folder, paragraphs):
    return pull_list(quoteproof.make_pack(matter(folder, paragraphs, {"ames.txt": AMES})))


def test_each_missing_authority_is_listed_once_in_full_with_the_most_quoted_first(tmp_path):
    paragraphs = [
        "Ante, at 5. See Roper, 354 U.S. at 12; § 1.",
        RIGHT,
        "See Eddy v. Fox, 902 F.4th 30 (9th Cir. 2023), cert. denied, 610 U.S. 901 (2024); 42 U.S.C. § 1983.",
        MISSING,
        "It “may be paid in coin of any kind.” Cole, 901 F.4th at 22.",
        "She said “the roof had leaked for months.” Reyes Decl. ¶ 4.",
    ]
    assert as_text(wanted(tmp_path, paragraphs)).split("\n\n")[:3] == [
        "Authorities to pull:\nCole v. Dunn, 901 F.4th 20 (2d Cir. 2024) [2 quotations]\n"
        "Eddy v. Fox, 902 F.4th 30 (9th Cir. 2023)\n42 U.S.C. § 1983",
        "From the record:\nReyes Decl. [1 quotation]",
        "Cases for a batch download (1 of 1):\n901 F.4th 20\n902 F.4th 30",
    ]


def test_bare_citations_come_in_batches_of_a_hundred(tmp_path):
    cited = [f"See Ames v. Bly, {volume} F.2d 10 (2d Cir. 1950)." for volume in range(100, 205)]
    assert [len(batch) for batch in wanted(tmp_path, cited).batches] == [100, 5]


def test_a_full_folder_says_so(tmp_path):
    assert as_text(wanted(tmp_path, [RIGHT])) == "Every cited authority is in the folder."


def test_its_counts_are_the_checks_though_the_brief_puts_its_own_phrases_in_marks(tmp_path):
    paragraphs = [f"{MISSING} That is no “rent strike” at all, and the tenant owes the rest."]
    done = quoteproof.check(matter(tmp_path, paragraphs, {"ames.txt": AMES}))
    assert [each.citation for each in done.pack.quotations if not each.term] == ["c1", "c1"]
    counts = [pull_list(done.pack, results).authorities[0].quotations for results in (None, done.results)]
    assert counts == [len(done.results.missing_sources[0].quotations)] * 2 == [1, 1]
