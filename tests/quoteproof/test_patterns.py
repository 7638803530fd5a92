import os
import re
import subprocess
import sys

import pytest

from quoteproof import patterns, pipeline
from quoteproof.patterns import KeptPatterns

DATED = r"(?P<year>\d{4})[-–](\w+)"


def ours():
    assert pipeline
    modules = [module for name, module in sys.modules.items() if name.startswith(("engine.", "parsers."))]
    return [value for module in modules for value in vars(module).values() if isinstance(value, re.Pattern)]


def test_every_pattern_comes_back_from_the_file_as_re_compiles_it(tmp_path, monkeypatch):
    first, wanted = KeptPatterns(tmp_path / "kept"), ours()
    assert len(wanted) > 200
    for each in wanted:
        first.compile(each.pattern, each.flags)
    first.save()
    monkeypatch.delattr(KeptPatterns, "_program")
    second = KeptPatterns(tmp_path / "kept")
    for each in wanted:
        again = second.compile(each.pattern, each.flags)
        assert (again, again.groups, again.groupindex) == (each, each.groups, each.groupindex)


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:40] + b"?" + data[41:], lambda _: b""])
def test_a_damaged_file_is_made_again(tmp_path, damage):
    path = tmp_path / "kept"
    for _ in range(2):
        kept = KeptPatterns(path)
        found = kept.compile(DATED).fullmatch("2031–Ohio")
        assert (found["year"], found[2], kept.compile(DATED).match("2031-x").lastgroup) == ("2031", "Ohio", None)
        kept.save()
        whole = path.read_bytes()
        path.write_bytes(damage(whole))
    assert DATED.encode() in whole


def test_flags_tell_patterns_apart_and_a_bad_one_is_refused(tmp_path):
    kept = KeptPatterns(tmp_path / "kept")
    assert [bool(kept.compile("id", flags).match("Id.")) for flags in (0, re.I, 0)] == [False, True, False]
    with pytest.raises(re.error):
        kept.compile("(id")


def test_a_long_run_keeps_only_so_many(tmp_path, monkeypatch):
    monkeypatch.setattr(patterns, "_MOST", 2)
    kept = KeptPatterns(tmp_path / "kept")
    assert all(kept.compile(word).fullmatch(word) for word in ("bailee", "carrier", "tenant"))
    kept.save()
    assert [word in (tmp_path / "kept").read_bytes() for word in (b"carrier", b"tenant")] == [True, False]


@pytest.mark.skipif(sys.version_info[:2] > patterns.NEWEST_PYTHON, reason="this Python compiles as usual")
def test_only_the_command_keeps_patterns(tmp_path):
    def kept_after(*arguments):
        environment = os.environ | {"QUOTEPROOF_HOME": str(tmp_path)}
        subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
        return len(list(tmp_path.glob("cache/patterns/*")))

    assert kept_after("-c", "import quoteproof; quoteproof.check") == 0
    assert kept_after("-m", "quoteproof", "check", "--help") == 1
