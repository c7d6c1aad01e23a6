"""What people write to the bot, as the core reads it, whether an event brings it or a DM's history."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from cachetools import LRUCache, TTLCache

from adapters.for_platforms import Clock, Message, Person, Unreadable, is_text
from adapters.slack.api import REMEMBERED, Api
from adapters.slack.ids import Json, group_id, parts, person_id

MENTION = re.compile(r"<@(\w+):(\w+)\|([^<>]*)>")  # As the core is given one: workspace, user and name.
_GROUP = re.compile(r"<@(\w+)\^(\w+)\|([^<>]*)>")  # Likewise, for a user group.
_TAG = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")  # Slack's markup for a link, a mention or a date.
_NOT_TYPED = re.compile(r"<(?:(@)|[#!]|mailto:|tel:)[^<>]*>")
_EMOJI_CODE = re.compile(r":([\w+'-]++)(?=:)")
_COMMAND_START = re.compile(r"(?:[\s*_~`]|<[^<>]*>)*+[!/]")
_WRITTEN = (None, "file_share", "me_message", "thread_broadcast")  # The subtypes that a person writes.
_PAGE = 200
_MOST_MESSAGES = 2000
_RESUMABLE_SECONDS = 1800


def typed(text: str, team: str) -> str:
    """What was typed, before Slack made links and entities of it. A mention gains its workspace."""

    def unwrapped(tag: re.Match[str]) -> str:
        target, label = tag[1], tag[2] or ""
        if target.startswith("@"):
            return f"<@{team}:{target[1:]}|{label}>"
        if target.startswith("!subteam^"):
            return f"<@{team}^{target.partition('^')[2]}|{label.removeprefix('@')}>"
        if target.startswith("!"):
            return label or f"@{target[1:]}"
        return f"#{label or 'channel'}" if target.startswith("#") else label or target

    # What was typed to look like a mention must not become one: it could name another workspace.
    text = _TAG.sub(unwrapped, text).replace("&lt;@", "@")
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def person_named(text: str) -> Person | None:
    mention = MENTION.fullmatch(text)
    return Person(person_id(mention[1], mention[2]), mention[3]) if mention else None


def group_named(text: str) -> Person | None:
    mention = _GROUP.fullmatch(text)
    return Person(group_id(mention[1], mention[2]), mention[3]) if mention else None


def is_players(dm: Json) -> bool:
    return "user" in dm and "bot_id" not in dm and dm.get("subtype") in _WRITTEN


def message(
    person: Person, channel: str, dm: Json, changed_at: float | None = None, *, deleted: bool = False
) -> Message:
    """Its text is what was typed in the DM, then what that forwards, and then its text files."""
    where = person, f"{channel}:{dm['ts']}", float(dm["ts"])
    if deleted:
        return Message(*where, None, changed_at)
    written = [dm, *(each for each in dm.get("attachments", ()) if each.get("is_share"))]
    texts = [_words(each, parts(person.id)[0]) for each in written]
    unreadable = None
    for file in (file for each in written for file in each.get("files", ())):
        if reason := _why_unreadable(file):
            unreadable = reason
        else:
            texts.append(file["preview"])
    return Message(*where, "\n".join(filter(None, texts)), changed_at, unreadable)


def _words(dm: Json, team: str) -> str:
    """Without the names of people, channels and emoji. Only a command has a use for a mention."""
    text = dm.get("text") or ""
    if ":" in text and (emoji := dict(_emoji_in(_blocks(dm)))):
        text = " ".join(_with_symbols(text, emoji))
    start = command.end() if (command := _COMMAND_START.match(text)) else len(text)
    return typed(_NOT_TYPED.sub(lambda tag: tag[0] if tag[1] and tag.start() >= start else " ", text), team)


def _with_symbols(text: str, emoji: dict[str, str]) -> Iterator[str]:
    """The pieces of the text, with each emoji's symbol in place of its `:code:`."""
    end = 0
    for code in _EMOJI_CODE.finditer(text):
        if code[1] in emoji or code[1].startswith("skin-tone-"):
            yield from (text[end : code.start()], emoji.get(code[1], ""))
            end = code.end() + 1
    yield text[end:]


def _blocks(dm: Json) -> list[Json]:
    """A forward holds its blocks in a wrapper."""
    messages = [dm, *(each.get("message", {}) for each in dm.get("message_blocks", ()))]
    return [block for each in messages for block in each.get("blocks", ())]


def _emoji_in(nodes: list[Json]) -> Iterator[tuple[str, str]]:
    """Each emoji's name and symbol. Only a message's blocks tell an emoji from a word between colons."""
    for node in nodes:
        yield from _emoji_in(node.get("elements", []))
        if node.get("type") == "emoji":
            symbol = chr(int(node.get("unicode", "20").partition("-")[0], 16))
            reads_as_text = symbol.isascii() or unicodedata.decomposition(symbol)  # As ™ reads as tm.
            yield node["name"], "" if reads_as_text else symbol


def _why_unreadable(file: Json) -> Unreadable | None:
    """A text file or snippet comes with its first lines. To download the rest would take another scope."""
    if file.get("mimetype", "").startswith("audio/") or file.get("subtype") == "slack_audio":
        return "voice"
    if "mimetype" in file and not is_text(file.get("name") or "", file["mimetype"]):
        return "file"
    if "preview" not in file:
        return "unavailable"
    return "too large" if file.get("lines_more") or file.get("preview_is_truncated") else None


@dataclass(frozen=True)
class _Page:
    """A page of the DM, which runs from new to old, or of one of its threads."""

    back_to: float = 0
    thread: str | None = None
    cursor: str | None = None


@dataclass
class _Reading:
    """How far the reading of a history has got."""

    pages: list[_Page]  # Those still to be read.
    found: dict[str, Json] = field(default_factory=dict)  # By `ts`.


class Dms:
    """Each person's DM with the bot: which channel it is, and what was written in it."""

    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self.known: LRUCache[str, str] = LRUCache(REMEMBERED)  # Each person's channel.
        self._broken_off = TTLCache[tuple[str, float], _Reading](REMEMBERED, _RESUMABLE_SECONDS, clock.now)

    async def channel(self, person: str) -> str:
        if person not in self.known:
            team, user = parts(person)
            opened = await self._api.call(team, "conversations.open", users=user)
            self.known[person] = opened["channel"]["id"]
        return self.known[person]

    async def is_unused(self, person: str, channel: str) -> bool:
        """Whether nothing was ever said there. Reads of history are scarce, so it looks only once."""
        if person in self.known:
            return False
        self.known[person] = channel
        page = await self._api.call(parts(person)[0], "conversations.history", channel=channel, limit=1)
        return not page["messages"]

    async def sent_as(self, person: str, tag: Json) -> str | None:
        """The `ts` of the bot's recent message that has this metadata, if there is one."""
        team, channel = parts(person)[0], await self.channel(person)
        page = await self._api.call(
            team, "conversations.history", channel=channel, limit=_PAGE, include_all_metadata="true"
        )
        return next((dm["ts"] for dm in page["messages"] if dm.get("metadata") == tag), None)

    async def history(self, person: Person, since: float) -> list[Message] | None:
        """None if there is too much to read, since a part would make the rest look deleted.

        After a failure the next call goes on from the same page: Slack may allow only one read a minute.
        """
        team, channel = parts(person.id)[0], await self.channel(person.id)
        reading = self._broken_off.pop((person.id, since), None) or _Reading([_Page(since)])
        try:
            while reading.pages:
                if len(reading.found) >= _MOST_MESSAGES:
                    return None
                await self._read_page(team, channel, reading, since)
        except BaseException:
            if reading.found:  # More may be written before the next call, which so ends on the newest page.
                if (newest := _Page(max(since, float(max(reading.found))))) not in reading.pages:
                    reading.pages.append(newest)
                self._broken_off[person.id, since] = reading
            raise
        theirs = (dm for ts, dm in sorted(reading.found.items()) if float(ts) >= since)
        return [message(person, channel, dm, _edited_at(dm)) for dm in theirs if is_players(dm)]

    async def _read_page(self, team: str, channel: str, reading: _Reading, since: float) -> None:
        """A page is not cut off at `since`, as a new reply may hang under an older message."""
        page = reading.pages[0]
        method = "conversations.replies" if page.thread else "conversations.history"
        answer = await self._api.call(
            team, method, channel=channel, ts=page.thread, cursor=page.cursor, limit=_PAGE
        )
        dms = answer["messages"]
        reading.found |= {dm["ts"]: dm for dm in dms}
        following = [
            _Page(thread=dm["ts"])
            for dm in dms
            if not page.thread
            and (reply := dm.get("latest_reply"))
            and float(reply) >= since
            and reply not in reading.found
        ]
        cursor = answer.get("response_metadata", {}).get("next_cursor")
        if cursor and not (dms and float(dms[-1]["ts"]) < page.back_to):
            following.append(_Page(page.back_to, page.thread, cursor))
        reading.pages[:1] = following


def _edited_at(dm: Json) -> float | None:
    # History rounds the time of an edit down to the second.
    return max(float(dm["edited"]["ts"]), float(dm["ts"])) if "edited" in dm else None
