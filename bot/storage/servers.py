"""What each server's moderators have chosen, and whom they have named."""

from msgspec import Struct, json
from sqlalchemy import bindparam, delete, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.events import Person, Value
from bot.storage.contests import bookings
from bot.storage.schema import moderators, names, servers
from bot.storage.sql.prepared import fetch
from bot.storage.sql.upsert import insert, replacing
from bot.support.calendar import Calendar, HeldDay
from games.words.language import DEFAULT, is_installed

OTHER_CHANNELS = "The moderators keep games to other channels. They can change that in /parlor settings."

_READ = select(
    select(servers.c.data).where(servers.c.server == bindparam("server")).scalar_subquery(),
    exists().where(moderators.c.server == bindparam("server"), moderators.c.person == bindparam("person")),
    select(names.c.name)
    .where(names.c.server == bindparam("server"), names.c.person == bindparam("person"))
    .scalar_subquery(),
)


class ServerSettings(Struct, omit_defaults=True):
    """What a server's moderators have chosen. It is saved as JSON, so a new field needs a default."""

    language: str = DEFAULT  # Of its contests, and of each game that names no other.
    timezone: str | None = None
    held_day: HeldDay | None = None  # The day that was under way when the zone last changed.
    held_periods: dict[str, HeldDay] = {}  # Likewise the last days of the leaderboards' week and month.
    channels: list[str] = []  # Where games may be played. With none, anywhere.
    allow: tuple[str, ...] = ()
    block: tuple[str, ...] = ()
    defaults: dict[str, dict[str, Value]] = {}  # Each game's start options.
    threads: bool = False  # Whether each game is played in a thread of its own.
    role: Person | None = None  # The role that is mentioned when game night begins.
    meanings: dict[str, str] = {}  # The server's own, for words of the week.
    keep_days: int | None = None  # How long results are kept. With None, until they are erased.
    guests: bool = True  # Whether guests, and people from other organisations, may play.

    @property
    def playable_language(self) -> str:
        """The server's language, or the default one if its pack has since been removed."""
        return self.language if is_installed(self.language) else DEFAULT

    def defaults_of(self, game: str) -> dict[str, Value]:
        """A game's start options, less a language whose pack has since been removed."""
        options = self.defaults.get(game, {})
        return {
            name: value for name, value in options.items() if name != "language" or is_installed(str(value))
        }

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.timezone or "UTC", self.held_day)

    def calendar_of(self, period: str) -> Calendar:
        """The calendar by which the leaderboard of a "week" or a "month" turns."""
        return Calendar(self.timezone or "UTC", self.held_periods.get(period))

    def permit(self, channel: str, parent_channel: str | None = None) -> bool:
        """Whether games may be played in this channel, or in this thread of `parent_channel`."""
        return not self.channels or channel in self.channels or parent_channel in self.channels


async def read(
    connection: AsyncConnection, server: str, person: str = ""
) -> tuple[ServerSettings, bool, str | None]:
    """The server's settings, whether it has named this person a moderator, and any name kept for them."""
    [(data, named, name)] = await fetch(connection, _READ, server=server, person=person)
    return json.decode(data, type=ServerSettings) if data else ServerSettings(), bool(named), name


async def save(connection: AsyncConnection, server: str, settings: ServerSettings) -> None:
    await connection.execute(replacing(servers), {"server": server, "data": json.encode(settings)})


async def booked_zone(connection: AsyncConnection, server: str) -> str | None:
    """The zone of any booking of this server's that has one of its own."""
    query = select(bookings.c.zone).where(bookings.c.server == server, bookings.c.own_zone)
    zone: str | None = await connection.scalar(query.order_by(bookings.c.name).limit(1))
    return zone


async def on_platform(connection: AsyncConnection, platform: str) -> dict[str, ServerSettings]:
    """The settings of each of a platform's servers that has changed any."""
    rows = await connection.execute(select(servers).where(servers.c.server.startswith(platform)))
    return {server: json.decode(data, type=ServerSettings) for server, data in rows}


async def chosen_channels(connection: AsyncConnection, platform: str) -> dict[str, list[str]]:
    """The channels to which games are kept, for each of a platform's servers that has such a list."""
    found = await on_platform(connection, platform)
    return {server: settings.channels for server, settings in found.items() if settings.channels}


async def drop_channel(connection: AsyncConnection, platform: str, channel: str) -> None:
    """Takes a deleted channel off the list of whichever server keeps its games to it."""
    for server, settings in (await on_platform(connection, platform)).items():
        if channel in settings.channels:
            settings.channels.remove(channel)
            await save(connection, server, settings)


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
