"""Slack's people, places and messages, as the core knows them. Every id holds its workspace."""

import re
from typing import Any

from bot.events import Message, Person

Json = dict[str, Any]

_USER = "slack:user:"
_TAG = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
MENTION = re.compile(r"<@(\w+):(\w+)\|([^<>]*)>")
_TYPED = (None, "file_share", "me_message", "thread_broadcast")  # The subtypes that a person writes.


def person_id(team: str, user: str) -> str:
    return f"{_USER}{team}:{user}"


def channel_id(team: str, channel: str) -> str:
    return f"slack:channel:{team}:{channel}"


def server_id(team: str) -> str:
    return f"slack:server:{team}"


def is_person(address: str) -> bool:
    return address.startswith(_USER)


def is_dm(channel: str) -> bool:
    return channel.startswith("D")


def parts(address: str) -> tuple[str, str]:
    """The workspace, and the person or channel in it."""
    *_, team, name = address.split(":")
    return team, name


def typed(text: str, team: str) -> str:
    """What was typed, before Slack made links and entities of it. A mention gains its workspace."""

    def unwrapped(tag: re.Match[str]) -> str:
        target, label = tag[1], tag[2] or ""
        if target.startswith("@"):
            return f"<@{team}:{target[1:]}|{label}>"
        if target.startswith("!"):
            return label or f"@{target[1:]}"
        return f"#{label or 'channel'}" if target.startswith("#") else label or target

    return _TAG.sub(unwrapped, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def person_named(text: str) -> Person | None:
    mention = MENTION.fullmatch(text)
    return Person(person_id(mention[1], mention[2]), mention[3]) if mention else None


def is_players(dm: Json) -> bool:
    return "user" in dm and "bot_id" not in dm and dm.get("subtype") in _TYPED


def message(
    person: Person, channel: str, dm: Json, changed_at: float | None = None, *, deleted: bool = False
) -> Message:
    text = typed(dm.get("text", ""), parts(person.id)[0])
    if not text.lstrip().startswith(("!", "/")):  # Only a command has a use for a mention.
        text = MENTION.sub("@someone", text)
    return Message(person, f"{channel}:{dm['ts']}", float(dm["ts"]), None if deleted else text, changed_at)
