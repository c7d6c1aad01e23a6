"""Posts that have yet to go out, the messages that slots hold, and pages that are a button away."""

import logging
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from msgspec import DecodeError, Struct, json
from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.platform import Post
from bot.chat.screen import Screen, notice
from bot.storage.schema import outbox, slots, stored_pages
from bot.storage.sql.prepared import fetch, first, items, write
from bot.storage.sql.upsert import insert, replacing

log = logging.getLogger(__name__)

_c = outbox.c
_ADD = insert(outbox)
_REMOVE = delete(outbox).where(_c.nonce.in_(items("sent"))).returning(_c.position)
_IN_SLOT = select(slots.c.message).where(
    slots.c.address == bindparam("address"), slots.c.slot == bindparam("slot")
)
_STORE_PAGES = insert(stored_pages)
_FILL_SLOT = replacing(slots)
_decode = json.Decoder(Post).decode
_LOST = notice("I could not show a message here. Sorry.")


class _Envelope(Struct):
    """The fields of a damaged post that its table needs in order to start its clock."""

    table: str | None = None
    opens: int | None = None


async def add(connection: AsyncConnection, platform: str, posts: Mapping[str, Post], worker: int) -> None:
    rows = [
        {
            "nonce": nonce,
            "platform": platform,
            "address": post.to,
            "worker": worker,
            "data": json.encode(post),
        }
        for nonce, post in posts.items()
    ]
    await write(connection, _ADD, rows)


async def remove(connection: AsyncConnection, nonces: Collection[str]) -> None:
    if nonces:
        await fetch(connection, _REMOVE, sent=list(nonces))


async def take_all(connection: AsyncConnection, platform: str, worker: int) -> None:
    """For a platform's only worker."""
    others = _c.platform == platform, _c.worker.is_distinct_from(worker)
    await connection.execute(update(outbox).where(*others).values(worker=worker))


async def held_by(connection: AsyncConnection, worker: int) -> dict[str, Post]:
    query = select(_c.nonce, _c.address, _c.data).where(_c.worker == worker).order_by(_c.position)
    return {nonce: read(address, data) for nonce, address, data in await connection.execute(query)}


async def message_in(connection: AsyncConnection, address: str, slot: str) -> str | None:
    message: str | None = await first(connection, _IN_SLOT, address=address, slot=slot)
    return message


async def fill_slot(connection: AsyncConnection, address: str, slot: str, message: str, now: float) -> None:
    await write(connection, _FILL_SLOT, [{"address": address, "slot": slot, "message": message, "at": now}])


async def store_pages(
    connection: AsyncConnection, by_key: Mapping[str, Sequence[Screen]], now: float
) -> None:
    rows = [{"key": key, "at": now, "data": json.encode(pages)} for key, pages in by_key.items()]
    await write(connection, _STORE_PAGES, rows)


async def pages(connection: AsyncConnection, key: str) -> list[Screen]:
    data = await connection.scalar(select(stored_pages.c.data).where(stored_pages.c.key == key))
    return json.decode(data, type=list[Screen]) if data else []


async def prune(connection: AsyncConnection, before: float) -> None:
    for table in (slots, stored_pages):
        await connection.execute(delete(table).where(table.c.at < before))


async def rewind(connection: AsyncConnection, now: float) -> None:
    """Dates to `now` whatever a wrong clock has dated later."""
    for table in (slots, stored_pages):
        await connection.execute(update(table).where(table.c.at > now).values(at=now))


def read(address: str, data: bytes) -> Post:
    """A damaged post becomes an apology, so that it holds up no other."""
    with suppress(DecodeError, UnicodeError):
        return _decode(data)
    log.error("A post to %s cannot be read.", address)
    try:
        envelope = json.decode(data, type=_Envelope)
    except DecodeError, UnicodeError:
        envelope = _Envelope()
    return Post(address, _LOST, envelope.table, opens=envelope.opens)
