"""One person's data: showing it to them, and erasing it."""

from datetime import UTC, datetime
from typing import Any

from bot.commands import Command, Detour
from bot.confirming import OFFERED, confirm_button, confirmed
from bot.events import action
from bot.screen import Button, Item, Screen, bold, code, note, notice
from bot.storage import erasure
from bot.table.model import Table
from bot.turn import Turn
from games.common import Refusal

_UNSHOWN = ("person", "table_id")


async def _mydata(turn: Turn) -> Screen:
    """A channel shows only what belongs to its own server."""
    server = turn.request.server if turn.request.channel else None
    body: list[Item] = [(bold("Your id: "), turn.person.id)]
    kept = await erasure.rows_of(turn.work.connection, turn.person.id, server)
    for name, rows in kept.items():
        body += [(bold(name.replace("_", " ").capitalize()),), *((_row(row, server),) for row in rows)]
    if tables := [table for table in await _tables(turn) if server in (None, table.server)]:
        body += [(bold("Saved games"),), *((_saved(turn, table),) for table in tables)]
    if not (kept or tables):
        body.append((f"I keep nothing about you{' here' if server else ''}.",))
    if server:
        body.append(note("That is this server's part. For all of it, DM me ", code("!mydata"), "."))
    return Screen("Your data", body, [[Button("Forget me", action("parlor forget"), "danger")]])


async def _forget(turn: Turn) -> Screen:
    for table in await _tables(turn):
        if not (table.over or table.solo):
            # Erasure would end it for the others, even if this person only sat in its lobby.
            reason = "A game that you took part in is still running. Ask me again when it is over."
            leave = Button("Leave that game", action(f"{table.game} leave", table.id))
            seated = table.seat(turn.person.id) in table.present
            raise Detour(reason, leave) if seated else Refusal(reason)
    if not confirmed(turn):
        return notice(
            "This erases your results, ratings, streaks and saved games in every server, for good.",
            buttons=[
                Button("See my data", action("parlor mydata")),
                confirm_button(turn, "Erase it all", "parlor forget-now"),
            ],
        )
    await erasure.erase_person(turn.work.connection, turn.work.tables, turn.person.id)
    return notice("Your data is erased. Messages that I have posted stay where they are.")


async def _tables(turn: Turn) -> list[Table]:
    ids = await erasure.tables_of(turn.work.connection, turn.person.id)
    return [table for table_id in ids if (table := await turn.work.tables.get(table_id))]


def _row(row: dict[str, Any], server: str | None) -> str:
    """Packed columns are left out: they hold a game's cards, some of which may still be secret."""
    return ", ".join(
        f"{column.replace('_', ' ')}: {_day(value) if column == 'at' else value}"
        for column, value in row.items()
        if column not in _UNSHOWN
        and not isinstance(value, bytes | None)
        and value != ""
        and (column != "server" or not server)
    )


def _saved(turn: Turn, table: Table) -> str:
    title = turn.work.house.games[table.game].title
    return f"{title}, {'finished' if table.over else 'last played'} {_day(table.touched)}"


def _day(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC"


COMMANDS = [
    Command("mydata", "See all that I keep about you.", _mydata),
    Command("forget", "Erase all that I keep about you.", _forget),
    Command("forget-now", "Erase it without asking again.", _forget, [OFFERED], listed=False),
]
