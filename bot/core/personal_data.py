"""How a game or a layer words its own rows for `/parlor mydata`."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from bot.core.job import Services
from bot.storage.erasure import Row

Facts = Sequence[str | None]  # What a row is about, and then its figures. Those that are empty are left out.


class Wording(NamedTuple):
    """How the rows of one table of the database are shown to the person whom they are about."""

    heading: str
    facts: Callable[[Services, Row], Facts]


def game_title(services: Services, name: str) -> str:
    """Rows outlast their game, if an operator stops offering it."""
    return services.games[name].title if name in services.games else name


def dated(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def timed(at: float) -> str:
    moment = datetime.fromtimestamp(at, UTC)
    return f"{dated(moment)} {moment:%H:%M} UTC"
