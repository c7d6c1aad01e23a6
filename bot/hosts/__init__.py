"""Each game's commands, screens and own queries."""
