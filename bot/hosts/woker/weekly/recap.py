"""A week that is over, and has no secrets any more: its winner, its hands and their best plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.for_games import (
    Attempt,
    Button,
    Edition,
    Invocation,
    Item,
    Job,
    Lexicon,
    Line,
    Round,
    Screen,
    attempts,
    bold,
    counted,
    in_language,
    lexicon_of,
    listed,
    note,
    standings,
)
from bot.hosts.woker import hands
from bot.hosts.woker.private_hands import play_of
from bot.hosts.woker.weekly import screens
from bot.hosts.woker.weekly.buttons import button, play_button
from bot.hosts.woker.weekly.weeks import Deal, deal_of
from games.woker import FAMILIAR, Options, Play, solve
from games.woker.deck import spaced

_IN_THE_POST = 3


@dataclass(frozen=True)
class Recap:
    week: Edition
    players: int
    familiar: dict[str, Play]  # The best play of each hand in familiar words.
    possible: int  # The best total in any words.
    lexicon: Lexicon

    async def in_post(self, job: Job, where: str) -> list[Item]:
        """`where` names the week's language, or is empty."""

        def line(attempt: Attempt, label: str) -> Line:
            return *self._line(attempt, label), screens.streak(attempt.streak)

        leaders = await standings.leaders(job, self.week, line, _IN_THE_POST)
        return [await self._winners(job, where), *leaders, *self._hands()]

    async def for_everyone(self, invocation: Invocation) -> Screen:
        screen = Screen(
            f"Final standings{in_language(self.week.language)} · {screens.dated(self.week)}",
            self._hands(),
            [[self._play]],
        )
        return await standings.everyone(invocation, self.week, self._line, screen)

    def for_player(self, attempt: Attempt, played: Sequence[Round]) -> Screen:
        points = counted(attempt.points or 0, "point")
        outcome = (
            "🏆 You won" if attempt.place == 1 else f"You came {standings.position(attempt, self.players)}"
        )
        body: list[Item] = [(f"{outcome} with ", bold(points), self._share(attempt), ".")]
        for hand in played:
            play = play_of(hand)
            body.append(
                (bold(spaced(hand.cards)), f" · you had {hands.words(play, self.lexicon)} for {play.score}")
            )
            body.append(note(*hands.best_line(self.familiar[hand.cards], play, self.lexicon)))
        body.append(note(f"The best possible, with rare words too, was {self.possible}."))
        everyone = button("Final standings", "final", self.week)
        share = button("Share", "share", self.week)
        return Screen(
            f"Your WOKER challenge{in_language(self.week.language)} · {screens.dated(self.week)}",
            body,
            [[self._play, everyone, share]],
        )

    def percent(self, attempt: Attempt) -> int:
        """Their share of the best possible score. It is rounded down, so that 100 means perfect."""
        points = min(max(attempt.points or 0, 0), self.possible)
        return 100 * points // self.possible if self.possible > 0 else 0

    @property
    def _play(self) -> Button:
        return play_button(self.week, "Play this week")

    def _line(self, attempt: Attempt, label: str) -> Line:
        return *screens.score_line(attempt, label), self._share(attempt)

    def _share(self, attempt: Attempt) -> str:
        return f" · {self.percent(attempt)}% of the best possible"

    async def _winners(self, job: Job, where: str) -> Line:
        top = await attempts.ranked(job.connection, self.week, slice(0, _IN_THE_POST))
        labels = await standings.labels_of(job, self.week, top)
        winners = await attempts.winners(job.connection, self.week)
        who = (
            listed(labels[each.person] for each in top[:winners])
            if winners <= 2
            else counted(winners, "player")
        )
        if winners == 1:
            return "🏆 ", bold(who), f" won last week's challenge{where}."
        return "🏆 ", bold(who), f" shared the win in last week's challenge{where}."

    def _hands(self) -> list[Item]:
        lines: list[Item] = [note("The hands, and their best plays in familiar words:")]
        for cards, best in self.familiar.items():
            lines.append(note(f"{spaced(cards)} → {hands.words(best, self.lexicon)} for {best.score}"))
        return lines


async def recap_of(job: Job, week: Edition) -> Recap | None:
    """None if nobody played, or if the week's hands have been forgotten."""
    if week.deal is None or not (players := await attempts.count(job.connection, week)):
        return None
    lexicon = await lexicon_of(job, week)
    return Recap(week, players, *_best_plays(deal_of(week), lexicon), lexicon)


@lru_cache(maxsize=64)  # Each step of closing a big week needs them again.
def _best_plays(deal: Deal, lexicon: Lexicon) -> tuple[dict[str, Play], int]:
    def best(cards: str, level: int | None) -> Play:
        return solve(cards, lexicon, Options(deck=deal.deck), weekly=deal.words, level=level)

    return {cards: best(cards, FAMILIAR) for cards in deal.hands}, sum(
        best(cards, None).score for cards in deal.hands
    )
