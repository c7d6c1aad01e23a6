"""Standard input and output, as the commands share them."""

import json
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Mapping
from typing import Annotated

import typer

from adapters.files import decoded
from games.common import Refusal

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def input_lines() -> Iterator[str]:
    """The lines of standard input, each as soon as it comes, so that another program can take turns."""
    if sys.stdin is None:  # It was closed.
        return
    if sys.stdin.isatty():
        typer.echo("Reading what you type, a line at a time. Ctrl-D ends it.", err=True)
    for line in sys.stdin.buffer:
        if line.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # UTF-16 cannot be split at the newline byte.
            line += sys.stdin.buffer.read()
        yield from decoded(line, "The input").splitlines()


def write(text: str) -> None:
    if sys.stdout is None:
        raise Refusal("Cannot write the output: it is closed.")
    try:
        sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # The reader has had enough, as `head` does, and typer exits without a word.
    except OSError as error:
        raise Refusal(f"Cannot write the output: {error.strerror}.") from error


def report(record: Mapping[str, object], text: str, *, as_json: bool) -> None:
    write(json.dumps(record, ensure_ascii=False) if as_json else text)
