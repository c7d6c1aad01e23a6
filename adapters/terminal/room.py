"""The terminal as a platform: it keeps the messages on show, and turns what people do into events."""

import secrets
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, Literal
from unicodedata import normalize

from adapters.for_platforms import (
    Button,
    Capabilities,
    Clock,
    Form,
    Message,
    MessageGone,
    Parlor,
    Person,
    Post,
    Refusal,
    Reply,
    Request,
    Role,
    Screen,
    notice,
    pressed,
)
from adapters.terminal.escapes import printable

SERVER = "terminal:server"
CHANNEL = "terminal:#channel"
_KEPT_MESSAGES = 2000
_LONGEST_NAME = 500  # Normalising a longer run of accents would be slow.


@dataclass(eq=False)
class Shown:
    id: str
    screen: Screen
    viewer: Person | None  # None for the channel.
    in_dm: bool = False
    copy: bool = False
    came_as: Literal["post", "reply", "in place", "edit"] = "post"
    silent: bool = False
    position: int = field(default_factory=time.time_ns)  # Orders the messages of one run and the next.


class Room:
    capabilities = Capabilities(
        "terminal",
        max_length=100_000,
        in_order=True,
        events_a_minute=None,
        misses_dms=False,
        edits_verdicts=False,
        lasting_replies=True,
    )
    parlor: Parlor

    def __init__(self, clock: Clock, show: Callable[[Shown], None]) -> None:
        self.clock = clock
        self._show = show
        self._messages: deque[Shown] = deque(maxlen=_KEPT_MESSAGES)
        self._opened = time.time_ns()
        self._people: dict[str, Person] = {}
        self._moderator: str | None = None
        self._forms: dict[str, tuple[Form, bool]] = {}  # With whether it was opened in a DM.
        self._last_dm: dict[str, Message] = {}

    # What people do.

    def person(self, name: str) -> Person:
        """Names differ by more than case. The first person to speak is a moderator."""
        person = self.person_named(name)
        self._moderator = self._moderator or person.id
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
        """The newest button that they can see with that label, or else whose label starts so.

        Failing that, it is looked for one press away, behind the "…" buttons of their newest screen.
        """
        in_sight = [(button, shown) for shown in self.visible(person) for button in _buttons(shown.screen)]
        found = _labelled(label, in_sight)
        if found is None and in_sight:
            found = _labelled(label, await self._behind_menus(person, in_sight[0][1]))
        if found is None:
            raise Refusal(f"{person.name} can see no button called “{label}”.")
        await self.push(person, found[0].action, found[1])

    async def push(self, person: Person, action: str, shown: Shown, text: str | None = None) -> None:
        """One of that screen's buttons, or with text its menu."""
        if action:  # A link button has none, and its address is in the screen's text.
            await self._ask(pressed(action, text, **self._origin(person, in_dm=shown.in_dm)), shown)

    async def pick(self, person: Person, values: str) -> None:
        """From the newest menu that they can see: the values, or one option's label."""
        for shown in self.visible(person):
            if picker := shown.screen.picker:
                named = {label.casefold(): value for value, label in reversed(picker.options)}
                await self.push(person, picker.action, shown, named.get(values.casefold(), values))
                return
        raise Refusal(f"{person.name} can see no menu.")

    async def fill_in(self, person: Person, text: str) -> None:
        if person.id not in self._forms:
            raise Refusal(f"{person.name} has no form open. Press its button first.")
        form, in_dm = self._forms.pop(person.id)
        await self._ask(pressed(form.action, text, **self._origin(person, in_dm=in_dm)))

    def form_of(self, person: Person) -> Form | None:
        return self._forms[person.id][0] if person.id in self._forms else None

    def close_form(self, person: Person) -> None:
        self._forms.pop(person.id, None)

    def remember(self, posts: Sequence[Post], people: Sequence[Person]) -> list[Shown]:
        """Takes these as the last messages from before this run."""
        self._people = {person.id: person for person in people} | self._people
        remembered = [replace(self._shown(post, ""), position=self._opened) for post in posts]
        self.put_back(remembered)
        return remembered

    def put_back(self, earlier: Iterable[Shown]) -> None:
        if messages := [*earlier]:
            in_order = sorted([*messages, *self._messages], key=attrgetter("position"))
            self._messages = deque(in_order, maxlen=_KEPT_MESSAGES)

    def newest_first(self) -> Iterator[Shown]:
        return reversed(self._messages)

    def names_anyone(self, button: Button) -> bool:
        return any(
            f" {person.name} " in f" {button.label} " or person.id in button.action
            for person in self._people.values()
        )

    def visible(self, person: Person) -> Iterator[Shown]:
        """Newest first."""
        return (s for s in self.newest_first() if s.viewer is None or s.viewer.id == person.id)

    def notify(self, person: Person, text: str) -> None:
        self._show(Shown("", notice(text), person))

    # What the core asks of a platform.

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        self._add(self._shown(post, nonce))
        return nonce

    async def edit(self, post: Post, message: str) -> None:
        shown = next((shown for shown in self._messages if shown.id == message), None)
        if shown is None:
            raise MessageGone
        self._messages.remove(shown)
        self._add(replace(self._shown(post, message), came_as="edit"))

    async def history(self, person: Person, since: float) -> None:
        """Nobody can type at a terminal table that is not running."""

    def person_named(self, text: str) -> Person:
        name = normalize("NFC", printable(text).strip()[:_LONGEST_NAME]).strip().removeprefix("@")
        return Person(f"terminal:@{name.casefold()}", name)

    def role_named(self, text: str) -> Person:
        name = self.person_named(text).name
        return Person(f"terminal:role:{name.casefold()}", name)

    async def _behind_menus(self, person: Person, shown: Shown) -> list[tuple[Button, Shown]]:
        """The buttons that a screen's "…" buttons lead to. Pressing those changes nothing."""
        behind = []
        for menu in _buttons(shown.screen):
            if menu.action and menu.label.endswith("…"):
                request = pressed(menu.action, **self._origin(person, in_dm=shown.in_dm))
                if isinstance(answer := await self.parlor.request(request), Reply):
                    behind += [(button, shown) for button in _buttons(answer.screen)]
        return behind

    def _shown(self, post: Post, message: str) -> Shown:
        viewer = post.only or (None if post.to == CHANNEL else post.to)
        person = self._people.get(viewer, Person(viewer, viewer.partition("@")[2])) if viewer else None
        return Shown(
            message, post.screen, person, in_dm=post.to != CHANNEL, copy=post.copy, silent=post.silent
        )

    def _origin(self, person: Person, *, in_dm: bool) -> dict[str, Any]:
        where = {} if in_dm else {"server": SERVER, "channel": CHANNEL}
        return {
            "key": secrets.token_hex(8),
            "at": self.clock.now(),
            "person": person,
            "role": Role.MODERATOR if person.id == self._moderator else Role.MEMBER,
        } | where

    async def _ask(self, request: Request, source: Shown | None = None) -> None:
        answer = await self.parlor.request(request)
        if isinstance(answer, Form):
            self._forms[request.person.id] = answer, request.channel is None
            prompt = Screen(answer.title, [*answer.body, (f"{answer.label}: {answer.value}",)])
            self._show(Shown("", prompt, request.person))
            return
        if answer.screen.is_empty:
            return
        if answer.in_place and source and source in self._messages:
            self._messages.remove(source)
        reply = Shown(request.key, answer.screen, request.person, in_dm=request.channel is None)
        self._add(replace(reply, came_as="in place" if answer.in_place else "reply"))

    def _add(self, shown: Shown) -> None:
        self._messages.append(shown)
        self._show(shown)


def _buttons(screen: Screen) -> list[Button]:
    return [button for row in screen.buttons for button in row]


def _labelled(label: str, buttons: Sequence[tuple[Button, Shown]]) -> tuple[Button, Shown] | None:
    wanted = label.casefold()
    starting = [pair for pair in buttons if wanted and pair[0].label.casefold().startswith(wanted)]
    return min(starting, key=lambda pair: pair[0].label.casefold() != wanted, default=None)
