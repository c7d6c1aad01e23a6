"""Joins the rules of WOKER to the table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from types import MappingProxyType

from bot.for_games import (
    FORM,
    RANKED_ROUNDS,
    Answer,
    Button,
    Command,
    GroupGame,
    Heard,
    Invocation,
    Job,
    Option,
    Outcome,
    Part,
    Phase,
    PhaseKind,
    Refusal,
    Role,
    Screen,
    Seat,
    Table,
    Value,
    WordList,
    counted,
    in_language,
    sheet,
    table_commands,
)
from bot.hosts.woker import bets, commands, dms, moves, options, page, seats, showdown, steps, teams
from bot.hosts.woker.duel import DUEL
from bot.hosts.woker.rules import RULES
from bot.hosts.woker.seats import Woker
from bot.hosts.woker.weekly.commands import weekly_commands
from bot.hosts.woker.weekly.weeks import streaks_of, words_now
from games import woker
from games.woker import Deck, Stage, State, Variant


class WokerHost(GroupGame[State]):
    name = "woker"
    title = "WOKER"
    pitch = "Word poker: turn a hand of letter cards into the words that score most."
    state_type = State
    unit = "hand"
    ranking = "Ranked by wins, then points. A win needs 5 hands and two sides with people who play."
    unranked_variant = "WOKER Jr."
    start_options = options.START
    seat_options = (options.PARTNER,)
    takes_latecomers = False
    moves = commands.MOVES
    short_game = MappingProxyType({"hands": RANKED_ROUNDS})

    def __init__(self, deck: Deck) -> None:
        self._deck = deck

    def commands(self) -> Sequence[Command]:
        alone = Option("alone", "Part from your partner.", "flag")
        team = Command(
            "team",
            "Share a hand with someone.",
            partial(teams.team, self),
            [options.PARTNER, alone],
            needs=Role.OUTSIDER,
        )
        return [
            *table_commands(self),
            team,
            *commands.move_commands(self),
            *weekly_commands(self._deck),
            DUEL,
        ]

    def rules(self) -> Screen:
        return RULES

    def describe(self, table_options: Mapping[str, Value]) -> str:
        return options.describe(table_options, self._deck)

    def describe_seat(self, table: Table, seat: Seat) -> str:
        return teams.describe(table, seat)

    def most_seats(self, table_options: Mapping[str, Value]) -> int:
        return 2 * options.read(table_options, self._deck).most_seats

    def check_seats(self, table: Table) -> None:
        teams.check(table, options.read(table.options, self._deck).most_seats)

    def lobby_buttons(self, open_table: Woker) -> list[Button]:
        return [open_table.button("Team up", "team")]

    def phase(self, state: State) -> Phase:
        return woker.phase(state)

    def outcome(self, state: State) -> Outcome:
        return woker.outcome(state)

    def contestants(self, state: State) -> list[str]:
        return woker.contestants(state)

    def cut_short(self, open_table: Woker) -> State:
        return woker.cut_short(open_table.state, open_table.lexicon)

    def check_kick(self, state: State, by: str, player: str) -> None:
        in_pot = state.hand.live if state.chips and not state.is_settled else []
        if state.seat_of(by) in in_pot and state.seat_of(player) in in_pot:
            raise Refusal("You are both in this pot, so you can remove them only once the hand is over.")

    def card_has_scores(self, state: State) -> bool:
        """A tally game with an exchange already takes the most messages for each hand that it should."""
        return state.options.betting or state.options.variant in (Variant.STUD, Variant.HOLDEM)

    def missed_entries(self, state: State) -> list[str]:
        return [entry for written in state.hand.lists.values() for entry in written.misses]

    def scored_words(self, state: State) -> Iterator[tuple[str, str]]:
        for hand in state.showdown.hands if state.showdown else ():
            yield from (
                (player, word.word) for player in state.seats[hand.seat].players for word in hand.play.words
            )

    async def streak(self, job: Job, server: str, person: str) -> str | None:
        going = await streaks_of(job, server, person)
        return " · ".join(
            f"challenge streak{in_language(code)} {counted(weeks, 'week')}" for code, weeks in going.items()
        )

    def podium_line(self, state: State, player: str) -> str | None:
        return counted(state.chips[state.seat_of(player) or 0], "chip") if state.chips else None

    async def begin(self, open_table: Woker, seed: int) -> State:
        table = open_table.table
        taken = [woker.Seat(tuple(seat.id for seat in team), team[0].level) for team in teams.teams(table)]
        weekly = await words_now(open_table.job, table.server, open_table.lexicon.language.code)
        return woker.start(taken, options.read(table.options, self._deck), seed, open_table.lexicon, weekly)

    async def reseat(self, open_table: Woker, seat: Seat) -> State:
        action = woker.Leave if seat.away or seat.resting else woker.Return
        return woker.apply(open_table.state, action(seat.id), open_table.lexicon)

    async def time_up(self, open_table: Woker) -> State:
        state = open_table.state
        if state.stage is Stage.BREAK and not state.is_played_out:
            weekly = await words_now(
                open_table.job, open_table.table.server, open_table.lexicon.language.code
            )
            state = woker.apply(state, woker.NewWeek(weekly), open_table.lexicon)
        elif open_table.phase.kind is PhaseKind.TURN:
            dms.close_turn(open_table)
        return woker.apply(state, woker.TimeUp(), open_table.lexicon)

    async def hear(self, open_table: Woker, seat: Seat, part: Part, text: str) -> Heard[State]:
        if open_table.state.stage is not Stage.WRITING:
            return moves.hear(open_table, seat, text)

        async def receipt() -> Screen | None:
            if open_table.job.on_page:  # The page draws the receipt by itself.
                return None
            by_form = part.message == FORM
            if open_table.state.hand.lists[seat.id].overflows > 1 and not by_form:
                return None  # One refusal is all that a flood gets.
            return steps.private(open_table, seat.id, in_dm=not by_form, latest=part.entries)

        return Heard(woker.apply(open_table.state, woker.Write(seat.id, part), open_table.lexicon), receipt)

    def receipt_so_far(self, open_table: Woker, seat: Seat) -> Screen:
        return steps.private(open_table, seat.id, in_dm=True)

    def late(self, open_table: Woker, seat: Seat, step: int, entries: Sequence[str]) -> Screen | None:
        return showdown.late(open_table, seat.id, step, entries)

    def view(self, open_table: Woker, viewer: str) -> page.WokerPage:
        return page.page(open_table, viewer)

    def could_score(self, open_table: Woker, seat: Seat, word: str) -> bool:
        return woker.could_score(open_table.state, seat.id, word, open_table.lexicon)

    async def done_with_turn(self, invocation: Invocation) -> Answer:
        return await commands.done(self, invocation)

    def form(self, open_table: Woker, seat: Seat) -> tuple[str, WordList]:
        return steps.form(open_table, seat)

    def opening(self, open_table: Woker) -> Screen | None:
        if not (open_table.table.people and bets.is_news_to_channel(open_table)):
            return None
        is_break = open_table.state.stage is Stage.BREAK
        return showdown.in_channel(open_table) if is_break else steps.in_channel(open_table)

    def opening_slot(self, state: State) -> str | None:
        """Betting turns share a message, until an exchange or the community cards change the hand.

        The call to exchange takes the place of the turns before it, and the showdown of the call for words.
        """
        if state.stage is Stage.BETTING:
            return f"bets {state.hand.number} {bets.earlier_messages(state)}"
        if state.stage is Stage.EXCHANGE and state.options.betting:
            return f"bets {state.hand.number} 0"
        return None if state.stage is Stage.EXCHANGE else f"words {state.hand.number}"

    def dm_slot(self, state: State) -> str:
        return dms.slot(state)

    def closing(self, open_table: Woker, before: State) -> Screen | None:
        if before.stage is Stage.WRITING:  # Only a stop keeps that message from becoming the showdown.
            return Screen(f"{seats.heading(seats.public(open_table))} · Not scored")
        return bets.closed(open_table, before) if before.stage is Stage.BETTING else None

    def opened(self, open_table: Woker) -> None:
        if not open_table.table.stop:  # Nothing should come between a player and the vote on it.
            dms.show_step(open_table)

    def changed(self, open_table: Woker, before: State) -> None:
        if not open_table.state.is_settled:
            dms.show_move(open_table, before)

    def status(self, open_table: Woker, viewer: str | None) -> Screen:
        seen, table = seats.public(open_table), open_table.table
        standing = seats.standing(open_table, seen)
        if viewer is None:
            return Screen(f"WOKER · {seats.heading(seen)}", [standing])
        text, picture = sheet.shown(showdown.columns(open_table, seen))
        button = (
            open_table.button("Rematch", "rematch", "primary") if table.over else steps.my_cards(open_table)
        )
        title = "Score sheet" if table.over else f"Score sheet · {seats.heading(seen)}"
        return Screen(title, [standing, *text], [[button]], picture=picture)
