"""Leaderboards, ratings, records and statistics."""
