import pytest

from tests.parsers.brief.citations.reading import citations, pack_of

AMES = "Ames v. Bly, 802 F.2d 722 (4th Cir. 1986)"
COLE = "Cole v. Dunn, 2022 WL 332782, at *3 (D. Me. 2022)"
ORDER = "Order on Defs.’ Demurrer to Am. Compl."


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
        (f"{COLE}, distinguishing {AMES}, on this ground. It went on. Id. at n.6.", "Cole v. Dunn"),
        ("So. Pet. App. 230a. The law allows it. 15 U.S.C. § 45. The court so ordered. Id. at 232a.", "Pet. App."),
        ("So. Opp. 12. The law allows it. 15 U.S.C. § 45. They admit it. Id. at 14.", "Opp."),
        ("So. Opp. 44. The law allows it. 15 U.S.C. § 45. It says more. Id. at 45(b).", "15 U.S.C. § 45"),
        (f"So. Opp. 12. That is wrong. {AMES}. They admit it. Id. at 14.", "Opp."),
        (f"So. Eddy v. Fox, 9 F.4th 1470 (2d Cir. 2021). That follows. {AMES}. It is so. Id. at 1477.", "Eddy v. Fox"),
        (f"So. Eddy v. Fox, 9 F.4th 700 (2d Cir. 2021). That follows. {AMES}. It is so. Id. at 712.", "Ames v. Bly"),
        (f"So. Compl. ¶ 4. That is barred by {AMES}. He alleges more. Id. ¶ 5.", "Compl."),
        ("So. Compl. ¶ 4. That is barred by Ames v. Bly, 9 P.3d 7 (Ariz. 2000). It says more. Id. ¶ 5.", "Ames v. Bly"),
        (f"So. Bly Dep. 12:3-5. That is hearsay. {AMES}. He went on. Id. at 14:2-4.", "Bly Dep."),
        (f"So. 15 U.S.C. § 45(a). That is plain. {AMES}. The Act says more. Id. § 45(b).", "15 U.S.C. § 45"),
        (f"So. Eddy v. Fox, 9 F.4th 700 (2d Cir. 2021); see also {AMES}. Eddy said more. Id. at 712.", "Eddy v. Fox"),
        ("So. Opp. 3. It was ruled on. See Order on Defs.’ Demurrer to Am. Compl. (“Ruling”). Id. at 2.", ORDER),
    ],
)
def test_an_id_means_the_last_citation_unless_its_pin_can_only_be_an_earlier_ones(text, name):
    assert citations(text)[-1].authority.name == name


@pytest.mark.parametrize(
    ("first", "then", "name", "pins"),
    [
        ("U.S. Const. art. I, § 4, cl. 1", "Id. art. II, § 1, cl. 2", "U.S. Const. art. II, § 1", ["§ 1"]),
        ("U.S. Const. art. I, § 4", "Id., amend. XIV", "U.S. Const. amend. XIV", []),
        ("N.C. Const. art. I, § 4", "Id. art. V. It goes on. Id. § 2", "N.C. Const. art. V, § 2", ["§ 2"]),
        ("Del. Code Ann. tit. 6, § 220", "Id. tit. 8, § 141(a)", "Del. Code Ann. tit. 8, § 141", ["§ 141(a)"]),
        ("The Federalist No. 81, at 481", "Id. No. 78, at 469", "The Federalist No. 78", ["469"]),
        ("H.R. Rep. No. 94-1476, at 5", "Id. pt. 2, at 14", "H.R. Rep. No. 94-1476", ["14"]),
        ("U.S. Const. art. I, § 9, cl. 6", "Id. § 8, cls. 3, 5", "U.S. Const. art. I, § 8", ["§ 8"]),
        ("Ex. A at 3", "Id. No. 7", "Ex. A", []),
    ],
)
def test_an_id_may_turn_to_another_division_of_the_same_code(first, then, name, pins):
    last = citations(f"So. {first}. It says more. {then} (“keep the gate”).")[-1]
    assert (last.authority.name, [pin.text for pin in last.pins]) == (name, pins)
    assert last.parentheticals == ("“keep the gate”",)


def test_the_citation_that_an_id_was_read_past_may_still_be_the_source_of_its_words():
    pack = pack_of(f"So. Opp. 12. That is wrong. {AMES}. It says to “keep the gate shut.” Id. at 14.")
    assert pack.quotations[0].alternatives == (pack.citations[1].id,)
