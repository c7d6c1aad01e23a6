"""Connections that go silent, and shards, over real sockets."""

import pytest

from adapters.discord.gateway import ANSWER_SECONDS, IDENTIFY_SECONDS, IDLE_SECONDS
from bot.storage import scheduled_jobs


async def being_erased(live):
    """The ids of the servers that the bot takes itself to have been removed from."""
    subjects = await live.bot.parlor.engine.run(
        lambda job: scheduled_jobs.subjects(job.connection, "discord", "erase server")
    )
    return {int(subject.rpartition(":")[2]) for subject in subjects}


@pytest.mark.parametrize(("silent_at", "sent_at"), [(21, 25), (58, 59.9)])
async def test_words_sent_into_a_silent_gateway_count(server, live, silent_at, sent_at):
    await live.start()
    ann = await live.begin_round("ann")
    await live.wait(silent_at)
    server.gateway.go_silent()
    await live.wait(sent_at - silent_at)
    server.dm(ann, "street")
    await live.wait(80)
    assert "street" in live.shown()


async def test_a_silent_connection_is_resumed_with_no_game_to_notice_it(server, live):
    await live.start()
    session = server.gateway.sessions[0]
    server.gateway.go_silent()
    await live.wait(IDLE_SECONDS + ANSWER_SECONDS)
    assert server.gateway.sessions[0] is session
    assert not session.connection.silent
    assert await server.slash(server.member("ann"), "wow rules")


async def test_no_round_ends_until_the_gateway_is_back(server, live):
    await live.start()
    ann = await live.begin_round("ann")
    await live.wait(55)
    server.gateway.go_silent()
    server.refusals["/"] = [(503, {})] * 6  # More than a shard tries to resume, so it starts a new session.
    server.dm(ann, "street")
    await live.wait(60)
    assert "Reveal" not in live.shown()
    await live.wait(70)
    assert "street" in live.shown()


async def test_a_sound_connection_is_kept_and_its_round_ends_on_time(server, live):
    await live.start()
    connection = server.gateway.sessions[0].connection
    server.dm(await live.begin_round("ann"), "street")
    await live.wait(62)
    assert "street" in live.shown()
    assert server.gateway.sessions[0].connection is connection


async def test_a_session_that_cannot_resume_starts_afresh_and_reads_what_it_missed(server, live):
    await live.start()
    ann = await live.begin_round("ann")
    await server.gateway.hang_up(resumable=False)
    server.dm(ann, "street")
    await live.wait(80)
    assert "street" in live.shown()


@pytest.mark.parametrize(("at_once", "after_each_turn"), [(1, [1, 2, 3, 4]), (2, [2, 4])])
async def test_shards_start_as_fast_as_discord_allows(server, live, at_once, after_each_turn):
    server.gateway.shards, server.sessions["max_concurrency"] = 4, at_once
    await live.start()
    for started in after_each_turn:
        await live.wait(IDENTIFY_SECONDS - 1)
        assert sorted(server.gateway.sessions) == list(range(started))
        await live.wait(1)


@pytest.fixture
async def three_shards(server, live):
    """A channel on each shard, each with a round under way and with results kept for its server."""
    server.gateway.shards = 3
    channels = [server.add_server(shard) for shard in range(3)]
    await live.start()
    await live.wait(2 * IDENTIFY_SECONDS)
    players = [await live.begin_round(f"first{shard}", channel) for shard, channel in enumerate(channels)]
    for player in players:
        server.dm(player, "sport !done")
    await live.wait(60)
    players = [await live.begin_round(f"player{shard}", channel) for shard, channel in enumerate(channels)]
    return list(zip(channels, players, strict=True))


async def test_a_late_shard_costs_no_server_its_games_or_data(server, live, three_shards):
    await live.stop()
    server.gateway.unready = {2}
    await live.start()
    for _, player in three_shards:
        server.dm(player, "street")
    await live.wait(70)
    assert ["street" in live.shown(channel) for channel, _ in three_shards] == [True] * 3
    assert await being_erased(live) == set()


@pytest.mark.parametrize("resumable", [True, False])
async def test_a_dropped_shard_holds_up_no_other(server, live, three_shards, resumable):
    server.gateway.unready = {1}
    await server.gateway.hang_up(shard=1, resumable=resumable)
    channel, player = three_shards[2]
    server.dm(player, "street")
    await live.wait(62)
    assert "street" in live.shown(channel)
    assert await being_erased(live) == set()


async def test_a_removal_that_one_shard_missed_ends_that_server_alone(server, live, three_shards):
    gone = three_shards[1][0].guild_id
    await server.gateway.hang_up(shard=1, resumable=False)
    server.backend.remove_guild(gone)
    await live.wait(10)
    assert await being_erased(live) == {gone}


async def test_a_bot_that_outgrows_its_shards_asks_for_the_new_count(server, live):
    await live.start()
    server.gateway.shards = 2
    await server.gateway.hang_up(4011, resumable=False)
    await live.wait(5 + IDENTIFY_SECONDS)
    assert sorted(server.gateway.sessions) == [0, 1]
