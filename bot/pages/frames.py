"""What a page and the bot say to each other, as JSON. adapters/web/static/frames.d.ts says the same.

A page's first frame is its token, as plain text. Every later one is a `Move`.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.chat.screen import Button, Form, Line, Screen


class Move(Struct, frozen=True):
    """Typed text, or with an `action`, a press. A page sends it again until it has been answered."""

    key: str
    text: str | None = None  # With an `action`, what was typed in its form or picked in its menu.
    action: str | None = None
    table: str | None = None  # The table and step at which the text was typed.
    step: int | None = None


class Player(Struct, frozen=True, omit_defaults=True):
    """A seat in a lobby."""

    name: str
    detail: str = ""
    you: bool = False
    host: bool = False


class Clock(Struct, frozen=True):
    ends: float  # By the bot's clock, which `Frame.now` gives.
    seconds: float  # The whole wait.


class View(Struct, frozen=True, omit_defaults=True):
    """All that a page shows. With no table it shows the games, or is "ready" for a contest's next round."""

    stage: Literal["games", "ready", "lobby", "dealing", "playing", "over"]
    table: str = ""
    version: int = 0
    step: int | None = None
    title: str = ""
    alone: bool = False
    clock: Clock | None = None
    players: Sequence[Player] = ()
    game: Struct | None = None  # From `Game.view`.
    screen: Screen | None = None  # Shown above the game's part, or in its place.
    status: Line = ()
    buttons: Sequence[Button] = ()
    menu: Sequence[Button] = ()


class Answer(Struct, frozen=True, omit_defaults=True):
    """Sent once the move is saved, in the frame that holds its effect."""

    key: str
    screen: Screen | None = None
    form: Form | None = None
    refused: bool = False


class Offered(Struct, frozen=True):
    """A game that the page may start."""

    title: str
    pitch: str
    buttons: Sequence[Button]


class Frame(Struct, omit_defaults=True):
    now: float
    session: str | None = None  # The token with which to connect from now on.
    name: str | None = None  # The player's.
    games: Sequence[Offered] | None = None
    view: View | None = None
    answer: Answer | None = None
    told: Screen | None = None  # What would have been a DM.
    ended: str | None = None  # Why the session is over. The socket is then closed.
