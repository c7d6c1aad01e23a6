"""What every chat platform has in common."""
