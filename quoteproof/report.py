"""report.html: self-contained, with problems first."""

from html import escape

from engine.comments import comments
from engine.pack import Pack
from engine.results import Results
from quoteproof.matter import Matter


def render(matter: Matter, pack: Pack, results: Results, *, pictures: bool = False) -> bytes:
    items = "".join(f"<pre>{escape(comment.text)}</pre>" for comment in comments(results))
    return f"<!doctype html><meta charset=utf-8>{items}<p>{escape(results.disclaimer)}".encode()
