import asyncio

import pytest

from adapters.slack import incoming
from tests.rigs.disk import full_disk


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("start &amp; street &lt;3 &amp;lt;", "start & street <3 &lt;"),
        ("<http://start.net|start.net> <https://a.example/b>", "start.net https://a.example/b"),
        ("<mailto:a@b.example|a@b.example>", "a@b.example"),
        ("<!channel> <!subteam^S1|@devs> <#C1|games> <#C1|>", "@channel @devs #games #channel"),
        ("first:<@U1|ann> <@U2>", "first:<@T1:U1|ann> <@T1:U2|>"),
    ],
)
def test_slacks_encoding_is_undone(sent, typed):
    assert incoming.typed(sent, "T1") == typed


async def test_a_list_from_a_phone_reads_as_the_clean_list(game):
    clean = (await game.play("ann dm: start street sport sweet")).last("ann").text
    assert (await game.play("bob dm: • *Start* & _street_;\\n~sport~ `sweet`.")).last("bob").text == clean


async def test_edits_and_deletions_count_until_the_deadline(game):
    log = await game.play("""
        ann dm: start
        ann edit: street
        ann edit: sport
        bob dm: sweet
        bob delete:
        bob dm: split
        wait 61
        ann edit: statement
        bob delete:
        wait 1
    """)
    assert "ann +1 (total 1): sport" in log.channel
    assert "bob +1 (total 1): split" in log.channel


async def test_a_links_preview_is_not_an_edit(game, meanwhile):
    await game.play("ann dm: start")
    dms = game.team.user("ann").dm
    (own,) = [dm for dm in dms.messages.values() if "bot_id" not in dm]
    unfurled = {"subtype": "message_changed", "message": own | {"attachments": [{}]}, "previous_message": own}
    assert await meanwhile(game.slack.dm_event(dms, unfurled)) == []


@pytest.mark.parametrize(
    "act", ["bob dm: start", "bob dm: start\nbob edit: sport", "cy press: Join", "cy: /wow join"]
)
async def test_a_repeated_event_has_one_effect(game, meanwhile, act):
    await game.play(act)
    again = await meanwhile(game.slack.deliver(*game.slack.last))
    assert {seen.text for seen in again} <= {"I have that already."}


async def test_dms_keep_their_order_while_their_sender_is_looked_up(game):
    await game.restart()
    game.slack.fail("users.info", found := asyncio.Event())
    bob = game.client("bob")
    sending = asyncio.gather(bob.dm("start"), bob.dm("!done"))
    await game.slack.hanging.wait()
    found.set()
    await sending
    await game.wait(0)
    assert ["start" in game.log[-2].text, game.log[-1].text] == [True, "Done. Waiting for ann."]


async def test_a_dm_is_acknowledged_only_once_it_is_saved(game, monkeypatch):
    reached = asyncio.Event()

    async def never_saved(_message):
        reached.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(game.parlor, "message", never_saved)
    acknowledged = asyncio.ensure_future(game.client("bob").dm("start"))
    await reached.wait()
    await game.stop()
    assert not await acknowledged


async def test_dms_sent_while_the_bot_was_down_are_read_page_by_page(game, meanwhile):
    game.slack.page_size = 2
    await game.play("ann dm: sweet\nbob dm: split")
    await game.restart("ann edit: sport\nann dm: start\nann dm: street\nbob delete:\nwait 30\nbob dm: spirit")
    assert await meanwhile(game.slack.deliver(*game.slack.last)) == []  # Slack's retry of the last one.
    log = await game.play("wait 70")
    assert "ann +3 (total 3)" in log.channel
    assert "sweet" not in log.channel.partition("Word of the round")[0]
    assert "bob +1 (total 1): spirit" in log.channel


async def test_a_reply_in_a_dms_thread_counts_and_outlasts_a_restart(lobby):
    await lobby.play("wait 30\nann: /wow go")
    welcome = next(iter(lobby.team.user("bob").dm.messages))
    await lobby.client("bob").dm("start", thread=welcome)
    await lobby.restart()
    assert "bob +1 (total 1): start" in (await lobby.play("wait 62")).channel


async def test_history_that_cannot_be_read_loses_no_words(game):
    await game.play("bob dm: start")
    game.slack.fail("conversations.history", 429, times=2)
    await game.restart()
    assert "bob +1 (total 1): start" in (await game.play("wait 62")).channel


async def test_a_dm_with_no_round_open_gets_one_pointer(rig):
    log = await rig.play("ann dm: hello\nann dm: hello?")
    assert [seen.text.startswith("You have no round open") for seen in log] == [True]


async def test_someone_who_cannot_be_dmed_is_told_in_private_and_plays_by_form(rig):
    rig.shut("bob")
    log = await rig.play(
        "ann: /wow start\nbob press: Join\nann: /wow go\nbob press: Enter words\nbob form: start"
    )
    assert (log.to("bob").count("I cannot DM you"), "I cannot DM" in log.channel) == (1, False)
    assert "bob +1 (total 1): start" in (await rig.play("wait 62")).channel


async def test_a_flood_gets_one_refusal_and_does_not_slow_others(game, meanwhile):
    game.slack.echoes = False
    flood = asyncio.gather(*(game.client("ann").dm("start") for _ in range(320)))
    log = await meanwhile(game.client("bob").dm("street"), flood)
    assert "street" in log.to("bob")
    assert log.to("ann").count("messages a minute") == 1


async def test_a_full_disk_gives_no_receipt_and_the_dm_is_read_once_there_is_room(game):
    with full_disk(game.parlor):
        log = await game.play("ann dm: street\nbob press: Done\nwait 100")
    assert [(seen.to, "not saved" in seen.text) for seen in log] == [("ann", True), ("bob", True)]
    assert "ann +1 (total 1): street" in (await game.play("wait 35")).channel


async def test_words_cost_no_look_up_of_their_sender(rig):
    await rig.play("ann: /wrummy start\nwait 600")
    rig.slack.calls.clear()
    await rig.play("ann dm: draw")
    assert "users.info" not in rig.slack.calls
    await rig.play("ann dm: !help")
    assert "users.info" in rig.slack.calls
