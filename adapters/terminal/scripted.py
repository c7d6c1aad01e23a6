"""Runs a script, and prints each screen as text or JSON."""

import json
import time
from collections.abc import Callable, Iterable

from adapters.for_platforms import Job, ManualClock, Person, Refusal, Settings, open_parlor, seen, tidy_person
from adapters.terminal import script
from adapters.terminal.escapes import printable, uncoloured
from adapters.terminal.kept_buttons import KeptButtons
from adapters.terminal.render import as_text
from adapters.terminal.restore import restore
from adapters.terminal.room import Room, Shown

_CLOCK = "script clock"  # The mark that holds the time of a script's last line.


class _Player:
    """Plays a script's lines. Its screens are kept until the line has had all its effects."""

    def __init__(self, *, as_json: bool) -> None:
        self._clock = ManualClock(0)
        self.room = Room(self._clock, self._show)
        self.screens: list[str] = []
        self._as_json = as_json
        self._started = False
        self._recalled: set[str] = set()
        self._buttons = KeptButtons(self.room)
        self._shown_to: set[Person | None] = set()  # Since the buttons were last saved.

    async def play(self, line: str) -> None:
        if not self._started:
            await self._start(line)
        until = script.moment(line, self._clock.now())
        if until is None:
            person = script.speaker(self.room, line)
            if person.id not in self._recalled:
                self._recalled.add(person.id)
                await restore(self.room, person)
                await self._buttons.load(person)
            await script.act(self.room, line)
        elif until < self._clock.now():
            raise Refusal("that time has passed, and the clock cannot go back.")
        await self._go_to(until or self._clock.now())
        viewers, self._shown_to = self._shown_to, set()
        await self._buttons.save(viewers)
        if until:
            await self.room.parlor.engine.run(_note_time)

    async def _start(self, line: str) -> None:
        """At the first line's `at`, or else now, unless an earlier script's clock has run ahead of now."""
        parlor = self.room.parlor
        start = script.moment(line, 0) if line.split()[0].lower() == "at" else None
        if start is None:
            start = max(int(time.time()), await parlor.engine.run(_last_time))
        await self._go_to(start)
        await restore(self.room)
        await self._buttons.load(None)
        await parlor.start()
        await parlor.tasks.settle()
        await parlor.connected()
        await parlor.tasks.settle()
        self._started = True

    async def _go_to(self, moment: float) -> None:
        await self._clock.advance(moment - self._clock.now(), self.room.parlor.tasks.settle)

    def _show(self, shown: Shown) -> None:
        self._shown_to.add(shown.viewer)
        screen, now = shown.screen, self._clock.now()
        to = tidy_person(shown.viewer, self.room.parlor.services.lexicon).name if shown.viewer else "channel"
        text = as_text(screen, now)
        labels = [printable(button.label) for row in screen.buttons for button in row]
        if self._as_json:
            alt = screen.picture.alt if screen.picture else None
            record = {"to": to, "text": text, "buttons": labels, "alt": alt, "at": now}
            self.screens.append(json.dumps(record, ensure_ascii=False))
        else:
            buttons = ["  ".join(f"[{label}]" for label in labels)] if labels else []
            self.screens.append("\n".join([f"── {f'to {to}' if shown.viewer else to}", text, *buttons, ""]))


async def _note_time(job: Job) -> None:
    await seen.mark_again(job.connection, _CLOCK, job.now)


async def _last_time(job: Job) -> float:
    """The time that earlier runs reached."""
    marks = await seen.marked(job.connection, [_CLOCK])
    return max(marks.get(_CLOCK, 0), await job.tables.last_touched() or 0)


async def run_script(
    settings: Settings,
    lines: Iterable[str],
    new_seed: Callable[[], int],
    write: Callable[[str], None],
    *,
    as_json: bool,
) -> None:
    """Each line is answered before the next is read."""
    player = _Player(as_json=as_json)
    room = player.room
    async with open_parlor(settings, room, room.clock, new_seed) as room.parlor:
        for number, line in enumerate(map(uncoloured, lines), 1):
            if script.is_blank(line):
                continue
            try:
                await player.play(line)
            except Refusal as refusal:
                raise Refusal(f"Line {number}: {refusal}") from None
            finally:
                if player.screens:
                    write("\n".join(player.screens))
                    player.screens.clear()
