"""Things that happen at a set local time."""
