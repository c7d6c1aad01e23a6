"""The week's buttons."""

from bot.for_games import Button, Edition, Tone, buttons

GAME = "challenge"


def button(label: str, verb: str, week: Edition, tone: Tone = "plain") -> Button:
    """For that week alone."""
    return buttons.button(GAME, label, verb, week.server, week.number, tone)


def current_button(label: str, verb: str, week: Edition, tone: Tone = "plain") -> Button:
    """For whichever week is under way in that week's language."""
    return buttons.current_button(GAME, label, verb, week, tone)


def play_button(week: Edition, label: str = "Play") -> Button:
    """Leads to the player's next hand, and starts no clock."""
    return current_button(label, "start", week, "primary")
