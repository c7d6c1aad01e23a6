"""One private tally hand of nine cards, with no exchange."""

from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from bot.for_games import (
    Heard,
    OpenTable,
    Part,
    Phase,
    Round,
    RoundScore,
    RoundsHost,
    Screen,
    Seat,
    WordList,
    clock,
    how_to_send,
    note,
    round_buttons,
    round_number,
)
from bot.hosts.woker import hands, page, steps
from games import woker
from games.woker import Play, State, View
from games.woker.dealer import best_play
from games.woker.options import WRITING_SECONDS

type Hand = OpenTable[State]


class WokerHands(RoundsHost[State]):
    """A hand's state is a game of one hand for one player, from `woker.start_given`."""

    part_of = "woker"
    state_type = State
    unit = "hand"
    seconds = WRITING_SECONDS

    def heading(self, open_table: Hand) -> str:
        return f"{self.title} · hand {round_number(open_table)} of {self.rounds}"

    def phase(self, state: State) -> Phase:
        return woker.phase(state)

    def view(self, open_table: Hand, viewer: str) -> page.WokerPage:
        return replace(page.hand(own_view(open_table), open_table.lexicon), heading=self.heading(open_table))

    async def hear(self, open_table: Hand, seat: Seat, part: Part, text: str) -> Heard[State]:
        async def receipt() -> Screen | None:
            flooding = hands.own(own_view(open_table)).written.overflows > 1
            return None if flooding or open_table.job.on_page else self.receipt(open_table)

        return Heard(woker.apply(open_table.state, woker.Write(seat.id, part), open_table.lexicon), receipt)

    def could_score(self, open_table: Hand, seat: Seat, word: str) -> bool:
        return woker.could_score(open_table.state, seat.id, word, open_table.lexicon)

    async def time_up(self, open_table: Hand) -> State:
        return woker.apply(open_table.state, woker.TimeUp(), open_table.lexicon)

    def score(self, open_table: Hand) -> RoundScore:
        play = play_so_far(open_table)
        return RoundScore(play.score, replace(play, spare=(), refused=()), blank=not play.words)

    def points_with(self, open_table: Hand, entries: Sequence[str]) -> int:
        return best_play(open_table.state, 0, open_table.lexicon, entries).score

    def form(self, open_table: Hand, seat: Seat) -> tuple[str, WordList]:
        return steps.form(open_table, seat)

    def cards(self, open_table: Hand, *, in_dm: bool) -> Screen:
        mine = own_view(open_table)
        so_far = hands.receipt(mine, open_table.lexicon) if hands.own(mine).written.parts else []
        body = [*hands.cards(mine, open_table.lexicon), *so_far, how_to_send(open_table, in_dm=in_dm)]
        return Screen(
            self.heading(open_table),
            body,
            [round_buttons(open_table)],
            picture=hands.picture(mine),
            pictured=len(hands.held(mine)),
        )

    def receipt(self, open_table: Hand) -> Screen:
        mine = own_view(open_table)
        advice = "Press Done." if hands.own(mine).written.closed else "Send more, or press Done."
        reminder = note(f"Your cards: {hands.in_brief(mine)}. {advice} ", *clock(open_table))
        return Screen(
            body=[*hands.receipt(mine, open_table.lexicon), reminder], buttons=[round_buttons(open_table)]
        )


def own_view(open_table: Hand) -> View:
    return woker.view(open_table.state, open_table.table.host)


def play_so_far(open_table: Hand) -> Play:
    return hands.own(own_view(open_table)).play or Play()


def play_of(hand: Round) -> Play:
    return json.decode(hand.play, type=Play) if hand.play else Play()
