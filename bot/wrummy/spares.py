"""Expert deals take seconds, so a few are made ahead."""

from functools import partial

from bot.errands import Unhurried
from bot.seeds import secret
from bot.storage import wrummy
from bot.table.sitting import Sitting
from bot.work import Work
from bot.wrummy import worker
from bot.wrummy.solo import Solo, dealer
from games.wrummy import State
from games.wrummy.notation import words_of

TOP_UP = "wrummy spares"
SPARES = 3
PAUSE_SECONDS = 10  # After start-up, or after one is taken, so that what people are waiting for comes first.


async def take(sitting: Sitting[Solo]) -> State | None:
    """A deal whose proof holds at this table. Those made for another deck or dictionary are thrown away."""
    work = sitting.work
    await work.schedule(TOP_UP, "", work.now + PAUSE_SECONDS)
    while deal := await wrummy.take_spare(work.connection, _platform(work)):
        if deal.deck == dealer(work).deck and all(word in sitting.lexicon for word in words_of(deal.proof)):
            return deal
    return None


async def top_up(work: Work, _subject: str = "") -> None:
    for number in range(await _missing(work)):
        host, seed = dealer(work), secret(work.house.new_seed, f"wrummy spare {work.now} {number}") % 2**63
        search = partial(worker.deal, seed, True, host.deck, [host.words])
        work.errand(Unhurried(search), partial(_keep, seed))


async def _keep(seed: int, work: Work, deal: State | str) -> None:
    if isinstance(deal, State) and await _missing(work) > 0:
        await wrummy.add_spare(work.connection, _platform(work), seed, deal)


async def _missing(work: Work) -> int:
    return SPARES - await wrummy.count_spares(work.connection, _platform(work))


def _platform(work: Work) -> str:
    return work.house.courier.traits.platform
