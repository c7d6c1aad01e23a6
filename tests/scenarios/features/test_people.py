"""Names on the leaderboards, and taking someone off them."""

import pytest

from adapters.terminal.room import SERVER
from bot.chat.events import Person
from bot.features.home import home
from tests.rigs.storage import dump, mentioning

GAME = (
    "ann: /wow start rounds:1\nzed: /wow join\nann: /wow go\nann dm: street\nzed dm: sport statement\nwait 80"
)


async def screens(table):
    front = await table.parlor.engine.run(lambda job: home(job, SERVER, ""))
    log = await table.play("bob: /wow leaderboard\nbob: /wow leaderboard week\nbob: /parlor records")
    return [str(front.body), *(seen.text for seen in log)]


async def test_a_new_nickname_shows_beside_old_results(table, origins):
    await table.play(GAME)
    origins["zed"] = {"person": Person(table.room.person("zed").id, "Zadie")}
    await table.play("zed: /parlor help")
    assert all("Zadie" in text and "zed" not in text for text in await screens(table))


async def test_two_people_with_one_name_are_told_apart(table):
    await table.play(GAME)
    await table.parlor.renamed(SERVER, Person(table.room.person("zed").id, "ann"))
    assert [text.count("ann #") for text in await screens(table)][:3] == [2, 2, 2]


async def test_looking_at_a_leaderboard_keeps_no_name(table):
    await table.play("bob: /wow leaderboard")
    assert "names" not in await dump(table.parlor)


@pytest.mark.parametrize(
    "asking", ["ann: /parlor unrank @zed", "ann: /parlor settings\nann press: Unrank a player\nann pick: zed"]
)
async def test_a_moderator_takes_one_person_off_the_leaderboards(table, asking):
    await table.play(f"{GAME}\n{asking}")
    assert all("zed" in text for text in await screens(table))
    await table.play("ann press: Erase them")
    assert all("ann" in text and "zed" not in text for text in await screens(table))
    assert not {"results", "standings", "profiles"} & {*mentioning(await dump(table.parlor), "zed")}


async def test_a_member_cannot_take_anyone_off(table):
    assert (await table.play(f"{GAME}\nzed: /parlor unrank @ann")).last("zed").buttons == ()


async def test_it_takes_them_off_the_contests_too_even_in_mid_hand(table):
    await table.play("ann: /parlor help\nzed: /woker challenge\nzed press: Start\nzed dm: cat")
    assert "attempt_rounds" in mentioning(await dump(table.parlor), "zed")
    await table.play("ann: /parlor unrank @zed\nann press: Erase them\nwait 90")
    assert not {"attempts", "attempt_rounds", "tables"} & {*mentioning(await dump(table.parlor), "zed")}
