"""What people write on Slack, as the core reads it."""

import re

from adapters.slack.ids import Json, parts, person_id
from bot.chat.events import Message, Person

_TAG = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
MENTION = re.compile(r"<@(\w+):(\w+)\|([^<>]*)>")
_TYPED = (None, "file_share", "me_message", "thread_broadcast")  # The subtypes that a person writes.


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
