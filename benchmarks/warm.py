"""Times the warm server on a brief in which one quoted word has been changed.

    python benchmarks/warm.py BRIEF.docx SOURCES

The time runs from sending the document, as the task pane does, to holding its results, and includes
writing the files in `checked/`. The floor is PDFium dumping the text of the same PDFs in one new process.
"""

import io
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import requests

TARGET = 0.06
ROUNDS = 7
DUMP = (
    "import sys, pypdfium2\n"
    "for page in (page for path in sys.argv[1:] for page in pypdfium2.PdfDocument(path)):\n"
    "    page.get_textpage().get_text_range()"
)
BODY = "word/document.xml"


class Client:
    def __init__(self, address: str) -> None:
        self.origin, token = address.split("/#token=")
        self.session = requests.Session()
        self.session.headers["Authorization"] = f"Bearer {token}"

    def call(self, method: str, path: str, data: bytes | None = None) -> Any:
        answer = self.session.request(method, f"{self.origin}/api/v1{path}", data=data)
        answer.raise_for_status()
        return answer.json()

    def check(self, matter: str, brief: bytes) -> Any:
        check = self.call("POST", f"/matters/{matter}/briefs/brief.docx/checks", brief)
        while check["state"] in ("queued", "running"):
            check = self.call("GET", f"/checks/{check['id']}?wait=1")
        return self.call("GET", f"/checks/{check['id']}/results")


def edits(brief: bytes, results: Any) -> Iterator[bytes]:
    """Yields drafts that each misquote a different confirmed quotation by one word."""
    original = zipfile.ZipFile(io.BytesIO(brief))
    body = original.read(BODY).decode()
    for item in results["items"]:
        found = re.search(r" [a-z]+ [a-z]+ [a-z]+ [a-z]{4,}(?= [a-z])", item["text"])
        if item["group"] == "confirmed" and found and body.count(found[0]) == 1:
            edited, draft = body.replace(found[0], f"{found[0].rpartition(' ')[0]} seldom"), io.BytesIO()
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                for name in original.namelist():
                    archive.writestr(name, edited if name == BODY else original.read(name))
            yield draft.getvalue()


def measure(client: Client, brief: bytes, sources: Path) -> Iterator[tuple[float, float]]:
    """Yields the seconds for the floor and for the check, in turns, so that both meet the same load."""
    matter = client.call("GET", "/matters")["matters"][0]["id"]
    first = client.check(matter, brief)
    print(f"{len(first['comments'])} comments; {first['counts']['confirmed']} quotations confirmed")
    for _, draft in zip(range(ROUNDS), edits(brief, first), strict=False):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", DUMP, *sources.glob("*.pdf")], check=True)
        middle = time.perf_counter()
        results = client.check(matter, draft)
        yield middle - start, time.perf_counter() - middle
        if results["counts"]["confirmed"] >= first["counts"]["confirmed"]:
            sys.exit("The changed word was not noticed.")


def main(brief: Path, sources: Path) -> int:
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(sources, Path(home, "matters", "Matter", "sources"))
        command = [sys.executable, "-m", "quoteproof", "serve", "--http", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"QUOTEPROOF_HOME": home}) as server:
            try:
                assert server.stdout
                client = Client(server.stdout.readline().split()[-1].decode())
                times = list(measure(client, brief.read_bytes(), sources))
            finally:
                server.terminate()
    floor, check = map(statistics.median, zip(*times, strict=True))
    ratios = [check / floor for floor, check in times]
    print(f"floor {floor:.2f} s; warm check {check:.2f} s; medians of {len(times)}")
    print(f"ratio {statistics.median(ratios):.3f} ({min(ratios):.3f} to {max(ratios):.3f}); target {TARGET}")
    return statistics.median(ratios) > TARGET


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(*map(Path, sys.argv[1:])))
