import discord

from adapters.discord import platform
from tests.rigs.disk import full_disk


async def test_a_list_from_a_phone_reads_as_a_clean_one(game):
    await game.dm("ann", "1. **Street**;\u00a0||sport||\n• sweet\u200b/ “start”.")
    assert "ann +4 (total 4): street, sport, sweet, start" in (await game.play("wait 62")).channel


async def test_edits_and_deletions_count_until_the_deadline(game):
    await game.play(
        "ann dm: start\nann edit: street\nann edit: sport\nbob dm: split\nbob delete:\nbob dm: sweet"
    )
    log = await game.play("wait 61\nann edit: statement\nbob delete:\nwait 1")
    assert "ann +1 (total 1): sport" in log.channel
    assert "bob +1 (total 1): sweet" in log.channel


async def test_a_deletion_counts_when_the_bot_has_forgotten_whose_dm_it_is(game):
    await game.play("ann dm: start\nann dm: street")
    game.bot.platform.dms._owners.clear()
    assert "ann +1 (total 1): start" in (await game.play("ann delete:\nwait 62")).channel


async def test_a_deletion_counts_after_a_restart(game):
    await game.play("ann dm: start\nann dm: street")
    await game.restart()
    assert "ann +1 (total 1): start" in (await game.play("ann delete:\nwait 62")).channel


async def test_a_history_of_several_pages_is_read_whole(game):
    await game.play("ann dm: start")
    await game.stop()
    backend, quiet = game.sim.backend, game.visible("ann")[0].allowed_mentions
    for _ in range(250):
        backend.create_message(
            game.member("ann").user.dm_channel.id, backend.bot_user.id, "Hello", allowed_mentions=quiet
        )
    await game.dm("ann", "street")
    await game.start()
    assert "ann +2 (total 2): start, street" in (await game.play("wait 62")).channel


async def test_a_history_that_is_cut_off_deletes_nothing(game, monkeypatch):
    monkeypatch.setattr(platform, "_LONGEST_HISTORY", 3)
    await game.play("ann dm: start\nann dm: street\nann dm: sport")
    await game.restart()
    assert "ann +3 (total 3): start, street, sport" in (await game.play("wait 62")).channel


async def test_a_history_that_hangs_holds_the_tables_for_seconds_only(game):
    await game.play("ann dm: start")
    game.sim.fail("GET /channels/*/messages", times=2)
    game.sim.dispatch("disconnect")
    await game.play("wait 1")
    game.sim.dispatch("resumed")
    assert "ann +1 (total 1): start" in (await game.play("wait 62")).channel


async def test_an_event_that_arrives_twice_has_one_effect(game):
    await game.play("ann dm: start")
    sent = next(
        payload
        for _, name, payload in reversed(game.sim.backend.transcript)
        if name == "MESSAGE_CREATE" and payload["content"] == "start"
    )
    game.sim.backend.emit("MESSAGE_CREATE", sent)
    game.sim.backend.emit("MESSAGE_UPDATE", sent)  # As when Discord adds a link's preview.
    assert await game.play("wait 1") == []


async def test_a_dm_with_no_round_open_gets_one_pointer(rig):
    log = await rig.play("ann dm: hello\nann dm: anyone?")
    assert [seen.to for seen in log] == ["ann"]
    assert "/wow start" in log.to("ann")


async def test_the_bot_does_not_hear_channels(game):
    game.sim.backend.create_message(game.channel.id, game.member("ann").id, "street")
    assert await game.play("wait 1") == []
    assert game.bot.intents == discord.Intents(guilds=True, dm_messages=True)


async def test_a_paste_that_discord_turns_into_a_file_is_read(game):
    await game.dm("ann", "street" + " " * 2000 + "sport")
    assert "ann +2 (total 2): street, sport" in (await game.play("wait 62")).channel


async def test_a_pasted_dictionary_gets_one_clear_answer(game):
    before = len(game.log)
    await game.dm("ann", "\n".join(game.parlor.services.lexicon.words()[:5000]))
    (answer,) = game.log[before:]
    assert "100" in answer.text


async def test_a_flood_gets_one_refusal_and_does_not_slow_others(game):
    backend, ann = game.sim.backend, game.member("ann")
    for _ in range(320):
        backend.create_message(ann.user.dm_channel.id, ann.id, "start")
    log = await game.play("bob dm: street")
    assert "street" in log.to("bob")
    assert game.log.to("ann").count("messages a minute") == 1
    assert len(game.sim.calls(f"POST /channels/{ann.user.dm_channel.id}/*")) < 50


async def test_a_full_disk_gives_no_receipt_and_the_dm_is_read_once_there_is_room(game):
    with full_disk(game.parlor):
        log = await game.play("ann dm: street\nbob press: Done\nwait 100")
    assert [(seen.to, "not saved" in seen.text) for seen in log] == [("ann", True), ("bob", True)]
    assert "ann +1 (total 1): street" in (await game.play("wait 35")).channel
