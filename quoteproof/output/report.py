"""report.html: self-contained, with problems first."""

from functools import cache
from typing import TYPE_CHECKING

from engine.model.pack import Pack
from engine.model.results import Results
from quoteproof import files
from quoteproof.matter.paths import Matter
from quoteproof.output import items
from quoteproof.output.items import Group

if TYPE_CHECKING:
    from jinja2 import Template

_TITLES = {
    Group.PROBLEMS: "Problems",
    Group.UNCHECKED: "Could not be checked",
    Group.CONFIRMED: "Confirmed",
    Group.CITATIONS: "Citations",
}


def render(matter: Matter, pack: Pack, results: Results, *, pictures: bool = False) -> bytes:
    """`pictures` adds a strip from the source page to each passage that was located."""
    found = items.items(pack, results)
    strips = {}
    if pictures:
        from quoteproof.output.page_strips import cut

        strips = cut(matter.sources, pack, results, found)
    page = _template().render(
        results=results,
        counts=items.counts(found),
        sections=[(group, title, [item for item in found if item.group is group]) for group, title in _TITLES.items()],
        unread=list(items.unread(results)),
        strips=strips,
    )
    return page.encode(errors="replace")


@cache
def _template() -> "Template":
    from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined

    compiled = files.home() / "templates"
    compiled.mkdir(exist_ok=True)
    environment = Environment(
        loader=PackageLoader("quoteproof.output"),
        bytecode_cache=FileSystemBytecodeCache(str(compiled)),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    return environment.get_template("report.html")
