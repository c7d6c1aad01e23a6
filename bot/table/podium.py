"""The last screen of a game: who won, where everyone came, and why."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from bot.chat.events import action
from bot.chat.phrases import counted, listed, place
from bot.chat.picture import Podium
from bot.chat.screen import Button, Item, Line, Screen, bold, note
from bot.core.open_table import OpenTable
from bot.table.result import COUNTED_ROUNDS, RANKED_ROUNDS, Fate, Placing, Result, Unranked
from games.common import Outcome


class News(NamedTuple):
    """What a game has changed in its server."""

    ratings: Mapping[str, tuple[int, int]]  # Each rated player's, before and after.
    records: Sequence[Line]


def podium(
    open_table: OpenTable[Any], outcome: Outcome, result: Result, stopped: str | None, news: News
) -> Screen:
    """`stopped` says why the game was not played out."""
    game = open_table.group_game
    winners = [open_table.marked_name(winner) for winner in result.winners]
    title = f"{game.title} is over, with no winner"
    if winners:
        who = listed(winners) if len(winners) <= 3 else f"{len(winners)} players"
        title = f"🏆 {who} wins" if len(winners) == 1 else f"🏆 {who} share the win"
    body: list[Item] = (
        [(f"Stopped after {counted(outcome.rounds, game.unit)}. {stopped}",)] if stopped else []
    )
    for placing in result.placings:
        medal = winners and placing.fate is Fate.STAYED and not open_table.seat(placing.player).kicked
        facts = [
            _score(open_table, placing),
            *_fate(open_table, placing),
            f"best {game.unit} {placing.score.best}",
        ]
        if change := news.ratings.get(placing.player):
            facts.append(f"rating {change[1]} ({change[1] - change[0]:+})")
        label = place(placing.place) if medal else f"{placing.place}."
        body.append((f"{label} ", bold(open_table.marked_name(placing.player)), f" · {' · '.join(facts)}"))
    body += [*news.records, *map(note, _explanations(open_table, result))]
    buttons = [*own_buttons(open_table), Button("Leaderboard", action(f"{game.name} leaderboard"))]
    return Screen(title, body, [buttons], picture=_picture(open_table, result) if winners else None)


def own_buttons(open_table: OpenTable[Any]) -> list[Button]:
    """The podium's buttons that need no server, and so work in a DM too."""
    return [open_table.button("Rematch", "rematch", "primary"), open_table.button("Score sheet", "status")]


def _score(open_table: OpenTable[Any], placing: Placing) -> str:
    line = open_table.group_game.podium_line(open_table.state, placing.player)
    return line or counted(placing.score.points, "point")


def _fate(open_table: OpenTable[Any], placing: Placing) -> list[str]:
    seat = open_table.seat(placing.player)
    if placing.fate is Fate.STOPPED:
        return ["stopped the game"]
    if seat.kicked:
        return ["removed"]
    if placing.fate is Fate.STAYED or placing.score.bust:
        return []
    return ["left" if seat.away else "sat out"]


def _explanations(open_table: OpenTable[Any], result: Result) -> list[str]:
    game, lines = open_table.group_game, []
    if any(placing.fate is Fate.STOPPED for placing in result.placings):
        lines.append("Not everyone agreed to stop, so the player who stopped the game is placed last.")
    if any(seat.kicked and seat.behind for seat in open_table.table.seats):
        lines.append("Nobody who was behind a removed player can win or gain rating.")
    if result.unranked is Unranked.BEFORE_HALFWAY:
        lines.append("A game that stops before halfway has no winner.")
    elif result.unranked and result.winners:
        reasons = {
            Unranked.VARIANT: f"Unranked: {game.unranked_variant} adds no win.",
            Unranked.TOO_SHORT: f"Unranked: a win needs {RANKED_ROUNDS} {game.unit}s.",
            Unranked.NO_OPPONENT: "Unranked: a win needs two people, on different sides, who each really "
            f"played {COUNTED_ROUNDS} {game.unit}s.",
        }
        lines.append(reasons[result.unranked])
    return lines


def _picture(open_table: OpenTable[Any], result: Result) -> Podium:
    """Those who tie share a step."""
    stayed = (p for p in result.placings if not _fate(open_table, p))
    steps = [list(tied) for _, tied in groupby(stayed, key=lambda placing: placing.place)][:3]
    places = tuple(
        (tied[0].place, " & ".join(open_table.name(p.player) for p in tied), _score(open_table, tied[0]))
        for tied in steps
    )
    return Podium("Podium. " + " ".join(f"{rank}: {who}, {score}." for rank, who, score in places), places)
