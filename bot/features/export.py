"""A server's results as CSV, for `/parlor export` and `wordparlor export`. An open contest is left out."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec.structs import replace
from sqlalchemy import func, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.events import Role
from bot.chat.labels import NAMELESS
from bot.chat.phrases import counted
from bot.chat.screen import File, Screen
from bot.commands.declaration import Command
from bot.contests.attempts import Attempt
from bot.contests.contest import Contest, contests_of
from bot.contests.duels.contest import DuelContest
from bot.contests.duels.sides import side_of
from bot.contests.periods import Daily
from bot.core.invocation import Invocation
from bot.storage import names
from bot.storage.contests import Stage, attempts, editions, its_edition
from bot.storage.schema import results
from games.common import Refusal
from games.words.language import DEFAULT

MOST_IN_CHAT = 20_000  # Rows. Reading more would hold up other tables, and make a file too big to attach.
_FORMULA_STARTS = ("=", "+", "-", "@")


class Row(NamedTuple):
    """One player's result. The fields are the CSV's columns."""

    game: str
    kind: str  # "table", "duel", "daily", "weekly" or "solo".
    ended: str
    person: str
    player: str
    points: int | None
    place: int | None  # None in a duel that nobody won.
    language: str | None  # None if it was saved before languages were.


async def servers_with_results(connection: AsyncConnection) -> list[str]:
    return sorted(await connection.scalars(union(select(results.c.server), select(attempts.c.server))))


async def results_of(
    connection: AsyncConnection, server: str, contests: Iterable[Contest[Any]], most: int | None = None
) -> list[Row]:
    """Oldest first. With `most`, only that many of the latest."""
    r = results.c
    place = func.coalesce(r.place, 1)  # A game that was played alone has none saved.
    # A daily or a duel may have a result too, but is read from its attempts.
    at_tables = select(r.at, r.game, r.kind, place, r.person, r.points, r.language).where(
        r.server == server, r.kind.in_(("table", "solo"))
    )
    found = [tuple(row) for row in await connection.execute(at_tables.order_by(r.at.desc()).limit(most))]
    called: dict[str, str] = {}
    for contest in contests:
        kind = "daily" if isinstance(contest.period, Daily) else "weekly" if contest.period else "duel"
        for at, each in await _settled(connection, server, contest, most):
            found.append(
                (at, contest.ranked_under, kind, each.place or 0, each.person, each.points, each.language)
            )
            called.setdefault(each.person, each.name)
    called |= await names.everyone(connection, server)
    return [
        Row(game, kind, _iso(at), person, called.get(person, NAMELESS), points, placed or None, language)
        for at, game, kind, placed, person, points, language in sorted(found, key=lambda row: row[:5])[
            -(most or 0) :
        ]
    ]


async def _settled(
    connection: AsyncConnection, server: str, contest: Contest[Any], most: int | None
) -> list[tuple[float, Attempt]]:
    """The attempts that have a result, each with the time at which its edition closed."""
    a, e = attempts.c, editions.c
    query = select(e.closes_at, attempts).join_from(attempts, editions, its_edition(attempts))
    query = query.where(a.server == server, a.contest == contest.name, e.stage >= Stage.TELLING)
    placed = query.where(a.place.is_not(None)).order_by(a.edition.desc()).limit(most)
    found = [(at, Attempt(*row)) for at, *row in await connection.execute(placed)]
    if isinstance(contest, DuelContest):  # One that nobody won has scores, but no points or places.
        for at, *row in await connection.execute(query.where(a.place.is_(None), a.detail.is_not(None))):
            if scores := side_of(attempt := Attempt(*row)).scores:
                found.append((at, replace(attempt, points=sum(scores))))
    return found


def columns(rows: Iterable[Row]) -> tuple[str, ...]:
    """The last, which is the language, is left out for a server that has played only in English."""
    return Row._fields[:-1] if all(row.language in (None, DEFAULT) for row in rows) else Row._fields


def as_csv(rows: Sequence[Row]) -> str:
    """All text is quoted, so that a spreadsheet which splits on semicolons too still sees one cell."""
    out, heads = io.StringIO(), columns(rows)
    out.write(",".join(heads) + "\n")
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_STRINGS)
    writer.writerows(row._replace(player=_inert(row.player))[: len(heads)] for row in rows)
    return out.getvalue()


def _inert(name: str) -> str:
    """Puts an apostrophe before whatever a spreadsheet could take for the start of a formula.

    One that splits on semicolons ignores the quotes in mid-line, so each part between those is treated too.
    """
    return ";".join(f"'{part}" if _starts_formula(part) else part for part in name.split(";"))


def _starts_formula(text: str) -> bool:
    seen = (
        char
        for char in unicodedata.normalize("NFKC", text)
        if unicodedata.category(char)[0] not in "CZ" and char != '"'
    )
    return next(seen, "") in _FORMULA_STARTS


def _iso(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")


async def _export(invocation: Invocation) -> Screen:
    job, server = invocation.job, invocation.server_for("results")
    rows = await results_of(job.connection, server, contests_of(job.services).values(), MOST_IN_CHAT + 1)
    if not rows:
        raise Refusal("There are no results here yet. A contest's results come once it has closed.")
    news = (
        f"Here are the latest {MOST_IN_CHAT:,} results. The bot's operator can export them all."
        if len(rows) > MOST_IN_CHAT
        else f"This file has {counted(len(rows), 'result')}. Contests that are still open are left out."
    )
    return Screen(body=[(news,)], file=File("wordparlor-results.csv", as_csv(rows[-MOST_IN_CHAT:])))


COMMAND = Command("export", "Moderators: get this server's results as CSV.", _export, needs=Role.MODERATOR)
