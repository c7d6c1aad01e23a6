"""A week that is over, and has no secrets any more: its winner, its hands and their best plays."""

from dataclasses import dataclass

from bot.chat.phrases import counted, listed
from bot.chat.screen import Button, Item, Line, Screen, bold, note
from bot.core import settings
from bot.core.job import Job
from bot.hosts.woker import hands
from bot.hosts.woker.weekly import screens
from bot.hosts.woker.weekly.buttons import button, play_button
from bot.storage import challenge
from bot.storage.challenge import Hand, Total
from bot.storage.weekly import Week
from games.woker import FAMILIAR, Options, Play, solve
from games.woker.deck import spaced
from games.words.lexicon import Lexicon

_IN_THE_POST = 3


@dataclass(frozen=True)
class Recap:
    week: Week
    totals: list[Total]
    familiar: dict[str, Play]  # The best play of each hand in familiar words.
    possible: int  # The best total in any words.
    lexicon: Lexicon

    def share(self, total: Total) -> str:
        # Rounded down, so that 100% means perfect.
        percent = 100 * max(total.score, 0) // self.possible if total.score < self.possible else 100
        return f" · {percent if self.possible > 0 else 0}% of the best possible"

    def in_post(self) -> list[Item]:
        def more(total: Total) -> str:
            return self.share(total) + screens.streak(total.streak)

        return [self._winners(), *screens.standings(self.totals, more, _IN_THE_POST), *self._hands()]

    def for_everyone(self) -> Screen:
        body = [*self._hands(), *screens.standings(self.totals, self.share)]
        return Screen(f"Final standings · {screens.dated(self.week)}", body, [[self._play]])

    def for_player(self, total: Total, dealt: list[Hand]) -> Screen:
        points = counted(total.score, "point")
        outcome = "🏆 You won" if total.rank == 1 else f"You came {screens.position(total, len(self.totals))}"
        body: list[Item] = [(f"{outcome} with ", bold(points), self.share(total), ".")]
        for hand in dealt:
            play = hand.play or Play()
            body.append(
                (bold(spaced(hand.cards)), f" · you had {hands.words(play, self.lexicon)} for {play.score}")
            )
            body.append(note(*hands.best_line(self.familiar[hand.cards], play, self.lexicon)))
        body.append(note(f"The best possible, with rare words too, was {self.possible}."))
        everyone = button("Final standings", "final", self.week.server, self.week.day)
        return Screen(f"Your WOKER challenge · {screens.dated(self.week)}", body, [[self._play, everyone]])

    @property
    def _play(self) -> Button:
        return play_button(self.week.server, "Play this week")

    def _winners(self) -> Line:
        winners = [screens.short_name(total) for total in self.totals if total.rank == 1]
        who = listed(winners) if len(winners) <= 2 else f"{len(winners)} players"
        return (
            "🏆 ",
            bold(who),
            f" {'won' if len(winners) == 1 else 'shared the win in'} last week's challenge.",
        )

    def _hands(self) -> list[Item]:
        lines: list[Item] = [note("The hands, and their best plays in familiar words:")]
        for cards, best in self.familiar.items():
            lines.append(note(f"{spaced(cards)} → {hands.words(best, self.lexicon)} for {best.score}"))
        return lines


async def recap_of(job: Job, week: Week | None) -> Recap | None:
    """None if nobody played."""
    if week is None or not (totals := await challenge.totals(job.connection, week)):
        return None
    lexicon, deal = await settings.lexicon(job, week.server), week.deal

    def best(cards: str, level: int | None) -> Play:
        return solve(cards, lexicon, Options(deck=deal.deck), weekly=deal.words, level=level)

    familiar = {cards: best(cards, FAMILIAR) for cards in deal.hands}
    return Recap(week, totals, familiar, sum(best(cards, None).score for cards in deal.hands), lexicon)


async def still_playing(job: Job, current: Week) -> bool:
    """Whether a hand dealt before the week turned is open. It counts for its own week, whose recap waits."""
    tables = [await job.tables.get(table) for table in await challenge.open_before(job.connection, current)]
    return any(table and not table.over for table in tables)
