"""Erases a person or a server for an operator, with or without a running bot."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from adapters.slack.token_keys import TokenKeys
from bot.chat.phrases import listed
from bot.storage import erasure, slack
from bot.storage.schema import sitters, tables
from bot.storage.sql.database import explained, open_database
from bot.storage.sql.location import sqlite_file
from bot.storage.tables import TableStore
from bot.storage.workers import Workers
from games.common import Refusal

SubjectKind = Literal["person", "server"]


@dataclass(frozen=True)
class Subject:
    kind: SubjectKind
    id: str
    games: int  # The running games that erasure would end for other people.


async def find(url: str, kind: SubjectKind, typed: str) -> Subject:
    """Takes an id as `export` prints it, or as its platform does."""
    async with _transaction(url) as connection:
        found = _meant(typed, await erasure.known(connection, kind))
        if not found:
            raise Refusal(
                f"Nothing is kept about the {kind} {typed}. Give an id as `wordparlor export` or the "
                "platform shows it."
            )
        if len(found) > 1:
            raise Refusal(f"{typed} could be {listed(found[:10], 'or')}. Give one of those.")
        return await _subject(connection, kind, found[0])


async def erase(url: str, subject: Subject, now: float) -> None:
    """Refuses if it would end more games than it would have when the subject was found."""
    platform = subject.id.partition(":")[0]
    async with _transaction(url) as connection:
        if connection.dialect.name == "sqlite":
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            await Workers(platform, several=True).begin(connection, shared_lock=False)
        if (await _subject(connection, subject.kind, subject.id)).games > subject.games:
            raise Refusal("A game has begun meanwhile, so nothing was erased. Try again.")
        remove = erasure.erase_person if subject.kind == "person" else erasure.erase_server
        await remove(connection, TableStore(connection, platform), subject.id, now)


async def erase_unreadable_tokens(url: str, keys: TokenKeys, *, dry_run: bool = False) -> int:
    """Returns how many. Their Slack workspaces keep their results, and can install the app again."""
    if not keys:
        raise Refusal("Run this with the bot's Slack settings, or no token at all can be read.")
    async with _transaction(url) as connection:
        lost = [
            server for server, saved in (await slack.tokens(connection)).items() if not keys.decrypt(saved)
        ]
        if not dry_run:
            await connection.execute(
                delete(slack.installations).where(slack.installations.c.server.in_(lost))
            )
        return len(lost)


def _meant(typed: str, known: Collection[str]) -> list[str]:
    """The id may be pasted as a mention, such as <@123> or <@U123|ann>."""
    if typed in known:
        return [typed]
    bare = typed.strip(" \t\"'<>").partition("|")[0].lstrip("@!").casefold()
    endings = f":{bare}", f":@{bare}"
    return sorted(each for each in known if bare and f":{each}".casefold().endswith(endings))


async def _subject(connection: AsyncConnection, kind: SubjectKind, subject: str) -> Subject:
    sat_at = select(sitters.c.table_id).where(sitters.c.person == subject)
    theirs = tables.c.id.in_(sat_at) if kind == "person" else tables.c.server == subject
    running = select(func.count()).where(theirs, tables.c.place.is_not(None), ~tables.c.solo)
    return Subject(kind, subject, await connection.scalar(running) or 0)


@asynccontextmanager
async def _transaction(url: str) -> AsyncIterator[AsyncConnection]:
    if (path := sqlite_file(url)) and not path.exists():
        raise Refusal(f"There is no database at {path.resolve()}. Set DATABASE_URL to the bot's.")
    async with open_database(url) as database:
        with explained(url):
            async with database.begin() as connection:
                yield connection
