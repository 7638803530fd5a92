"""Reads files in a process of its own, so that a PDF that hangs or crashes PDFium costs that file only.

Each message, either way, is a four-byte length and then MessagePack.
"""

import gc
import os
import sys
from typing import IO

import msgspec

from engine.model.source import Source
from parsers.errors import UnreadableError
from parsers.formats.pdf.pictures import Picture, draw
from parsers.formats.pdf.sheet import NeedsOcr, Sheet, with_recognised


class Request(msgspec.Struct, tag=True):
    data: bytes | None = None
    """None is the same file as in the last request."""


class ReadSources(Request):
    ocr: list[Sheet] = []
    """The sheets that OCR has tried so far."""


class ReadSheets(Request):
    ocr: list[Sheet] = []


class Recognise(Request, kw_only=True):
    sheet: int


class Reread(Request, kw_only=True):
    sheet: int


class Draw(Request, kw_only=True):
    sheets: list[int]
    rendered: bool = True


class DrawOutlines(Request, kw_only=True):
    ocr: list[Sheet]
    sheets: list[int]
    """None at all means every sheet."""


class Reply(msgspec.Struct):
    sources: list[Source] = []
    sheets: list[Sheet] = []
    pictures: list[Picture] = []
    outlines: dict[int, bytes] = {}
    """A PNG for each sheet."""
    needs_ocr: list[int] = []
    problem: str | None = None
    lasting: bool = True
    """False when another try might go better, so that the reply must not be cached."""


def send(stream: IO[bytes], message: Request | Reply | None) -> None:
    """Writes a message. None is a sign of life."""
    data = msgspec.msgpack.encode(message)
    stream.write(len(data).to_bytes(4, "big") + data)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes:
    """Returns the next message, which is empty once the other side has gone."""
    size = int.from_bytes(stream.read(4), "big")
    data = stream.read(size)
    return data if len(data) == size else b""


def answer(request: Request, data: bytes, alive: IO[bytes] | None = None) -> Reply:
    def beat() -> None:
        if alive:
            send(alive, None)

    try:
        if isinstance(request, ReadSources):
            from parsers.sources import reader

            return Reply(sources=reader.read(data, request.ocr, beat))
        if isinstance(request, Draw):
            return Reply(pictures=draw(data, request.sheets, rendered=request.rendered, beat=beat))
        if isinstance(request, DrawOutlines):
            from parsers.sources.outlines import pictures

            return Reply(outlines=pictures(data, request.ocr, request.sheets, beat))
        if isinstance(request, Recognise):
            from parsers.formats.pdf.ocr import recognise

            return Reply(sheets=[recognise(data, request.sheet)])
        if isinstance(request, Reread):
            from parsers.formats.pdf.plumbed import reread

            return Reply(sheets=[reread(data, request.sheet)])
        assert isinstance(request, ReadSheets)
        from parsers.formats.pdf.extract import sheets

        found = with_recognised(sheets(data, beat), request.ocr)
        waiting = [sheet.number for sheet in found if sheet.waiting]
        return Reply(needs_ocr=waiting) if waiting else Reply(sheets=found)
    except NeedsOcr as wanted:
        return Reply(needs_ocr=wanted.sheets)
    except UnreadableError as error:
        return Reply(problem=str(error), lasting=False)
    except Exception as error:  # one strange file must not stop a check
        problem = f"our reader failed on it ({type(error).__name__}); print it to a new PDF and use that."
        return Reply(problem=problem, lasting=False)


def main() -> None:
    gc.set_threshold(50_000, 20, 20)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not land among the replies
    data = b""
    while message := receive(sys.stdin.buffer):
        request = msgspec.msgpack.decode(
            message, type=ReadSources | ReadSheets | Recognise | Reread | Draw | DrawOutlines
        )
        data = data if request.data is None else request.data
        # Reading makes many rows and hardly a cycle, so the collector would only walk over what is about to be freed.
        if isinstance(request, ReadSources | ReadSheets):
            gc.disable()
        send(replies, answer(request, data, replies))
        gc.enable()


if __name__ == "__main__":
    main()
