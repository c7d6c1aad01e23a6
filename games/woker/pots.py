"""Divides a hand's chips into a main pot and side pots, and those among their winners."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.woker.betting import Stake, clockwise


class Pot(Struct, frozen=True, array_like=True):
    chips: int
    seats: tuple[int, ...]  # Who can win it.
    shares: tuple[tuple[int, int], ...] = ()  # Once it is awarded, each winning seat and its chips.


def uncalled(stakes: Sequence[Stake]) -> list[int]:
    """For each seat, the chips that nobody matched. They go back, and are in no pot."""
    matched = sorted(stake.paid for stake in stakes)[-2]
    return [max(0, stake.paid - matched) for stake in stakes]


def pots(stakes: Sequence[Stake]) -> list[Pot]:
    """The main pot, then each side pot."""
    paid = [stake.paid - back for stake, back in zip(stakes, uncalled(stakes), strict=True)]
    live = [seat for seat, stake in enumerate(stakes) if stake.live]
    found, floor = [], 0
    for ceiling in sorted({paid[seat] for seat in live}):
        chips = sum(min(amount, ceiling) - floor for amount in paid if amount > floor)
        found.append(Pot(chips, tuple(seat for seat in live if paid[seat] >= ceiling)))
        floor = ceiling
    return found


def award(
    stakes: Sequence[Stake], ranks: Mapping[int, int], dealer: int
) -> tuple[tuple[Pot, ...], tuple[int, ...]]:
    """The pots with their winners, and every seat's chips afterwards. The highest rank wins."""
    chips = [stake.chips + back for stake, back in zip(stakes, uncalled(stakes), strict=True)]
    order = clockwise(dealer, len(stakes))
    won: list[tuple[Pot, list[int]]] = []
    for pot in pots(stakes):
        best = max(ranks[seat] for seat in pot.seats)
        winners = [seat for seat in order if seat in pot.seats and ranks[seat] == best]
        if len(winners) > 1 and won and won[-1][1] == winners:
            # Pots that the same seats tie for are split as one, so that odd chips fall only once.
            earlier, _ = won.pop()
            pot = Pot(earlier.chips + pot.chips, earlier.seats)
        won.append((pot, winners))
    awarded = tuple(_split(pot, winners) for pot, winners in won)
    for pot in awarded:
        for seat, share in pot.shares:
            chips[seat] += share
    return awarded, tuple(chips)


def _split(pot: Pot, winners: list[int]) -> Pot:
    share, odd = divmod(pot.chips, len(winners))
    return replace(pot, shares=((winners[0], share + odd), *((seat, share) for seat in winners[1:])))
