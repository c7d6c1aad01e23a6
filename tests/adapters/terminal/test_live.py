"""The live table, typed at through prompt_toolkit's pipe and read from its plain output."""

import asyncio
from contextlib import asynccontextmanager
from io import StringIO

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import to_plain_text
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.plain_text import PlainTextOutput

from adapters.terminal.completion import Commands
from adapters.terminal.live import LiveTable, run_live
from adapters.wiring import open_parlor
from bot.support.clock import ManualClock
from bot.support.seeds import SeedsFrom
from tests.games.wrummy.tables import game
from tests.rigs.base import START
from tests.scenarios.wrummy_deals import always_deal


class Printed(StringIO):
    def __init__(self):
        super().__init__()
        self.revealed = asyncio.Event()

    def write(self, text):
        if "Reveal" in text:
            self.revealed.set()
        return super().write(text)


class Terminal:
    def __init__(self, settings, pipe, printed):
        self.settings, self.pipe, self.printed = settings, pipe, printed
        self.clock = ManualClock(START)

    def read(self):
        text = self.printed.getvalue().replace("\r", "").replace("\N{NBSP}", " ")
        self.printed.seek(0)
        self.printed.truncate()
        return text

    @asynccontextmanager
    async def running(self, *, first_game=False):
        self.table = LiveTable(self.clock, "Ann")
        room = self.table.keyboard.room
        async with open_parlor(self.settings, room, self.clock, SeedsFrom(3)) as room.parlor:
            await self.table.open(first_game=first_game)
            yield

    async def type(self, *lines):
        """What the last line brought."""
        for line in lines:
            self.read()
            await self.table.keyboard.enter(line)
        return self.read()

    @property
    def toolbar(self):
        return to_plain_text(self.table.toolbar())


@pytest.fixture
def terminal(settings):
    """Not async, so that the test's own task inherits the session."""
    printed = Printed()
    with create_pipe_input() as pipe, create_app_session(pipe, PlainTextOutput(printed)):
        yield Terminal(settings, pipe, printed)


@pytest.fixture
async def live(terminal):
    async with terminal.running():
        yield terminal


async def test_a_newcomer_plays_with_one_key_and_comes_back_after_ctrl_d(terminal):
    terminal.pipe.send_text("\rstart street\r\x04")
    await run_live(terminal.settings, terminal.clock, SeedsFrom(1), "Ann", first_game=True)
    text = terminal.read()
    assert "[1 or Enter] Go" in text
    assert text.count("│ S │ │ T │") == 1
    assert "start, street" in text
    assert "Your game is saved." in text

    terminal.pipe.send_text("1\r/quit\r")
    await run_live(terminal.settings, terminal.clock, SeedsFrom(1), "Ann", first_game=True)
    text = terminal.read()
    assert "lobby" not in text
    assert "Reveal · Round 1 of 5" in text


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/wo", ["/wow", "/woker"]),
        ("/WOW sta", ["start", "status"]),
        ("/wow start quick rou", ["rounds:"]),
        ("/woker start variant:jr", ["variant:jr6", "variant:jr9"]),
        ("start str", []),
    ],
)
async def test_tab_completes_commands(table, typed, offered):
    completions = Commands(table.parlor.services.slash_commands).get_completions(Document(typed), None)
    assert [completion.text for completion in completions] == offered


async def test_the_clock_runs_down_and_the_reveal_comes_unasked(terminal):
    async with terminal.running(first_game=True):
        await terminal.type("")
        settle = terminal.table.keyboard.room.parlor.tasks.settle
        assert terminal.toolbar.startswith(" 1:00  Round 1 of 5")
        await terminal.clock.advance(55, settle)
        assert terminal.toolbar.startswith(" 0:05 ")
        playing = asyncio.create_task(terminal.table.play())
        await terminal.clock.advance(10, settle)
        await asyncio.wait_for(terminal.printed.revealed.wait(), 20)
        terminal.pipe.send_text("\x03")
        await playing
        assert "Enter: Next round" in terminal.toolbar


async def test_a_stray_enter_does_not_end_a_round(live):
    text = await live.type("/wow start", "/wow go", "start", "")
    assert text == "\nType your move, or the number of a button.\n[1] Done\n"
    assert "There is no button 7 now." in await live.type("7")


async def test_typing_with_no_game_is_always_answered(live):
    assert "/wow start" in await live.type("hello")
    assert "/help" in await live.type("hello")
    assert "/seat Bo Cy" in await live.type("/help")


async def test_menus_take_a_number_a_name_or_a_value(live):
    assert "[3] holdem" in await live.type("/woker start", "/woker options", "1")
    assert "Stud · tally · 10 hands" in await live.type("2")
    assert "Hold 'em · tally" in await live.type("1", "HOLDEM")
    menu = await live.type("3")
    assert "[1]  [2]  [3]" in menu
    assert "[/2] Back" in menu
    assert "2 hands" in await live.type("2")


async def test_a_number_is_a_bet_while_betting(live):
    text = await live.type("/woker start holdem betting", "bo: /woker join", "/woker go")
    assert "Pass the keyboard to bo" in text
    assert "[/1 or Enter] Check  [5] Bet 5  [/2] Bet more…" in await live.type("")
    assert "Pass the keyboard to Ann" in await live.type("7")
    assert "7 to call" in await live.type("")
    assert "Your whole bet, from 14 to 195" in await live.type("/2")
    assert "Nothing was sent." in await live.type("")
    assert "23 to call" in await live.type("/2", "30", "")


async def test_a_family_takes_turns_and_sees_only_its_own_cards(live):
    assert "Players: Ann, Bo" in await live.type("/woker start jr6", "/seat Bo")
    anns = await live.type("")
    assert anns.count("Your cards: ") == 1
    assert "Pass the keyboard to Bo" in await live.type("keep")
    bos = await live.type("")
    assert "Your cards: U X I E M Y" in anns
    assert "Your cards: " in bos
    assert "U X I E M Y" not in bos
    assert "Pass the keyboard to Ann" in await live.type("keep", "1")
    assert "mix" in await live.type("", "mix")
    assert "Showdown" in await live.type("1")
    assert "Hand 2 of 10" in await live.type("")


async def test_wrummy_takes_columns_as_numbers_and_waits_for_a_return(terminal):
    async with terminal.running():
        board = await terminal.type("/wrummy start")
        assert "│ T │  │ S │  │ N │  │ I │" in board
        assert "* rare" not in board
        assert "[w] T from W" in await terminal.type("f2", "6")
        assert "[/1 or Enter] Play SET" in await terminal.type("W")
        assert "75 to go" in await terminal.type("")
    async with terminal.running():
        assert "│ T │  │ T │  │ N │  │ I │" in terminal.read()
        assert "Stock 70" in await terminal.type("1")


async def test_nothing_says_to_press_a_button_that_is_hidden(terminal):
    async with terminal.running():
        for line in ("/wrummy start", "/wrummy resume"):
            board = await terminal.type(line)
            assert "76 to go" in board
            assert "DM" not in board
            assert "Play here" not in board
        lobby = await terminal.type("/wow start")
        assert "\nAnn presses Go when everyone is in." in lobby
        assert "Join" not in lobby


async def test_a_column_that_cannot_continue_a_word_says_why(terminal):
    async with terminal.running():
        await terminal.type("/wrummy start", "f2", "1")
        assert "Column 1 has too few cards" in await terminal.type("1")


async def test_a_columns_number_never_takes_a_word_back(terminal, monkeypatch):
    always_deal(monkeypatch, game("j|x", "ovvv"))
    async with terminal.running():
        assert "[/1 or Enter] Play OX  [/2] Take back" in await terminal.type("/wrummy start", "4", "1", "1")
        assert "No word starts with OXV." in await terminal.type("2")
