"""What an earlier run left on show. A chat platform keeps its messages, and a terminal has to remake them."""

from functools import partial
from typing import Any

from adapters.for_platforms import (
    DEFAULT,
    LANGUAGE,
    Job,
    OpenTable,
    Person,
    Post,
    Reply,
    Request,
    invoke,
    is_installed,
    starting_at,
    table_screens,
)
from adapters.terminal.room import CHANNEL, Room, Shown

_BOARD = "board"  # The command that shows a game whose steps have no opening.


async def restore(room: Room, person: Person | None = None) -> list[Shown]:
    """Puts back the buttons of the channel's game, or of a person's solo game. Gives its screens."""
    posts, players = await room.parlor.engine.run(partial(_on_show, person))
    return room.remember(posts, players)


async def _on_show(person: Person | None, job: Job) -> tuple[list[Post], list[Person]]:
    table = await (job.tables.of_person(person.id) if person else job.tables.at_place(CHANNEL))
    if table is None or (person and not table.solo):
        return [], []
    if not is_installed(str(table.options.get(LANGUAGE.name, DEFAULT))):
        return [], []  # Its language pack has been removed, so it cannot go on and will be closed.
    draft = Job(job.services, job.connection, job.tables, job.now)  # Nothing posted to this is sent.
    open_table: OpenTable[Any] = OpenTable(draft, table)
    if not table.solo:
        open_table.show_card(table_screens.card(open_table), copy=not table.in_lobby)
    if not table.in_lobby:
        if opening := open_table.game.opening(open_table):
            open_table.announce(starting_at(opening, job.now))
        open_table.game.opened(open_table)
    if not draft.posts and any(
        command.name == _BOARD for command in job.services.groups[table.game].commands
    ):
        player = Person(table.host, open_table.name(table.host))
        answer = await invoke(job, Request(key="", at=job.now, person=player, line=f"{table.game} {_BOARD}"))
        draft.posts += [Post(player.id, answer.screen)] if isinstance(answer, Reply) else []
    return draft.posts, [Person(seat.id, seat.name) for seat in table.people]
