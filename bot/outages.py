"""Knows whether there is an outage, and which errors begin one. Deadlines wait until it ends."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.clock import Clock
from bot.engine import Engine
from bot.storage.trouble import trouble
from bot.work import House

log = logging.getLogger(__name__)

RETRY_SECONDS = 2


class Outages:
    def __init__(self, engine: Engine, house: House, clock: Clock, retry: Callable[[], None]) -> None:
        """`retry` is called a moment after the database has failed."""
        self._tally = engine.tally
        self._house = house
        self._clock = clock
        self._retry = retry
        self._retrying = False
        self.cannot_save = False
        self.begun = 0  # How many, counting those that began during another.

    def begin(self) -> None:
        self.begun += 1
        if self._house.away_since is None:
            self._house.away_since = self._clock.now()

    def end(self) -> None:
        if self.cannot_save:
            log.info("The database works again.")
        self.cannot_save, self._house.away_since = False, None

    def failed(self, error: Exception) -> bool:
        """Logs the error. A database that is failing is an outage like any other, and gives True."""
        reason = trouble(error)
        if reason is None:
            self._tally["faults"] += 1
            log.error("An event could not be handled", exc_info=error)
            return False
        self.begin()
        if not self.cannot_save:
            self.cannot_save = True
            log.error("Cannot save: %s. Check the database and its disk. Games wait until it works.", reason)
        if not self._retrying:
            self._retrying = True
            self._clock.call_at(self._clock.now() + RETRY_SECONDS, self._try_again)
        return True

    @contextmanager
    def containing_faults(self) -> Iterator[None]:
        """One fault must not cost the others their recovery, so only the database's errors get out."""
        try:
            yield
        except Exception as error:
            if trouble(error):
                raise
            self.failed(error)

    def _try_again(self) -> None:
        self._retrying = False
        self._retry()
