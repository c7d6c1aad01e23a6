"""Each server's five words."""

from bot.work import Work
from games.woker import Deck


async def words_now(work: Work, server: str | None, deck: Deck) -> tuple[str, ...]:
    return ()
