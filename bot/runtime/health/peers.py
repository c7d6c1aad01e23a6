"""The other workers that serve this platform, as this one last saw them."""

from collections import deque

from bot.core.job import Job
from bot.runtime.engine import Engine

# A worker that is missing for fewer patrols may only be reconnecting, and keeps its posts.
PATROLS_OF_GRACE = 4


class Peers:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._sightings: deque[set[int]] = deque([set()], maxlen=PATROLS_OF_GRACE)

    @property
    def alive(self) -> set[int]:
        return self._sightings[-1]

    async def look(self) -> bool:
        """Takes over the posts of those that have gone. True if any has died since the last look."""
        crew = self._engine.crew

        async def adopt(job: Job) -> set[int]:
            alive = await crew.others(job.connection)
            job.adopted = await crew.adopt(job.connection, alive.union(*self._sightings))
            return alive

        self._sightings.append(await self._engine.run(adopt, shared_lock=True))
        return bool(self._sightings[-2] - self.alive)
