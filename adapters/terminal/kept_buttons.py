"""Keeps a script's buttons in the database, so that a later run can press them.

No text is kept. Each person's buttons, and the channel's, are stored as their pages are, and so are erased
and pruned with those.
"""

from collections.abc import Iterable
from functools import partial

from msgspec import json
from sqlalchemy import select

from adapters.for_platforms import Job, Person, Screen, key_prefix
from adapters.terminal.room import CHANNEL, Room, Shown
from bot.storage.schema import stored_pages
from bot.storage.sql.upsert import replacing


class _Kept(Screen, frozen=True):
    """A message, of which only the buttons are left."""

    id: str = ""
    in_dm: bool = False
    position: int = 0


class KeptButtons:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._saved: dict[str, list[_Kept]] = {}  # By address, for each that has been loaded.

    async def load(self, viewer: Person | None) -> None:
        """Puts back what earlier runs showed this person, or with None the channel."""
        if (address := _address(viewer)) not in self._saved:
            self._saved[address] = kept = await self._room.parlor.engine.run(partial(_read, address))
            self._room.put_back(
                Shown(each.id, Screen(buttons=each.buttons), viewer, each.in_dm, position=each.position)
                for each in kept
            )

    async def save(self, viewers: Iterable[Person | None]) -> None:
        changed = {}
        for viewer in viewers:
            await self.load(viewer)
            if (kept := self._pressable(address := _address(viewer))) != self._saved[address]:
                changed[address] = self._saved[address] = kept
        if changed:
            await self._room.parlor.engine.run(partial(_write, changed))

    def _pressable(self, address: str) -> list[_Kept]:
        """The newest button with each label. One that names a person is left out, as they may be erased."""
        labels, kept = set[str](), []
        for shown in self._room.newest_first():
            if shown.id and _address(shown.viewer) == address:
                buttons = [
                    button
                    for row in shown.screen.buttons
                    for button in row
                    if button.action and button.label not in labels and not self._room.names_anyone(button)
                ]
                if buttons:
                    labels.update(button.label for button in buttons)
                    kept.append(
                        _Kept(buttons=[buttons], id=shown.id, in_dm=shown.in_dm, position=shown.position)
                    )
        return kept


def _address(viewer: Person | None) -> str:
    return viewer.id if viewer else CHANNEL


def _key(address: str) -> str:
    return f"{key_prefix(address)}-buttons"


async def _read(address: str, job: Job) -> list[_Kept]:
    data = await job.connection.scalar(select(stored_pages.c.data).where(stored_pages.c.key == _key(address)))
    return json.decode(data, type=list[_Kept]) if data else []


async def _write(by_address: dict[str, list[_Kept]], job: Job) -> None:
    for address, kept in by_address.items():
        row = {"key": _key(address), "at": job.now, "data": json.encode(kept)}
        await job.connection.execute(replacing(stored_pages), row)
