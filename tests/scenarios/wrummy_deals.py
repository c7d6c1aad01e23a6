"""Ways for a scenario to choose its Wrummy deal, and to decide when searches come back."""

from msgspec.structs import replace

from bot.core.job import Job
from bot.hosts.wrummy import worker
from games.wrummy import Status
from tests.games.wrummy.tables import game
from tests.scenarios.saved_games import saved

# CAT wins it at once, and so do AT and then TA.
SMALL = replace(game("j|a", "cavv", waste="t", stock=""), proof=("cat 1w to f1",))


def always_deal(monkeypatch, deal):
    """Returns the list of seeds that have been dealt from."""
    seeds = []

    def dealt(seed, expert, deck, words):
        seeds.append(seed)
        return deal if isinstance(deal, str) else replace(deal, expert=expert)

    monkeypatch.setattr(worker, "deal", dealt)
    return seeds


class HeldSearches:
    """Until `release`, searches are kept here instead of being run."""

    def __init__(self, monkeypatch):
        self.searches = []
        self._holding = True
        run = Job.background_search
        monkeypatch.setattr(
            Job,
            "background_search",
            lambda job, *background_search: (
                self.searches.append(background_search) if self._holding else run(job, *background_search)
            ),
        )

    def release(self):
        self._holding = False

    async def finish(self, rig):
        """Runs those that were kept, and returns what they brought."""
        before = len(rig.log)
        for search, then in self.searches:
            await rig.parlor.engine.run(lambda job, then=then, search=search: then(job, search.function()))
        await rig.wait(0)
        return rig.log[before:]


async def played(rig):
    """The saved game."""
    return (await saved(rig)).game


async def has_won(rig):
    return (await played(rig)).status is Status.WON
