"""Who may see and do what."""

import pytest

from adapters.terminal.room import CHANNEL, SERVER
from bot.chat import paging
from bot.chat.events import Role, action, pressed
from bot.chat.platform import Post
from bot.chat.screen import Screen
from tests.rigs.storage import dump

GAME = (
    "ann: /wow start rounds:1\nzed: /wow join\nann: /wow go\nann dm: street\nzed dm: sport statement\nwait 80"
)
LOBBY = "ann: /parlor help\nbob: /wow start\ncy: /wow join"
OTHER_SERVER = {"server": "terminal:other", "channel": "terminal:#other"}


async def seated(table):
    found = await table.parlor.engine.run(lambda job: job.tables.at_place(CHANNEL))
    return [seat.name for seat in found.present] if found else None


async def test_no_command_shows_an_outsider_the_servers_people(table, origins):
    await table.play(f"{GAME}\nzed: /wrummy daily\nzed dm: !resign\nwait 400")
    assert "zed" in (await table.play("bob: /wow leaderboard")).to("bob")
    origins["eve"] = {"role": Role.OUTSIDER}
    for group in table.parlor.services.groups.values():
        for command in group.commands:
            assert "zed" not in (await table.play(f"eve: /{group.name} {command.name}")).to("eve"), (
                command.name
            )
    assert "3" not in (await table.play("eve: /parlor stats @zed")).to("eve")


async def test_an_outsider_plays_at_the_channels_table(table, origins):
    origins["zed"] = {"role": Role.OUTSIDER}
    assert "zed wins" in (await table.play(GAME)).channel
    assert "3 points" in (await table.play("zed: /parlor mydata")).to("zed")


async def test_a_guest_sees_the_leaderboard_and_cannot_change_settings(table, origins):
    await table.play(GAME)
    origins["gus"] = {"role": Role.GUEST}
    assert "zed" in (await table.play("gus: /wow leaderboard")).to("gus")
    await table.play("gus: /parlor settings timezone London")
    assert "servers" not in await dump(table.parlor)


async def test_naming_an_outsider_a_moderator_gives_no_power(table, origins):
    await table.play("ann: /parlor moderator @eve")
    origins["eve"] = {"role": Role.OUTSIDER}
    await table.play("eve: /parlor settings timezone London")
    assert "servers" not in await dump(table.parlor)


@pytest.mark.parametrize(("origin", "left"), [({}, None), (OTHER_SERVER, ["bob", "cy"])])
async def test_a_moderator_of_another_server_has_no_power_here(table, origins, origin, left):
    await table.play(LOBBY)
    here = await table.parlor.engine.run(lambda job: job.tables.at_place(CHANNEL))
    origins["ann"] = origin
    await table.parlor.request(
        pressed(action("wow stop", here.id), **table.room._origin(table.room.person("ann"), in_dm=False))
    )
    assert await seated(table) == left


@pytest.mark.parametrize("role", [Role.GONE, Role.TIMED_OUT])
@pytest.mark.parametrize("line", ["!kick @cy", "!stop", "!go", "!status"])
async def test_a_host_who_is_shut_out_loses_the_seat_and_its_powers(table, roles, role, line):
    await table.play(LOBBY)
    roles["bob"] = role
    await table.play(f"bob dm: {line}")
    assert await seated(table) == ["cy"]
    assert "Round 1" in (await table.play("cy: /wow go")).channel


async def test_a_hosts_role_is_checked_at_each_use_of_their_powers(table, roles):
    await table.play(f"{LOBBY}\nbob dm: !status")
    roles["bob"] = Role.GONE
    await table.play("bob dm: !kick @cy")
    assert await seated(table) == ["cy"]


async def test_a_ban_that_the_platform_reports_takes_the_seat_at_once(table):
    await table.play(LOBBY)
    await table.parlor.role_changed(SERVER, table.room.person("bob").id, Role.GONE)
    await table.wait(0)
    assert await seated(table) == ["cy"]


async def test_a_platform_that_does_not_answer_costs_nobody_their_seat(table, monkeypatch):
    async def role_of(_server, _person):
        raise OSError

    monkeypatch.setattr(table.parlor.services.members, "_role_of", role_of)
    assert "Round 1" in (await table.play(f"{LOBBY}\nbob dm: !go")).channel


async def test_someone_who_is_banned_can_still_be_forgotten(table, roles):
    await table.play(GAME)
    roles["zed"] = Role.GONE
    await table.play("zed dm: !forget\nzed press: Erase it all")
    assert "zed" not in (await table.play("ann: /wow leaderboard")).to("ann")


@pytest.mark.parametrize(
    ("origin", "at_table", "shown"),
    [
        ({}, False, True),
        (OTHER_SERVER, False, False),
        (OTHER_SERVER, True, False),
        ({"role": Role.OUTSIDER}, False, False),
        ({"role": Role.OUTSIDER}, True, True),
    ],
)
async def test_a_stored_page_keeps_to_its_channel_and_its_audience(table, origins, at_table, origin, shown):
    async def store(job):
        prefix = paging.key_prefix(CHANNEL, at_table=at_table)
        job.post(Post(CHANNEL, Screen(buttons=[[job.behind("Open", Screen(body=[("secret",)]), prefix)]])))

    await table.parlor.engine.run(store)
    await table.play("ann: /parlor help")
    origins["eve"] = origin
    assert ("secret" in (await table.play("eve press: Open")).to("eve")) == shown


async def test_games_kept_to_a_channel_are_allowed_in_its_threads(table, origins):
    await table.play("ann: /parlor settings channel add")
    origins["bob"] = {"channel": "terminal:#thread", "parent_channel": "terminal:#elsewhere"}
    assert "Go" not in (await table.play("bob: /wow start")).buttons("bob")
    origins["bob"]["parent_channel"] = CHANNEL
    assert "Go" in (await table.play("bob: /wow start")).buttons("bob")


async def test_a_deleted_channel_leaves_the_list(table, origins):
    origins["ann"] = {"channel": "terminal:#games"}
    await table.play("ann: /parlor settings channel add")
    assert "Go" not in (await table.play("bob: /wow start")).buttons("bob")
    await table.parlor.channel_gone("terminal:#games")
    assert "Go" in (await table.play("bob: /wow start")).buttons("bob")


async def test_look_ups_stay_shut_to_someone_who_left_an_open_round(table):
    await table.play(f"{LOBBY}\nbob: /wow go\ncy: /wow leave")
    assert "✅" not in (await table.play("cy: /parlor define street")).to("cy")
    assert "✅" in (await table.play("wait 63\ncy: /parlor define street")).to("cy")
