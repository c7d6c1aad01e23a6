"""Words: the dictionary, and the lists that players type."""
