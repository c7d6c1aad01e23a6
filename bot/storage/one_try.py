"""Marks a person's one try at a shared deal, so that being forgotten gives them no second.

The mark is a digest with no id in it. It is kept among the keys of events, and lapses with them in a week.
"""

import hmac

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import seen


def mark_of(game: str, deal: str, person: str) -> str:
    """`deal` is any text that stands for that deal alone."""
    return f"{game} {hmac.new(deal.encode(), person.encode(), 'sha256').hexdigest()}"


async def use(connection: AsyncConnection, mark: str, now: float) -> None:
    await seen.mark(connection, [mark], now)


async def is_used(connection: AsyncConnection, mark: str) -> bool:
    return mark in await seen.marked(connection, [mark])
