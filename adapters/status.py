"""How each platform of this process is doing, for /health, /metrics and the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import StrEnum

from bot.parlor import Parlor


class State(StrEnum):
    OK = "ok"
    STANDING_BY = "standing by"
    CONNECTING = "connecting"
    CANNOT_SAVE = "cannot save"
    FAILED = "failed"


@dataclass
class Status:
    platform: str
    parlor: Parlor | None = None
    standing_by: bool = False
    failure: Exception | None = None

    @property
    def state(self) -> State:
        if self.failure:
            return State.FAILED
        if self.parlor is None:
            return State.STANDING_BY if self.standing_by else State.CONNECTING
        if self.parlor.outages.cannot_save:
            return State.CANNOT_SAVE
        return State.CONNECTING if self.parlor.outages.under_way else State.OK

    @contextmanager
    def waiting_its_turn(self) -> Iterator[None]:
        self.standing_by = True
        try:
            yield
        finally:
            self.standing_by = False

    @contextmanager
    def serving(self, parlor: Parlor) -> Iterator[None]:
        self.parlor = parlor
        try:
            yield
        finally:
            self.parlor = None


WATCHED: ContextVar[Status] = ContextVar("status")  # Set in the task that runs a platform.


def own_status(platform: str) -> Status:
    """The status of the platform that this task serves. Outside `wordparlor run` it is a throwaway."""
    return WATCHED.get(Status(platform))
