"""The rules of the games: immutable data and pure functions, with no clock and no chat."""
