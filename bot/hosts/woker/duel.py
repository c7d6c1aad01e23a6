"""The WOKER duel: the same four tally hands for both."""

from collections.abc import Sequence
from random import Random

from bot.for_games import (
    ROUNDS,
    Duel,
    DuelContest,
    DuelHost,
    Edition,
    Item,
    Job,
    Lexicon,
    Round,
    Screen,
    attempts,
    bold,
    counted,
    duel_command,
    duel_contest,
    language,
    lexicon_of,
    note,
    own_or_standard,
    secret,
    side_of,
)
from bot.hosts.woker import hands
from bot.hosts.woker.private_hands import Hand, WokerHands, play_of, play_so_far
from bot.hosts.woker.weekly.weeks import words_now
from games import woker
from games.woker import FAMILIAR, Deck, Options, Play, State
from games.woker.deck import HAND_SIZE, spaced

NAME = "woker-duel"
DUEL = duel_command(NAME)


class Deal(duel_contest.Deal, frozen=True):
    doubles: tuple[str, ...]  # The Words of the Week when the duel opened, so that both play for the same.
    deck: Deck


class WokerDuel(DuelContest[Deal]):
    name = game = NAME
    title = "WOKER duel"
    ranked_under = "woker"
    deal_type = Deal
    pitch = (
        "Four private hands of 60 seconds, on the same cards, each in your own time. "
        "Spend your nine cards on words: each unused card counts against you."
    )

    def __init__(self, deck: Deck) -> None:
        self._deck = deck

    async def deal(self, job: Job, edition: Edition) -> Deal:
        random = Random(secret(job.services.new_seed, f"{NAME} {edition.number}"))
        deck = own_or_standard(self._deck, woker.deck_of, language(edition.language))
        cards = tuple(deck.shuffled(random)[:HAND_SIZE] for _ in range(ROUNDS))
        return Deal(cards, await words_now(job, edition.server, edition.language), deck)

    async def scores(
        self, job: Job, edition: Edition, challenger: Sequence[Round], opponent: Sequence[Round]
    ) -> tuple[Sequence[int], Sequence[int]]:
        """A hand that was not played has every card unused, so that nobody gains by stopping."""
        deal = self.deal_of(edition)
        unplayed = [
            woker.score(cards, (), job.services.lexicon, Options(deck=deal.deck)).score
            for cards in deal.cards
        ]

        def of(rounds: Sequence[Round]) -> list[int]:
            points = {each.number: each.points for each in rounds if each.points is not None}
            return [points.get(number, least) for number, least in enumerate(unplayed, 1)]

        return of(challenger), of(opponent)

    def has_word(self, played: Round) -> bool:
        return bool(play_of(played).words)

    async def review(self, job: Job, duel: Duel, person: str) -> list[Item]:
        deal, lexicon = self.deal_of(duel.edition), await lexicon_of(job, duel.edition)
        played = await attempts.rounds_by_person(job.connection, duel.edition, duel.labels)
        plays = {(who, hand.number): play_of(hand) for who, rounds in played.items() for hand in rounds}
        body: list[Item] = []
        for number, cards in enumerate(deal.cards, 1):
            body.append((bold(f"Hand {number} · {spaced(cards)}"),))
            for each in duel.players:
                words = hands.words(plays.get((each.person, number), Play()), lexicon)
                body.append((f"{duel.label(each)}: {words} for {side_of(each).scores[number - 1]}",))
            best = woker.solve(cards, lexicon, Options(deck=deal.deck), weekly=deal.doubles, level=FAMILIAR)
            body.append(note(*hands.best_line(best, plays.get((person, number)), lexicon)))
        return body

    def round_facts(self, played: Round, lexicon: Lexicon) -> Sequence[str]:
        return [spaced(played.cards), hands.words(play_of(played), lexicon)]


class WokerDuelHost(DuelHost[State], WokerHands):
    name = NAME
    title = WokerDuel.title
    pitch = "The same four hands for two people."

    def __init__(self, deck: Deck) -> None:
        super().__init__(WokerDuel(deck))

    async def first_state(self, job: Job, edition: Edition, person: str, cards: str) -> State:
        deal, lexicon = self.contest.deal_of(edition), await lexicon_of(job, edition)
        return woker.start_given(person, cards, lexicon, deal.doubles, deal.deck)

    async def result(self, open_table: Hand) -> Screen:
        play = play_so_far(open_table)
        title = f"{self.heading(open_table)}: {counted(play.score, 'point')}"
        return await self.with_way_on(open_table, Screen(title, [hands.sums(play, open_table.lexicon)]))
