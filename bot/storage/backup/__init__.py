"""Reads a whole installation out of either database, and writes one into either.

The migrations say which tables there are, so a new table needs no change here, and older databases work too.
"""
