"""The commands that the games share, under /parlor."""
