"""Words of the Week, and their challenge."""
