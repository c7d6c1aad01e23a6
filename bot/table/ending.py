"""The end of a table: the podium, the leaderboard, and freeing its channel and seats."""

from typing import Any

from msgspec.structs import replace

from bot.screen import Item, note
from bot.storage import standings
from bot.table import screens
from bot.table.honours import award
from bot.table.podium import finishing_order, own_buttons, podium
from bot.table.sitting import Sitting
from games.common import Outcome

RANKED_ROUNDS = 5


async def finish(sitting: Sitting[Any], stopped: str | None = None) -> None:
    """`stopped` says why, for a game that was not played out."""
    table, work = sitting.table, sitting.work
    table.place, table.touched = None, work.now
    await work.tables.free_seats([seat.id for seat in table.seats], table.id)
    if table.in_lobby:
        sitting.show_card(screens.closed_lobby(sitting, stopped or ""))
        return
    if not table.solo:
        await _crown(sitting, stopped)
    await sitting.game.ended(sitting)


async def _crown(sitting: Sitting[Any], stopped: str | None) -> None:
    table, work, game = sitting.table, sitting.work, sitting.group_game
    if stopped:
        await game.stopping(sitting)
        sitting.close_opening(sitting.state)
    outcome = game.outcome(sitting.state)
    if stopped and not game.past_halfway(sitting.state):
        outcome = replace(outcome, winners=())
    unranked = _why_unranked(sitting, outcome)
    results = [
        standings.Result(seat.id, seat.name, score.points, score.best, seat.id in outcome.winners)
        for score in outcome.scores
        if not (seat := sitting.seat(score.player)).level
    ]
    ratings: dict[str, str] = {}
    footer: list[Item] = [note(f"Unranked: {unranked}.")] if unranked and outcome.winners else []
    if table.server and outcome.rounds:
        board = standings.Board(table.server, game.name, at=work.now)
        await standings.record(work.connection, table.id, board, results, ranked=not unranked)
        rated = _regulars(sitting, outcome) if outcome.winners and not unranked else []
        ratings, records = await award(sitting, table.server, finishing_order(sitting, outcome), rated)
        footer[:0] = records

    screen = podium(sitting, outcome, stopped, ratings, footer)
    sitting.announce(screen)
    sitting.show_card(
        screen if work.house.courier.traits.threads else screens.finished_card(sitting), copy=True
    )
    for seat in table.people:
        body = [*screen.body, *game.parting_notes(sitting, seat.id)]
        sitting.tell(seat.id, replace(screen, body=body, buttons=[own_buttons(sitting)]), copy=True)


def _regulars(sitting: Sitting[Any], outcome: Outcome) -> list[str]:
    return [seat.id for seat in sitting.table.seats if not seat.level and 2 * seat.played >= outcome.rounds]


def _why_unranked(sitting: Sitting[Any], outcome: Outcome) -> str | None:
    game = sitting.group_game
    if not outcome.ranked:
        return f"{game.unranked_variant} adds no win"
    if len(_regulars(sitting, outcome)) < 2:
        return f"a win needs two people who each played half the {game.unit}s"
    return f"a win needs {RANKED_ROUNDS} {game.unit}s" if outcome.rounds < RANKED_ROUNDS else None
