"""Writes docs/commands.md from the declared commands: `python -m scripts.command_reference`."""

from collections.abc import Iterator
from pathlib import Path

from adapters.game_list import all_games
from adapters.settings import Settings
from bot.catalog import command_groups
from bot.commands.declaration import Command

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
_INTRODUCTION = """\
# Chat commands

`python -m scripts.command_reference` writes this page from the commands that the bot declares.

Discord asks for each option by name. On Slack and in the terminal, type options after the command, as in
`/wow start quick timer:90 first:@ann`. In a DM with the bot, start a command with `!`: `!status` goes to the
game that you are in, and `!wow rules` names the game.
"""


def reference() -> str:
    lines = [_INTRODUCTION]
    for group in command_groups(all_games(Settings())).values():
        if group.offered:
            lines += [f"## /{group.name}", "", group.help, "", "| Command | Option | Does |", "|---|---|---|"]
            lines += [row for command in group.listed for row in _rows(command)]
            lines.append("")
    return "\n".join(lines)


def _rows(command: Command) -> Iterator[str]:
    yield f"| `{command.name}` | | {command.help} |"
    if command.name == "options":
        yield "| | | It takes the options of `start`. |"
        return
    for option in command.options:
        typed = option.usage.replace("|", "\\|")
        yield f"| | `{typed}` | {option.help}{' Required.' if option.required else ''} |"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
