"""What a platform supplies for a first run: questions for `setup`, and a channel for `doctor --live`."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from adapters.findings import out_of_reach
from adapters.game_list import GameSettings, all_games
from games.common import Refusal

if TYPE_CHECKING:
    from bot.chat.screen import Form, Screen
    from bot.commands.declaration import Group
    from bot.support.clock import PlatformClock


class Unanswered(Refusal):
    """The platform said neither yes nor no, so it may have done what was asked."""

    def __init__(self, platform: str, error: Exception) -> None:
        super().__init__(out_of_reach(platform, error)[1])


class Skipped(Refusal):
    """A trial does not apply here, or could be done only in part. That is no fault."""


@dataclass(frozen=True)
class Question:
    """Asks for one token."""

    key: str  # In the platform's section of the config file.
    prompt: str
    directions: str  # How to get the token.
    # Asks the platform, and returns what to tell the operator. A wrong token raises a Refusal.
    check: Callable[[str], Coroutine[None, None, str]]


@dataclass(frozen=True)
class NamedChannel:
    """The channel that the operator named: by id, or else by name. A link may give its server too."""

    id: str | None = None
    server: str | None = None
    name: str | None = None


class LiveChannel(ABC):
    """A channel to try things in. Whatever fails raises a Refusal, which names no server, channel or person.

    It renders screens as the bot does. Where the bot would fall back on something plainer, it fails.
    """

    by_eye: Sequence[str] = ()  # What only a person can check on this platform.

    def __init__(self, clock: PlatformClock) -> None:
        self.clock = clock
        # Each thing that the trials have made, in words, and the call that removes it.
        self.made: list[tuple[str, Callable[[], Awaitable[object]]]] = []

    @abstractmethod
    async def try_commands(self, groups: Sequence[Group]) -> None:
        """Leaves the app's commands as they were."""

    @abstractmethod
    async def try_form(self, form: Form) -> None: ...

    @abstractmethod
    async def post(self, screen: Screen, under: str | None = None) -> str:
        """Posts the screen, reads it back and returns its id. `under` is a message to start a thread on."""

    @abstractmethod
    async def edit(self, message: str, screen: Screen) -> None:
        """Edits the message, and reads it back."""


def slash_commands(settings: GameSettings) -> list[Group]:
    """The commands that the bot offers, without starting it."""
    from bot.catalog import command_groups

    return [group for group in command_groups(all_games(settings)).values() if group.offered]
