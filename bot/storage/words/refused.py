"""How often each server's players have typed each refused word. Who typed it is not kept."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Column, Double, Integer, Table, Text, bindparam, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.sql.prepared import write
from bot.storage.sql.upsert import insert
from games.words.lexicon import Lexicon

KEPT_DAYS = 90
_KEPT_SECONDS = KEPT_DAYS * 24 * 3600
_LONGEST = 30  # So that a word fits on a button.

refused_words = Table(
    "refused_words",
    metadata,
    Column("server", Text, primary_key=True),
    Column("word", Text, primary_key=True),
    Column("times", Integer, nullable=False),
    Column("at", Double, nullable=False),  # When it was last typed.
)

_row = insert(refused_words)
_COUNT = _row.on_conflict_do_update(
    refused_words.primary_key,
    set_={"times": refused_words.c.times + _row.excluded.times, "at": _row.excluded.at},
)
_HERE = refused_words.c.server == bindparam("here")
_STALE = select(refused_words.c.word).where(_HERE, refused_words.c.at <= bindparam("before"))
# Passing over locked rows keeps two of a server's tables from waiting on each other.
_FORGET = delete(refused_words).where(
    _HERE, refused_words.c.word.in_(_STALE.correlate(None).with_for_update(skip_locked=True))
)


async def count(
    connection: AsyncConnection, server: str, entries: Iterable[str], lexicon: Lexicon, now: float
) -> None:
    """Counts those of a round's entries that a moderator could allow, and forgets the stale ones."""
    times = Counter(entry for entry in entries if len(entry) <= _LONGEST and lexicon.is_gap(entry))
    if times:
        rows = [{"server": server, "word": word, "times": times[word], "at": now} for word in sorted(times)]
        await write(connection, _COUNT, rows)
        await write(connection, _FORGET, [{"here": server, "before": now - _KEPT_SECONDS}])


async def most_typed(connection: AsyncConnection, server: str, now: float) -> list[tuple[str, int]]:
    """Each word and its count, commonest first."""
    columns = refused_words.c
    query = (
        select(columns.word, columns.times)
        .where(columns.server == server, columns.at > now - _KEPT_SECONDS)
        .order_by(columns.times.desc(), columns.at.desc(), columns.word)
    )
    return [(word, times) for word, times in await connection.execute(query)]


async def dismiss(connection: AsyncConnection, server: str, words: Iterable[str]) -> None:
    columns = refused_words.c
    await connection.execute(delete(refused_words).where(columns.server == server, columns.word.in_(words)))
