"""What a game supplies to have a contest."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import json

from bot.chat.events import action
from bot.chat.screen import Button, Screen
from bot.contests import attempts
from bot.contests.attempts import Attempt, Round
from bot.contests.editions import Edition
from bot.contests.periods import Period
from bot.core import settings
from bot.core.job import Job, Services
from bot.core.reminders import ReminderKind
from games.words.language import DEFAULT, is_installed
from games.words.lexicon import Lexicon


class Contest[D]:
    """A kind of contest. `D` is its deal. Every method has a default that suits a simple one."""

    name: str  # Stored with its editions, and the name of its scheduled job.
    game: str  # The name of the game whose tables it is played at.
    title: str
    ranked_under: str  # The offered game that its results belong to.
    results_kind = ReminderKind.RECAP  # The kind of reminder that `results` are sent as.
    deal_type: type[D]
    period: Period | None = None  # None if every edition is opened for named people.
    has_secrets = True  # False if the close reveals nothing, so that an attempt may end after it.
    settles_together = False  # Whether one attempt's points depend on the others: see `settle`.
    rounds_kept_days = 56  # After the close. Each attempt's points and place are kept until erased.
    deal_kept_days = 56
    booker_facts: Mapping[str, str] = {}  # By booking, what `/parlor mydata` says to whoever turned it on.

    async def deal(self, job: Job, edition: Edition) -> D | None:
        """The secret cards of a new edition. None if the game finds them later, and stores them itself."""
        return None

    def deal_of(self, edition: Edition) -> D:
        assert edition.deal is not None
        return json.decode(edition.deal, type=self.deal_type)

    def play_button(self, edition: Edition) -> Button:
        """Leads to whichever edition is under way in this one's language, and starts no clock."""
        return Button(
            "Play", action(f"{self.game} start language:{edition.language}", edition.server), "primary"
        )

    def try_key(self, edition: Edition) -> str:
        """Text that stands for this edition alone, in the mark that outlasts a player's erasure."""
        day = f"{edition.server} {edition.date}"
        return day if edition.language == DEFAULT else f"{day} {edition.language}"

    def tallied(self, rounds: Sequence[Round]) -> Iterable[str]:
        """What one attempt adds to the edition's tally, such as each word that it found in each round."""
        return ()

    async def is_complete(self, job: Job, edition: Edition) -> bool:
        """Whether an edition for named people has nobody left to wait for, and so closes early."""
        return not await attempts.any_at(job.connection, edition, unfinished=True)

    async def settle(
        self, job: Job, edition: Edition, played: Mapping[Attempt, Sequence[Round]], tally: Counter[str]
    ) -> Iterable[Attempt]:
        """These attempts with their final points, which are None for one that is not to count.

        It is called if `settles_together`, once `tally` has counted every attempt. `played` holds up to a
        hundred attempts, and so holds both in an edition between two.
        """
        return played

    async def results(self, job: Job, edition: Edition, placed: Sequence[Attempt]) -> Mapping[str, Screen]:
        """The DM for each of these players, by person, now that their points and places are final."""
        return {}

    async def closed(self, job: Job, edition: Edition) -> None:
        """Every player has been told. Called once for an edition that `has_secrets`."""

    async def announce(self, job: Job, server: str) -> float | None:
        """Makes any channel post that is due, and may give a time at which to be called again.

        It is called whenever the contest's job runs and no results are pending, so it must check
        `Edition.posted_in` rather than count on being called once.
        """
        return None

    def attempt_facts(self, attempt: Attempt) -> Sequence[str]:
        """The attempt's `detail` in words, for `/parlor mydata`."""
        return ()

    def round_facts(self, played: Round, lexicon: Lexicon) -> Sequence[str]:
        """A round's cards and play in words, for `/parlor mydata`."""
        return [played.cards]


class ContestHost:
    """Mixed into a `Game` that has contests. Its scheduled jobs must include `closing.jobs_of` each."""

    contests: Sequence[Contest[Any]]


async def lexicon_of(job: Job, edition: Edition) -> Lexicon:
    """If its pack has been removed, the default dictionary serves to close it. Nobody can play it then."""
    code = edition.language if is_installed(edition.language) else DEFAULT
    lexicon = await settings.lexicon(job, edition.server, code)
    return lexicon.everyday if edition.everyday else lexicon


def contests_of(services: Services) -> dict[str, Contest[Any]]:
    """Every contest, by name."""
    hosts = [game for game in services.games.values() if isinstance(game, ContestHost)]
    return {contest.name: contest for host in hosts for contest in host.contests}
