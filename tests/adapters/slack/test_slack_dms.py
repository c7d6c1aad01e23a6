import asyncio
from contextlib import suppress

import pytest

from adapters.slack import incoming
from bot.chat.events import Person
from bot.chat.platform import Post, TryLater, Undeliverable
from bot.chat.screen import notice
from games.words.typed import entries
from tests.rigs.disk import full_disk
from tests.rigs.slack_sim import LOST


def person(rig, name):
    return Person(f"slack:user:{rig.team.id}:{rig.team.user(name).id}", name)


async def last_read(rig, name):
    return (await rig.parlor.services.platform.history(person(rig, name), 0))[-1]


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("start &amp; street &lt;3 &amp;lt;", "start & street <3 &lt;"),
        ("<http://start.net|start.net> <https://a.example/b>", "start.net https://a.example/b"),
        ("<mailto:a@b.example|a@b.example>", "a@b.example"),
        ("<!channel> <!subteam^S1|@devs> <#C1|games> <#C1|>", "@channel <@T1^S1|devs> #games #channel"),
        ("first:<@U1|ann> <@U2>", "first:<@T1:U1|ann> <@T1:U2|>"),
        ("&lt;@T2:U1|ann&gt;", "@T2:U1|ann>"),
    ],
)
def test_slacks_encoding_is_undone(sent, typed):
    assert incoming.typed(sent, "T1") == typed


@pytest.mark.parametrize(
    "text",
    [
        "@wordparlor smile",
        "smile @ann @here #snake-game",
        "smile😀",
        "😀smile👍🏽😀",
        "smile™",
        "https://space.example/side smile",
    ],
)
async def test_only_typed_words_count(rig, text):
    rig.team.user("ann")
    await rig.client("bob").dm(text)
    assert entries((await last_read(rig, "bob")).text) == ("smile",)


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ("<!date^1^{date}|Sunday> <!subteam^S1|@staff> <mailto:s@e.example|s@e.example>sale", "sale"),
        ("sale:side:site", "sale:side:site"),
        ("/sale <#C1|side> <!here>", "/sale"),
        ("<@U1> `!kick <@U2>`", "`!kick <@T1:U2|>`"),
    ],
)
def test_what_slack_added_is_left_out(sent, read):
    assert (
        incoming.message(Person("slack:user:T1:U3", ""), "D1", {"ts": "1", "text": sent}).text.strip() == read
    )


async def test_an_emoji_comes_as_itself(rig):
    await rig.client("bob").dm("👍🏽")
    assert (await last_read(rig, "bob")).text.strip() == "👍"


async def test_a_forward_and_a_snippet_are_read(game):
    await game.client("ann").forward("start street", "sport")
    await game.client("bob").upload("Untitled", "text/plain", "sweet\nsplit")
    log = await game.play("wait 62")
    assert ("ann +3" in log.channel, "bob +2" in log.channel) == (True, True)


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (("audio_message.m4a", "audio/mp4"), "voice"),
        (("list.png", "image/png"), "file"),
        (("list.html", "text/html", "<p>start</p>"), "file"),
        (("list.txt", "text/plain", "start\n" * 9), "too large"),
        (("list.txt", "text/plain"), "unavailable"),
    ],
)
async def test_a_file_that_cannot_be_read_has_its_reason(rig, file, reason):
    await rig.client("bob").upload(*file, comment="sport")
    read = await last_read(rig, "bob")
    assert (read.text, read.unreadable) == ("sport", reason)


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
    assert ["start" in game.log[-1].text, "Waiting for ann" in game.log[-1].text] == [True, True]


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


async def test_a_history_is_read_whole_at_one_page_for_each_try(rig):
    rig.slack.page_size, bob = 2, rig.client("bob")
    for number in range(5):
        await bob.dm(f"old{number}")
    await rig.wait(0)
    for tries in range(9):
        rig.slack.fail("conversations.history", 429, after=1)
        with suppress(TryLater):
            read = await rig.parlor.services.platform.history(person(rig, "bob"), 0)
            break
        await rig.wait(60)
        if not tries:
            await bob.dm("new")
    assert [dm.text for dm in read] == ["old0", "old1", "old2", "old3", "old4", "new"]


async def test_a_429_between_pages_of_history_loses_no_dm(game):
    game.slack.page_size = 2
    game.slack.fail("conversations.history", 429, after=1, retry_after=5, channel=game.team.user("bob").dm.id)
    await game.restart("bob dm: start\nbob dm: street\nbob dm: sport")
    assert "bob +3" in (await game.play("wait 100")).channel


@pytest.mark.parametrize("restart", [False, True])
async def test_a_dm_whose_answer_was_lost_is_not_repeated(game, restart):
    game.slack.fail("chat.postMessage", LOST)
    assert "conversations.history" not in game.slack.calls
    before = len(game.log)
    await game.play("bob dm: start")
    if restart:
        await game.restart()
    await game.wait(5)
    assert len([seen for seen in game.log[before:] if seen.to == "bob" and "start" in seen.text]) == 1


@pytest.mark.parametrize(("opens", "later", "messages"), [(None, 600, 1), (1, 5, 1), (1, 600, 2)])
async def test_only_cards_from_long_ago_are_sent_again(rig, opens, later, messages):
    send, to = rig.parlor.services.platform.send, person(rig, "bob").id
    await send(Post(to, notice("Cards"), opens=opens), "nonce", None)
    await rig.wait(later)
    await send(Post(to, notice("Cards"), opens=opens, maybe_sent=True), "nonce", None)
    assert len(rig.team.shown) == messages


async def test_a_dm_that_may_have_gone_is_sent_if_slack_will_not_say(rig):
    rig.slack.fail("conversations.history", 429)
    await rig.parlor.services.platform.send(
        Post(person(rig, "bob").id, notice("Hi"), maybe_sent=True), "n", None
    )
    assert rig.log.to("bob") == "Hi"


@pytest.mark.parametrize(
    ("refusal", "advice"), [("messages_tab_disabled", "Messages Tab"), ("app_access_restricted", "An admin")]
)
async def test_closed_dms_come_with_the_way_to_open_them(rig, refusal, advice):
    rig.team.user("bob").dm.refusal = refusal
    with pytest.raises(Undeliverable, match=advice):
        await rig.parlor.services.platform.send(Post(person(rig, "bob").id, notice("Hi")), "", None)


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
