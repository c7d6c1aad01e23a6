"""Duels: an edition between two people, who play the same cards in their own time.

A duel is its edition and up to two attempts, each with a `Side` as its detail. The challenger's attempt is
made with the edition, and so is that of an opponent who is named. An open challenge gets its second attempt
from whoever accepts first. Nothing else names either person, so erasing one leaves a duel that lapses.

`sides` reads a duel, `invitations` opens and answers one, and `contest` settles it. `screens` words it, and
`listing` is `/parlor duels`. A game subclasses `contest.DuelContest` and `host.DuelHost`.
"""
