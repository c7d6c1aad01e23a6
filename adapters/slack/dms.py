"""Each person's DM with the bot: which channel it is, and what they wrote in it."""

from cachetools import LRUCache

from adapters.slack import ids, incoming
from adapters.slack.api import REMEMBERED, Api
from adapters.slack.ids import Json
from bot.chat.events import Message, Person

_PAGE = 200
_MOST_PAGES = 10


class Dms:
    def __init__(self, api: Api) -> None:
        self._api = api
        self.known: LRUCache[str, str] = LRUCache(REMEMBERED)

    async def channel(self, person: str) -> str:
        if person not in self.known:
            team, user = ids.parts(person)
            opened = await self._api.call(team, "conversations.open", users=user)
            self.known[person] = opened["channel"]["id"]
        return self.known[person]

    async def is_unused(self, person: str, channel: str) -> bool:
        """Whether nothing was ever said there. Reads of history are scarce, so it looks only once."""
        if person in self.known:
            return False
        self.known[person] = channel
        page = await self._api.call(ids.parts(person)[0], "conversations.history", channel=channel, limit=1)
        return not page["messages"]

    async def history(self, person: Person, since: float) -> list[Message] | None:
        """It reads back a little further than `since`, as a new reply may hang under an older message."""
        team, channel = ids.parts(person.id)[0], await self.channel(person.id)
        found = await self._read(team, "conversations.history", since, channel=channel)
        if found is None:
            return None
        for parent in [dm for dm in found if float(dm.get("latest_reply", 0)) >= since]:
            replies = await self._read(team, "conversations.replies", 0, channel=channel, ts=parent["ts"])
            if replies is None:
                return None
            found += replies
        theirs = {dm["ts"]: dm for dm in found if incoming.is_players(dm) and float(dm["ts"]) >= since}
        return [incoming.message(person, channel, dm, _edited_at(dm)) for _, dm in sorted(theirs.items())]

    async def _read(self, team: str, method: str, since: float, **where: str) -> list[Json] | None:
        """None if there is too much: a part would make the rest look deleted."""
        found: list[Json] = []
        cursor = None
        for _ in range(_MOST_PAGES):
            page = await self._api.call(team, method, limit=_PAGE, cursor=cursor, **where)
            found += page["messages"]
            cursor = page.get("response_metadata", {}).get("next_cursor")
            if not cursor or (found and float(found[-1]["ts"]) < since):
                return found
        return None


def _edited_at(dm: Json) -> float | None:
    # History rounds the time of an edit down to the second.
    return max(float(dm["edited"]["ts"]), float(dm["ts"])) if "edited" in dm else None
