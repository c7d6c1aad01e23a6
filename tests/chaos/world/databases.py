"""A database of the run's own, which can be taken away from the bots."""

import asyncio
import os
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from urllib.parse import urlsplit

import asyncpg

from bot.storage.sql.database import open_database
from bot.storage.sql.liveness import SILENT_SECONDS

_UNFINISHED = "SELECT (SELECT count(*) FROM tables WHERE place IS NOT NULL), (SELECT count(*) FROM outbox)"


class Sqlite:
    """One process. Away, its write lock is held."""

    def __init__(self, folder):
        self._path = folder / "chaos.db"
        self.urls = [f"sqlite:///{self._path}"]

    @asynccontextmanager
    async def serving(self):
        async with open_database(self.urls[0]):
            pass
        yield self

    @asynccontextmanager
    async def away(self, _manner):
        with closing(sqlite3.connect(self._path, timeout=0, isolation_level=None)) as connection:
            while not _locks(connection):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            yield

    async def unfinished(self):
        """How many tables are open, and how many posts unsent."""
        with closing(sqlite3.connect(self._path)) as connection:
            return connection.execute(_UNFINISHED).fetchone()


class Postgres:
    """Three workers, each through a proxy of its own. Away, the proxies cut every connection, or hang."""

    def __init__(self, server_url):
        self._server = urlsplit(server_url)
        self._name = f"wordparlor_chaos_{os.getpid()}"
        self._own = self._server._replace(path=f"/{self._name}")
        self._proxies = [_Proxy(self._server.hostname, self._server.port or 5432) for _ in range(3)]
        self.urls = []

    @asynccontextmanager
    async def serving(self):
        await _ask(self._server, f"CREATE DATABASE {self._name}")
        async with AsyncExitStack() as stack:
            stack.push_async_callback(_ask, self._server, f"DROP DATABASE {self._name} WITH (FORCE)")
            async with open_database(self._own.geturl()):
                pass
            login = "".join(self._server.netloc.rpartition("@")[:2])
            options = self._server.query or "sslmode=disable"  # Setting up TLS is slow, even to find none.
            for proxy in self._proxies:
                listener = await asyncio.start_server(proxy.carry, "127.0.0.1", 0)
                stack.callback(listener.close)
                port = listener.sockets[0].getsockname()[1]
                self.urls.append(
                    self._own._replace(netloc=f"{login}127.0.0.1:{port}", query=options).geturl()
                )
            yield self

    @asynccontextmanager
    async def away(self, manner, only=None):
        """The network is "cut" or "hung", or the server itself is "frozen"."""
        async with AsyncExitStack() as stack:
            for proxy in self._proxies if only is None else [self._proxies[only]]:
                await stack.enter_async_context(getattr(proxy, manner)())
            yield

    async def unfinished(self):
        return tuple(await _ask(self._own, _UNFINISHED))


class _Proxy:
    def __init__(self, host, port):
        self._address = host, port
        self._flowing, self._refusing = asyncio.Event(), False
        self._flowing.set()
        self._links = set()

    @asynccontextmanager
    async def cut(self):
        self._refusing = True
        for ends in self._links:
            for end in ends:
                end.transport.abort()
        yield
        self._refusing = False

    @asynccontextmanager
    async def hung(self):
        """The server's limit on silence goes by real time, so this enforces it by the run's clock."""

        def drop():
            for _, to_server in self._links:
                to_server.transport.abort()

        dropping = asyncio.get_running_loop().call_later(SILENT_SECONDS, drop)
        async with self.frozen():
            yield
        dropping.cancel()

    @asynccontextmanager
    async def frozen(self):
        self._flowing.clear()
        yield
        self._flowing.set()

    async def carry(self, from_bot, to_bot):
        with closing(to_bot), suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection(*self._address)
            with closing(to_server):
                if not self._refusing:
                    self._links.add(link := (to_bot, to_server))
                    await asyncio.gather(self._pour(from_bot, to_server), self._pour(from_server, to_bot))
                    self._links.remove(link)

    async def _pour(self, source, sink):
        with suppress(OSError):
            while data := await source.read(65536):
                await self._flowing.wait()
                if not sink.is_closing():
                    sink.write(data)
        await self._flowing.wait()
        sink.close()


def _locks(connection):
    try:
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        return False
    return True


async def _ask(url, statement):
    connection = await asyncpg.connect(url.geturl(), timeout=None)
    try:
        return await connection.fetchrow(statement)
    finally:
        await connection.close()
