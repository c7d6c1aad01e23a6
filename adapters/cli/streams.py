"""Standard input and output, as the commands share them."""

import json
import sys
from collections.abc import Iterator, Mapping
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def input_lines() -> Iterator[str]:
    """Each as soon as it comes, so that another program can hold a conversation."""
    return (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)


def write(text: str) -> None:
    sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))
    sys.stdout.buffer.flush()


def report(record: Mapping[str, object], text: str, *, as_json: bool) -> None:
    write(json.dumps(record, ensure_ascii=False) if as_json else text)
