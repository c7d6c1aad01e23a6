"""What the core asks of a platform."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Protocol

from msgspec import Struct, field

from bot.chat.events import Message, Person
from bot.chat.members import RoleOf
from bot.chat.screen import Item, Screen


class DmVerdict(Struct, frozen=True, omit_defaults=True):
    """Marks a post as the answer to a DM of words. See Post.verdict."""

    message: str  # The id of that DM.
    # The lines of the post's screen that say what was wrong in that DM. If a later post replaces this one
    # before it has gone out, they are added to the later screen.
    mistakes: tuple[Item, ...] = ()


class Reaction(Struct, frozen=True):
    """A tick or a cross on a person's DM."""

    person: str
    message: str
    good: bool
    replaces: bool  # The DM has the opposite one, which is to be taken off.


class Post(Struct, frozen=True, omit_defaults=True):
    """A message on its way to a channel or a DM, kept in the outbox until it has gone."""

    to: str  # A channel or a person.
    screen: Screen
    table: str | None = None  # The table to tell whether the post arrived.
    # A scheduled job's name and subject. If the post is undeliverable it runs, with the reason on a new line.
    if_undeliverable: tuple[str, str] | None = field(default=None, name="if_shut")
    opens: int | None = None  # The step whose clock starts when this arrives.
    slot: str | None = None  # Replaces the slot's unsent post, and edits its message if it has one.
    fresh: bool = False  # In a slot, but always a new message, which is never edited.
    renews: bool = False  # A new message that takes over its slot, so that later posts there edit it.
    parent: str | None = None  # The slot in whose thread this belongs, where there are threads.
    threaded: bool = False  # With `parent`: in a thread even where that is not the platform's habit.
    only: str | None = None  # Shown to this person alone, if the platform can.
    # With `only`: dropped if it cannot be shown to them alone, so a button must lead to the same screen.
    secret: bool = False
    silent: bool = False  # Makes no sound, if the platform can. An edit never makes one.
    verdict: DmVerdict | None = None  # It edits the message in its slot, which is the receipt. It is silent.
    low_priority: bool = field(default=False, name="patient")  # Gives way when calls are scarce.
    bulk: bool = False  # One of many DMs that nobody has just asked for, such as a recap.
    maybe_sent: bool = False  # Set by the sender when an earlier try may have arrived.
    copy: bool = False  # Says what another post says, so one shared screen can leave it out.


class Capabilities(Struct, frozen=True):
    """How one platform differs from the others."""

    name: str
    max_length: int  # The heaviest screen that fits one message: see paging.weight.
    threads: bool = False  # Rounds go in a thread, under one message that is kept up to date.
    edits_verdicts: bool = True  # If not, every verdict is a new message.
    react: Callable[[Reaction], Awaitable[None]] | None = None
    free_secrets: bool = False  # A post that is `secret` does not count towards the limits below.
    lasting_replies: bool = False  # A reply stays in sight. The adapter reports a lost one to `reply_lost`.
    calls_a_second: int | None = None  # Past this, low-priority posts wait.
    most_calls_a_second: int | None = None  # Past this, every post does.
    spare_in: Callable[[Post], float] | None = None  # How long a low-priority post is to wait.
    events_a_minute: int | None = 300  # From one person. A full list sent word by word takes 100.
    in_order: bool = False  # A button press cannot overtake a DM.
    bulk_seconds: float = 0  # The least time between two bulk posts.
    misses_dms: bool = True  # People can send DMs while the bot is not listening.
    # Where DMs come over a connection that can go silent. `ping` returns once the platform has answered over
    # that connection, behind every event sent before. `reconnect` drops it, after a ping that got no answer.
    ping: Callable[[], Awaitable[object]] | None = None
    reconnect: Callable[[], Coroutine[Any, Any, object]] | None = None
    time_outs: bool = False  # A member can be timed out or banned unknown to the bot, and still DM it.
    role_of: RoleOf | None = None  # Asked about someone who acts by DM. Without it, everyone is a member.


class Undeliverable(Exception):
    """The channel or DM takes no posts, and trying again will not help. The message says how to mend it."""


class MessageGone(Exception):
    """The message cannot be edited any more."""


class TryLater(Exception):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"asked to wait {seconds:g} s")
        self.seconds = seconds


class Platform(Protocol):
    """A call that raises anything but Undeliverable or MessageGone is made again later."""

    @property
    def capabilities(self) -> Capabilities: ...

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        """Returns the new message's id, or "" if it cannot be edited.

        The nonce is the same on every try. `parent` is the id of the message in whose thread it belongs.
        """

    async def edit(self, post: Post, message: str) -> None: ...

    async def history(self, person: Person, since: float) -> list[Message] | None:
        """All that the person has sent by DM since then, oldest first. None if that cannot be known."""

    def person_named(self, text: str) -> Person | None:
        """Whom an option such as `first:@ann` means."""

    def role_named(self, text: str) -> Person | None:
        """The id and name of the server's role (on Slack, user group) that `role:@players` means."""
