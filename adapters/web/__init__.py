"""Serves the page over HTTP, and carries its frames to `bot.pages`. The page itself is in static/."""
