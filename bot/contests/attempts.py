"""Attempts and their rounds as they are stored."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from msgspec import Struct, convert, structs
from sqlalchemy import ColumnElement, Select, bindparam, delete, exists, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.contests.editions import Edition, in_edition
from bot.storage.contests import attempt_rounds, attempts
from bot.storage.sql.prepared import Statement, fetch, first, write
from bot.storage.sql.upsert import replacing
from games.words.language import DEFAULT

_a, _r = attempts.c, attempt_rounds.c
_SAVE = replacing(attempts)
_SCORED = _a.merit.is_not(None)
# Midnight runs these in every server, so they are prepared.
_HERE = [_a[name] == bindparam(name) for name in ("server", "contest", "edition")]
_BATCH = (
    select(attempts)
    .where(*_HERE, _a.person > bindparam("after"))
    .order_by(_a.person)
    .limit(bindparam("most"))
)
_RANKED = (
    select(attempts)
    .where(*_HERE, _SCORED)
    .order_by(_a.merit.desc(), _a.name, _a.person)
    .offset(bindparam("skip"))
    .limit(bindparam("most"))
)
_COUNT = select(func.count()).where(*_HERE, _SCORED)
_MERITS = select(_a.merit, func.count()).where(*_HERE, _SCORED).group_by(_a.merit).order_by(_a.merit.desc())


class Attempt(Struct, frozen=True):
    """One person's try at an edition."""

    server: str
    contest: str
    edition: int
    person: str
    day: int  # The edition's.
    name: str
    channel: str | None = None  # Where they began it, and so where it can be shared.
    rounds: int = 0  # How many have been scored.
    finished: bool = False
    points: int | None = None  # None while it does not count.
    merit: int | None = None  # Higher ranks first. It is the points, unless the game ranks by something else.
    place: int | None = None  # Stored at the close. `ranked` and `standing` give the place so far.
    streak: int = 0  # The days or weeks running, up to this one. 0 if this attempt has not kept one up.
    shared: bool = False
    detail: bytes | None = None  # Any figures of the game's own, as JSON.
    language: str = DEFAULT  # The edition's.
    in_server_language: bool = True  # When it began.
    earlier_tries: int = 0  # Its place, from 0, among its player's tries of that day or week. See `in_turn`.


class Round(Struct, frozen=True):
    """One timed round of an attempt."""

    number: int  # From 1, in the order played.
    cards: str
    points: int | None  # None until it is scored.
    play: bytes | None  # What the player made of the cards, as the game's own JSON.


class Record(Struct, frozen=True):
    """What one person has done in one contest and language."""

    language: str
    played: int
    wins: int
    points: int
    best: int


async def get(connection: AsyncConnection, edition: Edition, person: str) -> Attempt | None:
    return next(iter(await _all(connection, _of(edition).where(_a.person == person))), None)


async def save(connection: AsyncConnection, *saved: Attempt) -> None:
    await write(connection, _SAVE, [structs.asdict(attempt) for attempt in saved])


async def remove(connection: AsyncConnection, edition: Edition, person: str) -> None:
    """Deletes an attempt in which nothing was played."""
    await connection.execute(delete(attempts).where(*in_edition(edition, attempts), _a.person == person))


async def with_detail(
    connection: AsyncConnection, edition: Edition, details: Collection[bytes], most: int
) -> list[Attempt]:
    """The best attempts whose `detail` is one of these."""
    query = _of(edition).where(_a.detail.in_(details)).order_by(_a.merit.desc(), _a.person)
    return await _all(connection, query.limit(most))


async def head_to_head(
    connection: AsyncConnection, edition: Edition, one: str, other: str
) -> tuple[int, int, int]:
    """In this contest and server, how often `one` was placed above `other`, below them, and level."""
    theirs = attempts.alias().c
    same = (theirs[name] == _a[name] for name in ("server", "contest", "edition"))
    query = select(_a.place, theirs.place).where(*same, _a.person == one, theirs.person == other)
    query = query.where(_a.server == edition.server, _a.contest == edition.contest, _a.place.is_not(None))
    met = (await connection.execute(query)).all()
    return sum(a < b for a, b in met), sum(a > b for a, b in met), sum(a == b for a, b in met)


async def any_at(connection: AsyncConnection, edition: Edition, *, unfinished: bool = False) -> bool:
    """Whether anyone has an attempt at this edition, or with `unfinished`, one that is not over."""
    found = exists().where(*in_edition(edition, attempts))
    return bool(await connection.scalar(select(found.where(~_a.finished) if unfinished else found)))


async def servers_of(connection: AsyncConnection, contest: str, person: str) -> list[str]:
    """The servers in which this person has played the contest."""
    return list(
        await connection.scalars(
            select(_a.server).where(_a.person == person, _a.contest == contest).distinct()
        )
    )


async def previous(connection: AsyncConnection, edition: Edition, person: str) -> Attempt | None:
    """Their last attempt before this edition, in its language, that either kept a streak up or ended one."""
    query = _by(edition, person).where(
        _a.language == edition.language, _a.edition < edition.number, or_(_a.streak > 0, _a.finished)
    )
    return next(iter(await _all(connection, query.order_by(_a.edition.desc()).limit(1))), None)


async def same_day(connection: AsyncConnection, edition: Edition, person: str) -> list[Attempt]:
    """Their attempts of this edition's day or week, in every language, the last in turn first."""
    return await _all(
        connection, _by(edition, person).where(_a.day == edition.day).order_by(_a.earlier_tries.desc())
    )


async def in_turn(connection: AsyncConnection, edition: Edition, attempt: Attempt) -> Attempt:
    """For an attempt that has just begun to count: it goes behind its player's others that count already.

    Otherwise a try left with no words could be taken up later, in place of one that went badly.
    """
    others = await same_day(connection, edition, attempt.person)
    if any(each.streak and each.earlier_tries > attempt.earlier_tries for each in others):
        return structs.replace(attempt, earlier_tries=others[0].earlier_tries + 1)
    return attempt


async def batch(connection: AsyncConnection, edition: Edition, after: str, most: int) -> list[Attempt]:
    """The next attempts in the order of people's ids, for work that is done a few at a time."""
    return await _prepared(connection, _BATCH, edition, after=after, most=most)


async def count(connection: AsyncConnection, edition: Edition, *only: ColumnElement[bool]) -> int:
    """How many attempts are in the standings."""
    if only:
        return await connection.scalar(_COUNT.where(*only), _key(edition)) or 0
    return int(await first(connection, _COUNT, **_key(edition)))


async def winners(connection: AsyncConnection, edition: Edition) -> int:
    """How many share first place."""
    best = select(func.max(_a.merit)).where(*in_edition(edition, attempts))
    return await count(connection, edition, _a.merit == await connection.scalar(best))


async def places(connection: AsyncConnection, edition: Edition) -> dict[int, int]:
    """The place that each merit reaches. Equal merits share a place."""
    found, ahead = {}, 0
    for merit, level in await fetch(connection, _MERITS, **_key(edition)):
        found[merit] = ahead + 1
        ahead += level
    return found


async def ranked(connection: AsyncConnection, edition: Edition, rows: slice) -> list[Attempt]:
    """These rows of the standings, best first, each with its place."""
    shown = await _prepared(connection, _RANKED, edition, skip=rows.start, most=rows.stop - rows.start)
    return placed(shown, await places(connection, edition)) if shown else []


async def standing(connection: AsyncConnection, edition: Edition, person: str) -> Attempt | None:
    """Their attempt with its place, if it is in the standings."""
    attempt = await get(connection, edition, person)
    if attempt is None or attempt.merit is None:
        return None
    return structs.replace(attempt, place=1 + await count(connection, edition, _a.merit > attempt.merit))


def placed(some: Iterable[Attempt], by_merit: dict[int, int]) -> list[Attempt]:
    return [
        structs.replace(each, place=None if each.merit is None else by_merit[each.merit]) for each in some
    ]


async def add_round(
    connection: AsyncConnection, attempt: Attempt, number: int, cards: str, table_id: str
) -> None:
    """The primary key makes it one try: dealing a round a second time fails the transaction."""
    key = {name: getattr(attempt, name) for name in ("server", "contest", "edition", "person", "day")}
    await connection.execute(
        insert(attempt_rounds), key | {"number": number, "cards": cards, "table_id": table_id}
    )


async def score_round(
    connection: AsyncConnection,
    edition: Edition,
    person: str,
    table_id: str,
    points: int,
    play: bytes,
    *,
    over: bool,
) -> None:
    """Until its table is `over`, a round still holds up the close of its edition."""
    scored = update(attempt_rounds).where(*_round_at(edition, person, table_id))
    await connection.execute(scored.values(points=points, play=play, table_id=None if over else table_id))


async def drop_round(connection: AsyncConnection, edition: Edition, person: str, table_id: str) -> None:
    await connection.execute(delete(attempt_rounds).where(*_round_at(edition, person, table_id)))


async def rounds_of(connection: AsyncConnection, edition: Edition, person: str) -> list[Round]:
    return (await rounds_by_person(connection, edition, [person]))[person]


async def rounds_by_person(
    connection: AsyncConnection, edition: Edition, people: Collection[str]
) -> dict[str, list[Round]]:
    query = select(_r.person, _r.number, _r.cards, _r.points, _r.play).order_by(_r.person, _r.number)
    found = defaultdict(list)
    for person, *fields in await connection.execute(
        query.where(*in_edition(edition, attempt_rounds), _r.person.in_(people))
    ):
        found[person].append(Round(*fields))
    return found


async def open_rounds(connection: AsyncConnection, edition: Edition) -> list[str]:
    """The tables of the rounds that have not been seen to end."""
    query = select(_r.table_id).where(*in_edition(edition, attempt_rounds), _r.table_id.is_not(None))
    return list(await connection.scalars(query))


def _key(edition: Edition) -> dict[str, object]:
    return {"server": edition.server, "contest": edition.contest, "edition": edition.number}


def _round_at(edition: Edition, person: str, table_id: str) -> tuple[ColumnElement[bool], ...]:
    return *in_edition(edition, attempt_rounds), _r.person == person, _r.table_id == table_id


def _of(edition: Edition) -> Select[*tuple[Any, ...]]:
    return select(attempts).where(*in_edition(edition, attempts))


def _by(edition: Edition, person: str) -> Select[*tuple[Any, ...]]:
    return select(attempts).where(
        _a.person == person, _a.contest == edition.contest, _a.server == edition.server
    )


async def _prepared(
    connection: AsyncConnection, query: Statement, edition: Edition, **given: object
) -> list[Attempt]:
    rows = await fetch(connection, query, **given, **_key(edition))
    return convert(
        [dict(zip(Attempt.__struct_fields__, row, strict=True)) for row in rows], list[Attempt], strict=False
    )


async def _all(connection: AsyncConnection, query: Select[*tuple[Any, ...]]) -> list[Attempt]:
    return [Attempt(*row) for row in await connection.execute(query)]


async def records_of(connection: AsyncConnection, server: str, contest: str, person: str) -> list[Record]:
    """One for each language in which this person has scored."""
    figures = func.count(), func.count().filter(_a.place == 1), func.sum(_a.points), func.max(_a.points)
    theirs = _a.server == server, _a.contest == contest, _a.person == person, _a.points.is_not(None)
    query = select(_a.language, *figures).where(*theirs).group_by(_a.language).order_by(_a.language)
    return [Record(*row) for row in await connection.execute(query)]
