"""WOW for people who are not online together: the daily and duels, as contests of `bot.contests`."""
