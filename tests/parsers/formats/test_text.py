import pytest

from parsers.errors import UnreadableError
from parsers.formats.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "§ 5", "21 U.S.C. §", "Peña v. Muñoz\n", "“It owes ½—or €3…” §§ 4–5, ¶ 3.\n" * 200]
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("data", [bytes(range(256)), "The roof leaked.".encode("utf-16-le")])
def test_bytes_that_cannot_be_read_surely_are_refused(data):
    with pytest.raises(UnreadableError, match="save it again as UTF-8"):
        decode(data)
