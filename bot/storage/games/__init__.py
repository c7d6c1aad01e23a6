"""Tables that belong to one game."""
