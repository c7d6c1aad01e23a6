"""The last screen of a game: who won, and where everyone came."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from bot.chat.events import action
from bot.chat.phrases import counted, listed, place
from bot.chat.picture import Podium
from bot.chat.screen import Button, Item, Screen, bold
from bot.core.open_table import OpenTable
from bot.storage.table_model import Seat
from bot.table.screens import seat_name
from games.common import Outcome


class Finisher(NamedTuple):
    rank: int
    seat: Seat
    result: str
    best: int
    won: bool


def podium(
    open_table: OpenTable[Any],
    outcome: Outcome,
    stopped: str | None,
    ratings: Mapping[str, str],
    footer: Sequence[Item],
) -> Screen:
    """`stopped` says why the game was not played out."""
    game = open_table.group_game
    winners = [seat_name(open_table.seat(winner)) for winner in outcome.winners]
    title = f"{game.title} is over, with no winner"
    if winners:
        who = listed(winners) if len(winners) <= 3 else f"{len(winners)} players"
        title = f"🏆 {who} {'wins' if len(winners) == 1 else 'share the win'}"
    body: list[Item] = []
    if stopped:
        body.append((f"Stopped after {counted(outcome.rounds, game.unit)}. {stopped}",))
    finishers = finishing_order(open_table, outcome)
    for rank, seat, result, best, _ in finishers:
        label = place(rank) if winners and not seat.away else f"{rank}."
        rating = f" · rating {ratings[seat.id]}" if seat.id in ratings else ""
        body.append((f"{label} ", bold(seat_name(seat)), f" · {result} · best {game.unit} {best}{rating}"))
    body += footer
    buttons = [*own_buttons(open_table), Button("Leaderboard", action(f"{game.name} leaderboard"))]
    return Screen(title, body, [buttons], picture=_picture(finishers) if winners else None)


def own_buttons(open_table: OpenTable[Any]) -> list[Button]:
    """Those that need no server, and so work in a DM too."""
    return [open_table.button("Rematch", "rematch", "primary"), open_table.button("Score sheet", "status")]


def finishing_order(open_table: OpenTable[Any], outcome: Outcome) -> list[Finisher]:
    finishers: list[Finisher] = []
    for position, score in enumerate(outcome.scores if outcome.rounds else (), 1):
        seat = open_table.seat(score.player)
        result = open_table.group_game.podium_line(open_table.state, seat.id) or counted(
            score.points, "point"
        )
        result += " · left" if seat.away else ""
        won = seat.id in outcome.winners
        if won:
            rank = 1
        elif finishers and (finishers[-1].result, finishers[-1].won) == (result, won):
            rank = finishers[-1].rank
        else:
            rank = position
        finishers.append(Finisher(rank, seat, result, score.best, won))
    return finishers


def _picture(finishers: list[Finisher]) -> Podium:
    """Those who tie share a step."""
    stayed = (finisher for finisher in finishers if not finisher.seat.away)
    steps = [list(tied) for _, tied in groupby(stayed, key=lambda finisher: finisher.rank)][:3]
    places = tuple((tied[0].rank, " & ".join(f.seat.name for f in tied), tied[0].result) for tied in steps)
    return Podium("Podium. " + " ".join(f"{rank}: {who}, {result}." for rank, who, result in places), places)
