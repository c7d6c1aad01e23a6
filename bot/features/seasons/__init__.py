"""Seasons as people see them. `bot.contests.seasons` gives out the points.

`results` reads a season's standings and honours, `teams` keeps who is in each, and `screens` shows both.
"""
