"""What the table and the shared screens give a game that has only what GroupGame asks for."""

import pytest
from msgspec import Struct
from msgspec.structs import replace

from adapters import wiring
from bot.chat.screen import notice
from bot.core.game import GroupGame, Heard
from bot.table import screens
from bot.table.commands import table_commands
from games.common import Outcome, Phase, PhaseKind, Score
from games.words.wordlist import WordList


class State(Struct, frozen=True):
    lists: dict[str, WordList]
    over: bool = False


class Most(GroupGame[State]):
    """One round, and the most words win."""

    name, title, pitch = "most", "Most", "Write the most words."
    state_type = State
    has_computers = False

    def commands(self):
        return table_commands(self)

    def rules(self):
        return notice(self.pitch)

    def most_seats(self, table_options):
        return 8

    async def begin(self, open_table, seed):
        return State({seat.id: WordList() for seat in open_table.table.seats})

    async def reseat(self, open_table, seat):
        return State({seat.id: WordList()} | open_table.state.lists)

    def phase(self, state):
        return Phase(2, PhaseKind.OVER) if state.over else Phase(1, PhaseKind.WRITING, 30, tuple(state.lists))

    def opening(self, open_table):
        return notice("Write! Time is up ", open_table.ends, ".", buttons=screens.writing_buttons(open_table))

    def form(self, open_table, seat):
        return "Any words", open_table.state.lists[seat.id]

    async def hear(self, open_table, seat, part, text):
        lists = open_table.state.lists
        state = State(lists | {seat.id: lists[seat.id].put(part, 30, lambda entry: False)})
        return Heard.unchanged(state, notice("Got it."))

    async def time_up(self, open_table):
        return replace(open_table.state, over=True)

    def status(self, open_table, viewer):
        return notice("The lists are secret.")

    def outcome(self, state):
        counts = {player: len(words.entries) for player, words in state.lists.items()}
        scores = tuple(Score(player, n, n, (n,), player) for player, n in counts.items())
        return Outcome(scores, int(state.over), 1, past_halfway=state.over, final=state.over)


@pytest.fixture
def hosting(monkeypatch, open_rig):
    async def opened(platform, *games):
        usual = wiring.all_games
        monkeypatch.setattr(wiring, "all_games", lambda settings: [*usual(settings), *games])
        return await open_rig(platform)

    return opened


@pytest.mark.parametrize("platform", ["terminal", "discord", "slack"])
async def test_it_is_played_from_lobby_to_leaderboard(hosting, platform):
    rig = await hosting(platform, Most())
    log = await rig.play("ann: /most start")
    assert log.last("channel").buttons == ("Join", "Go", "Leave", "Rules")
    assert "Add a bot" not in log.buttons("ann")
    log = await rig.play("ann press: Go\nann dm: cat\nbob: /most join")
    assert "You are in." in log.to("bob")
    log = await rig.play("bob press: Enter words\nbob form: cat dog\nwait 32")
    assert "bob wins" in log.channel
    assert "bob · 0 wins · 2 points" in (await rig.play("ann: /most leaderboard")).to("ann")
    listing = (await rig.play("ann: /most help\nann: /parlor settings")).to("ann")
    assert not any(text in listing for text in ("/most bot", "/most options", "!choose", "Most:"))


@pytest.mark.parametrize("platform", ["discord", "slack"])
async def test_each_of_a_dozen_games_has_its_buttons(hosting, platform):
    kinds = [type("Copy", (Most,), {"name": f"most{n}", "title": f"Most{n}"}) for n in range(9)]
    rig = await hosting(platform, *(kind() for kind in kinds))
    titles = [game.title for game in rig.parlor.services.offered]
    for script, label in [
        ("ann: /parlor help\nann press: More", "{} commands"),
        ("ann: /parlor stats", "{} leaderboard"),
        ("ann: /parlor settings\nann press: Reset a leaderboard", "Reset {}"),
    ]:
        assert set(map(label.format, titles)) <= set((await rig.play(script)).last("ann").buttons)
    if platform == "slack":
        await rig.client("ann").open_home()
        await rig.wait(0)
        assert {f"{title} rules" for title in titles} <= set(rig.log.last("ann").buttons)


async def test_a_game_that_never_moves_on_is_closed(hosting, caplog):
    class Stuck(Most):
        async def time_up(self, open_table):
            return open_table.state

    rig = await hosting("terminal", Stuck())
    assert "I had to close this game" in (await rig.play("ann: /most start\nann: /most go\nwait 900")).channel
    assert "Most has not gone on to another step" in caplog.text
