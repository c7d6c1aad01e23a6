"""The daily game as a contest: its deal, each player's try, and the standings."""

from collections.abc import Sequence

from msgspec import Struct, json
from msgspec.structs import replace

from bot.for_games import (
    Attempt,
    Button,
    Contest,
    Daily,
    Edition,
    Invocation,
    Job,
    Line,
    OpenTable,
    Person,
    Screen,
    Time,
    action,
    attempts,
    bold,
    closing,
    counted,
    editions,
    languages,
    note,
    opening,
    place,
    standings,
    streaks,
    tries,
)
from bot.hosts.wrummy.screens import title
from bot.hosts.wrummy.solo import NAME, Solo, infer_server, open_own_table
from games.wrummy import State

EDITION = "edition"  # The option of a daily game's table that holds its edition's number.
SHOWN = 10
RANKING = "Wins rank by the fewest helps (hints, undos and peeks), then the fewest words."


class Figures(Struct, frozen=True):
    """What a finished try is ranked by."""

    won: bool
    helps: int  # Hints, undos and peeks.
    words: int

    @property
    def merit(self) -> int:
        return (self.won << 40) - (self.helps << 20) - self.words

    @property
    def counts(self) -> list[str]:
        return [counted(self.helps, "help"), counted(self.words, "word")]


class DailyWrummy(Contest[State]):
    """A deal takes a search to find, so the first player's search supplies it: see `begin_try`."""

    name = "wrummy-daily"
    game = ranked_under = NAME
    title = "Daily Wrummy"
    deal_type = State
    period = Daily()
    has_secrets = False  # An unfinished game can be finished later, and counts for its own day.
    deal_kept_days = 60

    def play_button(self, edition: Edition) -> Button:
        return Button("Play today's deal", action(f"wrummy daily language:{edition.language}"), "primary")

    def attempt_facts(self, attempt: Attempt) -> Sequence[str]:
        if not attempt.finished:
            return ()
        figures = _figures(attempt)
        return ["won" if figures.won else "resigned", *figures.counts]


CONTEST = DailyWrummy()


async def server_of(invocation: Invocation) -> str:
    await infer_server(invocation)
    return invocation.server_for("daily deal")


async def today(invocation: Invocation) -> Edition:
    server = await server_of(invocation)
    return await opening.current(
        invocation.job, CONTEST, server, await languages.to_play(invocation, CONTEST, server)
    )


async def edition_of(open_table: OpenTable[Solo]) -> Edition | None:
    """The day that a daily game belongs to. None for any other game."""
    table, day = open_table.table, open_table.state.day
    if not (table.server and day):
        return None
    number = table.options.get(EDITION, day.toordinal())
    assert isinstance(number, int)
    return await editions.get(open_table.job.connection, table.server, CONTEST.name, number)


async def begin_try(open_table: OpenTable[Solo], deal: State) -> State:
    """Uses up the player's one try. Gives the day's deal, which is `deal` unless another came first."""
    job, table = open_table.job, open_table.table
    day = await edition_of(open_table) or await opening.current(
        job, CONTEST, table.server or "", open_table.lexicon.language.code
    )
    table.options[EDITION] = day.number
    await tries.begin(job, CONTEST, day, Person(table.host, table.seats[0].name), open_table.state.channel)
    if day.deal:
        return CONTEST.deal_of(day)
    await editions.change(job.connection, day, deal=json.encode(deal))
    return deal


async def end_try(open_table: OpenTable[Solo], figures: Figures, points: int) -> None:
    """Does nothing for a game that is not a daily. Only a win keeps a streak up."""
    job, day = open_table.job, await edition_of(open_table)
    if day and (attempt := await attempts.get(job.connection, day, open_table.table.host)):
        attempt = replace(
            attempt, finished=True, points=points, merit=figures.merit, detail=json.encode(figures)
        )
        if figures.won:
            attempt = await streaks.extended(job, CONTEST, day, attempt)
        await closing.record(job, CONTEST, day, attempt)


async def show(invocation: Invocation) -> Screen:
    """Today's standings, or those of the game whose button was pressed."""
    day = await edition_of(await open_own_table(invocation)) if invocation.request.table else None
    if day:
        await invocation.admit(day.server)
    return await leaders(invocation.job, day or await today(invocation), invocation.person.id)


async def leaders(job: Job, day: Edition, person: str) -> Screen:
    body = await standings.leaders(job, day, _line, SHOWN, person) or [("Nobody has finished it yet.",)]
    current = await opening.peek(job, CONTEST, day.server, day.language)
    own = await attempts.get(job.connection, current, person)
    buttons = []
    if own and own.finished:
        body.append(("You have had today's try. The next deal is ", Time(current.closes_at), "."))
    elif day.number == current.number:
        if days := await streaks.of(job, CONTEST, day.server, person, day.language):
            body.append((f"Win today to keep your {days}-day streak.",))
        buttons.append(CONTEST.play_button(day))
    return Screen(
        title(Solo(day=day.date), day.language), [*body, note(RANKING)], [buttons] if buttons else ()
    )


def _figures(attempt: Attempt) -> Figures:
    assert attempt.detail
    return json.decode(attempt.detail, type=Figures)


def _line(attempt: Attempt, label: str) -> Line:
    figures = _figures(attempt)
    if not figures.won:
        return bold(label), f" · resigned · {' · '.join(figures.counts)}"
    streak = [f"{attempt.streak}-day streak"] if attempt.streak > 1 else []
    return f"{place(attempt.place or 0)} ", bold(label), f" · {' · '.join([*figures.counts, *streak])}"
