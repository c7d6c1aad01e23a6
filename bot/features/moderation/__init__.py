"""What moderators can see and erase: their log, one person's data, and old results."""
