"""Wrummy as a table hosts it."""

from collections.abc import Mapping, Sequence

from bot.for_games import (
    LANGUAGE,
    WORDS,
    Command,
    ContestHost,
    Heard,
    Job,
    OpenTable,
    Option,
    Part,
    Phase,
    PhaseKind,
    ScheduledJob,
    Screen,
    Seat,
    Wording,
    closing,
    counted,
    in_language,
    leaderboard_command,
    streaks,
)
from bot.hosts.wrummy import commands, daily, moves, page, results, searches, starting
from bot.hosts.wrummy.solo import Dealer, Solo

_LEVELS = ("standard", "expert")


class WrummyHost(Dealer, ContestHost):
    title = "Wrummy"
    pitch = "Word solitaire, with no clock and deals that can always be won."
    state_type = Solo
    unit = "game"
    contests = (daily.CONTEST,)
    ranking = "Ranked by wins, then points: 1 for each card cleared, less 1 for each hint, undo or peek."

    def commands(self) -> Sequence[Command]:
        level = Option(
            "level", "Standard (the default), or expert: clear the columns too.", "choice", _LEVELS
        )
        anew = Option("anew", "Resign any game that you have open.", "flag")
        again = Option("level", "The game to deal.", "choice", (*_LEVELS, "daily"))
        return [
            Command(
                "start",
                "Deal a game, to play in your DMs.",
                starting.start_as_asked,
                [level, anew, LANGUAGE, WORDS],
                aliases=("play", "new"),
                on_help="Start Wrummy",
                on_home="Play Wrummy",
            ),
            Command(
                "daily",
                "Play this server's deal of the day. You have one try.",
                starting.start_daily,
                [LANGUAGE],
                on_home="Deal of the day",
                alone="Today's solitaire deal, with no clock",
            ),
            Command("today", "See the standings of today's deal.", daily.show, [LANGUAGE]),
            Command("resume", "Bring back your board.", starting.resume, aliases=("status",)),
            *commands.LISTED,
            leaderboard_command(self),
            *commands.UNLISTED,
            Command("anew", "Resign, and deal again.", starting.anew, [again, LANGUAGE, WORDS], listed=False),
            Command("share", "Post a daily result in the channel.", results.share, listed=False),
        ]

    def scheduled_jobs(self) -> Mapping[str, ScheduledJob]:
        return {
            searches.REPEAT: searches.repeat,
            **closing.jobs_of(daily.CONTEST),
        }

    def wordings(self) -> Mapping[str, Wording]:
        return {
            "wrummy_players": Wording(
                self.title, lambda _services, _row: ["You have been shown how to play."]
            )
        }

    def phase(self, state: Solo) -> Phase:
        game = state.game
        return (
            Phase(game.step + 1, PhaseKind.OVER if game.over else PhaseKind.TURN)
            if game
            else Phase(0, PhaseKind.TURN)
        )

    async def hear(self, open_table: OpenTable[Solo], seat: Seat, part: Part, text: str) -> Heard[Solo]:
        return await moves.hear(open_table, part, text)

    def view(self, open_table: OpenTable[Solo], viewer: str) -> page.WrummyPage:
        return page.page(open_table)

    def could_score(self, open_table: OpenTable[Solo], seat: Seat, word: str) -> bool:
        return moves.could_play(open_table, word)

    async def reminder(self, job: Job, person: str) -> Screen | None:
        return await starting.reminder(job, person)

    async def streak(self, job: Job, server: str, person: str) -> str | None:
        going = await streaks.by_language(job, daily.CONTEST, server, person)
        return " · ".join(
            f"daily streak{in_language(code)} {counted(days, 'day')}" for code, days in going.items()
        )

    def dms_closed(self, open_table: OpenTable[Solo], how_to_open: str) -> None:
        starting.say_dms_are_closed(open_table, how_to_open)

    async def ended(self, open_table: OpenTable[Solo]) -> None:
        searches.cancel(open_table)
        await results.record(open_table)
