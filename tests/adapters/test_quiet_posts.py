"""The ways in which a post can reach people, on each platform. The posts here belong to no game."""

import pytest
from msgspec.structs import replace

from bot.chat.events import Reply
from bot.chat.platform import DmVerdict, Post
from bot.chat.screen import Button, File, Form, Mention, Screen, Time, link, notice
from tests.rigs.base import Log


class Stage:
    """Learns the platform's ids from the events of its people, and posts as the core would."""

    def __init__(self, rig):
        self.rig, self.ids, self.dms, self.channel, self.answer = rig, {}, [], None, None

    async def enter(self):
        inbox = self.rig.parlor._inbox
        request = inbox.request

        async def asked(event):
            self.ids[event.person.name], self.channel = event.person.id, event.channel or self.channel
            return self.answer or await request(event)

        async def written(event):
            self.dms.append(event.id)

        inbox.request, inbox.message = asked, written
        await self.rig.play("ann: /parlor help\nbob: /parlor help")
        return self

    async def post(self, *posts):
        async def add(job):
            for post in posts:
                job.post(post)

        before = len(self.rig.log)
        await self.rig.parlor.engine.run(add)
        await self.rig.wait(1)
        return Log(self.rig.log[before:])

    async def verdict(self, word, *, good=True):
        await self.rig.play(f"ann dm: {word}")
        mistakes = () if good else ((f"{word} is wrong",),)
        screen = Screen(body=[(f"Heard {word}",), *mistakes])
        return Post(self.ids["ann"], screen, slot="round", verdict=DmVerdict(self.dms[-1], mistakes))

    async def flip(self):
        return await self.post(Post(self.ids["ann"], notice("Cards"), slot="round"))

    def secret(self, text):
        return Post(self.channel, notice(text), slot="hand", only=self.ids["ann"], secret=True)


@pytest.fixture
async def stage(rig):
    return await Stage(rig).enter()


@pytest.fixture
async def discord(open_rig):
    return await Stage(await open_rig("discord")).enter()


@pytest.fixture
async def slack(open_rig):
    return await Stage(await open_rig("slack")).enter()


async def test_a_silent_copy_makes_no_sound(stage):
    ann = stage.ids["ann"]
    log = await stage.post(Post(ann, notice("Flip")), Post(ann, notice("Reveal"), silent=True, copy=True))
    assert [(seen.text, seen.new, seen.notified, seen.in_dm) for seen in log] == [
        ("Flip", True, True, True),
        ("Reveal", True, False, True),
    ]


async def test_a_verdict_updates_the_receipt_or_in_the_terminal_is_a_new_line(stage):
    await stage.flip()
    for word in ("start", "sport"):
        (seen,) = await stage.post(await stage.verdict(word))
        assert (seen.text, seen.notified) == (f"Heard {word}", False)
        assert seen.new == (stage.rig.parlor.services.platform.capabilities.name == "terminal")


async def test_a_post_that_renews_its_slot_is_the_one_that_verdicts_then_edit(discord):
    await discord.flip()
    renewed = Post(discord.ids["ann"], notice("New cards"), slot="round", renews=True)
    log = await discord.post(renewed, await discord.verdict("start"))
    assert [(seen.text, seen.notified) for seen in log] == [("New cards", True), ("Heard start", False)]
    assert [message.content for message in discord.rig.visible("ann")[:2]] == ["Heard start", "Cards"]


async def test_verdicts_that_merge_lose_no_mistake_and_repeat_none(discord):
    await discord.flip()
    held_up = [await discord.verdict(word, good=word == "start") for word in ("sxt", "syt", "start")]
    (seen,) = await discord.post(*held_up)
    assert sorted(seen.text.split("\n")) == ["Heard start", "sxt is wrong", "syt is wrong"]
    assert (await discord.post(await discord.verdict("sport"))).to("ann") == "Heard sport"


async def test_discord_reacts_once_the_receipt_has_scrolled_away(discord):
    await discord.flip()
    for word in ("sat", "set", "sit", "soot", "sxt"):
        await discord.post(await discord.verdict(word, good=word != "sxt"))
    assert discord.rig.reactions("ann") == ["", "", "", "✅", "❌"]
    mended = Post(discord.ids["ann"], notice("Heard suit"), slot="round", verdict=DmVerdict(discord.dms[-1]))
    await discord.post(mended)
    assert discord.rig.reactions("ann")[-1] == "✅"


async def test_slack_has_a_silent_verdict_for_each_word_past_its_rate_of_edits(slack):
    slack.rig.slack.rate_limited = True
    await slack.flip()
    verdict = await slack.verdict("start")
    seen = [each for _ in range(58) for each in await slack.post(verdict)]
    assert (len(seen), sum(each.notified for each in seen)) == (58, 0)
    assert slack.rig.slack.calls.count("chat.update") < 50


async def test_an_edit_that_waits_for_slacks_rate_holds_up_no_flip(slack):
    await slack.flip()
    slack.rig.slack.fail("chat.update", 429)
    ann = slack.ids["ann"]
    log = await slack.post(Post(ann, notice("Closed"), slot="round"), Post(ann, notice("Next cards")))
    assert log.to("ann") == "Next cards"
    assert (await slack.rig.play("wait 30")).to("ann") == "Closed"


async def test_an_edit_that_waits_for_slacks_rate_holds_up_no_verdict(slack):
    await slack.flip()
    slack.rig.slack.fail("chat.update", 429)
    assert not await slack.post(Post(slack.ids["ann"], notice("bob bets"), slot="round", low_priority=True))
    assert (await slack.post(await slack.verdict("start"))).to("ann") == "Heard start"
    assert not await slack.rig.play("wait 60")


@pytest.mark.parametrize(("then", "shown"), [(429, [("Reveal", False)]), ("message_not_found", [])])
async def test_a_held_edit_never_comes_as_a_message_below_later_ones(slack, then, shown):
    await slack.flip()
    slack.rig.slack.fail("chat.update", 429)
    slack.rig.slack.fail("chat.update", then)
    slack.rig.slack.fail("chat.postEphemeral", 429, retry_after=5)
    ann = slack.ids["ann"]
    await slack.post(Post(ann, notice("Reveal"), slot="round", copy=True), Post(ann, notice("Next cards")))
    assert [(seen.text, seen.new) for seen in await slack.rig.play("wait 120")] == shown


async def test_a_secret_is_shown_in_the_channel_to_one_person(stage):
    (seen,) = await stage.post(stage.secret("Your hand"))
    assert (seen.to, seen.in_dm, seen.notified) == ("ann", False, False)


async def test_on_discord_a_secret_takes_no_limited_call_and_never_turns_public(discord):
    before = discord.rig.sim.calls("* /channels/*")
    log = await discord.post(discord.secret("One")) + await discord.post(discord.secret("Two"))
    assert [(seen.text, seen.new) for seen in log] == [("One", True), ("Two", False)]
    await discord.rig.wait(15 * 60)
    assert not await discord.post(discord.secret("Too late"))
    await discord.rig.play("ann: /parlor help")
    assert (await discord.post(discord.secret("Three"))).new("ann")
    assert discord.rig.sim.calls("* /channels/*") == before


async def test_only_the_first_mention_notifies_and_not_in_a_silent_post(stage):
    screen = notice(Mention(stage.ids["bob"], "bob"), " and ", Mention(stage.ids["ann"], "ann"), " @everyone")
    log = await stage.post(Post(stage.channel, screen), Post(stage.channel, screen, silent=True))
    assert [(seen.text, seen.pinged) for seen in log] == [
        ("@bob and @ann @everyone", ("bob",)),
        ("@bob and @ann @everyone", ()),
    ]


@pytest.mark.parametrize("platform", ["discord", "slack"])
async def test_a_named_role_is_notified_and_everyone_cannot_be_named(open_rig, platform):
    rig = await open_rig(platform)
    assert "other than @everyone" in (await rig.play("ann: /parlor settings role:@everyone")).to("ann")
    assert "players" in (await rig.play("ann: /parlor settings role:@players")).to("ann")
    log = await rig.play("ann: /parlor night on\nwait 604800")
    assert [seen.pinged for seen in log if seen.pinged] == [("players",)]


async def test_a_reply_can_hold_a_file_and_a_link(stage):
    file = File("results.csv", "player,points\r\nZoë,3\r\n")
    page = link("Open", "https://parlor.example/t/1")
    stage.answer = Reply(Screen(body=[("Results",)], buttons=[[page]], file=file))
    log = await stage.rig.play("ann: /parlor help")
    assert {seen.to for seen in log} == {"ann"}
    assert [seen.file for seen in log if seen.file] == [(file.name, file.text)]
    assert log.last("ann").links == (page.url,)
    assert not await stage.rig.play("ann press: Open")


async def test_a_form_shows_its_deadline(stage):
    deadline = ("Time is up ", Time(stage.rig.clock.now() + 40), ".")
    stage.answer = Form("Round 1", "Words", "|||parlor help", body=[deadline])
    assert "Time is up in 40 seconds" in (await stage.rig.play("ann: /parlor help")).to("ann")
    stage.answer = Reply(notice("Thanks"))
    assert (await stage.rig.play("ann form: start")).to("ann") == "Thanks"


async def test_a_press_can_be_answered_with_nothing(stage):
    await stage.post(Post(stage.channel, notice("Your turn", buttons=[Button("Check", "|||parlor help")])))
    stage.answer = Reply(Screen())
    assert not await stage.rig.play("ann press: Check")


def _game(stage):
    card = Post(stage.channel, Screen("WOW", [("Lobby",)]), "t", slot="t")
    flip = notice("Flip", buttons=[Button("Words", "|||parlor help")])
    return card, Post(stage.channel, flip, "t", slot="t 1", parent="t", threaded=True)


async def test_a_game_in_a_discord_thread_belongs_to_its_channel(discord):
    card, flip = _game(discord)
    log = await discord.post(card, flip) + await discord.post(flip)
    assert [(seen.in_thread, seen.new) for seen in log] == [(False, True), (True, True), (True, False)]
    assert (await discord.rig.play("ann press: Words")).last("ann").in_thread
    assert discord.channel == card.to
    await discord.rig.restart()
    assert (await discord.post(replace(flip, slot="t 2"))).last("channel").in_thread


async def test_a_game_goes_on_in_the_channel_if_its_thread_is_deleted(discord):
    card, flip = _game(discord)
    await discord.post(card, flip)
    discord.rig.sim.backend.delete_channel(discord.rig.visible("ann")[0].channel_id)
    assert [(seen.in_thread, seen.new) for seen in await discord.post(flip)] == [(False, True)]


async def test_a_game_stays_in_the_channel_if_the_bot_may_not_start_threads(discord):
    discord.rig.deny("create_public_threads")
    assert [seen.in_thread for seen in await discord.post(*_game(discord))] == [False, False]
