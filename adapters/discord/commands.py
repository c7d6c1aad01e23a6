"""Declares the core's commands to Discord as slash commands, and reads those that people send."""

from collections.abc import Iterable
from textwrap import shorten
from typing import Any

import discord
from discord import AppCommandOptionType as Type

from adapters.discord import errors, ids, internals
from adapters.for_platforms import Group, Option, Person, Value

HELP = "parlor help"
_TYPES = {"flag": Type.boolean, "number": Type.integer, "person": Type.user, "role": Type.role}
_IN_SERVERS_AND_THE_BOTS_DM = [0, 1]
_LONGEST_DESCRIPTION = 100
_MOST_CHOICES = 25
_ENTRY_POINT = 4  # The type of the command that launches an app's Activity.
_ENTRY_POINT_FIELDS = (
    *("id", "type", "name", "name_localizations", "description", "description_localizations"),
    *("handler", "contexts", "integration_types", "default_member_permissions"),
)


async def declare(client: discord.Client, groups: Iterable[Group]) -> None:
    """Replaces the app's commands, except for its entry point: Discord refuses a list that lacks that."""
    ours = declarations(groups)
    try:
        await internals.declare_commands(client, ours)
    except discord.HTTPException as error:
        if error.code != errors.ENTRY_POINT_LEFT_OUT:
            raise
        kept = [
            {field: command[field] for field in _ENTRY_POINT_FIELDS if field in command}
            for command in await internals.declared_commands(client)
            if command["type"] == _ENTRY_POINT
        ]
        await internals.declare_commands(client, ours + kept)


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


def line_and_options(data: Any) -> tuple[str, dict[str, Value]]:  # noqa: ANN401
    """The command line and the options of a slash command's payload."""
    subcommand = next((o for o in data.get("options", ()) if o["type"] == Type.subcommand.value), None)
    if subcommand is None:  # The entry point, or a command left by another program that used this app.
        return HELP, {}
    resolved = data.get("resolved", {})

    def value(option: dict[str, Any]) -> Value:
        given: Value = option["value"]
        if option["type"] == Type.role.value:
            role = resolved["roles"][given]
            # The core refuses a value that is only text. Nobody should be able to have everyone notified.
            return (
                "@everyone"
                if role["name"] == "@everyone"
                else Person(ids.role_id(int(role["id"])), role["name"])
            )
        if option["type"] != Type.user.value:
            return given
        return ids.named(resolved["users"][given], resolved.get("members", {}).get(given, {}))

    return f"{data['name']} {subcommand['name']}", {
        o["name"]: value(o) for o in subcommand.get("options", ())
    }


def _is_optional(option: Option) -> bool:
    """The order of options: Discord wants the required ones first."""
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
