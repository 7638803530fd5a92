import pytest

from parsers.errors import UnreadableError
from parsers.formats.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "§ 5", "21 U.S.C. §", "Peña v. Muñoz\n", "“It owes ½—or €3…” §§ 4–5, ¶ 3.\n" * 200]
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


def test_a_table_that_excel_saved_on_a_mac_keeps_its_section_signs():
    text = "authority,file,status\n42 U.S.C. § 1983,statute.pdf,accepted\n"
    assert decode(text.encode("mac-roman")) == text


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(UnreadableError, match="not a text file"):
        decode(bytes(range(256)))
