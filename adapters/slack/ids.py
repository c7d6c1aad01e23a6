"""Slack's people and places, as the core knows them. Every id holds its workspace."""

from typing import Any

Json = dict[str, Any]

_USER = "slack:user:"


def person_id(team: str, user: str) -> str:
    return f"{_USER}{team}:{user}"


def channel_id(team: str, channel: str) -> str:
    return f"slack:channel:{team}:{channel}"


def server_id(team: str) -> str:
    return f"slack:server:{team}"


def group_id(team: str, group: str) -> str:
    """A user group, which the core calls a role."""
    return f"slack:role:{team}:{group}"


def is_person(address: str) -> bool:
    return address.startswith(_USER)


def is_dm(channel: str) -> bool:
    """Given Slack's own id of a channel."""
    return channel.startswith("D")


def parts(address: str) -> tuple[str, str]:
    """The workspace, and the person or channel in it."""
    *_, team, name = address.split(":")
    return team, name
