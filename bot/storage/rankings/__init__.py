"""Results, and what they add up to: leaderboards, ratings and records."""
