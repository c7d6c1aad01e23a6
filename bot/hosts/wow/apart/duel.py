"""The WOW duel: four rounds, each settled by the ordinary reveal."""

from collections.abc import Sequence

from bot.for_games import (
    ROUNDS,
    Deal,
    Duel,
    DuelContest,
    DuelHost,
    Edition,
    Item,
    Job,
    Lexicon,
    Line,
    Round,
    attempts,
    bold,
    counted,
    joined,
    lexicon_of,
    note,
    shown,
    struck,
)
from bot.hosts.wow.apart import lists
from bot.hosts.wow.apart.rounds import WowRounds
from bot.hosts.wow.rounds import cards, scored
from games.wow.cards import Decks
from games.wow.reveal import Reading, read_out
from games.wow.state import State

NAME = "wow-duel"
_CHALLENGER, _OPPONENT = _SIDES = "challenger", "opponent"


class WowDuel(DuelContest[Deal]):
    name = game = NAME
    title = "WOW duel"
    ranked_under = "wow"
    deal_type = Deal
    pitch = (
        "Four private rounds of 60 seconds, on the same cards, each in your own time. "
        "List words that fit: one that you both have scores for only one of you."
    )

    def __init__(self, decks: Decks) -> None:
        self._decks = decks

    async def deal(self, job: Job, edition: Edition) -> Deal:
        return Deal(await lists.secret_cards(job, edition, self._decks, ROUNDS))

    async def scores(
        self, job: Job, edition: Edition, challenger: Sequence[Round], opponent: Sequence[Round]
    ) -> tuple[Sequence[int], Sequence[int]]:
        reveals = _reveals(challenger, opponent)
        first, second = (
            [sum(each.points for each in readings if each.player == side) for readings in reveals]
            for side in _SIDES
        )
        return first, second

    def has_word(self, played: Round) -> bool:
        return bool(lists.words_of(played))

    async def review(self, job: Job, duel: Duel, person: str) -> list[Item]:
        lexicon = await lexicon_of(job, duel.edition)
        played = await attempts.rounds_by_person(job.connection, duel.edition, duel.labels)
        labels = dict(zip(_SIDES, map(duel.label, duel.players), strict=True))
        reveals = _reveals(*(played[each.person] for each in duel.players))
        body: list[Item] = []
        for number, (flip, readings) in enumerate(
            zip(self.deal_of(duel.edition).cards, reveals, strict=True), 1
        ):
            reader = labels[_order(number)[0]]
            body.append((bold(f"Round {number} · {cards(lists.flip_of(flip))}"), f" · {reader} read first"))
            body += [(f"{label}: ", *_list_of(side, readings, lexicon)) for side, label in labels.items()]
        if any(each.crossed for readings in reveals for each in readings):
            body.append(
                note("You read one word each in turn, and a word is crossed out once the other has read it.")
            )
        return [*body, *lists.review_of(played[person], lexicon)]

    def round_facts(self, played: Round, lexicon: Lexicon) -> Sequence[str]:
        return lists.round_facts(played, lexicon)


class WowDuelHost(DuelHost[State], WowRounds):
    name = NAME
    title = WowDuel.title
    pitch = "The same four flips for two people."

    def __init__(self, decks: Decks) -> None:
        super().__init__(WowDuel(decks))

    def worth(self, points: int) -> str:
        return f"up to {counted(points, 'point')}"


def _order(number: int) -> tuple[str, str]:
    """The opponent reads first in the odd rounds."""
    return (_OPPONENT, _CHALLENGER) if number % 2 else (_CHALLENGER, _OPPONENT)


def _reveals(challenger: Sequence[Round], opponent: Sequence[Round]) -> list[tuple[Reading, ...]]:
    words = {
        (side, played.number): lists.words_of(played)
        for side, rounds in zip(_SIDES, (challenger, opponent), strict=True)
        for played in rounds
    }
    return [
        read_out({side: words.get((side, number), []) for side in _order(number)})
        for number in range(1, ROUNDS + 1)
    ]


def _list_of(side: str, readings: Sequence[Reading], lexicon: Lexicon) -> Line:
    read: list[Line] = [
        (scored(shown(each.word, lexicon), each.points),) for each in readings if each.player == side
    ]
    lost: list[Line] = [
        (struck(shown(each.crossed[side], lexicon)),) for each in readings if side in each.crossed
    ]
    return joined([*read, *lost]) or ("no words",)
