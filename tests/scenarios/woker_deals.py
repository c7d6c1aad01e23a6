"""Known deals, so that a scenario can expect literal scores, and ways to read what came of them."""

from games.woker import Deck, view
from tests.scenarios.saved_games import saved

TWO = "ann: /woker start {}\nbob press: Join\nann: /woker go"


def stack(monkeypatch, cards):
    """Every hand is dealt from these cards first: each seat's in turn, and then those that are drawn."""
    top = cards.replace(" ", "")
    monkeypatch.setattr(Deck, "shuffled", lambda deck, _random, without="": top + deck.cards)


async def scores(rig):
    """Each seat's score in the latest showdown."""
    return (await saved(rig)).sheet[-1]


async def chips(rig):
    """What each seat has in front of it, apart from the pot."""
    return tuple(seat.chips for seat in view(await saved(rig), None).seats)


async def pot(rig):
    return view(await saved(rig), None).pot


async def held(rig, seat=0):
    return (await saved(rig)).hand.holdings[seat]


def everything(log, name):
    """All that one person or the channel was shown, as text or in a picture."""
    return "\n".join(f"{seen.text}\n{seen.alt or ''}" for seen in log if seen.to == name)
