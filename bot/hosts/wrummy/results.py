"""The end of a game: its record, its last screen, and sharing a daily result."""

from bot.for_games import (
    Button,
    Invocation,
    Item,
    OpenTable,
    Refusal,
    Screen,
    action,
    attempts,
    bold,
    code,
    counted,
    note,
    notice,
    standings,
    stored_standings,
)
from bot.hosts.wrummy import daily
from bot.hosts.wrummy.screens import title
from bot.hosts.wrummy.solo import NAME, START, Solo, open_own_table
from bot.hosts.wrummy.summary import summary
from games.wrummy import Status, View, view


def points(game: View) -> int:
    return max(0, game.cleared - game.helps)


async def record(open_table: OpenTable[Solo]) -> None:
    table, job = open_table.table, open_table.job
    if not (open_table.state.game and table.server):
        return
    game = view(open_table.state.game)
    won = game.status is Status.WON
    result = stored_standings.Result(table.host, table.seats[0].name, points(game), points(game), won)
    board = stored_standings.Board(table.server, NAME, at=job.now)
    await stored_standings.record(
        job.connection,
        table.id,
        board,
        [result],
        ranked=True,
        language=open_table.lexicon.language.code,
        kind="daily" if open_table.state.day else "solo",
    )
    await daily.end_try(open_table, daily.Figures(won, game.helps, game.words), points(game))


async def screen(open_table: OpenTable[Solo]) -> Screen:
    solo = open_table.state
    if solo.game is None:
        return notice("That game is over.", buttons=[START])
    game, language = view(solo.game), open_table.lexicon.language.code
    won = game.status is Status.WON
    body: list[Item] = [
        (" ".join(filter(None, (game.note, game.cheer))), " ", bold("You won!"), " 🎉")
        if won
        else ("You resigned.",)
    ]
    body += await _summary(open_table)
    again = [
        open_table.button("Play again", f"start {'expert' if solo.expert else 'standard'}", "primary"),
        open_table.button("Standard", "start")
        if solo.expert
        else open_table.button("Expert", "start expert"),
    ]
    if open_table.table.server:
        body.append(note(f"{counted(points(game), 'point')} for ", code("/wrummy leaderboard"), "."))
    if (day := await daily.edition_of(open_table)) and not day.is_open(open_table.table.touched):
        body.append(note("It ended after its day, so it counts for that day but earns no season points."))
    if solo.day:
        sharing = [open_table.button("Share", "share", "primary")] if solo.channel else []
        rows = [[*sharing, open_table.button("Standings", "today")], [open_table.button("New game", "start")]]
    else:
        rows = [
            again
            + (
                [open_table.button("Daily deal", f"daily language:{language}")]
                if open_table.table.server
                else []
            )
        ]
    return Screen(title(solo, language), body, rows)


async def share(invocation: Invocation) -> Screen:
    open_table = await open_own_table(invocation)
    solo, day = open_table.state, await daily.edition_of(open_table)
    if not (open_table.table.over and day and solo.game and solo.channel):
        raise Refusal("Finish a daily game, and press Share under its result.")
    await invocation.admit(day.server)
    verb = " won." if solo.game.status is Status.WON else " resigned."
    body = [(bold(open_table.name(invocation.person.id)), verb), *await _summary(open_table)]
    buttons = [
        daily.CONTEST.play_button(day),
        Button("Standings", action(f"wrummy today language:{day.language}")),
    ]
    await standings.share(
        invocation.job,
        day,
        invocation.person.id,
        solo.channel,
        Screen(title(solo, day.language), body, [buttons]),
    )
    return notice("Shared in the channel where you started. It shows no card or word.")


async def _summary(open_table: OpenTable[Solo]) -> list[Item]:
    """Only counts, so that it spoils nothing."""
    game, connection = open_table.state.dealt, open_table.job.connection
    lines, day = summary(game), await daily.edition_of(open_table)
    own = await attempts.standing(connection, day, open_table.table.host) if day else None
    if day and own and game.status is Status.WON:
        players = await attempts.count(connection, day)
        lines.append((f"Rank {own.place} of {players} so far · 🔥 {own.streak}-day streak",))
    return lines
