"""Runs a script, and prints each screen as text or JSON."""

import json
import time
from collections.abc import Callable, Iterable
from itertools import chain

from adapters.config import Settings
from adapters.terminal import script
from adapters.terminal.render import as_text, printable
from adapters.terminal.room import Room, Shown
from adapters.wiring import open_parlor
from bot.clock import ManualClock
from bot.phrases import tidy_person
from games.common import Refusal


async def run_script(
    settings: Settings,
    lines: Iterable[str],
    new_seed: Callable[[], int],
    write: Callable[[str], None],
    *,
    as_json: bool,
) -> None:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if not script.is_blank(line))
    first = next(numbered, (0, "wait 0"))
    now = float(int(time.time()))
    starts_at = _moment(*first, now) if first[1].lstrip().lower().startswith("at ") else None
    clock = ManualClock(now if starts_at is None else starts_at)

    def show(shown: Shown) -> None:
        to = tidy_person(shown.viewer, room.parlor.house.lexicon).name if shown.viewer else "channel"
        write(_format(to, shown, clock.now(), as_json=as_json))

    room = Room(clock, show)
    async with open_parlor(settings, room, clock, new_seed) as room.parlor:
        parlor = room.parlor
        settle = parlor.tasks.settle
        if starts_at is None:  # An earlier script's clock may have run ahead of the real one.
            last = await parlor.engine.run(lambda work: work.tables.last_touched())
            await clock.advance(max(0, (last or 0) - now), settle)
        await parlor.start()
        await settle()
        await parlor.connected()
        for number, line in chain([first], numbered):
            until = _moment(number, line, clock.now())
            if until is None:
                try:
                    await script.act(room, line)
                except Refusal as refusal:
                    raise Refusal(f"Line {number}: {refusal}") from None
            elif until < clock.now():
                raise Refusal(f"Line {number}: that time has passed, and the clock cannot go back.")
            await clock.advance(0 if until is None else until - clock.now(), settle)


def _moment(number: int, line: str, now: float) -> float | None:
    try:
        return script.moment(line, now)
    except Refusal as refusal:
        raise Refusal(f"Line {number}: {refusal}") from None


def _format(to: str, shown: Shown, now: float, *, as_json: bool) -> str:
    text = as_text(shown.screen, now)
    labels = [printable(button.label) for row in shown.screen.buttons for button in row]
    if as_json:
        return json.dumps(
            {"to": to, "text": text, "buttons": labels, "alt": None, "at": now}, ensure_ascii=False
        )
    buttons = ["  ".join(f"[{label}]" for label in labels)] if labels else []
    return "\n".join([f"── {to if shown.viewer is None else f'to {to}'}", text, *buttons, ""])
