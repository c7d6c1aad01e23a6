"""The end of a table: the podium, the leaderboard, and freeing its channel and seats."""

from typing import Any

from msgspec.structs import replace

from bot.chat.screen import Item, note
from bot.core.open_table import OpenTable
from bot.storage import standings
from bot.table import screens
from bot.table.honours import award
from bot.table.podium import finishing_order, own_buttons, podium
from games.common import Outcome

RANKED_ROUNDS = 5


async def finish(open_table: OpenTable[Any], stopped: str | None = None) -> None:
    """`stopped` says why, for a game that was not played out."""
    table, job = open_table.table, open_table.job
    table.place, table.touched = None, job.now
    await job.tables.free_seats([seat.id for seat in table.seats], table.id)
    if table.in_lobby:
        open_table.show_card(screens.closed_lobby(open_table, stopped or ""))
        return
    if not table.solo:
        await _crown(open_table, stopped)
    await open_table.game.ended(open_table)


async def _crown(open_table: OpenTable[Any], stopped: str | None) -> None:
    table, job, game = open_table.table, open_table.job, open_table.group_game
    if stopped:
        before, open_table.state = open_table.state, game.settled(open_table)
        game.changed(open_table, before)
        open_table.close_opening(open_table.state)
    outcome = game.outcome(open_table.state)
    if stopped and not game.past_halfway(open_table.state):
        outcome = replace(outcome, winners=())
    unranked = _why_unranked(open_table, outcome)
    results = [
        standings.Result(seat.id, seat.name, score.points, score.best, seat.id in outcome.winners)
        for score in outcome.scores
        if not (seat := open_table.seat(score.player)).level
    ]
    ratings: dict[str, str] = {}
    footer: list[Item] = [note(f"Unranked: {unranked}.")] if unranked and outcome.winners else []
    if table.server and outcome.rounds:
        board = standings.Board(table.server, game.name, at=job.now)
        await standings.record(job.connection, table.id, board, results, ranked=not unranked)
        rated = _regulars(open_table, outcome) if outcome.winners and not unranked else []
        ratings, records = await award(open_table, table.server, finishing_order(open_table, outcome), rated)
        footer[:0] = records

    screen = podium(open_table, outcome, stopped, ratings, footer)
    open_table.announce(screen)
    open_table.show_card(screen if job.capabilities.threads else screens.finished_card(open_table), copy=True)
    for seat in table.people:
        body = [*screen.body, *game.parting_notes(open_table, seat.id)]
        open_table.tell(seat.id, replace(screen, body=body, buttons=[own_buttons(open_table)]), copy=True)


def _regulars(open_table: OpenTable[Any], outcome: Outcome) -> list[str]:
    return [
        seat.id for seat in open_table.table.seats if not seat.level and 2 * seat.played >= outcome.rounds
    ]


def _why_unranked(open_table: OpenTable[Any], outcome: Outcome) -> str | None:
    game = open_table.group_game
    if not outcome.ranked:
        return f"{game.unranked_variant} adds no win"
    if len(_regulars(open_table, outcome)) < 2:
        return f"a win needs two people who each played half the {game.unit}s"
    return f"a win needs {RANKED_ROUNDS} {game.unit}s" if outcome.rounds < RANKED_ROUNDS else None
