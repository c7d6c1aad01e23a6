"""The terminal as a platform: it keeps the messages on show, and turns what people do into events."""

import secrets
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from bot.clock import Clock
from bot.courier import MessageGone, Post, Traits
from bot.events import Message, Person, Request, pressed
from bot.parlor import Parlor
from bot.screen import Button, Form, Screen, notice
from games.common import Refusal

SERVER = "terminal:server"
CHANNEL = "terminal:#channel"
_KEPT_MESSAGES = 2000


@dataclass
class Shown:
    id: str
    screen: Screen
    viewer: Person | None  # None for the channel.
    in_dm: bool = False
    copy: bool = False


class Room:
    traits = Traits("terminal", room=100_000, in_order=True)
    parlor: Parlor

    def __init__(self, clock: Clock, show: Callable[[Shown], None]) -> None:
        self.clock = clock
        self._show = show
        self._messages: deque[Shown] = deque(maxlen=_KEPT_MESSAGES)
        self._people: dict[str, Person] = {}
        self._forms: dict[str, Form] = {}
        self._last_dm: dict[str, Message] = {}

    # What people do.

    def person(self, name: str) -> Person:
        """Names differ by more than case. The first person to speak is a moderator."""
        person = self.person_named(name)
        return self._people.setdefault(person.id, person)

    async def command(self, person: Person, line: str) -> None:
        await self._ask(Request(line=line, **self._origin(person, in_dm=False)))

    async def dm(self, person: Person, text: str) -> None:
        self._last_dm[person.id] = message = Message(person, secrets.token_hex(8), self.clock.now(), text)
        await self.parlor.message(message)

    async def change_dm(self, person: Person, text: str | None) -> None:
        """Edits their last DM, or with no text deletes it."""
        last = self._last_dm.get(person.id)
        if last is None:
            raise Refusal(f"{person.name} has sent no DM.")
        # Two changes at one instant of a scripted clock must still differ.
        at = max(self.clock.now(), (last.changed_at or 0) + 1e-6)
        self._last_dm[person.id] = message = Message(person, last.id, last.sent_at, text, at)
        await self.parlor.message(message)

    async def press(self, person: Person, label: str) -> None:
        """The newest button with that label that they can see, or else whose label starts so."""
        wanted = label.casefold()
        buttons = [(b, shown) for shown in self.visible(person) for row in shown.screen.buttons for b in row]
        matches = [pair for pair in buttons if pair[0].label.casefold() == wanted] or [
            pair for pair in buttons if pair[0].label.casefold().startswith(wanted)
        ]
        if not (wanted and matches):
            raise Refusal(f"{person.name} can see no button called “{label}”.")
        await self.push(person, *matches[0])

    async def push(self, person: Person, button: Button, shown: Shown) -> None:
        await self._ask(pressed(button.action, **self._origin(person, in_dm=shown.in_dm)), shown)

    async def pick(self, person: Person, values: str) -> None:
        for shown in self.visible(person):
            if picker := shown.screen.picker:
                await self._ask(
                    pressed(picker.action, values, **self._origin(person, in_dm=shown.in_dm)), shown
                )
                return
        raise Refusal(f"{person.name} can see no menu.")

    async def fill_in(self, person: Person, text: str) -> None:
        form = self._forms.pop(person.id, None)
        if form is None:
            raise Refusal(f"{person.name} has no form open. Press its button first.")
        await self._ask(pressed(form.action, text, **self._origin(person, in_dm=False)))

    def visible(self, person: Person) -> Iterator[Shown]:
        """Newest first."""
        return (s for s in reversed(self._messages) if s.viewer is None or s.viewer.id == person.id)

    def notify(self, person: Person, text: str) -> None:
        self._show(Shown("", notice(text), person))

    # What the core asks of a platform.

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        viewer = post.only or (None if post.to == CHANNEL else post.to)
        person = (
            None if viewer is None else self._people.get(viewer, Person(viewer, viewer.partition("@")[2]))
        )
        self._add(Shown(nonce, post.screen, person, in_dm=post.to != CHANNEL, copy=post.copy))
        return nonce

    async def edit(self, post: Post, message: str) -> None:
        shown = next((shown for shown in self._messages if shown.id == message), None)
        if shown is None:
            raise MessageGone
        self._messages.remove(shown)
        await self.send(post, message, None)

    async def history(self, person: Person, since: float) -> None:
        """Nobody can type at a terminal table that is not running."""

    def person_named(self, text: str) -> Person:
        name = text.strip().removeprefix("@")
        return Person(f"terminal:@{name.casefold()}", name)

    def _origin(self, person: Person, *, in_dm: bool) -> dict[str, Any]:
        where = {} if in_dm else {"server": SERVER, "channel": CHANNEL}
        moderator = person.id == next(iter(self._people))
        return {
            "key": secrets.token_hex(8),
            "at": self.clock.now(),
            "person": person,
            "moderator": moderator,
        } | where

    async def _ask(self, request: Request, source: Shown | None = None) -> None:
        answer = await self.parlor.request(request)
        if isinstance(answer, Form):
            self._forms[request.person.id] = answer
            prompt = Screen(answer.title, [(f"{answer.label}: {answer.value}",)])
            self._show(Shown("", prompt, request.person))
            return
        if answer.in_place and source and source in self._messages:
            self._messages.remove(source)
        self._add(Shown(request.key, answer.screen, request.person, in_dm=request.channel is None))

    def _add(self, shown: Shown) -> None:
        self._messages.append(shown)
        self._show(shown)
