import pytest
from msgspec.structs import replace

from bot.hosts.wrummy.summary import summary
from tests.games.wrummy.tables import play
from tests.scenarios.wrummy_deals import SMALL


@pytest.mark.parametrize(("hints", "yellow"), [(0, 0), (1, 1), (4, 2), (30, 10), (99, 10)])
def test_help_shows_in_a_wins_squares(hints, yellow):
    (bar,), (cards,), (help_taken,) = summary(replace(play(SMALL, "cat 1w to f1"), hints=hints))
    assert bar == "🟩" * (10 - yellow) + "🟨" * yellow
    assert ("clean" in help_taken) == (hints == 0)
    assert "cat" not in cards.lower()
