"""Joins the rules of WOW to the table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from bot.commands import Command, Option
from bot.events import Person, Value
from bot.screen import Item, Screen, bold, notice
from bot.table import flow, naming, screens
from bot.table.commands import table_commands
from bot.table.game import GroupGame
from bot.table.model import Seat, Table
from bot.table.writing import FORM
from bot.turn import Turn
from bot.wow import options, receipts, rounds, scores, status
from bot.wow.appeals import appeal_commands, show_changes
from bot.wow.rounds import Wow
from bot.wow.rules import RULES
from games.common import Outcome, Phase, Refusal
from games.words.wordlist import Part, WordList
from games.wow import game, standings
from games.wow.cards import Decks
from games.wow.state import Player, State
from games.wow.view import own_list, view

MOST_PLAYERS = 20


class WowHost(GroupGame[State]):
    name = "wow"
    title = "WOW"
    pitch = "Race to list words that fit two flipped cards."
    state_type = State
    ranking = "Ranked by wins, then points. A win needs 5 rounds, no handicap, and two people."
    unranked_variant = "a handicap race"
    start_options = options.START
    seat_options = (options.TARGET,)
    alternatives = ({"quick", "rounds"},)

    def __init__(self, decks: Decks) -> None:
        self._decks = decks

    def commands(self) -> Sequence[Command]:
        whose = [
            replace(options.TARGET, required=True),
            Option("player", "Whose. By default, yours.", "person"),
        ]
        handicap = Command(
            "handicap", "Set a player's target, and make the game a race.", self._handicap, whose
        )
        return [*table_commands(self), handicap, *appeal_commands(self)]

    def rules(self) -> Screen:
        return RULES

    def describe(self, table_options: Mapping[str, Value]) -> str:
        return options.describe(table_options, self._decks)

    def describe_seat(self, table: Table, seat: Seat) -> str:
        target = options.target(table.options, seat.options)
        return f"target {target}" if target else ""

    def most_seats(self, table_options: Mapping[str, Value]) -> int:
        return MOST_PLAYERS

    def phase(self, state: State) -> Phase:
        return game.phase(state)

    def outcome(self, state: State) -> Outcome:
        return standings.outcome(state)

    def past_halfway(self, state: State) -> bool:
        return standings.past_halfway(state)

    def podium_line(self, state: State, player: str) -> str | None:
        total, target = state.total(player), state.player(player).target
        return f"{total} of {target} points" if target else None

    def parting_notes(self, sitting: Wow, player: str) -> list[Item]:
        state = sitting.state
        return (
            rounds.last_round(sitting, view(state, player, sitting.lexicon), player) if state.revealed else []
        )

    def scored_words(self, state: State) -> Iterable[tuple[str, str]]:
        return ((reading.player, reading.word) for reading in state.readings)

    async def begin(self, sitting: Wow, seed: int) -> State:
        table = sitting.table
        named = table.options.get("first")
        first = naming.find_seat(table, named) if isinstance(named, Person) else None
        if named and not first:
            del table.options["first"]
            last = bold(table.present[-1].name)
            sitting.announce(notice("The player picked to read first has no seat, so ", last, " does."))
        players = [_player(table, seat) for seat in table.seats]
        chosen = options.read(table.options, self._decks)
        return game.start(chosen, players, first.id if first else None, self._decks, seed, sitting.lexicon)

    async def reseat(self, sitting: Wow, seat: Seat) -> State:
        before = sitting.state
        sitting.state = game.apply(before, game.Sit(_player(sitting.table, seat)), sitting.lexicon)
        show_changes(sitting, before)  # The last vote that an appeal awaited may have been theirs.
        return sitting.state

    async def time_up(self, sitting: Wow) -> State:
        await self.stopping(sitting)
        return game.apply(sitting.state, game.TimeUp(), sitting.lexicon)

    async def stopping(self, sitting: Wow) -> None:
        """Closes any vote, so that the round is final."""
        before = sitting.state
        sitting.state = game.close_votes(before, sitting.lexicon)
        show_changes(sitting, before)

    async def hear(self, sitting: Wow, seat: Seat, part: Part, text: str) -> Screen | None:
        if seat.id not in sitting.state.lists:
            raise Refusal("You are in from the next round.")
        await flow.play(sitting, game.apply(sitting.state, game.Write(seat.id, part), sitting.lexicon))
        own, by_form = own_list(sitting.state, seat.id, sitting.lexicon), part.message == FORM
        if own.overflows > 1 and not by_form:
            return None  # One refusal is all that a flood gets.
        return receipts.receipt(sitting, own, by_form=by_form)

    def form(self, sitting: Wow, seat: Seat) -> tuple[str, WordList]:
        state = sitting.state
        return rounds.cards(state.flips[state.number - 1]), state.lists[seat.id]

    def opening(self, sitting: Wow) -> Screen:
        state = sitting.state
        public = view(state, None, sitting.lexicon)
        if not public.revealed:
            return rounds.flip_in_channel(sitting, public)
        coming = None if public.last_round else rounds.picture(state.flips[state.number])
        return structs.replace(scores.reveal(sitting, public), coming=coming)

    def opened(self, sitting: Wow) -> None:
        state = sitting.state
        if state.revealed:
            show_changes(sitting, before=None)
            return
        for seat in sitting.table.people:
            if seat.id in state.lists and not seat.resting:
                seen = view(state, seat.id, sitting.lexicon)
                sitting.tell(seat.id, rounds.flip_in_dm(sitting, seen, seat.id), copy=True)

    def status(self, sitting: Wow, viewer: str | None) -> Screen:
        seen = view(sitting.state, viewer, sitting.lexicon)
        return status.at_a_glance(sitting, seen) if viewer is None else status.in_full(sitting, seen, viewer)

    async def _handicap(self, turn: Turn) -> Screen:
        sitting = await turn.hosting(self)
        table = sitting.table
        if not table.in_lobby:
            raise Refusal("Targets are set before the game begins.")
        seat = naming.seat_named(sitting, turn.options.get("player", turn.person))
        table.options = {
            name: value for name, value in table.options.items() if name not in ("quick", "rounds")
        }
        table.options["handicap"] = True
        seat.options = {"target": turn.options["target"]}
        sitting.show_card(screens.card(sitting))
        return notice(bold(seat.name), f" races to {turn.options['target']}.")


def _player(table: Table, seat: Seat) -> Player:
    return Player(seat.id, options.target(table.options, seat.options), seat.level, seat.away, seat.resting)
