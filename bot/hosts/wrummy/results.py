"""The end of a game: its record, its last screen, and sharing a daily result."""

from msgspec.structs import replace

from bot.chat.events import action
from bot.chat.phrases import counted
from bot.chat.platform import Post
from bot.chat.screen import Button, Item, Screen, bold, code, note, notice
from bot.core.invocation import Invocation
from bot.core.open_table import OpenTable
from bot.hosts.wrummy import daily
from bot.hosts.wrummy.screens import helps, title
from bot.hosts.wrummy.solo import NAME, START, Solo, day_of, own_sitting
from bot.storage import standings
from games.common import Refusal
from games.wrummy import Status, View, view

_BAR = 10


def points(game: View) -> int:
    return max(0, game.cleared - game.helps)


async def record(open_table: OpenTable[Solo]) -> None:
    table, job = open_table.table, open_table.job
    if not (open_table.state.game and table.server):
        return
    game = view(open_table.state.game)
    won = game.status is Status.WON
    result = standings.Result(table.host, open_table.name(table.host), points(game), points(game), won)
    board = standings.Board(table.server, NAME, at=job.now)
    await standings.record(job.connection, table.id, board, [result], ranked=True)
    if day := day_of(open_table):
        await day.end(job.connection, table.host, won=won, helps=game.helps, words=game.words)


async def screen(open_table: OpenTable[Solo]) -> Screen:
    solo = open_table.state
    if solo.game is None:
        return notice("That game is over.", buttons=[START])
    game = view(solo.game)
    won = game.status is Status.WON
    body: list[Item] = [(f"{game.note} ", bold("You won!"), " 🎉") if won else ("You resigned.",)]
    body += await _summary(open_table)
    again = [
        open_table.button("Play again", f"start {'expert' if solo.expert else 'standard'}", "primary"),
        open_table.button("Standard", "start")
        if solo.expert
        else open_table.button("Expert", "start expert"),
    ]
    if open_table.table.server:
        body.append(note(f"{counted(points(game), 'point')} for ", code("/wrummy leaderboard"), "."))
    if solo.day:
        sharing = [open_table.button("Share", "share", "primary")] if solo.channel else []
        rows = [[*sharing, open_table.button("Standings", "today")], [open_table.button("New game", "start")]]
    else:
        rows = [again + ([open_table.button("Daily deal", "daily")] if open_table.table.server else [])]
    return Screen(title(solo), body, rows)


async def share(invocation: Invocation) -> Screen:
    open_table = await own_sitting(invocation)
    solo = open_table.state
    if not (open_table.table.over and solo.day and solo.game and solo.channel):
        raise Refusal("Finish a daily game, and press Share under its result.")
    if solo.shared:
        raise Refusal("You have shared that result already.")
    open_table.state = replace(solo, shared=True)
    verb = " won." if solo.game.status is Status.WON else " resigned."
    body = [(bold(invocation.person.name), verb), *await _summary(open_table)]
    buttons = [daily.PLAY, Button("Standings", action("wrummy today"))]
    invocation.job.post(Post(solo.channel, Screen(title(solo), body, [buttons])))
    return notice("Shared in the channel where you started. It shows no card or word.")


async def _summary(open_table: OpenTable[Solo]) -> list[Item]:
    """Only counts, so that it spoils nothing."""
    game = view(open_table.state.dealt)
    total = game.cleared + game.left
    filled = _BAR * game.cleared // total
    lines: list[Item] = [
        ("🟩" * filled + "⬜" * (_BAR - filled),),
        (f"{game.cleared} of {total} cards in {counted(game.words, 'word')}",),
        (" · ".join(helps(game)) or "No hints, undos or peeks",),
    ]
    if (day := day_of(open_table)) and game.status is Status.WON:
        ranked = await day.ranked(open_table.job.connection)
        lines += [
            (f"Rank {rank} of {len(ranked)} so far · 🔥 {tried.streak}-day streak",)
            for rank, tried in ranked
            if tried.person == open_table.table.host
        ]
    return lines
