"""The platforms and the database, and all that goes wrong with them."""
