"""Knows whether there is an outage, and which errors begin one. Deadlines wait until it ends."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.core.job import Services
from bot.runtime.engine import Engine
from bot.storage.outage_reason import outage_reason
from bot.support.clock import Clock

log = logging.getLogger(__name__)

RETRY_SECONDS = 2


class Outages:
    def __init__(self, engine: Engine, services: Services, clock: Clock, retry: Callable[[], None]) -> None:
        """`retry` is called a moment after the database has failed."""
        self._tally = engine.tally
        self._services = services
        self._clock = clock
        self._retry = retry
        self._retrying = False
        self.cannot_save = False
        self.begun = 0  # How many, counting those that began during another.

    def begin(self) -> None:
        self.begun += 1
        if self._services.away_since is None:
            self._services.away_since = self._clock.now()

    def end(self) -> None:
        if self.cannot_save:
            log.info("The database works again.")
        self.cannot_save, self._services.away_since = False, None

    def failed(self, error: Exception) -> bool:
        """Logs the error. A database that is failing is an outage like any other, and gives True."""
        reason = outage_reason(error)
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
            if outage_reason(error):
                raise
            self.failed(error)

    def _try_again(self) -> None:
        self._retrying = False
        self._retry()
