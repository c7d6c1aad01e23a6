"""Settling a contest from all its lists, and editions for named people."""

import pytest
from msgspec.structs import replace

from bot.chat.events import Person
from bot.chat.screen import notice
from bot.contests import attempts, closing, opening, tries
from bot.contests.contest import Contest
from bot.contests.periods import Daily
from bot.hosts.woker.weekly.weeks import Deal
from games.woker import STANDARD_DECK
from games.woker.weekly import challenge_hands
from tests.rigs.storage import dump

DAY = 24 * 3600


class RareWords(Contest[str]):
    """A word scores 1, or 2 if nobody else has it. A round's cards stand in for its words."""

    name, game, title, deal_type, period, settles_together = "rare", "wow", "Rare words", str, Daily(), True

    def tallied(self, rounds):
        return [word for played in rounds for word in played.cards.split()]

    async def settle(self, job, edition, rounds, tally):
        return {
            person: sum(1 + (tally[word] == 1) for word in self.tallied(own)) or None
            for person, own in rounds.items()
        }

    async def results(self, job, edition, placed):
        return {attempt.person: notice(f"{attempt.points} for place {attempt.place}") for attempt in placed}


async def test_points_are_settled_from_every_list_a_few_attempts_at_a_time(bare, monkeypatch):
    monkeypatch.setattr(closing, "STEP", 2)
    contest = RareWords()
    bare.parlor.services.scheduled_jobs.update(closing.jobs_of(contest))
    lists = {"ann": "start street", "bob": "start", "cy": "", "dee": "sweet", "eve": "street"}

    async def play(job):
        edition = await opening.current(job, contest, "one")
        for name, words in lists.items():
            attempt = await tries.begin(job, contest, edition, Person(name, name), None)
            await attempts.add_round(job.connection, attempt, 1, words, "gone")

    await bare.parlor.engine.run(play)
    await bare.wait(DAY + 60)
    assert {name: bare.platform.texts(name) for name in lists} == {
        "ann": ["2 for place 1"],
        "bob": ["1 for place 3"],
        "cy": [],
        "dee": ["2 for place 1"],
        "eve": ["1 for place 3"],
    }


class Pair(Contest[Deal]):
    name, game, title, deal_type = "pair", "challenge", "Pair", Deal

    async def deal(self, job, edition):
        words = ("planet", "stone", "river", "cloud", "table")
        return Deal(words, challenge_hands(1, words), "1", STANDARD_DECK)


@pytest.fixture
async def press(bare, monkeypatch):
    """Presses a button of an edition between ann and bob, which is played as the challenge's hands are."""
    services = bare.parlor.services
    host = services.games["challenge"]
    monkeypatch.setattr(host, "contest", Pair())
    monkeypatch.setattr(host, "rounds", 2)
    services.scheduled_jobs.update(host.scheduled_jobs())
    people = [Person(name, name) for name in ("ann", "bob")]
    edition = await bare.parlor.engine.run(
        lambda job: opening.open_for(job, host.contest, "one", people, job.now + 3 * DAY)
    )

    async def play_round(name):
        request = replace(bare.request(name, "challenge deal"), table="one", step=edition.number)
        reply = await bare.parlor.request(request)
        await bare.dm(name, "!done")
        await bare.wait(3)
        return str(reply.screen)

    return play_round


async def places(bare):
    return {row.person: row.place for row in (await dump(bare.parlor))["attempts"]}


async def test_an_edition_for_two_admits_nobody_else_and_closes_once_both_have_finished(bare, press):
    assert "between other people" in await press("cy")
    for name in ("ann", "ann", "bob"):
        await press(name)
    assert await places(bare) == {"ann": None, "bob": None}
    await press("bob")
    await bare.wait(5)
    assert None not in (await places(bare)).values()


async def test_an_edition_for_two_is_settled_as_it_stands_at_its_own_closing_time(bare, press):
    await press("ann")
    await bare.wait(3 * DAY - 60)
    assert await places(bare) == {"ann": None, "bob": None}
    await bare.wait(60)
    assert await places(bare) == {"ann": 1, "bob": None}
