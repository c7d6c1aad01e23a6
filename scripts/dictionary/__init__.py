"""Builds games/words/data from SCOWL, WordNet, breame and the lists in lists/."""
