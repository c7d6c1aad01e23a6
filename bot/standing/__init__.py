"""Where people stand: ratings, records and statistics."""
