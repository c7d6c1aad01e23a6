"""What the live table needs to know of the game that the person at the keyboard is in."""

from dataclasses import dataclass

from bot.events import Person
from bot.table import flow
from bot.table.sitting import Sitting
from bot.work import Work
from games.common import Kind


@dataclass(frozen=True)
class Glance:
    game: str | None = None  # None if they are in no game.
    kind: Kind | None = None  # None in a lobby.
    deadline: float | None = None
    awaited: tuple[Person, ...] = ()
    host: Person | None = None
    resting: bool = False


async def glance(person: Person, work: Work) -> Glance:
    table = await work.tables.of_person(person.id)
    if table is None:
        return Glance()
    sitting: Sitting[object] = Sitting(work, table)
    host = Person(table.host, sitting.name(table.host))
    if table.in_lobby:
        return Glance(table.game, host=host)
    kind = sitting.phase.kind
    awaited = () if kind is Kind.BREAK else tuple(Person(s.id, s.name) for s in flow.awaited(sitting))
    deadline = table.deadline if table.paused_at is None else None
    return Glance(table.game, kind, deadline, awaited, host, sitting.seat(person.id).resting)
