"""What was saved in a language whose pack is then removed."""

import sys
from contextlib import contextmanager

import pytest

from games.words.language import is_installed, language
from tests.games.words.made_up import _site_packages, made_up  # noqa: F401
from tests.scenarios.contests.apart import DAY, rows
from tests.scenarios.saved_games import saved

pytestmark = pytest.mark.usefixtures("made_up")
DEFAULT = "ann: /parlor settings language:zz\n"
WOW = "ann: /wow start rounds:1 language:zz\nbob: /wow join\nann: /wow go\nann dm: speaø"
DAILY = (
    f"{DEFAULT}ann: /wow daily\nann press: Start round\nann dm: speaø !done\nwait 5\nann press: Start round"
)
GAMES = {
    "wow": WOW,
    "wow lobby": "ann: /wow start language:zz",
    "wow practice": "ann: /wow practice language:zz\nann press: Start round",
    "woker": "ann: /woker start language:zz\nbob: /woker join\nann: /woker go",
    "wrummy": "ann: /wrummy start language:zz",
}
HOW = "pip install ./languages/zz"


@pytest.fixture
def removed(_site_packages, caplog):  # noqa: F811
    @contextmanager
    def without_the_pack():
        for change in (sys.path.remove, sys.path.append):
            change(str(_site_packages))
            is_installed.cache_clear()
            language.cache_clear()
            if change == sys.path.remove:
                yield

    yield without_the_pack
    is_installed.cache_clear()
    assert not [each for each in caplog.get_records("call") if each.levelname == "ERROR"]


async def states(table):
    return [row.data for row in await rows(table, "tables")]


@pytest.mark.parametrize("name", GAMES)
async def test_a_game_says_why_it_waits_and_is_kept_until_its_host_closes_it(table, removed, name):
    await table.play(GAMES[name])
    before, game = await states(table), name.split()[0]
    with removed():
        await table.restart()
        assert HOW in (await table.play("ann dm: speaø")).to("ann")
        await table.wait(DAY)
        assert HOW in (await table.play("ann dm: !resign" if game == "wrummy" else "ann dm: !leave")).to(
            "ann"
        )
        assert await states(table) == before
        await table.play("ann press: Close the game")
        assert not await states(table)
        await table.play(f"ann: /{game} start")
        assert len(await states(table)) == 1


async def test_dealing_anew_offers_to_close_the_game_in_the_way(table, removed):
    await table.play(GAMES["wrummy"])
    with removed():
        await table.restart()
        assert "Close the game" in (await table.play("ann: /wrummy start anew")).buttons("ann")


async def test_a_game_goes_on_with_its_words_and_its_time_when_the_pack_is_back(table, removed):
    await table.play(WOW)
    with removed():
        await table.restart()
        assert HOW in (await table.play("wait 3600")).channel
        await table.play("bob press: Close the game")
    await table.restart()
    await table.play("ann dm: stacø\nwait 180")
    assert (await saved(table)).sheet[0]["terminal:@ann"] == 2


async def test_a_channel_is_freed_after_a_week(table, removed):
    await table.play(WOW)
    with removed():
        await table.restart()
        await table.wait(8 * DAY)
        assert not await states(table)


async def test_a_daily_closes_with_the_rounds_that_were_finished(table, removed):
    await table.play(DAILY)
    with removed():
        await table.restart()
        await table.wait(2 * DAY)
        assert [(each.points > 0, each.place) for each in await rows(table, "attempts")] == [(True, 1)]
