"""The end of a game: its record, its last screen, and sharing a daily result."""

from msgspec.structs import replace

from bot.courier import Post
from bot.events import action
from bot.phrases import counted
from bot.screen import Button, Item, Screen, bold, code, note, notice
from bot.storage import standings
from bot.table.sitting import Sitting
from bot.turn import Turn
from bot.wrummy import daily
from bot.wrummy.screens import helps, title
from bot.wrummy.solo import NAME, START, Solo, day_of, own_sitting
from games.common import Refusal
from games.wrummy import Status, View, view

_BAR = 10


def points(game: View) -> int:
    return max(0, game.cleared - game.helps)


async def record(sitting: Sitting[Solo]) -> None:
    table, work = sitting.table, sitting.work
    if not (sitting.state.game and table.server):
        return
    game = view(sitting.state.game)
    won = game.status is Status.WON
    result = standings.Result(table.host, sitting.name(table.host), points(game), points(game), won)
    board = standings.Board(table.server, NAME, at=work.now)
    await standings.record(work.connection, table.id, board, [result], ranked=True)
    if day := day_of(sitting):
        await day.end(work.connection, table.host, won=won, helps=game.helps, words=game.words)


async def screen(sitting: Sitting[Solo]) -> Screen:
    solo = sitting.state
    if solo.game is None:
        return notice("That game is over.", buttons=[START])
    game = view(solo.game)
    won = game.status is Status.WON
    body: list[Item] = [(f"{game.note} ", bold("You won!"), " 🎉") if won else ("You resigned.",)]
    body += await _summary(sitting)
    again = [
        sitting.button("Play again", f"start {'expert' if solo.expert else 'standard'}", "primary"),
        sitting.button("Standard", "start") if solo.expert else sitting.button("Expert", "start expert"),
    ]
    if sitting.table.server:
        body.append(note(f"{counted(points(game), 'point')} for ", code("/wrummy leaderboard"), "."))
    if solo.day:
        sharing = [sitting.button("Share", "share", "primary")] if solo.channel else []
        rows = [[*sharing, sitting.button("Standings", "today")], [sitting.button("New game", "start")]]
    else:
        rows = [again + ([sitting.button("Daily deal", "daily")] if sitting.table.server else [])]
    return Screen(title(solo), body, rows)


async def share(turn: Turn) -> Screen:
    sitting = await own_sitting(turn)
    solo = sitting.state
    if not (sitting.table.over and solo.day and solo.game and solo.channel):
        raise Refusal("Finish a daily game, and press Share under its result.")
    if solo.shared:
        raise Refusal("You have shared that result already.")
    sitting.state = replace(solo, shared=True)
    verb = " won." if solo.game.status is Status.WON else " resigned."
    body = [(bold(turn.person.name), verb), *await _summary(sitting)]
    buttons = [daily.PLAY, Button("Standings", action("wrummy today"))]
    turn.work.post(Post(solo.channel, Screen(title(solo), body, [buttons])))
    return notice("Shared in the channel where you started. It shows no card or word.")


async def _summary(sitting: Sitting[Solo]) -> list[Item]:
    """Only counts, so that it spoils nothing."""
    game = view(sitting.state.dealt)
    total = game.cleared + game.left
    filled = _BAR * game.cleared // total
    lines: list[Item] = [
        ("🟩" * filled + "⬜" * (_BAR - filled),),
        (f"{game.cleared} of {total} cards in {counted(game.words, 'word')}",),
        (" · ".join(helps(game)) or "No hints, undos or peeks",),
    ]
    if (day := day_of(sitting)) and game.status is Status.WON:
        ranked = await day.ranked(sitting.work.connection)
        lines += [
            (f"Rank {rank} of {len(ranked)} so far · 🔥 {tried.streak}-day streak",)
            for rank, tried in ranked
            if tried.person == sitting.table.host
        ]
    return lines
