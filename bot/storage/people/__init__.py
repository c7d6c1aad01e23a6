"""What people have chosen for themselves, and what they have done as moderators."""
