"""The one name that wordparlor installs. It is a program, not a library: see `wordparlor.__main__`."""
