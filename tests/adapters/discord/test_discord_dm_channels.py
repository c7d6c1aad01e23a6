"""Discord refuses a bot that opens DMs too fast, so the bot opens each once."""

from bot.chat.platform import Post
from bot.chat.screen import notice
from bot.storage import discord_dms

OPENING = "POST /users/@me/channels"
NAMES = [f"player{number}" for number in range(60)]


def person(rig, name):
    return f"discord:user:{rig.member(name).id}"


async def recap(rig, names, text="Recap"):
    async def post(job):
        for name in names:
            job.post(Post(person(rig, name), notice(text), low_priority=True, bulk=True))

    for name in names:
        rig.member(name)
    with rig.sim._bot_scope():
        posted = rig.parlor.engine.run(post)
    await posted


def told(rig, text="Recap"):
    return sorted(seen.to for seen in rig.log if seen.text == text)


async def saved_channel(rig, name, bot=None):
    return await rig.parlor.engine.run(
        lambda job: discord_dms.channel_of(job.connection, person(rig, name), bot or rig.bot.user.id)
    )


async def test_a_recap_for_60_is_spread_and_the_next_opens_no_dm(rig):
    rig.sim.rules.dms_in_ten_seconds = 10
    await recap(rig, NAMES)
    await rig.wait(60)
    assert (told(rig), rig.sim.rules.dms_refused) == (sorted(NAMES), 0)
    await rig.restart()
    await recap(rig, NAMES, "Next recap")
    await rig.wait(60)
    assert told(rig, "Next recap") == sorted(NAMES)
    assert len(rig.sim.calls(OPENING)) == len(NAMES)


async def test_everyone_gets_their_recap_once_through_refusals(rig):
    rig.sim.rules.dms_in_ten_seconds = 2
    await recap(rig, NAMES[:8])
    await rig.wait(120)
    assert rig.sim.rules.dms_refused
    assert told(rig) == NAMES[:8]


async def test_a_dm_that_the_player_opened_is_not_opened_again_after_a_restart(rig):
    await rig.play("ann dm: hello")
    await rig.restart()
    assert "Round 1" in (await rig.play("ann: /wow start\nann: /wow go")).to("ann")
    assert not rig.sim.calls(OPENING)


async def test_forget_erases_the_id(rig):
    await rig.play("ann dm: hello")
    assert await saved_channel(rig, "ann")
    await rig.play("ann: /parlor forget\nann press: Erase it all")
    assert await saved_channel(rig, "ann") is None


async def test_another_app_does_not_use_the_id(rig):
    await rig.play("ann dm: hello")
    assert await saved_channel(rig, "ann", bot=7) is None


async def test_an_id_that_has_long_gone_unused_is_dropped(rig):
    await rig.play(f"ann dm: hello\nwait {discord_dms.KEPT_SECONDS + 1}\nbob dm: hello")
    assert [bool(await saved_channel(rig, name)) for name in ("ann", "bob")] == [False, True]


async def test_a_player_with_closed_dms_is_told_how_to_open_them(rig):
    rig.shut("ann")
    assert "Privacy Settings" in (await rig.play("ann: /wow start\nann: /wow go")).to("ann")
