"""A DM does what its sender plainly meant."""

import pytest

from bot.chat.events import Message
from tests.scenarios.woker_deals import TWO, stack
from tests.scenarios.wow_tables import begin, cards, to_reveal


async def seat(table, name):
    person = table.room.person(name).id
    found = await table.parlor.engine.run(lambda job: job.tables.of_person(person))
    return found and found.seat(person)


@pytest.mark.parametrize("text", ["`!done`", "start **!done**", "Done", "I'm done!"])
async def test_done_is_done_where_it_cannot_score(table, text):
    await begin(table)
    await table.play(f"ann dm: {text}")
    assert (await seat(table, "ann")).done


@cards("D", "4")
async def test_done_is_a_word_where_it_fits_the_cards(table):
    await begin(table)
    await table.play("ann dm: done")
    assert not (await seat(table, "ann")).done
    assert "done" in (await to_reveal(table)).channel


async def test_in_woker_it_depends_on_the_hand(table, monkeypatch):
    stack(monkeypatch, "donestpqv donestpqv".replace("d", "b", 1))
    await table.play(TWO.format("") + "\nann dm: keep\nbob dm: keep\nwait 3\nann dm: done\nbob dm: done")
    assert sorted([(await seat(table, name)).done for name in ("ann", "bob")]) == [False, True]


@pytest.mark.parametrize("text", ["stop", "Quit."])
async def test_leaving_asks_first(table, text):
    await begin(table, others="bob cy")
    log = await table.play(f"ann dm: {text}\nbob dm: {text}")
    assert (len(log.buttons("ann")), len(log.buttons("bob"))) == (2, 1)  # Only the host may stop the game.
    assert not (await seat(table, "bob")).away
    await table.play("bob press: Yes, leave")
    assert await seat(table, "bob") is None


async def test_help_is_answered_just_after_a_pointer_and_in_a_game(table):
    await table.play("ann dm: hi")
    assert (await table.play("ann dm: help")).to("ann") == (await table.play("ann: /parlor help")).to("ann")
    await begin(table)
    assert (await table.play("bob dm: help")).to("bob") == (await table.play("bob dm: !help")).to("bob")


@pytest.mark.parametrize(("text", "passes"), [("Yeah", True), ("👍", True), ("nope", False)])
async def test_a_vote_may_be_any_yes_or_no(table, text, passes):
    await begin(table)
    await to_reveal(table, ann="sploot splorkt")
    await table.play("ann dm: !appeal splorkt")
    log = await table.play(f"bob dm: {text}")
    assert "Time was up" not in log.to("bob")
    assert ("agree" in log.to("bob").lower()) == passes


@pytest.mark.parametrize(("text", "answers"), [("", 1), ("start", 2)])
async def test_what_could_not_be_read_gets_the_reason(table, text, answers):
    await begin(table)
    before = len(table.log)
    await table.parlor.message(
        Message(table.room.person("ann"), "m", table.clock.now(), text, unreadable="voice")
    )
    await table.wait(0)
    told = [seen.text for seen in table.log[before:]]
    assert len(told) == answers
    assert "voice note" in told[0]
