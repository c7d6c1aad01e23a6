"""WOKER for two people who are not online together, as a contest of `bot.contests`."""
