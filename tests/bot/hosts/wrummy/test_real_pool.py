import pytest

from adapters.terminal.render import as_text
from adapters.terminal.room import Room
from adapters.wiring import open_parlor
from bot.hosts.wrummy import worker
from bot.support.clock import ManualClock, SystemClock
from bot.support.searches import SearchPool
from bot.support.seeds import SeedsFrom
from games.wrummy import Status
from tests.games.wrummy.tables import game
from tests.rigs.base import START
from tests.scenarios.wrummy_deals import SMALL, always_deal


async def test_deals_and_hints_come_from_other_processes(settings, monkeypatch):
    monkeypatch.delattr("games.wrummy.solver.Solver.solve")  # So this process cannot be the one to search.
    settings.words.block = ["ill"]
    texts = []
    room = Room(SystemClock(), lambda shown: texts.append(as_text(shown.screen, 0)))
    async with open_parlor(settings, room, room.clock, SeedsFrom(5)) as room.parlor:
        await room.parlor.start()
        await room.parlor.connected()
        ann = room.person("ann")
        await room.command(ann, "/wrummy start")
        await room.parlor.tasks.settle()
        assert "Z*  L   U   E   S   R   T" in texts[-1]
        for line in ("!draw 9", "rest f1", "!hint"):
            await room.dm(ann, line)
            await room.parlor.tasks.settle()
    assert "Looking for a win" in texts[-2]
    assert "Hint: " in texts[-1]


def test_a_worker_adds_the_servers_words_to_the_operators():
    board = game("x", "ovvv", stock="jjj")
    assert worker.settle(board, [((), ()), ((), ())]) is Status.PLAYING
    assert worker.settle(board, [((), ("ox",)), ((), ())]) is Status.STUCK
    assert worker.settle(board, [((), ("ox",)), (("oj",), ())]) is Status.PLAYING


@pytest.mark.parametrize(
    ("asked", "real_clock", "made"), [(True, True, 3), (False, True, 0), (True, False, 0)]
)
async def test_expert_deals_are_made_soon_after_start_up(settings, monkeypatch, asked, real_clock, made):
    seeds, searches = always_deal(monkeypatch, SMALL), []

    async def run(_pool, search):
        searches.append(search.person)
        return search()

    monkeypatch.setattr(SearchPool, "run", run)
    monkeypatch.setattr("adapters.wiring.CHECK_SECONDS", 1000)
    clock = ManualClock(START)
    clock.runs = real_clock
    for _ in range(2):  # The second start finds them ready.
        room = Room(clock, lambda shown: None)
        async with open_parlor(settings, room, clock, deals_ahead=asked) as room.parlor:
            await room.parlor.start()
            await room.parlor.connected()
            await clock.advance(10, room.parlor.tasks.settle)
    assert searches == [None] * made
    assert len(set(seeds)) == made
