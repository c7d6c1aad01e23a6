"""Settling a contest from all its lists."""

from msgspec.structs import replace

from bot.chat.events import Person
from bot.chat.screen import notice
from bot.contests import attempts, closing, opening, tries
from bot.contests.contest import Contest
from bot.contests.periods import Daily
from bot.core.reminders import ReminderKind

DAY = 24 * 3600


class RareWords(Contest[str]):
    """A word scores 1, or 2 if nobody else has it. A round's cards stand in for its words."""

    name, game, title, deal_type, period, settles_together = "rare", "wow", "Rare words", str, Daily(), True
    ranked_under, results_kind = "wow", ReminderKind.CHALLENGE

    def tallied(self, rounds):
        return [word for played in rounds for word in played.cards.split()]

    async def settle(self, job, edition, played, tally):
        return [
            replace(attempt, points=sum(1 + (tally[word] == 1) for word in self.tallied(own)) or None)
            for attempt, own in played.items()
        ]

    async def results(self, job, edition, placed):
        return {attempt.person: notice(f"{attempt.points} for place {attempt.place}") for attempt in placed}


async def test_points_are_settled_from_every_list_a_few_attempts_at_a_time(bare, monkeypatch):
    monkeypatch.setattr(closing, "BATCH", 2)
    contest = RareWords()
    bare.parlor.services.scheduled_jobs.update(closing.jobs_of(contest))
    lists = {"ann": "start street", "bob": "start", "cy": "", "dee": "sweet", "eve": "street"}

    async def play(job):
        edition = await opening.current(job, contest, "one")
        for name, words in lists.items():
            attempt = await tries.begin(job, contest, edition, Person(name, name), None)
            await attempts.add_round(job.connection, attempt, 1, words, "gone")

    await bare.parlor.engine.run(play)
    await bare.wait(1.5 * DAY)
    assert {name: bare.platform.texts(name) for name in lists} == {
        "ann": ["2 for place 1"],
        "bob": ["1 for place 3"],
        "cy": [],
        "dee": ["2 for place 1"],
        "eve": ["1 for place 3"],
    }
