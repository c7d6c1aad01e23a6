"""The end of a table: saving its result, showing the podium, and freeing its channel and seats."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from bot.chat.events import Role
from bot.chat.screen import Line, Screen, bold
from bot.core.open_table import OpenTable
from bot.rankings import records
from bot.rankings.ratings import Entrant, rate, rating
from bot.storage.rankings import profiles, standings
from bot.storage.rankings.profiles import Profile
from bot.storage.table_model import Seat, Table
from bot.table import podium, screens
from bot.table.podium import News
from bot.table.result import Fate, Participant, Placing, Result, decide
from games.common import Outcome


async def finish(open_table: OpenTable[Any], stopped: str | None = None) -> None:
    """`stopped` says why, for a game that was not played out. To stop a group's game, use `flow.stop`."""
    table, job = open_table.table, open_table.job
    table.place, table.touched = None, job.now
    await job.tables.free_seats([seat.id for seat in table.seats], table.id)
    if table.in_lobby:
        open_table.show_card(screens.closed_lobby(open_table, stopped or ""))
        return
    if not table.solo:
        await _publish_result(open_table, stopped)
    await open_table.game.ended(open_table)


async def save_result(open_table: OpenTable[Any], server: str, result: Result) -> News:
    """Adds the game to the leaderboards, and to its people's ratings, streaks and bests."""
    job, game = open_table.job, open_table.game
    people = [placing for placing in result.placings if not open_table.seat(placing.player).level]
    rows = [
        standings.Result(
            p.player, open_table.seat(p.player).name, p.score.points, p.score.best, p.won, p.place
        )
        for p in people
    ]
    board = standings.Board(server, game.name, at=job.now)
    await standings.record(
        job.connection,
        open_table.table.id,
        board,
        rows,
        ranked=not result.unranked,
        language=open_table.lexicon.language.code,
    )
    kept = await profiles.of(job.connection, server, game.name, [placing.player for placing in people])
    seats = {p.player: open_table.seat(p.player) for p in people}
    changed = {
        each: replace(kept.get(each) or Profile(each, ""), name=seat.name) for each, seat in seats.items()
    }
    ratings = _rate(people, changed, ranked=not result.unranked)
    feats = {p.player: records.Feat(p.score.best, seats[p.player].longest_word) for p in people}
    fallen = await records.save(
        job.connection, server, game.name, open_table.lexicon, [*changed.values()], feats
    )
    broken: list[Line] = [
        (
            "🏅 Server record for ",
            bold(open_table.name(each.holder.person)),
            f": {each.described(game.unit)}.",
        )
        for each in fallen
    ]
    return News(ratings, broken)


def podium_again(open_table: OpenTable[Any]) -> Screen:
    """The podium of a game that is over, without the ratings and records that it changed."""
    stop = open_table.table.stop
    screen = podium.podium(open_table, *_decided(open_table), stop.reason if stop else None, News({}, []))
    return replace(screen, buttons=[podium.own_buttons(open_table)])


def _decided(open_table: OpenTable[Any]) -> tuple[Outcome, Result]:
    table, outcome = open_table.table, open_table.group_game.outcome(open_table.state)
    players = {seat.id: _participant(table, seat) for seat in table.seats}
    return outcome, decide(outcome, players, deserted=bool(table.stop and table.stop.deserter))


async def _publish_result(open_table: OpenTable[Any], stopped: str | None) -> None:
    table, job = open_table.table, open_table.job
    outcome, result = _decided(open_table)
    news = News({}, [])
    if table.server and outcome.rounds:
        saved = await save_result(open_table, table.server, result)
        roles = (job.services.members.last_known(table.server, seat.id) for seat in table.seats)
        news = news if Role.OUTSIDER in roles else saved  # Ratings and records are the server's own.
    screen = podium.podium(open_table, outcome, result, stopped, news)
    open_table.announce(screen, silent=False)
    open_table.show_card(screen if open_table.in_thread else screens.finished_card(open_table), copy=True)
    for seat in table.people:
        open_table.tell(seat.id, replace(screen, buttons=[podium.own_buttons(open_table)]), copy=True)


def _participant(table: Table, seat: Seat) -> Participant:
    absent = seat.away if table.absent is None else seat.id in table.absent
    kicked = seat.kicked or seat.id in table.barred  # Tables saved by 0.2.0 have only `barred`.
    if table.stop and table.stop.asked and table.stop.by == seat.id:
        fate = Fate.STOPPED
    else:
        fate = Fate.DROPPED_OUT if absent and not kicked else Fate.STAYED
    contested = seat.played - seat.idle
    return Participant(fate, bool(seat.level), seat.played, contested, kicked, tuple(seat.behind))


def entrants(placings: Sequence[Placing], kept: Mapping[str, Profile]) -> list[Entrant]:
    return [
        Entrant(kept[p.player], p.place, p.may_rise, p.opponent, p.lost_to, p.rated, p.fate is Fate.STAYED)
        for p in placings
        if p.counts
    ]


def _rate(
    people: Sequence[Placing], kept: Mapping[str, Profile], *, ranked: bool
) -> dict[str, tuple[int, int]]:
    """Moves ratings and winning streaks. Gives each rated player's rating before and after."""
    before = {placing.player: rating(kept[placing.player]) for placing in people if placing.rated}
    rate(entrants(people, kept))
    for placing in people:
        profile = kept[placing.player]
        if placing.won and ranked:
            profile.add_win()
        elif placing.rated and (placing.place > 1 or placing.lost_to):
            profile.streak = 0
    return {player: (old, rating(kept[player])) for player, old in before.items()}
