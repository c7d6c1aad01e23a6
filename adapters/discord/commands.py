"""The declared commands, as Discord's slash commands and back."""

from collections.abc import Iterable
from textwrap import shorten
from typing import Any

import discord
from discord import AppCommandOptionType as Type

from adapters.discord import ids
from bot.chat.events import Person, Value
from bot.commands.declaration import Group, Option

_TYPES = {"flag": Type.boolean, "number": Type.integer, "person": Type.user}
_IN_SERVERS_AND_THE_BOTS_DM = [0, 1]
_LONGEST_DESCRIPTION = 100
_MOST_CHOICES = 25


def declarations(groups: Iterable[Group]) -> list[dict[str, Any]]:
    return [
        {
            "type": discord.AppCommandType.chat_input.value,
            "name": group.name,
            "description": _described(group.help),
            "contexts": _IN_SERVERS_AND_THE_BOTS_DM,
            "integration_types": [0],  # Only where the bot is installed, since a game has to post.
            "options": [
                {
                    "type": Type.subcommand.value,
                    "name": c.name,
                    "description": _described(c.help),
                    "options": [*map(_option, sorted(c.options, key=_is_optional))],
                }
                for c in group.listed
            ],
        }
        for group in groups
    ]


def invocation(data: Any) -> tuple[str, dict[str, Value]]:  # noqa: ANN401
    """The command line and the options of a slash command's payload."""
    subcommand = data["options"][0]
    resolved = data.get("resolved", {})

    def value(option: dict[str, Any]) -> Value:
        given: Value = option["value"]
        if option["type"] != Type.user.value:
            return given
        user, member = resolved["users"][given], resolved.get("members", {}).get(given, {})
        return Person(
            ids.person_id(int(user["id"])), member.get("nick") or user.get("global_name") or user["username"]
        )

    return f"{data['name']} {subcommand['name']}", {
        o["name"]: value(o) for o in subcommand.get("options", ())
    }


def _is_optional(option: Option) -> bool:
    """Discord wants the required options first."""
    return not option.required


def _described(text: str) -> str:
    return shorten(text, _LONGEST_DESCRIPTION, placeholder="…")


def _option(option: Option) -> dict[str, Any]:
    declared: dict[str, Any] = {
        "type": _TYPES.get(option.kind, Type.string).value,
        "name": option.name,
        "description": _described(option.help),
        "required": option.required,
    }
    if option.kind == "number":
        declared |= {"min_value": option.least, "max_value": option.most}
    if 0 < len(option.choices) <= _MOST_CHOICES:
        declared["choices"] = [{"name": choice, "value": choice} for choice in option.choices]
    return declared
