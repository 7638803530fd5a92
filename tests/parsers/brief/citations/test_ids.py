import pytest

from tests.parsers.brief.citations.reading import citations

AMES = "Ames v. Bly, 802 F.2d 722 (4th Cir. 1986)"
COLE = "Cole v. Dunn, 2022 WL 332782, at *3 (D. Me. 2022)"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"{COLE}. That court followed {AMES}. Id. at *4.", "Cole v. Dunn"),
        (f"{COLE}. That court followed {AMES}. Id. at 724.", "Ames v. Bly"),
        (f"{COLE}. {AMES}. Ames, 802 F.2d at *723. Id. at *724.", "Ames v. Bly"),
        (f"It cites {AMES}. Br. 12. But Ames turned on notice. Id. at 730.", "Ames v. Bly"),
        (f"It cites {AMES}. Br. 12. But nobody had notice. Id. at 730.", "Br."),
        (f"It cites {AMES}. Br. 712. But Ames turned on notice. Id. at 730.", "Br."),
        (f"{AMES}. So. ECF No. 29 at 12 (quoting Ames, 802 F.2d at 725). Ames is narrow. Id. at 726.", "Ames v. Bly"),
        (f"So. Compl. ¶ 4. That is a claim. {AMES}. It is enough. Ames, 802 F.2d at 725. It grew. Id. ¶ 9.", "Compl."),
        ("So. Compl. ¶ 4. State v. Ames, 2021-Ohio-9876, ¶ 7. It grew. Id. ¶ 9.", "State v. Ames"),
        ("So. FAC ¶ 190. It has a copy. Id., Ex. I at 2. It is signed. Id. He owns it. Id. ¶ 188.", "FAC"),
        (f"So. FAC ¶ 4. {f'It is law. {COLE}. ' * 7}The FAC says more. Id. ¶ 36.", "FAC"),
        ("So. Ex. A at Req. No. 1 (asking about 15 U.S.C. § 45); id. at 3.", "Ex. A"),
    ],
)
def test_an_id_means_the_last_citation_unless_its_pin_can_only_be_an_earlier_ones(text, name):
    assert citations(text)[-1].authority.name == name
