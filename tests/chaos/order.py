"""Every new message reaches its channel or DM in the order in which the bot made it.

A worker's nonces begin with the moment at which they were made, and it shows them to Slack too.
"""

import time
from collections import defaultdict

_MOMENT = 16  # Hex digits. The post's number in its transaction follows.


def stamp(_size):
    return f"{time.monotonic_ns():0{_MOMENT}x}"


class Order:
    def __init__(self, ledger):
        # A worker that has been cut off may still send one post that another has since replaced.
        self.doubted_until = 0
        self._ledger = ledger
        self._arrived = defaultdict(set)

    def arrived(self, room, place, nonce):
        if len(nonce) > _MOMENT + 3:  # Word that a DM was not saved, which goes past the outbox.
            return
        made, earlier = (int(nonce[:_MOMENT], 16), int(nonce[_MOMENT:], 16)), self._arrived[place]
        if made in earlier:
            self._ledger.counts[f"repeated on {room.platform}"] += 1
            return
        self._ledger.counts["posts checked"] += 1
        if earlier and self.doubted_until < made[0] and made < max(earlier):
            room.breach("out of order", f"the post {nonce} came after a later one")
        earlier.add(made)
