"""How a table hears a round of WOW, whether a group plays it or one person practises."""

from collections.abc import Sequence

from bot.for_games import Game, Heard, Part, Refusal, Screen, Seat, WordList
from bot.hosts.wow import page, receipts, rounds
from bot.hosts.wow.rounds import Wow
from games.wow import game
from games.wow.cards import Decks
from games.wow.state import State


class WowGame(Game[State]):
    pitch = "Race to list words that fit two flipped cards."
    state_type = State

    def __init__(self, decks: Decks) -> None:
        self.decks = decks

    async def time_up(self, open_table: Wow) -> State:
        return game.apply(open_table.state, game.TimeUp(), open_table.lexicon)

    def opening_slot(self, state: State) -> str:
        """A round is one message: its flip becomes its reveal."""
        return rounds.slot(state)

    def dm_slot(self, state: State) -> str | None:
        """In a DM too, and there the flip becomes the receipt in between."""
        return rounds.slot(state)

    async def hear(self, open_table: Wow, seat: Seat, part: Part, text: str) -> Heard[State]:
        if seat.id not in open_table.state.lists:
            raise Refusal("You are in from the next round.")

        async def receipt() -> Screen | None:
            return receipts.receipt(open_table, seat.id, part)

        return Heard(game.apply(open_table.state, game.Write(seat.id, part), open_table.lexicon), receipt)

    def receipt_so_far(self, open_table: Wow, seat: Seat) -> Screen | None:
        return receipts.receipt(open_table, seat.id)

    def late(self, open_table: Wow, seat: Seat, step: int, entries: Sequence[str]) -> Screen | None:
        return receipts.late(open_table, seat.id, step, entries)

    def view(self, open_table: Wow, viewer: str) -> page.WowPage:
        return page.page(open_table, viewer)

    def could_score(self, open_table: Wow, seat: Seat, word: str) -> bool:
        state = open_table.state
        if state.revealed or seat.id not in state.lists:
            return False
        verdict = state.judge(open_table.lexicon).verdicts([word], {})[0]
        return verdict.points > 0 and verdict.word == word

    def form(self, open_table: Wow, seat: Seat) -> tuple[str, WordList]:
        state = open_table.state
        return rounds.cards(state.flip), state.lists[seat.id]
