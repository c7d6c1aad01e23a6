"""Joins the rules of WOW to the table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from bot.for_games import (
    RANKED_ROUNDS,
    Command,
    GroupGame,
    Invocation,
    Option,
    Outcome,
    Person,
    Phase,
    Refusal,
    Role,
    Screen,
    Seat,
    Table,
    Value,
    bold,
    lobby,
    naming,
    notice,
    seating,
    table_commands,
)
from bot.hosts.wow import options, rounds, scores, status
from bot.hosts.wow.apart.commands import apart_commands
from bot.hosts.wow.appeals import appeal_commands, show_changes, vote
from bot.hosts.wow.base import WowGame
from bot.hosts.wow.practice.host import practice_command
from bot.hosts.wow.rounds import Wow
from bot.hosts.wow.rules import RULES
from games.wow import game, standings
from games.wow.state import Player, State
from games.wow.view import view

MOST_PLAYERS = 20


class WowHost(WowGame, GroupGame[State]):
    name = "wow"
    title = "WOW"
    ranking = "Ranked by wins, then points. A win needs 5 rounds, no handicap, and two people who play."
    unranked_variant = "a handicap race"
    start_options = options.START
    seat_options = (options.TARGET,)
    alternatives = ({"quick", "rounds"},)
    short_game = MappingProxyType({"rounds": RANKED_ROUNDS})

    def commands(self) -> Sequence[Command]:
        whose = [
            replace(options.TARGET, required=True),
            Option("player", "Whose. By default, yours.", "person"),
        ]
        handicap = Command(
            "handicap",
            "Set a player's target, and make the game a race.",
            self._handicap,
            whose,
            aliases=("target",),
            needs=Role.OUTSIDER,
        )
        return [
            *table_commands(self),
            handicap,
            practice_command(),
            *apart_commands(),
            *appeal_commands(self),
        ]

    def rules(self) -> Screen:
        return RULES

    def describe(self, table_options: Mapping[str, Value]) -> str:
        return options.describe(table_options, self.decks)

    def describe_seat(self, table: Table, seat: Seat) -> str:
        target = options.target(table.options, seat.options)
        return f"target {target}" if target else ""

    def most_seats(self, table_options: Mapping[str, Value]) -> int:
        return MOST_PLAYERS

    def phase(self, state: State) -> Phase:
        return game.phase(state)

    def outcome(self, state: State) -> Outcome:
        return standings.outcome(state)

    def contestants(self, state: State) -> set[str]:
        return {player for reading in state.readings for player in (reading.player, *reading.crossed)}

    def cut_short(self, open_table: Wow) -> State:
        return game.cut_short(open_table.state, open_table.lexicon)

    async def vote(self, invocation: Invocation, *, agrees: bool) -> Screen:
        return await vote(self, invocation, agrees=agrees)

    def podium_line(self, state: State, player: str) -> str | None:
        total, target = state.total(player), state.player(player).target
        return f"{total} of {target} points" if target else None

    def missed_entries(self, state: State) -> list[str]:
        return [entry for written in state.lists.values() for entry in written.misses]

    def scored_words(self, state: State) -> Iterable[tuple[str, str]]:
        return ((reading.player, reading.word) for reading in state.readings)

    async def begin(self, open_table: Wow, seed: int) -> State:
        table = open_table.table
        named = table.options.get("first")
        first = naming.find_seat(table, named) if isinstance(named, Person) else None
        if named and not first:
            del table.options["first"]
            last = bold(open_table.name(table.present[-1].id))
            open_table.announce(notice("The player picked to read first has no seat, so ", last, " does."))
        players = [_player(table, seat) for seat in table.seats]
        chosen, decks = options.read(table.options, self.decks), options.decks_for(table.options, self.decks)
        return game.start(chosen, players, first.id if first else None, decks, seed, open_table.lexicon)

    async def reseat(self, open_table: Wow, seat: Seat) -> State:
        state, player = open_table.state, _player(open_table.table, seat)
        lowest = min(each.target for each in state.players)
        if player.target < lowest and not seat.level:
            raise Refusal(
                f"The race has begun, so your target cannot be below {lowest}, the lowest at the table. "
                f"Type /wow join target:{lowest}."
            )
        return game.apply(state, game.Sit(player), open_table.lexicon)

    def settled(self, open_table: Wow) -> State:
        return game.close_votes(open_table.state, open_table.lexicon)

    def changed(self, open_table: Wow, before: State) -> None:
        show_changes(open_table, before)

    def opening(self, open_table: Wow) -> Screen:
        state = open_table.state
        if not state.revealed:
            return rounds.flip_in_channel(open_table, view(state, None, open_table.lexicon))
        return scores.reveal(open_table)

    def closing(self, open_table: Wow, before: State) -> Screen | None:
        return None if before.revealed else Screen(rounds.heading(before), [("The game ended here.",)])

    def opened(self, open_table: Wow) -> None:
        state = open_table.state
        if state.revealed:
            show_changes(open_table, before=None)
            return
        for seat in open_table.table.people:
            if seat.id in state.lists and not seat.resting:
                seen = view(state, seat.id, open_table.lexicon)
                open_table.tell(
                    seat.id,
                    rounds.flip_in_dm(open_table, seen, seat.id),
                    slot=self.dm_slot(state),
                    copy=True,
                    silent=False,
                )

    def status(self, open_table: Wow, viewer: str | None) -> Screen:
        seen = view(open_table.state, viewer, open_table.lexicon)
        return (
            status.at_a_glance(open_table, seen)
            if viewer is None
            else status.in_full(open_table, seen, viewer)
        )

    async def _handicap(self, invocation: Invocation) -> Screen:
        open_table = await lobby.hosting(self, invocation)
        table = open_table.table
        if not table.in_lobby:
            raise Refusal("Targets are set before the game begins.")
        seat = naming.seat_named(open_table, invocation.options.get("player", invocation.person))
        table.options = {
            name: value for name, value in table.options.items() if name not in ("quick", "rounds")
        }
        table.options["handicap"] = True
        seat.options = {"target": invocation.options["target"]}
        seating.show_lobby(open_table)
        return notice(bold(open_table.name(seat.id)), f" races to {invocation.options['target']}.")


def _player(table: Table, seat: Seat) -> Player:
    return Player(
        seat.id, options.target(table.options, seat.options), seat.level, seat.away, seat.resting, seat.kicked
    )
