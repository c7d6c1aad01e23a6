"""Checks that reading typed text costs in step with its length: `python -m benchmarks.typing_cost [WAY...]`.

Each way of typing something (a DM at each kind of table, a form, a name, every command's options, a script's
line) is given texts of many awkward shapes, at one length and at four times that. Reading in step with length
takes four times as long, and a reader that goes back over its text takes sixteen.
"""

import asyncio
import gc
import re
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, product
from tempfile import TemporaryDirectory
from time import process_time

from adapters.discord import render as discord_render
from adapters.settings import Settings
from adapters.slack import incoming as slack_incoming
from adapters.slack import render as slack_render
from adapters.terminal import script
from adapters.terminal.room import Room
from adapters.wiring import open_parlor
from benchmarks.harness.report import SEED, fresh, report
from bot.chat import paging
from bot.chat.events import Person, Request, Role
from bot.chat.screen import notice
from bot.support.clock import ManualClock
from bot.support.seeds import SeedsFrom
from games.common import Refusal

LONG = 40_000
_NOISE_MS = 25  # A reading that is quicker than this at full length is not looked at again.
_PIECES = (
    *(
        "\u0301\u0316",
        "\u0301",
        "\u200b",
        "\ufdfa",
        "👍",
        "é",
        "a",
        "w",
        "1",
        "a ",
        "1 ",
        "f1",
        "a.",
        "a-",
        "a'",
    ),
    *(" ", "\n", " \n", ".", ",", "-", ":", "a:", "!", "*", "`", "<", "<@", '"', "“ ", "&", "? ", "n i "),
    *("on ", "!done ", "1:", "+1", "keep ", "http://"),
)
_MIXED = 8  # Further shapes, made of random pairs of the pieces.
_SCENES = {  # What is played first, and so what the DM or form is read as.
    "with no game": [],
    "in WOW": ["/wow start lenient", "/wow bot", "/wow go"],
    "in an exchange": ["/woker start", "/woker go"],
    "on a betting turn": ["/woker start betting", "/woker bot", "/woker go"],
    "in a WOKER hand": ["/woker start stud", "/woker go"],
    "in Wrummy": ["/wrummy daily"],
}

Reader = Callable[[str], Awaitable[object]]
Setup = Callable[[], Awaitable[Reader]]


class Typists:
    """Each reading has a person and a channel of its own, so that none finds its list full or closed."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._numbers = count()

    def ways(self) -> Iterator[tuple[str, Setup]]:
        for scene, lines in _SCENES.items():
            yield f"a DM {scene}", partial(self._dm, lines)
        yield "the form in WOW", partial(self._command, "/wow words", _SCENES["in WOW"], "text")
        yield "the form in Wrummy", partial(self._command, "/wrummy move", _SCENES["in Wrummy"], "text")
        yield "a name", self._name
        for line in ("/", "/wow ", "/parlor settings allow ", "/parlor settings timezone ", "/wow start "):
            yield line.strip(), partial(self._command, line)
        yield "/parlor settings defaults", partial(self._command, "/parlor settings defaults wow ")
        for group in self._room.parlor.services.slash_commands:
            for command in group.listed:
                line = f"/{group.name} {command.name}"
                free = [option.name for option in command.options if option.kind in ("text", "word")]
                if free:
                    yield f"{line}, typed", partial(self._command, f"{line} ")
                for option in free:
                    yield f"{line} {option}:", partial(self._command, line, (), option)
        for name, read in _FUNCTIONS.items():
            yield name, partial(self._function, read)

    async def _ask(self, person: Person, line: str, **given: str) -> None:
        server = "wrummy" if line.startswith("/wrummy") else person.id  # So that one daily deal does for all.
        request = Request(
            key=str(next(self._numbers)), at=self._room.clock.now(), person=person,
            line=line, given=dict(given),
            server=f"terminal:{server}", channel=f"terminal:#{person.id}", role=Role.MODERATOR,
        )  # fmt: skip
        await self._room.parlor.request(request)
        await self._room.parlor.tasks.settle()

    async def _seated(self, lines: list[str]) -> Person:
        person = self._room.person(f"typist{next(self._numbers):06}")
        for line in lines:
            await self._ask(person, line)
        return person

    async def _dm(self, lines: list[str]) -> Reader:
        return partial(self._room.dm, await self._seated(lines))

    async def _command(self, line: str, lines: list[str] = (), option: str = "") -> Reader:
        person = await self._seated(lines)
        return lambda text: (
            self._ask(person, line, **{option: text}) if option else self._ask(person, line + text)
        )

    async def _name(self) -> Reader:
        person = await self._seated([])
        return lambda text: self._ask(Person(person.id, text), "/wow start")

    async def _function(self, read: Callable[[str], object]) -> Reader:
        async def reader(text: str) -> None:
            with suppress(Refusal):
                read(text)

        return reader


_FUNCTIONS: dict[str, Callable[[str], object]] = {
    "a script's line": lambda text: (script.is_act(text), script.moment(f"wait {text}:", 0)),
    "a name in a script": lambda text: Room.person_named(None, text),
    "a Slack message": lambda text: slack_incoming.typed(text, "T"),
    "paging": lambda text: paging.paginate(notice(text), 2000, "key"),
    "escaping for Discord": lambda text: discord_render.content(notice(text)),
    "escaping for Slack": lambda text: slack_render.message(notice(text), 0, None),
}


async def _milliseconds(setup: Setup, shape: tuple[str, str], length: int) -> float:
    start, piece = shape
    read, text = await setup(), f"{start}{piece * (length // len(piece) - 1)}z"
    began = process_time()
    await read(text)
    return (process_time() - began) * 1000


async def _measure(room: Room, only: str) -> None:
    random = fresh()
    pieces = [*_PIECES, *("".join(random.sample(_PIECES, 2)) for _ in range(_MIXED))]
    for way, setup in Typists(room).ways():
        if not re.search(only, way):
            continue
        await _milliseconds(setup, ("", "a "), 100)  # Loads whatever the first reading needs.
        times = {shape: await _milliseconds(setup, shape, LONG) for shape in product(("", "a"), pieces)}
        growths = [
            (time / max(await _milliseconds(setup, shape, LONG // 4), _NOISE_MS / 4), time, shape)
            for shape, time in times.items()
            if time > _NOISE_MS or time == max(times.values())
        ]
        growth, _, shape = max(growths)
        note = f"with {shape!a}; the slowest of all took {max(times.values()):.0f} ms"
        report(f"{way}: growth", growth, "times", under=8, note=note)
        gc.collect()


async def main() -> None:
    gc.disable()  # A collection would be taken for a slow reading.
    with TemporaryDirectory() as folder:
        settings = Settings()
        settings.database.url = f"sqlite:///{folder}/typing.db"
        room = Room(ManualClock(1_800_000_000), lambda _shown: None)
        async with open_parlor(settings, room, room.clock, SeedsFrom(SEED)) as room.parlor:
            await room.parlor.start()
            await room.parlor.connected()
            await _measure(room, "|".join(sys.argv[1:]))


if __name__ == "__main__":
    asyncio.run(main())
