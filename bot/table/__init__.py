"""The table that hosts any game: lobby, seats, clock, pause, podium and rematch."""
