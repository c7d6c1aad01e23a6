"""Plays a tour: a script for the tests' rigs, in which each line is timed.

Beyond the lines of docs/terminal.md:

- `all` is each player, and `guests` all but ann. `table` and `company` are the same for WOKER's eight seats.
- `next` is whoever is to bet, and `betting` each of them until the round ends.
- A paragraph with {game} or {title} in it is played once for WOW and once for WOKER.
- `restart` kills the bot for five minutes, and `strand` puts ann's game in a language that has no pack.
- {list}, {word}, {invented} and {card} are filled in. {first} is the first button that ann last saw.
- A press that ends in ? is made only if the button is there.
- A line that ends in `# untimed` waits for Wrummy's solver, or for days.
"""

import gc
import re
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from time import perf_counter

from adapters.settings import Settings
from adapters.terminal.room import Shown
from benchmarks.harness.hall import sitting_of
from benchmarks.harness.history import careers, write_history
from benchmarks.harness.report import fresh
from bot.chat.events import Request
from bot.commands.declaration import Answer, Command
from bot.core.invocation import Invocation
from bot.core.job import Job
from games import woker
from games.common import Refusal
from games.words.load import load_lexicon
from tests.rigs.base import Rig
from tests.rigs.terminal import TerminalRig

WOKER_SEATS = 8
_INVENTED = 30  # Enough allowed words that the settings need a button for them all.

type Step = tuple[int, str]  # A line's number in its file, and the line.


def steps(file: Path) -> Iterator[Step]:
    first = 1
    for paragraph in file.read_text().split("\n\n"):
        lines = paragraph.split("\n")
        for game in ("wow", "woker")[: 2 if re.search("{game}|{title}", paragraph) else 1]:
            for number, line in enumerate(lines, first):
                if line[:1].isalpha():
                    yield number, line.replace("{game}", game).replace("{title}", game.upper())
        first += len(lines) + 1


@cache
def _fitting() -> list[str]:
    return [word for word in load_lexicon().words() if re.fullmatch("s...+t", word)]


class NotingRig(TerminalRig):
    """Keeps the action of every button that it shows."""

    def __init__(self, settings: Settings, seed: int) -> None:
        super().__init__(settings, seed)
        self.actions = set()

    def _show(self, shown: Shown) -> None:
        self.actions |= {button.action for row in shown.screen.buttons for button in row}
        super()._show(shown)


class Tour:
    def __init__(self, rig: Rig, players: int, words: int, veterans: int) -> None:
        self._rig, self._words, self._veterans, self._random = rig, words, veterans, fresh()
        self._names = ["ann", "bob", *(f"player{number}" for number in range(2, players))]
        self._first: Request | None = None
        self._is_press = False
        self.times: list[tuple[float, Step]] = []  # In ms, for whichever player the line took longest.
        self.commands: set[str] = set()
        self.run: set[str] = set()  # The commands that have run without a refusal.
        self.pressed: set[str] = set()  # Those of them that a button, menu or form ran.

    async def take(self, file: Path) -> None:
        rig = self._rig
        self._watch_commands()
        await rig.play("ann: /parlor help")
        for game in rig.parlor.services.offered:
            past = careers(self._veterans, self._random)
            await rig.parlor.engine.run(partial(write_history, self._first.server, game.name, past))
        for step in steps(file):
            if step[1] == "restart":
                await rig.restart("wait 300")
                self._watch_commands()
                continue
            if step[1] == "strand":
                await rig.parlor.engine.run(self._strand)
                continue
            act = step[1].removesuffix(" # untimed")
            times = [await self._timed(line, step) async for line in self._lines(act.removesuffix("?"))]
            if act == step[1] and any(times):
                self.times.append((max(times), step))
            await rig.wait(1)  # Or the bot would hold posts back, to keep within Discord's rate limit.

    async def _timed(self, line: str, step: Step) -> float:
        """0 for a press whose button is not there, and need not be."""
        self._is_press = bool(re.match(r"\w+ (press|pick|form):", line))
        gc.freeze()  # Or a sweep of the stand-ins' own objects would fall on some act at random.
        began = perf_counter()
        try:
            await self._rig.play(line)
        except Refusal as refusal:
            if step[1].endswith("?"):
                return 0
            raise SystemExit(f"The tour is stuck at {step}: {refusal} After: {self._rig.log[-3:]}") from None
        took = 1000 * (perf_counter() - began)
        await self._rig.wait(0.25)
        return took

    async def _strand(self, job: Job) -> None:
        table = await job.tables.of_person(self._first.person.id)
        table.options |= {"language": "xx"}
        await job.tables.save(table, None)

    def _watch_commands(self) -> None:
        for group in self._rig.parlor.services.groups.values():
            self.commands |= {f"{group.name} {command.name}" for command in group.commands}
            group.commands[:] = [replace(c, run=partial(self._run, c)) for c in group.commands]

    async def _run(self, command: Command, invocation: Invocation) -> Answer:
        self._first = self._first or invocation.request
        answer = await command.run(invocation)
        self.run.add(invocation.line)
        if self._is_press:
            self.pressed.add(invocation.line)
        return answer

    async def _lines(self, line: str) -> AsyncIterator[str]:
        who, act = re.fullmatch(r"(\w+)(.*)", line).groups()
        names, seats = self._names, self._names[:WOKER_SEATS]
        groups = {"all": names, "guests": names[1:], "table": seats, "company": seats[1:]}
        if who not in ("next", "betting"):
            for name in groups.get(who, [who]):
                yield name + await self._filled(act)
            return
        while open_table := await sitting_of(self._rig.parlor, self._first.person.id):
            if open_table.state.stage is not woker.Stage.BETTING:
                return
            yield open_table.name(open_table.phase.players[0]) + act
            if who == "next":
                return

    async def _filled(self, act: str) -> str:
        words, card = self._random.sample(_fitting(), self._words), ""
        if "{card}" in act:
            player = self._first.person.id
            card = woker.view((await sitting_of(self._rig.parlor, player)).state, player).own.cards[0]
        invented = " ".join(f"zorb{word}" for word in _fitting()[:_INVENTED])
        first = self._rig.log.last("ann").buttons[0] if "{first}" in act else ""
        return act.format(list=" ".join(words), word=words[0], card=card, invented=invented, first=first)
