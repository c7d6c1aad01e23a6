"""Reads the packages that the English dictionary is built from."""
