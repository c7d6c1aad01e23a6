"""The terminal table: one channel and everybody's DMs, on one screen."""
