"""What always fails, through a fault or damaged data, costs only itself, and comes to an end."""

import pytest
from msgspec import json
from sqlalchemy import update

from bot.chat.platform import TryLater
from bot.hosts.wow.host import WowHost
from bot.storage.schema import outbox, tables
from tests.rigs.storage import dump

DAMAGE = {
    "not JSON": lambda saved: b"\xff{",
    "a later format": lambda saved: json.encode(saved | {"format": saved["format"] + 1}),
    "an unknown game": lambda saved: json.encode(saved | {"game": "chess"}),
    "an unreadable state": lambda saved: json.encode(saved | {"state": 5}),
}


async def rewrite(bare, table, change):
    for row in (await dump(bare.parlor))[table.name]:
        new = update(table).where(table.c.data == row.data).values(data=change(json.decode(row.data)))
        await bare.parlor.engine.run(lambda job, new=new: job.connection.execute(new))


def fail(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
async def test_a_damaged_table_costs_no_other_its_recovery_and_frees_its_channel(bare, damage):
    await bare.begin("ann")
    await rewrite(bare, tables, damage)
    await bare.begin("bob", channel="#other")
    await bare.kill()
    bare.message("bob", "street")
    await bare.wait(300)
    await bare.start()
    assert any("street" in text for text in bare.platform.texts("bob"))
    assert "away" in bare.platform.texts("#other")[-1]
    await bare.wait(700)
    for address in ("#games", "ann"):
        assert "I had to close" in bare.platform.texts(address)[-1]
    assert "Your lobby is open" in await bare.ask("ann", "wow start")


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
async def test_a_damaged_board_with_no_deadline_near_lets_go_of_its_player(bare, damage):
    await bare.ask("ann", "wrummy start")
    await rewrite(bare, tables, damage)
    await bare.dm("ann", "draw")
    assert "not saved" in bare.platform.texts("ann")[-1]
    await bare.wait(700)
    assert "I had to close" in bare.platform.texts("ann")[-1]
    assert "tables" not in await dump(bare.parlor)


async def test_a_table_that_is_mended_in_time_plays_on(bare, monkeypatch):
    await bare.begin("ann")
    await bare.dm("ann", "street")
    with monkeypatch.context() as broken:
        broken.setattr(WowHost, "time_up", fail)
        await bare.wait(400)
    await bare.wait(700)
    assert [row.points for row in (await dump(bare.parlor))["results"]] == [1]


@pytest.mark.parametrize("error", [FileNotFoundError(2, "No such file or directory"), TimeoutError()])
async def test_a_jobs_own_os_error_is_its_fault_and_holds_up_no_other_table(bare, monkeypatch, error):
    time_up = WowHost.time_up

    async def failing_for_ann(host, open_table):
        if open_table.table.host == "ann":
            raise error
        return await time_up(host, open_table)

    monkeypatch.setattr(WowHost, "time_up", failing_for_ann)
    await bare.begin("ann")
    await bare.begin("bob", channel="#other")
    await bare.wait(700)
    assert "I had to close" in bare.platform.texts("#games")[-1]
    assert any("Reveal" in text for text in bare.platform.texts("#other"))
    assert not any("I was away" in text for text in bare.platform.texts("#other"))


async def test_a_fault_in_one_command_does_not_close_a_sound_table(bare, monkeypatch):
    await bare.ask("ann", "wrummy start")
    (before,) = (await dump(bare.parlor))["tables"]
    monkeypatch.setattr("bot.core.invocation.find_command", fail)
    assert "not saved" in await bare.ask("ann", "wrummy hint")
    await bare.wait(700)
    (after,) = (await dump(bare.parlor))["tables"]
    assert after.place == before.place
    assert json.decode(after.data)["state"] == json.decode(before.data)["state"]


async def test_a_table_that_cannot_take_its_posts_arrival_frees_its_channel(bare, monkeypatch):
    monkeypatch.setattr(WowHost, "opened", fail)
    await bare.begin("ann")
    await bare.wait(960)
    assert "I had to close" in bare.platform.texts("#games")[-1]
    assert "outbox" not in await dump(bare.parlor)
    assert "Your lobby is open" in await bare.ask("ann", "wow start")


async def test_an_unreadable_post_stops_neither_the_start_nor_its_game(bare):
    async def refuse(_post):
        raise TryLater(60)

    await bare.ask("ann", "wow start rounds:1")
    bare.platform.hook = refuse
    await bare.ask("ann", "wow go")
    await rewrite(bare, outbox, lambda saved: json.encode(saved | {"screen": 5}))
    await bare.kill()
    bare.platform.hook = None
    await bare.start()
    assert any("could not show" in text for text in bare.platform.texts("#games"))
    await bare.dm("ann", "street")
    await bare.wait(80)
    assert [row.points for row in (await dump(bare.parlor))["results"]] == [1]


async def test_a_chore_that_always_fails_is_tried_less_and_less_often(bare):
    await bare.parlor.engine.run(lambda job: job.schedule("unknown", "", job.now))
    await bare.wait(3 * 3600)
    assert bare.parlor.engine.tally["faults"] == 9
