"""Words of the Week: five words that score double, and the five-hand challenge that goes with them.

Each week is an edition of a contest (see `bot.contests`), whose deal holds the words and the hands.
"""
