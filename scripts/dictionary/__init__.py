"""Builds games/words/data from the packages that sources/ reads and the lists in lists/."""
