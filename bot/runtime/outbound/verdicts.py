"""Verdicts on DMs of words: the receipt that each edits, how they merge, and which DMs get a reaction."""

from collections.abc import Iterable

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from bot.chat import paging
from bot.chat.platform import Post, Reaction
from bot.chat.screen import Item

IN_VIEW = 3  # After so many DMs, a phone with its keyboard open no longer shows the receipt above them.
_REMEMBERED = 20_000


class _Receipt(Struct):
    message: str
    dms: dict[str, bool | None] = {}  # Each DM that it has answered, and whether its reaction said "good".


class Receipts:
    """Remembers the message in each slot that this worker has filled, so that a verdict needs no query."""

    def __init__(self) -> None:
        self._by_slot = LRUCache[tuple[str, str | None], _Receipt](_REMEMBERED)

    def message_for(self, post: Post) -> str | None:
        receipt = self._by_slot.get((post.to, post.slot))
        return receipt.message if receipt else None

    def shown_in(self, post: Post, message: str) -> None:
        if message != self.message_for(post):
            self._by_slot[post.to, post.slot] = _Receipt(message)

    def reaction_for(self, post: Post, *, spare_call: bool) -> Reaction | None:
        """Notes a verdict that has gone out. Gives a reaction if its receipt is out of view, or if its DM
        has been edited and has the wrong one."""
        receipt = self._by_slot.get((post.to, post.slot))
        if not (post.verdict and receipt):
            return None
        dm, good = post.verdict.message, not post.verdict.mistakes
        former = receipt.dms.setdefault(dm, None)
        if former == good or (former is None and not (spare_call and len(receipt.dms) > IN_VIEW)):
            return None
        receipt.dms[dm] = good
        return Reaction(post.to, dm, good, replaces=former is not None)


def with_mistakes(post: Post, mistakes: Iterable[Item], max_length: int) -> Post:
    """Adds the mistakes of earlier verdicts that never went out, as far as they fit."""
    screen = post.screen
    for line in mistakes:
        longer = replace(screen, body=[*screen.body, line])
        if line not in screen.body and paging.weight(longer) <= max_length:
            screen = longer
    return post if screen is post.screen else replace(post, screen=screen)
