"""The live table at which any game is played: its lobby, seats, clock and result.

Start with `flow`, which takes a game from step to step, and `result`, which decides how it ended.
The "host" of a table is the person who runs it. What a game must supply is in `bot.core.game`.
"""
