"""The way of a DM from the platform to the database."""
