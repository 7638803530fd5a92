from importlib import metadata

from quoteproof.reading import versions
from quoteproof.reading.versions import SOURCES, Maker


def test_any_file_in_a_reading_package_changes_the_version(tmp_path, monkeypatch):
    for package in ("made", "made/deep", "made/apart"):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    maker = Maker("test", ("made",), (), unused=("made.apart",))

    def after(name):
        (tmp_path / "made" / name).write_text("changed = 1")
        return versions.version.__wrapped__(maker)

    first, other_stage, nested, table = map(after, ["one.py", "apart/two.py", "deep/three.py", "deep/four.toml"])
    assert first == other_stage
    assert len({first, nested, table}) == 3


def test_the_release_of_each_library_is_part_of_the_version():
    wanted = sorted(f"{name}-{metadata.version(name)}.dist-info" for name in SOURCES.libraries)
    assert versions._releases(SOURCES.libraries) == wanted
    assert versions.version(SOURCES) != versions.version(SOURCES._replace(libraries=("lxml",)))
