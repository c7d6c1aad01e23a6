"""Reminders as people ask for them. `bot.core.reminders` sends them.

`choosing` is `/parlor notify`, and `lapses` finds the streaks and tries that are about to run out.
"""
