"""What an earlier run left on show. A chat platform keeps its messages, and a terminal has to remake them."""

from functools import partial
from typing import Any

from adapters.terminal.room import CHANNEL, Room, Shown
from bot.courier import Post
from bot.events import Person, Reply, Request
from bot.screen import starting_at
from bot.table import screens
from bot.table.sitting import Sitting
from bot.turn import take_turn
from bot.work import Work

_BOARD = "board"  # The command that shows a game whose steps have no opening.


async def recall(room: Room, person: Person | None = None) -> list[Shown]:
    """Puts back the buttons of the channel's game, or of a person's solo game. Gives its screens."""
    posts, players = await room.parlor.engine.run(partial(_on_show, person))
    return room.remember(posts, players)


async def _on_show(person: Person | None, work: Work) -> tuple[list[Post], list[Person]]:
    table = await (work.tables.of_person(person.id) if person else work.tables.at_place(CHANNEL))
    if table is None or (person and not table.solo):
        return [], []
    draft = Work(work.house, work.connection, work.tables, work.now)  # Nothing posted to this is sent.
    sitting: Sitting[Any] = Sitting(draft, table)
    if not table.solo:
        sitting.show_card(screens.card(sitting), copy=not table.in_lobby)
    if not table.in_lobby:
        if opening := sitting.game.opening(sitting):
            sitting.announce(starting_at(opening, work.now))
        sitting.game.opened(sitting)
    if not draft.posts and any(command.name == _BOARD for command in work.house.groups[table.game].commands):
        player = Person(table.host, sitting.name(table.host))
        answer = await take_turn(
            work, Request(key="", at=work.now, person=player, line=f"{table.game} {_BOARD}")
        )
        draft.posts += [Post(player.id, answer.screen)] if isinstance(answer, Reply) else []
    return draft.posts, [Person(seat.id, seat.name) for seat in table.people]
