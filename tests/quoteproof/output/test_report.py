import base64
import io
from datetime import date

from lxml import html
from msgspec.structs import replace
from PIL import Image

import quoteproof
from engine.model.review import Action
from quoteproof.matter import demo
from quoteproof.output import items, report
from quoteproof.store import decisions
from tests.quoteproof import reyes


def written(brief, **options):
    return html.fromstring(quoteproof.check(brief, **options).matter.report.read_bytes())


def test_problems_come_first_with_the_difference_and_what_is_missing(tmp_path):
    page = written(reyes.write(tmp_path))
    assert page.xpath("//article//h3/span/text()") == [
        "QUOTE DIFFERS",
        "WRONG PIN",
        "SOURCE UNAVAILABLE",
        *["QUOTE CONFIRMED"] * 3,
    ]
    assert page.xpath("//article//mark[@class='changed']/text()") == ["shall", "may"]
    assert page.xpath("//article//mark[@class='omitted']/text()") == ["which is a heavy one"]
    assert "Vance v. Orr, 880 F.4th 12" in page.xpath("string(//section[@id='unchecked']/ul)")
    assert "not legal advice" in page.text_content()
    assert not page.xpath("//img")


def test_pictures_can_be_kept_to_the_open_problems(tmp_path):
    done = quoteproof.check(reyes.write(tmp_path), write=False)
    page = html.fromstring(report.render(done.matter, done.pack, done.results, problem_pictures=True))
    assert len(page.xpath("//img")) == len(page.xpath("//section[@id='problems']//img")) == 2


def test_pictures_are_inside_the_file_and_highlighted(tmp_path):
    page = written(reyes.write(tmp_path), pictures=True)
    assert not page.xpath("//script | //link | //*[@href]")
    assert page.xpath("//article[count(figure) = 2]//figcaption/text()") == [
        "okafor.pdf, page 56, sheet 2",
        "okafor.pdf, page 57, sheet 3",
    ]
    addresses = page.xpath("//@src")
    assert len(addresses) == 6
    for address in addresses:
        image = Image.open(io.BytesIO(base64.b64decode(address.removeprefix("data:image/jpeg;base64,"))))
        yellow = sum(count for count, (r, g, b) in image.getcolors(1 << 20) if r > 230 and g > 210 and b < 170)
        assert yellow > 1000


def test_a_brief_s_text_stays_text(tmp_path):
    page = written(reyes.write(tmp_path, [reyes.RIGHT, reyes.DIFFERS.replace("shall", "<img src=x>")]))
    assert not page.xpath("//img")
    assert "Damages <img src=x> not exceed" in page.text_content()


def test_citation_findings_existence_and_support_are_shown(tmp_path):
    checked = quoteproof.check(reyes.write(tmp_path), write=False)
    results = reyes.advised(checked.results, checked.pack)
    page = html.fromstring(report.render(checked.matter, checked.pack, results, pictures=True))
    problems, citations = (page.get_element_by_id(name) for name in ("problems", "read-first"))
    assert "The index has no case at 880 F.4th 12." in problems.text_content()
    assert problems.xpath(".//a/@href") == ["https://index.example/880"]
    for words in ("SUPPORT UNCLEAR", "A tariff always binds.", "we will not enforce it.", "61%"):
        assert words in citations.text_content()
    assert citations.xpath(".//figcaption/text()") == ["okafor.pdf, page 57, sheet 3"]


def test_the_first_page_gives_the_matter_date_and_coverage_and_each_entry_its_place(tmp_path):
    paragraphs = ["ARGUMENT", "It is plain.", reyes.RIGHT, f"And so on.^[{reyes.DIFFERS}]"]
    page = written(reyes.write(tmp_path / "Reyes", paragraphs))
    assert f"Matter: Reyes · Checked on {date.today().day} {date.today():%B %Y}" in page.xpath("string(//header)")
    assert "2 of 2" in page.get_element_by_id("coverage").text_content()
    assert page.xpath("//p[@class='place']/text()") == ["Footnote 1, under “ARGUMENT”", "Under “ARGUMENT”, paragraph 2"]


def test_open_accepted_and_dismissed_problems_stand_apart(tmp_path):
    brief = reyes.write(tmp_path)
    done = quoteproof.check(brief)
    first, second = written(brief).xpath("//section[@id='problems']/article/@id")
    for subject, action in ((first, Action.DISMISSED), (second, Action.ACCEPTED)):
        decisions.decide(done.matter, done.pack, done.results, subject, action, who="Reviewer", reason="So.")
    sections = [
        written(brief).xpath(f"//section[@id='{name}']/article/@id") for name in ("problems", "accepted", "dismissed")
    ]
    assert sections == [[], [second], [first]]


def test_an_unchanged_result_shows_its_new_surroundings(tmp_path):
    for heading in ("ARGUMENT", "FACTS"):
        page = written(reyes.write(tmp_path, [heading, reyes.RIGHT]))
        assert page.xpath("//p[@class='place']/text()") == [f"Under “{heading}”, paragraph 1"]


def test_an_omission_is_marked_only_while_the_source_shows_it(tmp_path):
    done = quoteproof.check(reyes.write(tmp_path), write=False)
    reread = replace(done.pack, sources=tuple(replace(each, text=f"Reread. {each.text}") for each in done.pack.sources))
    pages = (html.fromstring(report.render(done.matter, pack, done.results)) for pack in (done.pack, reread))
    assert [page.xpath("//article//mark[@class='omitted']/text()") for page in pages] == [["which is a heavy one"], []]


def test_a_compiled_template_that_was_cut_short_is_compiled_again(tmp_path, home):
    for _ in range(2):
        report._template.cache_clear()
        report._plain_entry.cache_clear()
        assert written(reyes.write(tmp_path, [reyes.RIGHT])).xpath("//h1/text()") == ["brief.docx"]
        for compiled in (home / "templates").iterdir():
            compiled.write_bytes(compiled.read_bytes()[:30])


def test_an_entry_in_the_table_of_authorities_is_listed_only_if_there_is_something_to_say(tmp_path):
    done = quoteproof.check(demo.write_matter(tmp_path), write=False)
    listed = [item.heading for item in items.items(done.pack, done.results) if item.whereabouts == "The tables"]
    assert listed == ["TABLE OF AUTHORITIES"]
