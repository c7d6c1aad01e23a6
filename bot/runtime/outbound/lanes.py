"""The posts that are waiting to go to one channel or DM."""

from collections import deque

from msgspec import Struct, field

from bot.chat.platform import Post, Undeliverable


class Parcel(Struct):
    nonce: str
    post: Post
    first_tried: float | None = None
    failures: int = 0
    faults: int = 0  # Of the bot's own, in recording the outcome.
    edits_card: bool = False  # Of a table that plays in a thread, where nothing need wait for it.
    # Kept so that a failure to record the outcome never sends the post again.
    outcome: str | Undeliverable | None = None


class Lane(Struct):
    parcels: deque[Parcel] = field(default_factory=deque)
    overtaken: list[str] = []

    def split_off(self, slot: str | None) -> "Lane":
        taken = Lane(deque(parcel for parcel in self.parcels if parcel.post.slot == slot))
        self.parcels = deque(parcel for parcel in self.parcels if parcel.post.slot != slot)
        if not self.parcels:
            taken.overtaken, self.overtaken = self.overtaken, []
        return taken
