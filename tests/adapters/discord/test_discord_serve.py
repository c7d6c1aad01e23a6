"""Logging in and staying connected, over real sockets to a stand-in on the loopback."""

import asyncio
import logging

import pytest

from bot.parlor import Parlor
from games.common import Refusal
from tests.rigs.discord_server import TOKEN

IDENTIFY, RESUME = "WS 2", "WS 6"


async def test_a_flip_and_a_receipt_cross_real_sockets(server, run, caplog):
    ann = server.member("ann")
    run(f' "Bot {TOKEN}"\n')
    assert (await server.until(IDENTIFY))["intents"] == 4097
    await server.slash(ann, "wow start", rounds=1)
    await server.slash(ann, "wow go")
    flip = await server.until_posted(ann, "Round 1")
    assert flip["attachments"][0]["description"] == "A blue card, S, and a red card, T."
    server.dm(ann, "street")
    assert "street" in (await server.until_posted(ann))["content"]
    assert "https://discord.com/oauth2/authorize?client_id=" in caplog.text


async def test_stopping_leaves_no_handler_to_find_the_session_closed(server, run, monkeypatch):
    handlers = asyncio.Queue()

    async def slowly(*_):
        handlers.put_nowait(asyncio.current_task())
        await asyncio.Event().wait()

    monkeypatch.setattr(Parlor, "message", slowly)
    running = run()
    await server.until(IDENTIFY)
    server.dm(server.member("ann"), "street")
    handler = await handlers.get()
    running.cancel()
    await asyncio.wait([running])
    assert handler.done()


@pytest.mark.parametrize("token", [f"{TOKEN}x", f"{TOKEN}\nx", f"{TOKEN}…"])
async def test_a_wrong_token_gets_one_line_and_no_second_try(server, run, token):
    with pytest.raises(Refusal, match="press Reset Token") as refused:
        await run(token)
    assert TOKEN not in str(refused.value)
    assert server.calls.qsize() <= 1


async def test_a_token_reset_while_running_is_named(server, run):
    running = run()
    await server.until(IDENTIFY)
    await server.gateway.hang_up(4004)
    with pytest.raises(Refusal, match="press Reset Token"):
        await running


async def test_logins_back_off_until_discord_is_back(server, run, clock):
    server.refusals["/users/@me"] = [(503, {}), (429, {"retry_after": 60})]
    server.refusals["/"] = [(503, {})]
    run()
    for seconds in (5, 10, 1):
        await clock.pass_a_wait_of(seconds)
    await clock.advance(4, lambda: asyncio.sleep(0))  # New sessions are 5 seconds apart.
    assert (await server.until(IDENTIFY))["token"] == TOKEN


async def test_a_bot_that_keeps_restarting_never_uses_up_its_sessions(server, run, clock):
    server.sessions |= {"remaining": 100, "reset_after": 50_000_000}
    run()
    await clock.pass_a_wait_of(500)
    assert (await server.until(IDENTIFY))["token"] == TOKEN


async def test_a_dropped_connection_resumes_and_reads_the_dms_it_missed(server, run):
    ann = server.member("ann")
    run()
    await server.until(IDENTIFY)
    await server.slash(ann, "wow start")
    await server.slash(ann, "wow go")
    await server.until_posted(ann, "Round 1")
    await server.gateway.hang_up()
    server.dm(ann, "street")
    await server.until(RESUME)
    await server.until_posted(ann, "street")
    assert "street" in str(await server.slash(ann, "wow status"))


async def test_giving_up_on_a_global_rate_limit_does_not_block_every_later_call(
    server, run, clock, monkeypatch
):
    ann = server.member("ann")
    server.refusals["/users/@me/channels"] = [(429, {"retry_after": 29, "global": True})]
    limited = asyncio.Event()
    watch = [lambda record: "Global rate limit" not in record.getMessage() or limited.set()]
    monkeypatch.setattr(logging.getLogger("discord.http"), "filters", watch)
    run()
    await server.until(IDENTIFY)
    await server.slash(ann, "wow start")
    await server.slash(ann, "wow go")
    await asyncio.wait_for(limited.wait(), 30)
    await clock.pass_a_wait_of(30)
    await clock.pass_a_wait_of(1)
    assert "Round 1" in (await server.until_posted(ann))["content"]


async def test_a_real_process_names_a_wrong_token_in_one_line(server, tmp_path, database_url):
    (config := tmp_path / "empty.toml").touch()
    bot = await server.launch(config, database_url, f"{TOKEN}x")
    errors = (await bot.communicate())[1].decode()
    assert bot.returncode != 0
    assert "press Reset Token" in errors.splitlines()[-1]
    assert [text for text in (TOKEN, "Traceback", "Unclosed") if text in errors] == []


async def test_a_real_process_stops_cleanly_when_told_to(server, tmp_path, database_url):
    (config := tmp_path / "empty.toml").touch()
    bot = await server.launch(config, database_url)
    try:
        await server.until(IDENTIFY)
        await server.slash(server.member("ann"), "wow start")
    finally:
        bot.terminate()
    errors = (await bot.communicate())[1].decode()
    assert bot.returncode == 0
    assert [text for text in (TOKEN, "Traceback", "Unclosed") if text in errors] == []
