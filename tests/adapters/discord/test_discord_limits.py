"""Discord's rate limits and its clock, as they reach the bot in the headers of real answers."""

import asyncio

import pytest

from bot.chat.picture import Card, Cards, Pile
from bot.chat.platform import Post
from bot.chat.screen import Screen
from tests.games.wrummy.tables import game
from tests.scenarios.wrummy_deals import always_deal


def board(number):
    return Screen(f"Move {number}", picture=Cards("The card A.", (Pile("", (Card("A"),)),)))


def send(live, server, number):
    post = Post(f"discord:channel:{server.channel.id}", board(number))
    return asyncio.create_task(live.bot.platform.send(post, f"nonce {number}", None))


def pictures(server):
    return [len(message.attachments) for message in server.backend.messages[server.channel.id].values()]


async def test_quick_moves_wait_only_for_the_bucket_and_keep_their_pictures(server, live):
    server.buckets.size = 5
    await live.start()
    for number in range(5):  # The fifth empties the bucket, and no time passes.
        await asyncio.wait_for(send(live, server, number), 30)
    sixth = send(live, server, 5)
    await live.wait(4.9)
    assert not sixth.done()
    await live.wait(0.1)
    assert sixth.done()
    assert (pictures(server), server.buckets.exceeded) == ([1] * 6, 0)


async def test_wrummy_boards_keep_their_pictures_through_a_full_bucket(server, live, monkeypatch):
    always_deal(monkeypatch, game("j|a", "cavv", waste="t", stock="bdfghklmnprs" * 3))
    server.buckets.size = 5
    await live.start()
    ann = server.member("ann")
    await server.slash(ann, "wrummy start")
    await live.wait(5)
    for _ in range(6):
        server.dm(ann, "!draw")
        await live.wait(0.1)
    await live.wait(5)
    dms = server.backend.messages[server.backend.get_dm_channel(ann).id].values()
    assert [len(dm.attachments) for dm in dms if dm.author_id != ann] == [1] * 7


@pytest.mark.parametrize("everywhere", [False, True])
async def test_waiting_out_a_429_costs_no_picture(server, live, everywhere):
    await live.start()
    limited = 429, {"retry_after": 8, "global": everywhere}
    server.refusals[f"/channels/{server.channel.id}/messages"] = [limited]
    sending = send(live, server, 1)
    await live.wait(8)
    assert sending.done()
    assert pictures(server) == [1]


async def test_server_errors_do_count_against_an_upload(server, live):
    await live.start()
    server.refusals[f"/channels/{server.channel.id}/messages"] = [(500, {})] * 2
    sending = send(live, server, 1)
    await live.wait(3)
    assert sending.done()
    assert pictures(server) == [0]


@pytest.mark.parametrize("discord_ahead", [-5, 10, -3600])
async def test_discords_clock_judges_a_round(server, live, discord_ahead):
    server.backend.clock.ahead = discord_ahead
    await live.start()
    ann = await live.begin_round("ann")
    await live.wait(0.5)
    server.dm(ann, "start")
    await live.wait(59)
    server.dm(ann, "street")
    await live.wait(2)
    server.dm(ann, "sport")
    await live.wait(2)
    assert [word in live.shown() for word in ("start, street", "sport")] == [True, False]
    assert live.bot.clock.offset == pytest.approx(discord_ahead, abs=0.01)
