"""WOKER at a table: its commands and its screens."""
