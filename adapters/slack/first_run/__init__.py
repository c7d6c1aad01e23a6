"""Slack's part of `wordparlor setup` and of `wordparlor doctor --live`."""
