import base64
import io

from lxml import html
from PIL import Image

import quoteproof
from quoteproof.output import report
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
    assert not page.xpath("//img[@src='x']")
    assert "Damages <img src=x> not exceed" in page.text_content()


def test_citation_findings_existence_and_support_are_shown(tmp_path):
    checked = quoteproof.check(reyes.write(tmp_path), write=False)
    results = reyes.advised(checked.results, checked.pack)
    page = html.fromstring(report.render(checked.matter, checked.pack, results, pictures=True))
    problems, citations = (page.get_element_by_id(name) for name in ("problems", "citations"))
    assert "The index has no case at 880 F.4th 12." in problems.text_content()
    assert problems.xpath(".//a/@href") == ["https://index.example/880"]
    for words in ("SUPPORT UNCLEAR", "A tariff always binds.", "we will not enforce it.", "61%"):
        assert words in citations.text_content()
    assert citations.xpath(".//figcaption/text()") == ["okafor.pdf, page 57, sheet 3"]
