"""The way of a post from the outbox to the platform."""
