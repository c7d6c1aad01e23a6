"""What the live table needs to know of the game that the person at the keyboard is in."""

from dataclasses import dataclass

from adapters.for_platforms import Job, OpenTable, Person, PhaseKind, flow


@dataclass(frozen=True)
class TableSummary:
    game: str | None = None  # None if they are in no game.
    kind: PhaseKind | None = None  # None in a lobby.
    deadline: float | None = None
    awaited: tuple[Person, ...] = ()
    host: Person | None = None
    resting: bool = False


async def summary_for(person: Person, job: Job) -> TableSummary:
    table = await job.tables.of_person(person.id)
    if table is None:
        return TableSummary()
    open_table: OpenTable[object] = OpenTable(job, table)
    host = Person(table.host, open_table.name(table.host))
    if table.in_lobby:
        return TableSummary(table.game, host=host)
    kind = open_table.phase.kind
    awaited = () if kind is PhaseKind.BREAK else tuple(Person(s.id, s.name) for s in flow.awaited(open_table))
    deadline = table.deadline if table.paused_at is None else None
    return TableSummary(table.game, kind, deadline, awaited, host, open_table.seat(person.id).resting)
