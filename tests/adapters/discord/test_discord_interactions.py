"""Replies: in time, private, and in place where that is asked for."""

import asyncio
import re

import discord
import pytest
from msgspec.structs import replace

from adapters.discord import commands, permissions
from bot.chat.events import Reply, action
from bot.chat.picture import Card, Cards, Pile
from bot.chat.platform import Post
from bot.chat.screen import Button, Grid, Picker, Screen, notice
from bot.commands.declaration import Command, Group, Option
from tests.rigs.discord_sim import refusal

RULES = Screen(body=[("Press",)], buttons=[[Button("Turn", action("wow rules", in_place=True))]])


def picture(face):
    return Cards(f"The card {face}.", (Pile("", (Card(face),)),))


async def take(rig, seconds):
    over = asyncio.Event()
    rig.clock.call_at(rig.clock.now() + seconds, over.set)
    await rig.sim.hang(over)


def slow_down(rig):
    """The core answers each request after 5 seconds."""
    request = rig.parlor.request

    async def slowly(event):
        await take(rig, 5)
        return await request(event)

    rig.parlor.request = slowly


def answer_with(rig, screen):
    requests = []

    async def answer(request):
        requests.append(request)
        return Reply(screen, request.in_place)

    rig.parlor.request = answer
    return requests


async def post(rig, to, screen):
    address = f"discord:channel:{rig.channel.id}" if to == "channel" else f"discord:user:{rig.member(to).id}"
    return address, await rig.bot.platform.send(Post(address, screen), "nonce", None)


async def test_a_double_late_or_bystanders_press_gets_a_private_line(game):
    await game.play("ann press: Enter words\nann form: sat\nann press: Done")
    log = await game.play("ann dm: !done\ncy press: Done\nbob press: Enter words\nwait 62")
    assert "done already" in log.to("ann")
    assert "You are not in this game." in log.to("cy")
    assert log.channel.count("Reveal") == 1
    assert [seen.to for seen in await game.play("bob form: street")] == ["bob"]


async def test_two_starts_at_one_instant_open_one_lobby(rig):
    events, backend = [], rig.sim.backend
    feeds, backend.subscribers = backend.subscribers, [lambda *event: events.append(event)]
    await rig.command("ann", "/wow start")
    await rig.command("bob", "/wow start")
    backend.subscribers = feeds
    for event in events:
        backend.emit(*event)
    log = await rig.play("wait 0")
    assert log.channel.count("WOW lobby") == 1
    assert "Your lobby is open" in log.to("ann")
    assert "Your lobby is open" not in log.last("bob").text


async def test_a_slow_answer_is_deferred_and_stays_private(rig):
    slow_down(rig)
    log = await rig.play("ann: /wow rules\nwait 5")
    assert [seen.to for seen in log] == ["ann"]


async def test_a_slow_form_asks_for_another_press(game):
    slow_down(game)
    assert "press the button again" in (await game.play("bob press: Enter words\nwait 5")).to("bob")


async def test_a_notice_for_one_player_waits_for_their_reply_to_stay_private(rig):
    rig.shut("ann")
    request = rig.parlor.request

    async def answered_late(event):
        answer = await request(event)
        await take(rig, 1)
        return answer

    await rig.play("ann: /wow start")
    rig.parlor.request = answered_late
    log = await rig.play("ann: /wow go\nwait 1")
    assert "I cannot DM you" in log.last("ann").text
    assert "cannot DM" not in log.channel


async def test_cards_whose_reply_was_lost_come_by_dm(rig):
    await rig.play("ann: /wow daily")
    rig.sim.fail("POST /interactions/*", refusal(404, 10062))
    await rig.press("ann", rig.log.last("ann").buttons[0])
    rig.unanswered.clear()
    await rig.wait(0)
    assert (rig.log[-1].in_dm, "Done" in rig.log[-1].buttons) == (True, True)


async def test_a_lost_reply_does_not_lose_its_move(lobby):
    lobby.sim.fail("POST /interactions/*", refusal(404, 10062))
    await lobby.command("cy", "/wow join")
    lobby.unanswered.clear()
    assert "ann, bob, cy" in lobby.log.channel


@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.parametrize("alt", ["The card B.", None])
async def test_a_reply_in_place_replaces_its_dm_and_its_picture(rig, slow, alt):
    _, message = await post(rig, "ann", replace(RULES, picture=picture("A")))
    answer_with(rig, Screen("Turned", picture=alt and picture("B")))
    if slow:
        slow_down(rig)
    log = await rig.play("ann press: Turn\nwait 5")
    assert [(seen.text, seen.buttons, seen.alt) for seen in log] == [("Turned", (), alt)]
    assert [str(shown.id) for shown in rig.visible("ann")] == [message]


async def test_an_edit_replaces_or_removes_the_picture(rig):
    address, message = await post(rig, "channel", Screen("One", picture=picture("A")))
    await rig.bot.platform.edit(Post(address, Screen("Two", picture=picture("B"))), message)
    await rig.bot.platform.edit(Post(address, Screen("Three")), message)
    assert [seen.alt for seen in rig.log] == ["The card A.", "The card B.", None]


async def test_a_reply_never_replaces_a_message_that_the_channel_sees(rig):
    await post(rig, "channel", RULES)
    assert [seen.to for seen in await rig.play("ann press: Turn")] == ["ann"]


async def test_buttons_that_do_the_same_can_share_a_message(rig):
    same = action("wow rules")
    await post(rig, "channel", notice("Press", buttons=[Button("One", same), Button("Two", same)]))
    requests = answer_with(rig, notice("Done"))
    await rig.play("ann press: One\nann press: Two")
    assert [request.line for request in requests] == ["wow rules", "wow rules"]


async def test_what_is_picked_comes_back_as_text(rig):
    options = (("a", "A"), ("b", "B"), ("c", "C"))
    await post(rig, "ann", Screen(picker=Picker("Pick", action("wow rules"), options, most=9)))
    requests = answer_with(rig, notice("Done"))
    await rig.play("ann pick: c a")
    assert [(request.given, request.channel) for request in requests] == [({"text": "c a"}, None)]


async def test_a_command_works_in_the_bots_dm(game):
    reply = await game.member("bob").user.slash("wow leave")
    assert "You have left." in reply.response.content
    assert not reply.ephemeral


@pytest.mark.parametrize(
    ("permission", "stops"),
    [("manage_guild", True), ("manage_messages", True), ("administrator", True), ("kick_members", False)],
)
async def test_who_is_a_moderator(game, permission, stops):
    role = game.guild.create_role("role", permissions=discord.Permissions(**{permission: True}))
    game.sim.backend.add_member_role(game.guild.id, game.member("cy").id, role.id)
    assert ("Only the host" not in (await game.play("cy: /wow stop")).to("cy")) == stops


async def test_the_commands_keep_within_discords_limits(rig):
    def size(node):
        children = node.get("options", [])
        assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
        assert 0 < len(node["description"]) <= 100
        assert len({child["name"] for child in children}) == len(children) <= 25
        choices = sum(len(choice["name"]) + len(choice["value"]) for choice in node.get("choices", []))
        return len(node["name"]) + len(node["description"]) + choices + sum(map(size, children))

    declared = list(rig.sim.backend.commands[None].values())
    assert {"wow", "parlor"} <= {command["name"] for command in declared}
    assert max(map(size, declared)) <= 8000


def test_required_options_are_declared_first():
    options = [Option("maybe", "Long. " * 30, "flag"), Option("must", "Help.", "word", required=True)]
    (group,) = commands.declarations([Group("g", "Help.", [Command("c", "Help.", None, options)])])
    declared = group["options"][0]["options"]
    assert [(option["name"], len(option["description"])) for option in declared] == [
        ("must", 5),
        ("maybe", 96),
    ]


def test_the_invite_link_asks_for_six_permissions():
    assert permissions.invite_link(7) == (
        "https://discord.com/oauth2/authorize?client_id=7&scope=bot+applications.commands&permissions=309237746688"
    )


@pytest.mark.parametrize("line", ["/wow start rounds:99", "/wow dance", "/wow done"])
async def test_the_rig_refuses_a_line_that_discords_client_could_not_send(rig, line):
    with pytest.raises(Exception, match=r"cannot send|no subcommand"):
        await rig.command("ann", line)


async def test_an_app_with_an_entry_point_gets_its_commands_and_keeps_that(rig):
    launch = {"id": "7", "type": 4, "name": "launch", "description": "Play", "handler": 2, "contexts": [0, 2]}
    rig.sim.rules.entry_point = launch | {"application_id": "1", "version": "9"}
    rig.sim.backend.commands.clear()
    await rig.restart()
    assert "lobby" in (await rig.play("ann: /wow start")).channel
    assert rig.sim.rules.entry_point == launch


def test_a_command_that_is_not_ours_gets_the_help():
    assert commands.line_and_options({"type": 4, "name": "launch"}) == ("parlor help", {})


async def test_a_button_that_is_not_ours_gets_the_help(rig):
    await post(rig, "channel", notice("Old", buttons=[Button("Vote", "poll:1")]))
    requests = answer_with(rig, notice("Done"))
    await rig.play("ann press: Vote")
    assert [request.line for request in requests] == ["parlor help"]


async def test_a_slow_answer_fills_in_its_deferral(rig):
    slow_down(rig)
    await rig.play("ann: /wow rules\nwait 5")
    assert [call.split()[0] for call in rig.sim.calls("* /webhooks/*")] == ["PATCH"]


@pytest.mark.parametrize("uploads", [True, False])
async def test_a_board_is_shown_once_as_a_picture_or_else_as_text(rig, uploads):
    if not uploads:
        rig.sim.fail("*", refusal(413, 40005), uploads_only=True)
    await post(rig, "ann", Screen("Board", [Grid(("A B",), in_picture=True)], picture=picture("A")))
    assert ("A B" in rig.log[-1].text, bool(rig.log[-1].alt)) == (not uploads, uploads)
