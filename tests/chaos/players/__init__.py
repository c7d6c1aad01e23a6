"""People who play each game, and the checks of what they were shown."""
