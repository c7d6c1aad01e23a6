"""The tables of contests and of weekly bookings, and what a restore keeps of them.

Their queries are in `bot.contests` and `bot.scheduling`. A day is stored as its date's ordinal.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    and_,
    false,
    insert,
    select,
    true,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata


class Stage(IntEnum):
    """How far an edition is through closing. `bot.contests.closing` says what each stage does."""

    OPEN = 0
    COUNTING = 1
    SETTLING = 2
    PLACING = 3
    TELLING = 4
    CLOSED = 5


# `Edition`, `Attempt` and `Round` in bot.contests explain the columns of the next three tables.
editions = Table(
    "editions",
    metadata,
    Column("server", Text, primary_key=True),
    Column("contest", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("day", Integer, nullable=False),
    Column("opened_at", Double, nullable=False),
    Column("closes_at", Double, nullable=False),
    Column("deal", LargeBinary),
    Column("by_invitation", Boolean, nullable=False),
    Column("posted_in", Text),
    Column("quiet", Boolean, nullable=False),
    Column("stage", Integer, nullable=False),
    Column("done_up_to", Text, nullable=False),
    Column("tally", LargeBinary),
    Column("closed_at", Double),
    Column("language", Text, nullable=False, server_default="en"),
    Column("everyday", Boolean, nullable=False, server_default=false()),
    Index("editions_closing", "contest", "closes_at"),
)

attempts = Table(
    "attempts",
    metadata,
    Column("server", Text, primary_key=True),
    Column("contest", Text, primary_key=True),
    Column("edition", Integer, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("day", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("channel", Text),
    Column("rounds", Integer, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("points", Integer),
    Column("merit", BigInteger),
    Column("place", Integer),
    Column("streak", Integer, nullable=False),
    Column("shared", Boolean, nullable=False),
    Column("detail", LargeBinary),
    Column("language", Text, nullable=False, server_default="en"),
    Column("in_server_language", Boolean, nullable=False, server_default=true()),
    Column("earlier_tries", Integer, nullable=False, server_default="0"),
    Index("attempts_merit", "server", "contest", "edition", "merit"),
    Index("attempts_person", "person", "contest", "server", "edition"),
)

attempt_rounds = Table(
    "attempt_rounds",
    metadata,
    Column("server", Text, primary_key=True),
    Column("contest", Text, primary_key=True),
    Column("edition", Integer, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("day", Integer, nullable=False),
    Column("cards", Text, nullable=False),
    Column("table_id", Text),
    Column("points", Integer),
    Column("play", LargeBinary),
)

# Times in which people could not play, and which therefore break no streak.
excused_times = Table(
    "excused_times",
    metadata,
    Column("contest", Text, primary_key=True),
    Column("server", Text, primary_key=True),  # Empty for an outage, which excuses the whole platform.
    Column("platform", Text, primary_key=True),  # Empty unless it is an outage.
    Column("began", Double, primary_key=True),
    Column("ended", Double, nullable=False),
)

# The words that a moderator has chosen for a language's weeks that follow its edition `after`.
queued_words = Table(
    "queued_words",
    metadata,
    Column("server", Text, primary_key=True),
    Column("language", Text, primary_key=True),
    Column("after", Integer, nullable=False),
    Column("words", Text, nullable=False),
)

bookings = Table(
    "bookings",
    metadata,
    Column("server", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("weekday", Integer, nullable=False),
    Column("minute", Integer, nullable=False),
    Column("zone", Text, nullable=False),
    Column("channel", Text),
    Column("detail", Text, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("failed_at", Double, nullable=False),
    Column("own_zone", Boolean, nullable=False),
    Column("chosen", Boolean, nullable=False),
    Column("parent_channel", Text),
)

# Who turned each booking on. It is a table of its own so that the booking outlasts that person's erasure.
bookers = Table(
    "bookers",
    metadata,
    Column("server", Text, primary_key=True),
    Column("booking", Text, primary_key=True),
    Column("person", Text, nullable=False),
)


def its_edition(table: Table) -> ColumnElement[bool]:
    """Joins a row of `attempts` or of `attempt_rounds` to its row of `editions`."""
    e, c = editions.c, table.c
    return and_(e.server == c.server, e.contest == c.contest, e.number == c.edition)


Remembered = Sequence[Mapping[Any, Any]]


async def remember(connection: AsyncConnection) -> Remembered:
    """Reads, from a database that a restore is about to replace, what its servers have been told."""
    return (await connection.execute(select(editions))).mappings().all()


async def carry_over(
    connection: AsyncConnection, kept: Remembered | None, made_at: float, now: float
) -> None:
    """Keeps a restored database from announcing an edition, or its results, a second time.

    `kept` is from `remember`, or None if no database was replaced. In that case, whatever was due between the
    making of the backup and now has probably been announced.
    """
    c = editions.c
    if kept is None:
        missed = c.stage < Stage.CLOSED, c.closes_at > made_at, c.closes_at <= now
        await connection.execute(update(editions).where(*missed).values(quiet=True))
        return
    keys = await connection.execute(select(c.server, c.contest, c.number, c.stage))
    stages = {(server, contest, number): stage for server, contest, number, stage in keys}
    servers = {server for server, _, _ in stages}
    for row in kept:
        stage = stages.get((row["server"], row["contest"], row["number"]))
        if stage is None and row["server"] in servers and not row["by_invitation"]:
            await connection.execute(insert(editions), dict(row))
        elif stage is not None and stage < Stage.CLOSED:
            same = c.server == row["server"], c.contest == row["contest"], c.number == row["number"]
            told = row["stage"] >= Stage.TELLING
            # A duel may have closed early, and its cards have been shown since.
            ended = {"closes_at": row["closes_at"]} if told and row["by_invitation"] else {}
            await connection.execute(
                update(editions).where(*same).values(posted_in=row["posted_in"], quiet=told, **ended)
            )
