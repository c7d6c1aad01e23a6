"""What each server's moderators have chosen, and whom they have named."""

from msgspec import Struct, json
from sqlalchemy import bindparam, delete, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.events import Person, Value
from bot.storage.prepared import fetch
from bot.storage.schema import moderators, servers
from bot.storage.upsert import insert, replacing

OTHER_CHANNELS = "The moderators keep games to other channels."

_READ = select(
    select(servers.c.data).where(servers.c.server == bindparam("server")).scalar_subquery(),
    exists().where(moderators.c.server == bindparam("server"), moderators.c.person == bindparam("person")),
)


class ServerSettings(Struct, omit_defaults=True):
    timezone: str | None = None
    channels: list[str] = []  # Where games may be played. With none, anywhere.
    allow: tuple[str, ...] = ()
    block: tuple[str, ...] = ()
    defaults: dict[str, dict[str, Value]] = {}  # Each game's start options.

    def permit(self, channel: str, parent_channel: str | None = None) -> bool:
        """Whether games may be played in this channel, or in this thread of `parent_channel`."""
        return not self.channels or channel in self.channels or parent_channel in self.channels


async def read(connection: AsyncConnection, server: str, person: str = "") -> tuple[ServerSettings, bool]:
    """The server's choices, and whether it has named this person a moderator."""
    [(data, named)] = await fetch(connection, _READ, server=server, person=person)
    return json.decode(data, type=ServerSettings) if data else ServerSettings(), bool(named)


async def save(connection: AsyncConnection, server: str, choices: ServerSettings) -> None:
    await connection.execute(replacing(servers), {"server": server, "data": json.encode(choices)})


async def named_moderators(connection: AsyncConnection, server: str) -> list[Person]:
    query = select(moderators.c.person, moderators.c.name).where(moderators.c.server == server)
    return [Person(*row) for row in await connection.execute(query.order_by(moderators.c.name))]


async def name_moderator(connection: AsyncConnection, server: str, person: Person) -> None:
    row = insert(moderators).values(server=server, person=person.id, name=person.name)
    await connection.execute(row.on_conflict_do_nothing())


async def dismiss_moderator(connection: AsyncConnection, server: str, person: str) -> None:
    await connection.execute(
        delete(moderators).where(moderators.c.server == server, moderators.c.person == person)
    )
