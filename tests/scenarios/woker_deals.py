"""Known deals, so that a scenario can expect literal scores."""

from games.woker import Deck

TWO = "ann: /woker start {}\nbob press: Join\nann: /woker go"


def stack(monkeypatch, cards):
    """Every hand is dealt from these cards first: each seat's in turn, and then those that are drawn."""
    top = cards.replace(" ", "")
    monkeypatch.setattr(Deck, "shuffled", lambda deck, _random, without="": top + deck.cards)
