"""Runs a game of practice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs
from sqlalchemy import insert

from bot.for_games import (
    ANYONE,
    LANGUAGE,
    NO_ANSWER,
    WORDS,
    Answer,
    Command,
    ExtraRankings,
    Heard,
    Invocation,
    Item,
    Job,
    Level,
    Option,
    Part,
    Phase,
    PhaseKind,
    Post,
    Refusal,
    Screen,
    Seat,
    Wording,
    action,
    finish,
    flow,
    is_everyday,
    language_of,
    lexicon,
    notice,
    open_solo,
    seating,
    with_page_button,
    words_asked,
    words_typed,
    writing,
)
from bot.hosts.wow import options, receipts
from bot.hosts.wow.base import WowGame
from bot.hosts.wow.page import WowPage
from bot.hosts.wow.practice import record, screens
from bot.hosts.wow.rounds import Wow
from bot.hosts.wow.rules import RULES
from bot.storage.games.wow import practice_games, records
from games.wow import game, standings
from games.wow.state import Options, Player, State

WAITING_SECONDS = 7 * 24 * 3600  # For Start round, before the game is given up.
_LEVEL = Option(
    "level",
    "The computer player's. By default, the easiest that you have not beaten.",
    "choice",
    [*map(str, Level)],
)
_ROUNDS = replace(options.ROUNDS, help=f"How many rounds. The default is {record.COUNTED_ROUNDS}.")
# The table's options: the channel of the latest press, and the step whose result a reply has shown.
_CHANNEL, _SHOWN = "channel", "shown"


def practice_command() -> Command:
    return Command(
        "practice",
        "Play a private game against a computer player.",
        _practice,
        [_LEVEL, _ROUNDS, LANGUAGE, WORDS],
        aliases=("practise", "solo"),
        alone="A private game against the computer",
        on_help="Practise WOW",
        on_home="Practise WOW",
    )


class PracticeHost(WowGame, ExtraRankings):
    name = screens.NAME
    title = "WOW practice"
    offered = False
    part_of = shown_under = "wow"

    def commands(self) -> Sequence[Command]:
        typed = [Option("text", "The words.", "text")]
        return [
            Command(
                "start",
                "Begin a game, and its clock.",
                self._start,
                [_LEVEL, _ROUNDS, LANGUAGE, WORDS],
                listed=False,
            ),
            Command("next", "Start the next round's clock.", self._next, listed=False),
            Command("words", "Open the form for words.", self._words, typed, listed=False),
            Command("done", "End this round.", self._done, listed=False),
            Command("status", "See where you are.", self._status, listed=False),
            Command(
                "leave",
                "End this game.",
                self._leave,
                listed=False,
                aliases=("stop", "quit", "exit"),
                needs=ANYONE,
            ),
            Command("rules", "Learn the game.", _rules, listed=False),
            Command("help", "See where you are.", self._status, listed=False),
        ]

    def wordings(self) -> Mapping[str, Wording]:
        return record.WORDINGS

    async def stats_lines(self, job: Job, server: str, person: str) -> list[Item]:
        return record.lines(await records(job.connection, person, server))

    def phase(self, state: State) -> Phase:
        phase = game.phase(state)
        if phase.kind is not PhaseKind.BREAK:
            return phase
        return (
            Phase(phase.step, PhaseKind.OVER)
            if standings.is_last_round(state)
            else Phase(phase.step, PhaseKind.BREAK, WAITING_SECONDS)
        )

    async def hear(self, open_table: Wow, seat: Seat, part: Part, text: str) -> Heard[State]:
        state = open_table.state
        if not state.revealed:
            return await super().hear(open_table, seat, part, text)
        late = self.late(open_table, seat, open_table.phase.step, open_table.lexicon.entries(text))
        screen = late or notice(f"Round {state.number + 1} waits for you.")
        start = open_table.button(screens.START, "next", "primary", this_step=True)
        return Heard.unchanged(state, structs.replace(screen, buttons=[[start]]) if part.entries else None)

    def view(self, open_table: Wow, viewer: str) -> WowPage:
        start = open_table.button(screens.START, "next", "primary", this_step=True)
        return structs.replace(super().view(open_table, viewer), onward=[start] * open_table.state.revealed)

    def dm_slot(self, state: State) -> str | None:
        return None if state.revealed else super().dm_slot(state)

    async def time_up(self, open_table: Wow) -> State:
        state = open_table.state
        return structs.replace(state, over=True) if state.revealed else await super().time_up(open_table)

    def interrupted(self, open_table: Wow) -> bool:
        return open_table.state.revealed  # Nothing was lost, so there is nothing to say.

    def opening(self, open_table: Wow) -> Screen | None:
        """In a channel the cards are the reply to Start round, and the clock starts at once."""
        in_dm = open_table.table.seats[0].surface != "channel"
        return screens.flip(open_table, in_dm=True) if in_dm and not open_table.state.revealed else None

    def opened(self, open_table: Wow) -> None:
        open_table.table.timed = not open_table.state.revealed
        if open_table.state.revealed:
            _note_longest_word(open_table)
            _send_result(open_table)

    async def ended(self, open_table: Wow) -> None:
        table, state = open_table.table, open_table.state
        if open_table.phase.kind is PhaseKind.OVER and not state.over:
            _note_longest_word(open_table)
            _send_result(open_table)
        if state.sheet:
            row = {
                "person": table.host,
                "table_id": table.id,
                "server": table.server,
                "at": open_table.job.now,
                "level": state.players[1].level,
                "won": screens.is_won(state),
                "points": state.total(table.host),
                "best": max(points[table.host] for points in state.sheet),
                "letters": len(table.seats[0].longest_word),
            }
            await open_table.job.connection.execute(insert(practice_games), row)

    async def _start(self, invocation: Invocation) -> Screen:
        job, person = invocation.job, invocation.person.id
        if table := await job.tables.at_place(_place(person)):
            if table.timed:  # A second press, or an old button, must not end the round that is open.
                return _where(invocation, invocation.open(table))
            async with job.atomic():
                await finish(invocation.open(table))
        level, length = await _chosen(invocation)
        rival = seating.computer_seat(level)
        players = [Player(person), Player(rival.id, level=level)]
        chosen = await words_asked(invocation, "wow")
        words = await lexicon(job, invocation.request.server, language_of(chosen).code)
        words = words.everyday if is_everyday(chosen) else words
        decks = options.decks_for(chosen, self.decks)
        state = game.start(
            Options(length, lenient=True), players, person, decks, job.services.new_seed(), words
        )
        open_table = await open_solo(
            invocation,
            self,
            _place(person),
            state,
            timed=True,
            options={_CHANNEL: invocation.request.channel or "", **chosen},
            computers=[rival],
            surface=invocation.surface,
        )
        if invocation.request.in_place:
            return notice(f"You are playing {open_table.marked_name(rival.id)} ({level}).")
        return _dealt(invocation, open_table)

    async def _next(self, invocation: Invocation) -> Screen:
        open_table = await self._open_table(invocation)
        table = open_table.table
        if table.over or table.timed or invocation.is_stale(open_table):
            return _where(invocation, open_table)
        await seating.take_dms(open_table, table.host)
        before = screens.result(open_table, in_dm=True, onward=False)
        table.seats[0].surface, table.timed = invocation.surface, True
        await flow.play(open_table, game.apply(open_table.state, game.TimeUp(), open_table.lexicon))
        return before if invocation.request.in_place else _dealt(invocation, open_table)

    async def _words(self, invocation: Invocation) -> Answer:
        open_table = await self._open_table(invocation)
        seat = open_table.table.seats[0]
        if open_table.table.over or open_table.state.revealed:
            screen, late = _where(invocation, open_table), writing.late_form(invocation, open_table)
            return structs.replace(screen, body=[*(late.body if late else ()), *screen.body])
        return await writing.by_form(invocation, open_table, seat, self.form) or _where(
            invocation, open_table
        )

    async def _done(self, invocation: Invocation) -> Screen:
        open_table = await self._open_table(invocation)
        table = open_table.table
        if table.over or open_table.state.revealed or invocation.is_stale(open_table):
            return _where(invocation, open_table)
        if table.seats[0].gets_dms:  # Done may have overtaken their last DM, which the table waits for.
            return await writing.press_done(invocation, open_table, table.seats[0])
        table.options[_SHOWN] = open_table.phase.step + 1
        await flow.play(open_table, await self.time_up(open_table))
        return _where(invocation, open_table)

    async def _status(self, invocation: Invocation) -> Screen:
        return _where(invocation, await self._open_table(invocation))

    async def _leave(self, invocation: Invocation) -> Screen:
        open_table = await self._open_table(invocation)
        if not open_table.table.over:
            await finish(open_table)
        return screens.left(open_table)

    async def _open_table(self, invocation: Invocation) -> Wow:
        open_table = await invocation.open_table(self, even_if_over=True)
        if open_table.table.host != invocation.person.id:
            raise Refusal("That practice game is someone else's.")
        if invocation.request.channel:
            open_table.table.options[_CHANNEL] = invocation.request.channel
        return open_table


async def _practice(invocation: Invocation) -> Screen:
    """Shows the game that they have open, or else the way into a new one. It starts no clock."""
    table = await invocation.job.tables.at_place(_place(invocation.person.id))
    if table and (table.timed or not invocation.options):
        return _where(invocation, invocation.open(table))
    kept = await records(invocation.job.connection, invocation.person.id, invocation.request.server)
    chosen = await words_asked(invocation, "wow")
    screen = screens.introduction(*await _chosen(invocation), chosen, kept, in_dm=invocation.surface == "dm")
    return with_page_button(invocation.job, screen, action(f"wow practice{words_typed(chosen)}"))


async def _rules(_invocation: Invocation) -> Screen:
    return RULES


async def _chosen(invocation: Invocation) -> tuple[Level, int]:
    """The level and the number of rounds."""
    level = invocation.text("level") or record.next_level(
        await records(invocation.job.connection, invocation.person.id, invocation.request.server)
    )
    return Level(level), invocation.number("rounds") or record.COUNTED_ROUNDS


def _dealt(invocation: Invocation, open_table: Wow) -> Screen:
    return NO_ANSWER if invocation.surface == "dm" else _where(invocation, open_table)


def _where(invocation: Invocation, open_table: Wow) -> Screen:
    """The game as it stands."""
    state, in_dm = open_table.state, invocation.surface == "dm"
    if open_table.table.over and not (state.revealed and standings.is_last_round(state)):
        return screens.left(open_table)
    return (screens.result if state.revealed else screens.flip)(open_table, in_dm=in_dm)


def _send_result(open_table: Wow) -> None:
    """To wherever they play, unless the reply to Done has it."""
    table, state = open_table.table, open_table.state
    seat = table.seats[0]
    if table.options.get(_SHOWN) == open_table.phase.step:
        return
    if seat.surface == "channel":
        screen = screens.result(open_table, in_dm=False)
        open_table.job.post(
            Post(str(table.options[_CHANNEL]), screen, table.id, only=seat.id, secret=True, silent=True)
        )
    else:
        slot = receipts.reveal_slot(state, seat.id)
        open_table.tell(seat.id, screens.result(open_table, in_dm=True), slot=slot, silent=True)


def _note_longest_word(open_table: Wow) -> None:
    seat = open_table.table.seats[0]
    read = [reading.word for reading in open_table.state.readings if reading.player == seat.id]
    seat.longest_word = max([seat.longest_word, *read], key=len)


def _place(person: str) -> str:
    return f"{screens.NAME} {person}"
