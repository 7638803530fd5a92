import re

import pytest

from quoteproof import patterns

pytestmark = pytest.mark.skipif(not patterns._KNOWN, reason="this release of Python compiles every pattern afresh")

SHAPES = [(r"(?P<volume>\d+) (U\. ?S\.) (?P<page>\d++)", 0), ("“[^”]*”", 0), ("id", 0), ("id", re.I.value), (b"\\d", 0)]


def test_a_kept_pattern_is_the_one_that_re_compiles(home, monkeypatch):
    path = home / "cache" / "patterns"
    first = patterns.KeptPatterns(path)
    for shape in SHAPES:
        first.compile(*shape)
    first.save()
    later = patterns.KeptPatterns(path)
    monkeypatch.delattr(patterns.KeptPatterns, "_program")
    for shape in SHAPES:
        kept, fresh = later.compile(*shape), re.compile(*shape)
        assert (kept, kept.groups, kept.groupindex) == (fresh, fresh.groups, fresh.groupindex)
    assert later.compile(*SHAPES[0]).search("See 550 U. S. 544.").lastgroup == "page"


def test_a_damaged_file_is_not_used(home):
    path = home / "cache" / "patterns"
    first = patterns.KeptPatterns(path)
    first.compile("shall")
    first.save()
    path.write_bytes(path.read_bytes().replace(b"shall", b"might"))
    assert patterns.KeptPatterns(path).compile("might").match("might")
