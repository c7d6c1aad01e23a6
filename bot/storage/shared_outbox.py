"""The outbox on PostgreSQL, where the unsent posts of each address all belong to one worker.

A post for an address that another worker is sending to is left to nobody. That worker claims it when it next
touches the address, or within a second. A transaction locks only the addresses that it touches, so that
workers commit side by side.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec import json
from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Index,
    Integer,
    LargeBinary,
    Select,
    Text,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    union,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.platform import Post
from bot.storage.outbox import read
from bot.storage.schema import outbox
from bot.storage.sql.lock_names import in_this_schema
from bot.storage.sql.prepared import fetch, items

_LOCKS = 1024  # The addresses share this many, since the server has room for only a few thousand.

Index("outbox_address", outbox.c.address).ddl_if(dialect="postgresql")

_c, _other = outbox.c, outbox.alias("other").c
_ME, _PLATFORM = bindparam("me", type_=Integer), bindparam("on", type_=Text)


def _locking(*addresses: Select[str]) -> Select[str, Any]:
    """Gives each address once it is locked. Workers that lock in one order cannot deadlock."""
    each = union(*addresses).subquery().c[0]
    number = func.hashtext(each).bitwise_and(_LOCKS - 1)
    ordered = select(each.label("address"), number.label("number")).order_by("number").subquery()
    key = func.hashtextextended(in_this_schema(func.concat("outbox ", ordered.c.number)), 0)
    return select(ordered.c.address, func.pg_advisory_xact_lock(key))


def _has_post(address: ColumnElement[str], of_worker: ColumnElement[bool]) -> ColumnElement[bool]:
    return exists().where(_other.address == address, of_worker)


_removed = delete(outbox).where(_c.nonce.in_(items("sent"))).returning(_c.address).cte("removed")
_REMOVE_AND_LOCK = _locking(select(_removed.c.address), items("addresses"))

_new = select(
    func.unnest(bindparam("nonces", type_=ARRAY(Text))).label("nonce"),
    func.unnest(bindparam("addresses", type_=ARRAY(Text))).label("address"),
    func.unnest(bindparam("posts", type_=ARRAY(LargeBinary))).label("data"),
).subquery()
_OWNER = case((~_has_post(_new.c.address, _other.worker.is_distinct_from(_ME)), _ME))
_ADD = (
    insert(outbox)
    .from_select(["nonce", "address", "data", "platform", "worker"], select(_new, _PLATFORM, _OWNER))
    .returning(_c.nonce, _c.worker)
)

_AT_ADDRESSES = _c.address.in_(items("addresses"))
_CLAIM = (
    update(outbox)
    .where(_AT_ADDRESSES, _c.worker.is_(None), ~_has_post(_c.address, _other.worker != _ME))
    .values(worker=_ME)
    .returning(_c.position, _c.nonce, _c.address, _c.data)
)

_SPARED = bindparam("spared", type_=ARRAY(Integer))
_LOCK_ABANDONED = _locking(
    select(_c.address)
    .where(_c.platform == _PLATFORM)
    .group_by(_c.address)
    .having(func.count().filter(_c.worker == func.any(_SPARED)) == 0)
)
_CLAIM_BEHIND_OWN = (
    update(outbox).where(_c.worker.is_(None), _has_post(_c.address, _other.worker == _ME)).values(worker=_ME)
)
_RELEASE = update(outbox).where(_AT_ADDRESSES, _c.worker != func.all(_SPARED)).values(worker=None)


async def exchange(
    connection: AsyncConnection, platform: str, worker: int, posts: Mapping[str, Post], sent: Sequence[str]
) -> dict[str, Post]:
    """Removes the sent posts and adds the new ones. Returns those that the worker must now send, in order."""
    if not (posts or sent):
        return {}
    addresses = [post.to for post in posts.values()]
    locked = await fetch(connection, _REMOVE_AND_LOCK, sent=list(sent), addresses=addresses)
    own = {}
    if posts:
        new = {"nonces": list(posts), "addresses": addresses, "posts": [*map(json.encode, posts.values())]}
        added = await fetch(connection, _ADD, on=platform, me=worker, **new)
        own = {nonce: posts[nonce] for nonce, owner in added if owner}
    if sent or len(own) < len(posts):
        own |= await _claim(connection, worker, [address for address, _ in locked])
    return own


async def adopt(connection: AsyncConnection, platform: str, worker: int, spared: Collection[int]) -> None:
    """Gives the worker the posts of its own addresses, and of those that none of the spared workers has."""
    await fetch(connection, _CLAIM_BEHIND_OWN, me=worker)  # No lock: nobody else can claim these.
    if locked := await fetch(connection, _LOCK_ABANDONED, on=platform, spared=list(spared)):
        addresses = [address for address, _ in locked]
        await fetch(connection, _RELEASE, addresses=addresses, spared=list(spared))
        await _claim(connection, worker, addresses)


async def _claim(connection: AsyncConnection, worker: int, addresses: list[str]) -> dict[str, Post]:
    rows = await fetch(connection, _CLAIM, me=worker, addresses=addresses)
    return {nonce: read(address, data) for _, nonce, address, data in sorted(map(tuple, rows))}
