"""Builds a language's pack from the recipe and the lists in its folder under languages/."""
