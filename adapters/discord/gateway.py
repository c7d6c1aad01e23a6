"""Keeps each shard connected to Discord's gateway, and proves on demand that a shard still hears it.

Discord divides a bot's servers among shards, one connection each. DMs all come by shard 0.

A connection can go silent without closing, which discord.py notices only after a minute. So each shard sends
a heartbeat whenever the core wants proof before a deadline, and every few seconds anyway. The gateway
delivers in order, so its answer proves that every earlier event has arrived. With no answer, the shard drops
the connection and resumes its session on a new one, and Discord replays the events that it missed.

Every shard reconnects by itself, where discord.py's own loop would have all of them queue behind a slow one.
"""

import asyncio
import logging
from contextlib import suppress

import discord

from adapters.discord import errors, internals
from adapters.for_platforms import Clock, backoff, sleep, within

log = logging.getLogger(__name__)

DM_SHARD = 0
ANSWER_SECONDS = 3
IDLE_SECONDS = 10  # Between heartbeats that no deadline has asked for.
IDENTIFY_SECONDS = 5  # Between new sessions, as Discord requires.
_CONNECT_SECONDS = 10
_LONGEST_WAIT = 30
_MOST_RESUMES = 5  # After so many failures, the session and its own address are given up.


class Gateway:
    """All the shards of one client."""

    def __init__(self, client: discord.AutoShardedClient, clock: Clock) -> None:
        self._client = client
        self._clock = clock
        self._shards: list[_Shard] = []

    async def run(self, url: str, shard_count: int, starts_at_once: int) -> None:
        """Runs until it is cancelled, or raises discord.ConnectionClosed with a code that forbids a retry."""
        internals.set_shard_count(self._client, shard_count)
        turns = [asyncio.Lock() for _ in range(starts_at_once)]
        self._shards = [
            _Shard(number, self._client, self._clock, turns[number % starts_at_once])
            for number in range(shard_count)
        ]
        await _until_one_ends([asyncio.create_task(shard.run(url)) for shard in self._shards])

    def session_began(self, shard: int) -> None:
        """Call it on READY or RESUMED, by when Discord has replayed whatever it will."""
        self._shards[shard].up = True

    async def ping(self) -> None:
        """Returns once every DM that Discord had at the time of the call has arrived."""
        if not (self._shards and await self._shards[DM_SHARD].is_alive()):
            raise ConnectionError("Discord's gateway does not answer")


class _Shard:
    def __init__(self, number: int, client: discord.Client, clock: Clock, turn: asyncio.Lock) -> None:
        """`turn` is shared by the shards that may not start their sessions at the same time."""
        self.up = False
        self._number = number
        self._client = client
        self._clock = clock
        self._turn = turn
        self._proofs: list[asyncio.Future[bool]] = []  # Each waits for the answer to a heartbeat.
        self._proof_wanted = asyncio.Event()

    async def is_alive(self) -> bool:
        if not self.up:
            return False
        proof: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._proofs.append(proof)
        self._proof_wanted.set()
        return await asyncio.shield(proof)

    async def run(self, url: str) -> None:
        last: internals.Socket | None = None
        failures = 0
        while True:
            resuming = last if last and last.can_resume and failures < _MOST_RESUMES else None
            try:
                last = await self._connect(url, resuming)
                await self._listen(last)
            except (*errors.FAILED_CALL, internals.TurnedAway) as error:
                log.warning(
                    "Cannot reach Discord's gateway (shard %d, %s).", self._number, type(error).__name__
                )
            finally:
                was_up = self._go_down()
            failures = 0 if was_up else failures + 1
            if failures:
                await sleep(self._clock, backoff(self._clock, failures, longest=_LONGEST_WAIT))

    async def _connect(self, url: str, resuming: internals.Socket | None) -> internals.Socket:
        if resuming is None:
            await self._turn.acquire()
        try:
            async with within(self._clock, _CONNECT_SECONDS):
                return await internals.Socket.opened(self._client, self._number, url, resuming)
        finally:
            if resuming is None:
                self._clock.call_at(self._clock.now() + IDENTIFY_SECONDS, self._turn.release)

    async def _listen(self, socket: internals.Socket) -> None:
        """Returns when the connection has closed or gone silent."""
        answered = asyncio.Event()
        try:
            listening = asyncio.create_task(socket.listen(answered.set))
            await _until_one_ends([listening, asyncio.create_task(self._until_silent(socket, answered))])
        except asyncio.CancelledError:
            await socket.end_session()
            raise
        finally:
            socket.abort()

    async def _until_silent(self, socket: internals.Socket, answered: asyncio.Event) -> None:
        while True:
            await self._happens(self._proof_wanted, IDLE_SECONDS)
            self._proof_wanted.clear()
            answered.clear()
            asked, last_event = len(self._proofs), socket.sequence
            await socket.ask_for_heartbeat()
            while not await self._happens(answered, ANSWER_SECONDS):
                if socket.sequence == last_event:
                    log.warning("Discord's gateway has gone silent (shard %d). Reconnecting.", self._number)
                    return
                last_event = socket.sequence  # The answer is queued behind events that are still arriving.
            self._settle_proofs(asked, alive=True)

    async def _happens(self, event: asyncio.Event, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with within(self._clock, seconds):
                await event.wait()
        return event.is_set()

    def _go_down(self) -> bool:
        """Reports the lost connection to the client and to whoever awaits proof. True if it had been up."""
        was_up, self.up = self.up, False
        if was_up:
            self._client.dispatch("shard_disconnect", self._number)
        self._settle_proofs(len(self._proofs), alive=False)
        return was_up

    def _settle_proofs(self, count: int, *, alive: bool) -> None:
        for proof in self._proofs[:count]:
            proof.set_result(alive)
        del self._proofs[:count]


async def _until_one_ends(tasks: list[asyncio.Task[None]]) -> None:
    """Cancels the rest, and raises what the first to end raised."""
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in ended:
        task.result()
