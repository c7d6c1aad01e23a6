import asyncio
import socket

import pytest
from sqlalchemy import func, select

from bot.storage.sql import postgres
from bot.storage.sql.outage_reason import Unavailable, in_words, outage_reason


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (ConnectionError("unexpected connection_lost() call"), "the connection was lost"),
        (ConnectionError("the server rejected SSL upgrade"), "the server rejected SSL upgrade"),
        (ConnectionResetError(104, "Connection reset by peer"), "Connection reset by peer"),
        (TimeoutError(), "it did not answer in time"),
        (KeyError("a fault"), None),
    ],
)
def test_trouble_is_named_in_an_operators_words(error, reason):
    assert in_words(error) == reason


async def error_of(url, statement):
    with pytest.raises(Unavailable) as failure:
        database = await postgres.create_engine(url)
        async with database.connect() as connection:
            await connection.execute(statement)
    return failure.value


async def test_a_server_that_refuses_the_connection_is_trouble():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        error = await error_of(f"postgres://ann@127.0.0.1:{deaf.getsockname()[1]}/games", select(1))
    assert "Connect call failed" in outage_reason(error)


async def test_a_server_that_hangs_up_is_trouble():
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        assert outage_reason(await error_of(f"postgres://ann@127.0.0.1:{port}/games", select(1)))


async def test_a_statement_that_is_not_answered_is_trouble(postgres_url, monkeypatch):
    monkeypatch.setattr("bot.storage.sql.postgres._STATEMENT_SECONDS", 0.5)
    assert (
        outage_reason(await error_of(postgres_url, select(func.pg_sleep(60)))) == "it did not answer in time"
    )
