"""The command that asks for tokens, and writes them to the config file."""

import os
import re
import shlex
import sys
from getpass import getpass
from pathlib import Path
from typing import Any

import typer

from adapters.cli.loop import awaited
from adapters.cli.streams import write
from adapters.config import DEFAULT_FILE, load_settings
from adapters.descriptor import Descriptor
from adapters.first_run import Question, Unanswered
from adapters.platform_list import PLATFORMS
from adapters.terminal.escapes import printable
from games.common import Refusal

# Around a token that was copied from a shell, a config file or a header.
_PASTED = re.compile(r"""(?:(?:export\s+)?\w+\s*=)?[\s"'“”]*(?:Bot\s+)?(.*?)[\s"'“”]*""")
_UNCHANGED = "Nothing was written."


def setup(context: typer.Context) -> None:
    """Ask for Discord's or Slack's tokens, check them, and write the config file."""
    from adapters.upkeep.config_file import ConfigFile

    path = Path(context.find_root().params["config"] or DEFAULT_FILE).expanduser()
    file = ConfigFile(path)
    settings = load_settings(path if file.existed else Path(os.devnull))
    if file.existed and not _agrees(f"{path} exists. Put new tokens in it, and keep its other settings?"):
        raise Refusal(f"{_UNCHANGED} For another file, run: wordparlor --config FILE setup")
    asked = [(platform, each) for platform in _choose_platforms() for each in platform.questions(settings)]
    for platform, question in asked:
        write(f"\n{question.directions}\n")
        file.set(platform.name, question.key, _ask_token(question))
    file.save()
    write(f"\nSaved {path}, which only you can read.")
    for platform, question in asked:
        for variable, key in platform.variables.items():
            if key == question.key and os.environ.get(variable):
                write(f"{variable} is set, and wins over the file. Unset it to use the new token.")
    command = "wordparlor" if path == DEFAULT_FILE else f"wordparlor --config {shlex.quote(str(path))}"
    write(f"Next, in this folder:\n  {command} doctor --live CHANNEL   # tries a channel, given by its link")
    write(f"  {command} run")


def _choose_platforms() -> list[Descriptor[Any]]:
    while True:
        answer = _ask(f"Where will you play: {', '.join(each.name for each in PLATFORMS)}, or both? ").lower()
        words = set(re.findall(r"\w+", answer)) - {"and"}
        chosen = [each for each in PLATFORMS if words & {each.name, each.name[0], "both", "b"}]
        if chosen and len(words) <= len(chosen):
            return chosen
        write("Type one of those words. To play in this terminal needs no setup: wordparlor play")


def _ask_token(question: Question) -> str:
    while True:
        pasted = _PASTED.fullmatch(_ask(f"{question.prompt} (it will not be shown): ", secret=True))
        if not (pasted and (token := pasted[1])):
            write("Paste the token, and press Enter. Ctrl-C gives up.")
            continue
        try:
            write("\n".join(map(printable, awaited(question.check(token)).splitlines())))
        except Refusal as problem:
            write(printable(str(problem)))
            if not (isinstance(problem, Unanswered) and _agrees("Keep that token, unchecked?")):
                continue
        return token


def _agrees(question: str) -> bool:
    return _ask(f"{question} [y/N] ").lower() in ("y", "yes")


def _ask(prompt: str, *, secret: bool = False) -> str:
    """One line, from a terminal or a pipe. No answer is ever repeated, since any could be a token."""
    at_terminal = sys.stdin and sys.stdin.isatty()
    try:
        if at_terminal and secret:
            return getpass(prompt, echo_char="*").strip()
        typer.echo(prompt, nl=not at_terminal, err=True)
        if line := sys.stdin and sys.stdin.buffer.readline():
            return line.decode("utf-8-sig", errors="replace").strip()
    except EOFError, KeyboardInterrupt:
        typer.echo(err=True)
    raise Refusal(f"Setup ended before it had every answer. {_UNCHANGED}")
