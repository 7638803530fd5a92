"""What only Windows can show. `under_wine.py` runs it on the installed Python."""

import _winapi
from contextlib import contextmanager

import quoteproof
from tests.builders import matter
from tests.quoteproof.commands.conftest import AMES, RIGHT

SHARE_READ = 1


@contextmanager
def open_in_word(path):
    """Word lets others read the file, and neither write nor replace it."""
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    handle = _winapi.CreateFile(str(path), access, SHARE_READ, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def test_the_program_under_test_is_the_installed_one():
    assert r"\Programs\Quoteproof\python" in quoteproof.__file__


def test_a_locked_copy_is_left_alone_and_the_comments_go_to_another(tmp_path):
    brief = matter(tmp_path, [RIGHT], {"ames.txt": AMES})
    first = quoteproof.check(brief).checked_copy
    before = first.read_bytes()
    with open_in_word(first), open_in_word(brief):
        second = quoteproof.check(brief, only_problems=True)
    assert second.checked_copy.name == "brief (2).checked.docx"
    assert "brief.checked.docx is open in another program" in second.warnings[0]
    assert first.read_bytes() == before
    assert not list(first.parent.glob(".*"))
