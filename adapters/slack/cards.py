"""Edits of a table's card that Slack has put off. They wait here, so that the game goes on in its thread."""

import logging

from adapters.slack.api import FAILURES, Api
from adapters.slack.ids import Json
from adapters.slack.pictures import Sent
from bot.clock import Clock
from bot.courier import TryLater
from bot.tasks import Tasks

log = logging.getLogger(__name__)


class LateCards:
    """Only the newest edit of each is kept. If a restart loses it, the card's next edit makes up."""

    tasks: Tasks

    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._clock = clock
        self.waiting: dict[Sent, Json] = {}

    def put_off(self, card: Sent, content: Json, seconds: float) -> None:
        self.waiting.setdefault(card, content)
        self._clock.call_at(self._clock.now() + seconds, lambda: self.tasks.spawn(self._edit(card)))

    async def _edit(self, card: Sent) -> None:
        content = None
        try:
            while content is not self.waiting[card]:
                content = self.waiting[card]
                await self._api.call(card.team, "chat.update", channel=card.channel, ts=card.ts, **content)
        except TryLater as later:
            self.put_off(card, self.waiting[card], later.seconds)
            return
        except FAILURES as error:
            log.warning("A table's card was left out of date: %s", error)
        del self.waiting[card]
