"""How commands are declared, and how a typed one is read."""
