"""Wrummy in a DM."""
