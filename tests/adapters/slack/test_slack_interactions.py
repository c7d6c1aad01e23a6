import asyncio
import re

import pytest

from bot.chat.events import Role
from tests.rigs import slack_blocks
from tests.rigs.slack_client import Client
from tests.rigs.slack_sim import LOST

INVITE = "I am not in that channel. Type /invite @wordparlor there, and then try again."


def public(rig):
    return [shown for shown in rig.team.shown if shown.viewer is None]


def newest(rig, name):
    return rig.team.visible(rig.team.user(name))[0]


async def test_a_game_is_one_message_in_the_channel_and_a_thread(game):
    await game.play("ann dm: start\nwait 200")
    (card,) = [shown for shown in public(game) if shown.thread is None]
    assert {shown.thread for shown in public(game)} == {None, card.ts}
    assert "ann wins" in slack_blocks.text(card.blocks)


async def test_a_slip_gets_a_private_did_you_mean(rig):
    log = await rig.play("ann: /wow strat")
    assert (log.to("ann"), log.channel) == ("There is no /wow strat. Did you mean /wow start?", "")


async def test_a_mention_names_a_person_by_id(rig):
    rig.team.user("bob").name = "Robert Q"
    await rig.play("ann: /wow start\nbob press: Join")
    assert "Robert Q is out" in (await rig.play("ann: /wow kick @bob")).to("ann")


async def test_a_mention_works_in_a_dm_command(lobby):
    assert "bob is out" in (await lobby.play("ann dm: !kick @bob")).to("ann")


async def test_replies_stay_in_the_thread_from_one_private_message_to_the_next(game):
    thread = public(game)[-1].thread
    ((words, block), *_) = slack_blocks.buttons(public(game)[-1].blocks)
    await game.client("bob").act(public(game)[-1], block, words)
    await game.play("wait 0\nbob form: start")
    receipt = next(shown for shown in reversed(game.team.shown) if shown.ephemeral)
    done, block = slack_blocks.buttons(receipt.blocks)[-1]
    await game.client("bob").act(receipt, block, done)
    await game.wait(0)
    assert [shown.thread for shown in game.team.shown if shown.ephemeral][-2:] == [thread] * 2


async def test_a_reply_in_the_bots_dm_lasts(game):
    await game.play("bob dm: start\nbob press: Done")
    reply = newest(game, "bob")
    assert (reply.channel, reply.ephemeral) == (game.team.user("bob").dm, False)


async def test_a_command_in_a_dm_with_somebody_else_is_answered_there_in_private(rig, meanwhile):
    between_people = rig.team.new_channel("channel_not_found")
    between_people.id = "D999"
    log = await meanwhile(rig.client("ann").command("/wow start", between_people))
    assert "A table needs a channel" in log.to("ann")
    assert (newest(rig, "ann").channel, newest(rig, "ann").ephemeral) == (between_people, True)


async def test_a_private_message_turns_in_place_without_an_edit_call(rig):
    await rig.play("ann: /wow leaderboard")
    for label in ["This week", "This month", "All time"] * 20:
        log = await rig.play(f"ann press: {label}")
    assert "all time" in log.to("ann")
    assert len(rig.team.shown) == 1
    assert "chat.update" not in rig.slack.calls


async def test_a_wrummy_board_is_played_in_place_without_edit_calls(rig):
    await rig.play("ann: /wrummy start")
    rig.slack.calls.clear()
    messages = len(rig.team.user("ann").dm.messages)
    log = await rig.play("ann press: Draw\n" * 3)
    assert len(log) == 3
    assert rig.slack.calls == ["response_url"] * 3
    assert len(rig.team.user("ann").dm.messages) == messages


async def test_several_picks_count_once_they_are_confirmed(rig, meanwhile):
    await rig.play("ann: /woker start\nbob press: Join\nann: /woker go")
    shown = next(s for s in rig.team.visible(rig.team.user("ann")) if slack_blocks.menus(s.blocks))
    (menu, block), (confirm, its_block), *_ = slack_blocks.controls(shown.blocks)
    ann = rig.client("ann")
    assert await meanwhile(ann.act(shown, block, menu | {"selected_options": menu["options"][:1]})) == []
    assert (await meanwhile(ann.act(shown, its_block, confirm))).to("ann") == "Pick from the menu first."


async def test_a_form_that_is_too_late_says_to_press_again(game):
    game.slack.fail("views.open", "expired_trigger_id")
    assert "press the button again" in (await game.play("bob press: Enter words")).to("bob")


async def test_a_form_outlasts_a_restart(game):
    await game.play("bob press: Enter words")
    await game.restart()
    assert "start" in (await game.play("bob form: start")).to("bob")


@pytest.mark.parametrize("failing", [["chat.postEphemeral"], ["chat.postEphemeral", "response_url"]])
async def test_a_reply_finds_another_way(game, failing):
    await game.play("bob press: Enter words")
    for method in failing:
        game.slack.fail(method, 429)
    assert "1 word" in (await game.play("bob form: start")).to("bob")


@pytest.mark.parametrize("refusal", ["not_in_channel", "channel_not_found"])
async def test_where_the_bot_is_not_invited_the_person_is_told_how(rig, refusal):
    rig.team.channel.refusal = refusal
    log = await rig.play("ann: /wow start")
    assert [seen.text for seen in log] == [INVITE]
    assert (await rig.play("ann: /parlor help\nann press: Start WOW")).last("ann").text == INVITE
    rig.team.channel.refusal = None
    assert "WOW lobby" in (await rig.play("ann: /wow start")).channel


async def test_the_check_of_a_channel_is_made_once_and_leaves_nothing(lobby):
    await lobby.play("ann: /wow status\nbob: /wow rules")
    assert lobby.slack.calls.count("chat.scheduleMessage") == 1
    assert lobby.team.scheduled == {}


@pytest.mark.parametrize(
    ("method", "failure"),
    [
        ("chat.deleteScheduledMessage", 429),
        ("chat.deleteScheduledMessage", 500),
        ("chat.scheduleMessage", LOST),
    ],
)
async def test_a_check_of_a_channel_that_fails_halfway_leaves_nothing(rig, method, failure):
    rig.slack.fail(method, failure, times=2)
    assert "WOW lobby" in (await rig.play("ann: /wow start")).channel
    await rig.wait(120)
    assert rig.team.scheduled == {}


async def test_what_a_former_run_left_of_a_check_is_deleted(rig):
    rig.slack.fail("chat.deleteScheduledMessage", 429, retry_after=0)
    await rig.play("ann: /wow rules")
    await rig.restart()
    await rig.play("ann: /wow rules")
    assert rig.team.scheduled == {}


@pytest.mark.parametrize(
    ("facts", "role"),
    [
        ({}, Role.MEMBER),
        ({"admin": True}, Role.MODERATOR),
        ({"guest": True}, Role.GUEST),
        ({"deactivated": True, "admin": True}, Role.GONE),
    ],
)
async def test_a_person_who_acts_by_dm_has_their_role_in_the_workspace(rig, facts, role):
    vars(cy := rig.team.user("cy")).update(facts)
    assert (
        await rig.parlor.services.platform.capabilities.role_of("", f"slack:user:{rig.team.id}:{cy.id}")
        is role
    )


@pytest.mark.parametrize("look_ups_fail", [False, True])
@pytest.mark.parametrize("line", ["/woker weekly", "/parlor stats @ann", "/wow leaderboard"])
async def test_an_outsider_sees_no_names_or_scores(game, meanwhile, line, look_ups_fail):
    await game.play("ann dm: start\nwait 200")
    game.slack.fail("users.info", 429, times=9 * look_ups_fail)
    gus = Client(game.slack, game.slack.new_team("Other").user("gus"), game.team)
    (answer,) = await meanwhile(gus.command(line))
    assert (answer.to, answer.buttons, re.search(r"\bann\b|\d", answer.text)) == ("gus", (), None)


async def test_an_outsider_plays_at_the_channels_table_by_form(lobby, meanwhile):
    gus = Client(lobby.slack, lobby.slack.new_team("Other").user("gus"), lobby.team)
    await meanwhile(gus.press("Join"))
    await lobby.play("ann: /wow go")
    await meanwhile(gus.press("Enter words"))
    await meanwhile(gus.submit("start"))
    assert "/invite" not in lobby.log.to("gus")
    await lobby.restart()  # There is no history of theirs to wait for.
    assert "gus +1" in (await lobby.play("wait 62")).channel


@pytest.mark.parametrize(("admin", "answer"), [(True, "Stopped."), (False, "Only the host")])
async def test_an_admin_is_a_moderator(game, admin, answer):
    game.team.user("cy").admin = admin
    assert answer in (await game.play("cy: /wow stop")).to("cy")


async def test_the_config_names_moderators(game):
    game.settings.slack.moderators = [f"@{game.team.user('cy').id.lower()}"]
    await game.restart()
    assert "Stopped." in (await game.play("cy: /wow stop")).to("cy")


async def test_an_admin_names_a_moderator(game):
    game.team.user("cy").name = "Cy <the> Fair"
    assert "Cy the Fair" in (await game.play("ann: /parlor moderator @cy")).to("ann")
    assert (await game.play("cy: /wow stop")).to("Cy <the> Fair") == "Stopped."


async def test_another_organisations_admin_is_no_moderator(game, meanwhile):
    guest = game.slack.new_team("Other").user("gus")
    guest.admin = True
    log = await meanwhile(Client(game.slack, guest, game.team).command("/wow stop"))
    assert "Only the host" in log.to("gus")


async def test_an_admin_who_steps_down_stops_being_a_moderator(rig):
    await rig.play("ann: /wow rules\nwait 301\nbob: /wow start")
    rig.team.user("ann").admin = False
    assert "Only the host" in (await rig.play("ann: /wow stop")).to("ann")


async def test_a_new_name_shows_at_once_and_takes_no_call(game, meanwhile):
    await game.play("bob dm: start\nwait 200")
    game.slack.calls.clear()
    await meanwhile(game.client("bob").change_profile(name="Roberta"))
    assert game.slack.calls == []
    assert "Roberta" in (await game.play("ann: /wow leaderboard")).to("ann")


async def test_a_deactivated_player_loses_their_seat(lobby, meanwhile):
    await meanwhile(lobby.client("bob").change_profile(deactivated=True))
    assert "bob" not in (await lobby.play("ann: /wow status")).to("ann")


async def test_a_request_carries_the_persons_time_zone(rig, monkeypatch):
    zones, answer = [], rig.parlor.request
    monkeypatch.setattr(rig.parlor, "request", lambda asked: zones.append(asked.timezone) or answer(asked))
    rig.team.user("ann").tz = "Europe/Paris"
    await rig.play("ann: /wow rules")
    assert zones == ["Europe/Paris"]


async def test_a_failed_look_up_falls_back_on_the_username(rig):
    rig.slack.fail("users.info", 500)
    assert "Players: ann" in (await rig.play("Ann: /wow start")).channel


async def test_a_slow_command_is_acknowledged_in_time_and_answered_later(rig, monkeypatch):
    reached, saved, answer = asyncio.Event(), asyncio.Event(), rig.parlor.request

    async def slowly(request):
        reached.set()
        await saved.wait()
        return await answer(request)

    monkeypatch.setattr(rig.parlor, "request", slowly)
    acknowledged = asyncio.ensure_future(rig.client("ann").command("/wow start"))
    await reached.wait()
    await rig.clock.advance(2, lambda: asyncio.sleep(0))
    assert await acknowledged
    saved.set()
    await rig.wait(0)
    assert "Your lobby is open" in rig.log.to("ann")


async def test_the_home_tab_shows_how_to_play_your_standing_and_the_leaders(game, meanwhile):
    await game.play("ann dm: start street\nbob dm: sport\nwait 200")
    text = (await meanwhile(game.client("bob").open_home())).to("bob")
    assert "Type /wow start." in text
    assert "🥇 1. ann · 0 wins in 1 game · 2 points" in text
    assert "Your rank: 2 · 0 wins in 1 game · 1 point" in text
    assert "You have not played it yet." in (await meanwhile(game.client("cy").open_home())).to("cy")


async def test_every_button_of_the_home_tab_answers_there_and_leads_back(rig, meanwhile):
    front = (await meanwhile(rig.client("ann").open_home())).last("ann")
    assert {"WOW leaderboard", "Words of the Week", "Play Wrummy"} <= {*front.buttons}
    for number, label in enumerate(front.buttons):
        await meanwhile(rig.client(name := f"player{number}").open_home())
        log = await rig.play(f"{name} press: {label}")
        (answer,) = [seen for seen in log if seen.buttons[-1:] == ("Home",)]
        assert "There is no" not in answer.text
        assert (await rig.play(f"{name} press: Home")).last(name).text == front.text
    assert {shown.channel for shown in rig.team.shown if shown.viewer is None} == set()


async def test_whoever_first_opens_the_bots_dm_is_welcomed_once_with_a_game_to_play_there(rig, meanwhile):
    welcome = (await meanwhile(rig.client("ann").open_home("messages"))).last("ann")
    assert "add me to a channel and type /wow start" in welcome.text
    assert not await meanwhile(rig.client("ann").open_home("messages"))
    await rig.restart("wait 1000000")
    assert not await meanwhile(rig.client("ann").open_home("messages"))
    assert "Wrummy · 76 to go" in (await rig.play("ann press: Start Wrummy")).to("ann")
