"""What the rest of the program knows about a chat platform. Each platform's folder has one `Descriptor`."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from adapters.findings import Findings
from adapters.first_run import LiveChannel, NamedChannel, Question
from adapters.settings import Settings

if TYPE_CHECKING:
    from adapters.web.site import Site
    from bot.support.clock import Clock

Process = Literal["worker", "web"]  # The Procfile's processes. Only `web` is sent HTTP requests.
Serve = Callable[[Settings, "Clock"], Awaitable[None]]


@dataclass(frozen=True)
class Descriptor[Section: Struct]:
    """Every command imports this, so its functions import the platform's library only when called."""

    name: str  # Names its section of the config file too, and matches its `Capabilities.name`.
    settings: type[Section]
    variables: Mapping[str, str]  # The key in its section that each environment variable sets.
    tokens: str  # The variables that turn it on, as in "Set …".
    secrets: Callable[[Section], Iterable[str]]  # The values that no log or report may show.
    role: Callable[[Section], Process | None]  # The process that serves it, or None if it is not set up.
    serve: Serve  # Runs until it is cancelled.
    check: Callable[[Settings], Findings]  # Its part of `wordparlor doctor`.
    questions: Callable[[Settings], Sequence[Question]]  # Its part of `wordparlor setup`.
    # A regular expression for a channel's link or id, with the groups `id` and perhaps `server`.
    channel_shape: str
    open_live: Callable[[Settings, NamedChannel], AbstractAsyncContextManager[LiveChannel]]  # `doctor --live`
    secret_shapes: Sequence[str] = ()  # Regular expressions for secrets that are not in the settings.
    # Where the page is served: adds any routes that every process can answer, or chooses the port.
    join_site: Callable[[Settings, Site, Clock], None] = lambda _settings, _site, _clock: None
    web_defaults: Mapping[str, object] = field(default_factory=dict)  # Defaults in the `web` process.
