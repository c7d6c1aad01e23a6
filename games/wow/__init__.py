"""WOW: list words that fit two flipped cards, then read them out in turn."""
