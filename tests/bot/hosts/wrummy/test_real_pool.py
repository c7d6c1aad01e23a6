from adapters.terminal.render import as_text
from adapters.terminal.room import Room
from adapters.wiring import open_parlor
from bot.hosts.wrummy import worker
from bot.support.clock import SystemClock
from bot.support.seeds import SeedsFrom
from games.wrummy import Status
from tests.games.wrummy.tables import game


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
    assert worker.settle(board, worker.Words("en", ((), ()), False)) is Status.PLAYING
    assert worker.settle(board, worker.Words("en", ((), ("ox",)), False)) is Status.STUCK
    assert worker.settle(board, worker.Words("en", (("oj",), ("ox",)), False)) is Status.PLAYING
