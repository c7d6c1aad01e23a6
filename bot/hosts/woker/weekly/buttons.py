"""The week's buttons."""

from bot.for_games import Button, Tone, buttons

GAME = "challenge"


def button(label: str, verb: str, server: str, week: int | None = None, tone: Tone = "plain") -> Button:
    """With the number of a `week`, it is for that week alone."""
    return buttons.button(GAME, label, verb, server, week, tone)


def play_button(server: str, label: str = "Play") -> Button:
    """Leads to the player's next hand, and starts no clock."""
    return button(label, "start", server, tone="primary")
