"""One private round of WOW, with lenient spelling since there is no table to appeal to."""

from abc import abstractmethod
from collections.abc import Sequence

from msgspec.structs import replace

from bot.for_games import (
    FORM,
    Edition,
    Heard,
    Job,
    Part,
    Phase,
    RoundScore,
    RoundsHost,
    Screen,
    Seat,
    WordList,
    clock,
    how_to_send,
    round_buttons,
    round_number,
    shown,
)
from bot.hosts.wow import page, receipts, rounds
from bot.hosts.wow.apart.lists import flip_of
from bot.hosts.wow.rounds import Wow
from games.wow import game
from games.wow.state import Options, Player, State
from games.wow.view import OwnList, own_list, view

_OPTIONS = Options(rounds=1, lenient=True)


class WowRounds(RoundsHost[State]):
    """A round's state is a game of one round for one player, which ends with no reveal."""

    part_of = "wow"
    state_type = State
    seconds = _OPTIONS.seconds

    @abstractmethod
    def worth(self, points: int) -> str:
        """What a list of so many points is worth until the contest closes, such as "up to 3 points"."""

    def heading(self, open_table: Wow) -> str:
        return f"{self.title} · round {round_number(open_table)} of {self.rounds}"

    async def first_state(self, job: Job, edition: Edition, person: str, cards: str) -> State:
        return State(_OPTIONS, 0, (flip_of(cards),), (Player(person),), {person: WordList()})

    def phase(self, state: State) -> Phase:
        return game.phase(state)

    def view(self, open_table: Wow, viewer: str) -> page.WowPage:
        return replace(page.page(open_table, viewer), heading=self.heading(open_table), seats=(), appeals=())

    async def hear(self, open_table: Wow, seat: Seat, part: Part, text: str) -> Heard[State]:
        async def receipt() -> Screen | None:
            flooding = _own(open_table).written.overflows > 1 and part.message != FORM
            return None if flooding or open_table.job.on_page else self.receipt(open_table)

        return Heard(game.apply(open_table.state, game.Write(seat.id, part), open_table.lexicon), receipt)

    def could_score(self, open_table: Wow, seat: Seat, word: str) -> bool:
        [verdict] = open_table.state.judge(open_table.lexicon).verdicts([word], {})
        return verdict.points > 0 and verdict.word == word

    async def time_up(self, open_table: Wow) -> State:
        return replace(open_table.state, over=True)

    def score(self, open_table: Wow) -> RoundScore:
        good = [verdict for verdict in _own(open_table).verdicts if verdict.points]
        return RoundScore(sum(verdict.points for verdict in good), good, blank=not good)

    def points_with(self, open_table: Wow, entries: Sequence[str]) -> int:
        player, lexicon, now = open_table.table.host, open_table.lexicon, open_table.job.now
        write = game.Write(player, Part("late", now, now, tuple(entries)))
        state = game.apply(replace(open_table.state, over=False), write, lexicon)
        return sum(verdict.points for verdict in own_list(state, player, lexicon).verdicts)

    def form(self, open_table: Wow, seat: Seat) -> tuple[str, WordList]:
        own = _own(open_table)
        return rounds.cards(own.flip), own.written

    def cards(self, open_table: Wow, *, in_dm: bool) -> Screen:
        own, seen = _own(open_table), view(open_table.state, open_table.table.host, open_table.lexicon)
        so_far = receipts.judged(own, open_table.lexicon, self.seconds) if own.verdicts else []
        body = [rounds.rule(seen, open_table.lexicon.language), *so_far, how_to_send(open_table, in_dm=in_dm)]
        title = f"{self.heading(open_table)} · {rounds.cards(own.flip)}"
        return Screen(title, body, [round_buttons(open_table)], picture=rounds.picture(own.flip))

    def receipt(self, open_table: Wow) -> Screen:
        own = _own(open_table)
        reminder = (rounds.cards(own.flip), " · ", *clock(open_table))
        return Screen(
            body=[reminder, *receipts.judged(own, open_table.lexicon, self.seconds)],
            buttons=[round_buttons(open_table)],
        )

    async def result(self, open_table: Wow) -> Screen:
        return await self.with_way_on(open_table, self.outcome(open_table))

    def outcome(self, open_table: Wow) -> Screen:
        """The round's words and what they are worth."""
        good = [verdict for verdict in _own(open_table).verdicts if verdict.points]
        if not good:
            return Screen(f"{self.heading(open_table)}: no words")
        words = ", ".join(rounds.scored(shown(each.word, open_table.lexicon), each.points) for each in good)
        worth = self.worth(sum(each.points for each in good))
        return Screen(f"{self.heading(open_table)}: {worth}", [("✅ ", words)])


def _own(open_table: Wow) -> OwnList:
    return own_list(open_table.state, open_table.table.host, open_table.lexicon)
