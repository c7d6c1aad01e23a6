"""What goes wrong between a platform and the bot."""

import asyncio

HANG_SECONDS = 40


class Weather:
    def __init__(self, random, ledger):
        self.calm = False
        self.traffic = asyncio.Event()  # Set by each event on its way to a bot, and each call from one.
        self._random, self._ledger = random, ledger

    async def call(self, answer, refusal):
        """`answer` acts on a call, and `refusal` makes a 429 or a 500. A call may act and still fail."""
        self.traffic.set()
        fault = self._draw({"429s": 0.015, "500s": 0.02, "hangs": 0.003})
        if fault is None:
            return await answer()
        if fault == "429s":
            return refusal(429, self._random.randint(1, 5))
        if self._random.random() < 0.5:
            await answer()
        if fault == "hangs":
            await asyncio.sleep(HANG_SECONDS)
        return refusal(500, 0)

    def delays(self, *, lasting):
        """When each copy of an event arrives. A command or a press, unlike a DM, is good for 3 seconds."""
        fault = self._draw({"repeated events": 0.08, "late events": 0.04})
        late = self._random.choice([0, 0.5, 2, 5, 20, 70] if lasting else [0, 0.5, 1])
        return {None: [0], "repeated events": [0, late], "late events": [late or 1]}[fault]

    def _draw(self, odds):
        if self.calm:
            return None
        (fault,) = self._random.choices([*odds, None], [*odds.values(), 1 - sum(odds.values())])
        if fault:
            self._ledger.counts[fault] += 1
        return fault
