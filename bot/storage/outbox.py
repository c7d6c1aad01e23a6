"""Posts that have yet to go out, the messages that slots hold, and pages that are a button away."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import json
from sqlalchemy import bindparam, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.courier import Post
from bot.screen import Screen
from bot.storage.schema import outbox, shelf, slots
from bot.storage.upsert import insert

_ADD = insert(outbox)
_REMOVE = delete(outbox).where(outbox.c.nonce == bindparam("sent"))


async def add(connection: AsyncConnection, platform: str, posts: Mapping[str, Post]) -> None:
    rows = [
        {"nonce": nonce, "platform": platform, "data": json.encode(post)} for nonce, post in posts.items()
    ]
    await connection.execute(_ADD, rows)


async def remove(connection: AsyncConnection, nonces: Collection[str]) -> None:
    await connection.execute(_REMOVE, [{"sent": nonce} for nonce in nonces])


async def unsent(connection: AsyncConnection, platform: str) -> dict[str, Post]:
    query = (
        select(outbox.c.nonce, outbox.c.data).where(outbox.c.platform == platform).order_by(outbox.c.position)
    )
    return {nonce: json.decode(data, type=Post) for nonce, data in await connection.execute(query)}


async def message_in(connection: AsyncConnection, address: str, slot: str) -> str | None:
    found: str | None = await connection.scalar(
        select(slots.c.message).where(slots.c.address == address, slots.c.slot == slot)
    )
    return found


async def fill_slot(connection: AsyncConnection, address: str, slot: str, message: str, now: float) -> None:
    held = {"message": message, "at": now}
    row = insert(slots).values(address=address, slot=slot, **held)
    await connection.execute(row.on_conflict_do_update(["address", "slot"], set_=held))


async def shelve(connection: AsyncConnection, books: Mapping[str, Sequence[Screen]], now: float) -> None:
    rows = [{"key": key, "at": now, "data": json.encode(pages)} for key, pages in books.items()]
    await connection.execute(insert(shelf), rows)


async def pages(connection: AsyncConnection, key: str) -> list[Screen]:
    data = await connection.scalar(select(shelf.c.data).where(shelf.c.key == key))
    return json.decode(data, type=list[Screen]) if data else []


async def prune(connection: AsyncConnection, before: float) -> None:
    for table in (slots, shelf):
        await connection.execute(delete(table).where(table.c.at < before))
