"""A contest's page keeps up with what happens elsewhere: a rival's answer or last round, or the close."""

import pytest

from bot.support.calendar import DAY_SECONDS
from tests.rigs.page import pressed_link, terminal_link
from tests.scenarios.contests.apart import ANN, BOB, attempts

CHALLENGE = "ann: /wow duel opponent:@bob"


async def shows(page, text):
    """Waits, with no move, for the page's screen to hold the text."""
    await page.until(lambda: text in str(page.view.get("screen")))


async def play(page, written, rounds=4):
    for _ in range(rounds):
        await page.press("Start round")
        assert page.game["entries"] == []
        await page.type(written)
        await page.press("Done")


@pytest.fixture
async def duellists(connect, table):
    await table.play(f"{CHALLENGE}\nbob press: Accept")
    return [await connect(await pressed_link(table, name)) for name in ("ann", "bob")]


async def test_a_duels_result_comes_to_both_pages_and_to_no_dm(duellists, table):
    ann, bob = duellists
    await play(ann, ANN)
    await shows(bob, "ann has finished")
    assert "statement" not in bob.everything
    await play(bob, BOB)
    log = await table.play("wait 10")
    assert await attempts(table, "points", contest="wow-duel") == [("ann", 12), ("bob", 8)]
    for page in duellists:
        await shows(page, "12 to 8")
    assert not (log.to("ann") or log.to("bob"))


async def test_a_result_comes_by_dm_once_the_page_has_closed(duellists, table):
    ann, bob = duellists
    await play(ann, ANN)
    await play(bob, BOB, rounds=3)
    for page in duellists:
        await page.socket.close()
    await ann.gone_from(table)
    await play(await bob.connect(), BOB, rounds=1)
    assert "12 to 8" in (await table.play("wait 10")).to("ann")


async def test_a_duels_rematch_is_offered_and_played_on_the_same_pages(duellists, table):
    ann, bob = duellists
    await play(ann, ANN)
    await play(bob, BOB)
    await table.wait(10)
    await ann.press("Rematch")
    await shows(bob, "wants a rematch")
    await bob.press("Rematch")
    await shows(ann, "The duel is on")
    await play(await bob.connect(), BOB, rounds=1)
    await shows(ann, "has played 1")


@pytest.mark.parametrize(
    ("elsewhere", "news"),
    [
        ("bob press: Accept", "The duel is on"),
        ("bob press: Decline", "declined"),
        ("ann press: Withdraw", "counts for nothing"),
        (f"wait {3 * DAY_SECONDS - 3600}\nwait 3600", "lapsed"),
    ],
)
async def test_a_challengers_page_shows_what_became_of_the_duel(connect, table, elsewhere, news):
    early, _, late = elsewhere.rpartition("\n")
    await table.play(f"{CHALLENGE}\n{early}\nann: /parlor duels\nann press: Play" if early else CHALLENGE)
    ann = await connect(await pressed_link(table, "ann"))
    await shows(ann, "has not answered")
    await table.play(f"{late}\nwait 10")
    await shows(ann, news)


async def test_a_round_begun_in_chat_comes_to_the_contests_page(connect, table):
    await table.play("ann: /wow daily")
    ann = await connect(await pressed_link(table, "ann"))
    await table.play("ann press: Start round")
    await ann.until(lambda: "clock" in ann.view)


@pytest.mark.parametrize(
    ("way_in", "days"), [(["Daily WOW", "Start round"], 1), (["Words of the Week", "Play", "Start the"], 6)]
)
async def test_a_page_between_rounds_learns_that_play_has_closed(connect, table, way_in, days):
    await table.wait((days - 0.5) * DAY_SECONDS)
    ann = await connect(terminal_link(table, "ann"))
    for label in way_in:
        await ann.press(label)
    await ann.press("Done")
    await table.wait(DAY_SECONDS - 60)
    await shows(ann, "is over")
