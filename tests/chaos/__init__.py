"""Real bot processes play every game while they are killed. Run it with `python -m tests.chaos`."""
