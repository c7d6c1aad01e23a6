"""Editions as they are stored."""

from collections.abc import Collection
from datetime import date
from typing import Any

from msgspec import Struct, convert, structs
from sqlalchemy import (
    ColumnElement,
    Select,
    Table,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.events import Value
from bot.commands.word_choice import word_options
from bot.storage.contests import Stage, attempt_rounds, attempts, editions, its_edition
from bot.storage.sql.prepared import Statement, fetch
from games.words.language import DEFAULT

_c = editions.c
# Midnight runs these in every server, so they are prepared.
_SERIES = select(editions).where(_c.server == bindparam("server"), _c.contest == bindparam("contest"))
_GET = _SERIES.where(_c.number == bindparam("number"))
_LATEST = _SERIES.order_by(_c.number.desc()).limit(1)
_LATEST_IN = _LATEST.where(_c.language == bindparam("language"), _c.number < bindparam("before"))
_DAY_BEFORE = _LATEST.where(_c.day < bindparam("day"))
_LANGUAGES = _SERIES.with_only_columns(_c.language).distinct()
_NEXT_TO_CLOSE = (
    _SERIES.where(_c.stage < Stage.CLOSED.value)
    .order_by(case((_c.stage == Stage.OPEN.value, 1), else_=0), _c.closes_at)
    .limit(1)
)
_PAST_EVERY_NUMBER = 2**31 - 1


class Edition(Struct, frozen=True):
    """One running of a contest in one server."""

    server: str
    contest: str
    number: int  # Rises with each edition, in any language. Buttons and tables name an edition by it.
    day: int  # The ordinal of its first date, which its title shows.
    opened_at: float
    closes_at: float
    deal: bytes | None = None  # See `Contest.deal_of`. None before it is dealt, and once it is forgotten.
    by_invitation: bool = False  # Only those who were given an attempt when it opened may play.
    posted_in: str | None = None  # The channel where it has been announced.
    quiet: bool = False  # Its results went out before a restore, and must not go again.
    stage: int = Stage.OPEN
    done_up_to: str = ""  # The last person whom the present stage of closing has dealt with.
    tally: bytes | None = None  # See `Contest.tallied`.
    closed_at: float | None = None
    language: str = DEFAULT  # Its code.
    everyday: bool = False  # Whether only everyday words count.

    @property
    def word_options(self) -> dict[str, Value]:
        """The options that give a table this edition's words."""
        return word_options(self.language, everyday=self.everyday)

    @property
    def date(self) -> date:
        return date.fromordinal(self.day)

    @property
    def is_settled(self) -> bool:
        """Whether its points and places are final, so that its cards may be shown."""
        return self.stage >= Stage.TELLING

    def is_open(self, now: float) -> bool:
        return self.stage == Stage.OPEN and now < self.closes_at


def in_edition(edition: Edition, table: Table) -> tuple[ColumnElement[bool], ...]:
    """The conditions that pick this edition's rows from the editions, the attempts or the rounds."""
    number = table.c.number if table is editions else table.c.edition
    return *_series(edition.server, edition.contest, table), number == edition.number


async def get(connection: AsyncConnection, server: str, contest: str, number: int) -> Edition | None:
    return await _first(connection, _GET, server=server, contest=contest, number=number)


async def latest(connection: AsyncConnection, server: str, contest: str) -> Edition | None:
    """The newest edition, in any language."""
    return await _first(connection, _LATEST, server=server, contest=contest)


async def latest_in(
    connection: AsyncConnection, server: str, contest: str, language: str, before: int = _PAST_EVERY_NUMBER
) -> Edition | None:
    """A language's newest edition, or its newest whose number is below `before`."""
    return await _first(
        connection, _LATEST_IN, server=server, contest=contest, language=language, before=before
    )


async def previous(connection: AsyncConnection, edition: Edition) -> Edition | None:
    """The one before this edition in its language."""
    return await latest_in(connection, edition.server, edition.contest, edition.language, edition.number)


async def posted_in_old_language(connection: AsyncConnection, edition: Edition) -> Edition | None:
    """The edition of the day or week before that was posted, if the server's language has changed since."""
    last = await _day_before(connection, edition)
    posted = [each for each in await closing_with(connection, last) if each.posted_in] if last else []
    return next((each for each in posted if each.language != edition.language), None)


async def closing_with(connection: AsyncConnection, edition: Edition) -> list[Edition]:
    """The stored editions of this one's day or week, in every language."""
    same = _c.day == edition.day, _c.closes_at == edition.closes_at
    rows = await connection.execute(_select(edition.server, edition.contest).where(*same))
    return [Edition(**row._asdict()) for row in rows]


async def may_be_posted(connection: AsyncConnection, edition: Edition, channel: str) -> bool:
    """Whether the channel has had its day's or week's post in any language, or a restore leaves doubt."""
    last = await _day_before(connection, edition)
    return bool(last and last.quiet) or any(
        each.posted_in == channel for each in await closing_with(connection, edition)
    )


async def unpost(connection: AsyncConnection, edition: Edition) -> None:
    """Notes that the post of this edition's day or week, in whichever language, did not arrive."""
    for each in await closing_with(connection, edition):
        await change(connection, each, posted_in=None)


async def languages(connection: AsyncConnection, server: str, contest: str) -> list[str]:
    return [code for (code,) in await fetch(connection, _LANGUAGES, server=server, contest=contest)]


async def with_deals(connection: AsyncConnection, server: str, contest: str, language: str) -> list[Edition]:
    """The editions whose deals have not been forgotten."""
    query = _select(server, contest).where(_c.language == language, _c.deal.is_not(None))
    return [Edition(**row._asdict()) for row in await connection.execute(query)]


async def settled(
    connection: AsyncConnection, server: str, contest: str, language: str, most: int
) -> list[Edition]:
    """The newest editions whose cards may be shown, and have not been forgotten."""
    query = _select(server, contest).where(
        _c.language == language, _c.deal.is_not(None), _c.stage >= Stage.TELLING
    )
    rows = await connection.execute(query.order_by(_c.number.desc()).limit(most))
    return [Edition(**row._asdict()) for row in rows]


async def next_to_close(connection: AsyncConnection, server: str, contest: str) -> Edition | None:
    """One that is partly closed, or else the open one that closes first."""
    return await _first(connection, _NEXT_TO_CLOSE, server=server, contest=contest)


async def open_to(
    connection: AsyncConnection, person: str, contests: Collection[str], now: float
) -> list[Edition]:
    """The open editions of these contests, in any server, that this person has entered. Oldest first."""
    a = attempts.c
    query = (
        select(editions)
        .join(attempts, its_edition(attempts))
        .where(a.person == person, a.contest.in_(contests))
    )
    rows = await connection.execute(
        query.where(_c.stage == Stage.OPEN, _c.closes_at > now).order_by(_c.opened_at, _c.number)
    )
    return [Edition(**row._asdict()) for row in rows]


async def played(connection: AsyncConnection, edition: Edition, most: int | None = None) -> list[Edition]:
    """The editions up to this one's day, in any language, in which anyone kept a streak up.

    They are newest first, and have only their dates and language.
    """
    own = edition.server, edition.contest
    kept_up = exists().where(*_series(*own, attempts), attempts.c.edition == _c.number, attempts.c.streak > 0)
    query = select(_c.number, _c.day, _c.opened_at, _c.closes_at, _c.language).order_by(_c.number.desc())
    rows = await connection.execute(query.where(*_series(*own), _c.day <= edition.day, kept_up).limit(most))
    return [Edition(*own, **row._asdict()) for row in rows]


async def any_since(connection: AsyncConnection, contest: str, since: float) -> bool:
    """Whether any server has an edition that closed after that time, or has yet to close."""
    return bool(await connection.scalar(select(exists().where(_c.contest == contest, _c.closes_at > since))))


async def add(connection: AsyncConnection, edition: Edition) -> None:
    await connection.execute(insert(editions), structs.asdict(edition))


async def change(connection: AsyncConnection, edition: Edition, **fields: object) -> Edition:
    await connection.execute(update(editions).where(*in_edition(edition, editions)).values(fields))
    return structs.replace(edition, **fields)


async def redate(
    connection: AsyncConnection, edition: Edition, day: int, now: float, closes_at: float
) -> None:
    """Gives new dates to this edition, and to any earlier one that claims to have opened after `now`."""
    ahead = *_series(edition.server, edition.contest), _c.opened_at > now
    for table in (attempts, attempt_rounds):
        theirs = (
            *_series(edition.server, edition.contest, table),
            table.c.edition.in_(select(_c.number).where(*ahead)),
        )
        await connection.execute(update(table).where(*theirs).values(day=day))
    await connection.execute(
        update(editions).where(*ahead).values(day=day, opened_at=now, closes_at=closes_at)
    )


async def forget(
    connection: AsyncConnection, server: str, contest: str, now: float, rounds_kept: float, deal_kept: float
) -> float | None:
    """Drops the rounds and the deals of editions that closed so many seconds ago. Says when more will be due.

    An edition with no deal and no attempt is dropped whole.
    """
    own = _series(server, contest)
    await connection.execute(update(editions).where(*own, _c.closed_at > now).values(closed_at=now))
    old = select(_c.number).where(*own, _c.closed_at <= now - rounds_kept)
    await connection.execute(
        delete(attempt_rounds).where(
            *_series(server, contest, attempt_rounds), attempt_rounds.c.edition.in_(old)
        )
    )
    older = *own, _c.closed_at <= now - deal_kept
    played = exists().where(*_series(server, contest, attempts), attempts.c.edition == _c.number)
    await connection.execute(delete(editions).where(*older, ~played))
    await connection.execute(
        update(editions).where(*older, _c.deal.is_not(None)).values(deal=None, tally=None)
    )
    dues = [
        await connection.scalar(select(func.min(_c.closed_at) + kept).where(*own, _c.closed_at > now - kept))
        for kept in (rounds_kept, deal_kept)
    ]
    return min(filter(None, dues), default=None)


def _series(server: str, contest: str, table: Table = editions) -> tuple[ColumnElement[bool], ...]:
    return table.c.server == server, table.c.contest == contest


def _select(server: str, contest: str) -> Select[*tuple[Any, ...]]:
    return select(editions).where(*_series(server, contest))


async def _day_before(connection: AsyncConnection, edition: Edition) -> Edition | None:
    return await _first(
        connection, _DAY_BEFORE, server=edition.server, contest=edition.contest, day=edition.day
    )


async def _first(connection: AsyncConnection, query: Statement, **given: object) -> Edition | None:
    rows = await fetch(connection, query, **given)
    return (
        convert(dict(zip(Edition.__struct_fields__, rows[0], strict=True)), Edition, strict=False)
        if rows
        else None
    )
