"""Expert deals take seconds, so a few are made ahead."""

from functools import partial

from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.hosts.wrummy import queries, worker
from bot.hosts.wrummy.solo import Solo, dealer
from bot.support.searches import Search
from bot.support.seeds import secret
from games.wrummy import State
from games.wrummy.notation import words_of

TOP_UP = "wrummy spares"
SPARES = 3
PAUSE_SECONDS = 10  # After start-up, or after one is taken, so that what people are waiting for comes first.


async def take(open_table: OpenTable[Solo]) -> State | None:
    """A deal whose proof holds at this table. Those made for another deck or dictionary are thrown away."""
    job = open_table.job
    await job.schedule(TOP_UP, "", job.now + PAUSE_SECONDS)
    while deal := await queries.take_spare(job.connection, _platform(job)):
        if deal.deck == dealer(job).deck and all(word in open_table.lexicon for word in words_of(deal.proof)):
            return deal
    return None


async def top_up(job: Job, _subject: str = "") -> None:
    for number in range(await _missing(job)):
        host, seed = dealer(job), secret(job.services.new_seed, f"wrummy spare {job.now} {number}") % 2**63
        search = partial(worker.deal, seed, True, host.deck, [host.words])
        job.background_search(Search(search, f"{TOP_UP} {number}", person=None), partial(_keep, seed))


async def _keep(seed: int, job: Job, deal: State | str) -> None:
    if isinstance(deal, State) and await _missing(job) > 0:
        await queries.add_spare(job.connection, _platform(job), seed, deal)


async def _missing(job: Job) -> int:
    return SPARES - await queries.count_spares(job.connection, _platform(job))


def _platform(job: Job) -> str:
    return job.capabilities.name
