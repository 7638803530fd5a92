"""Writes the pack's JSON Schema from its types."""

from pathlib import Path

import msgspec

from engine.model.pack import Pack

SCHEMA = Path(__file__).parents[1] / "docs" / "pack.schema.json"


def schema() -> bytes:
    described = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | msgspec.json.schema(Pack)
    return msgspec.json.format(msgspec.json.encode(described), indent=1) + b"\n"


if __name__ == "__main__":
    SCHEMA.write_bytes(schema())
