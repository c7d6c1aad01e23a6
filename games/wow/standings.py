"""Who leads, and who has won."""

from fractions import Fraction

from games.common import Outcome, Score
from games.wow.state import Player, State


def first_home(state: State) -> str | None:
    """In a race, the first to reach their target, word by word through the last reveal."""
    if not state.options.race or not state.sheet:
        return None
    totals = {
        player.id: state.total(player.id) - state.sheet[-1].get(player.id, 0) for player in state.players
    }
    for reading in state.readings:
        totals[reading.player] += reading.points
        player = state.player(reading.player)
        if totals[player.id] >= player.target and not player.away:
            return player.id
    return None


def is_last_round(state: State) -> bool:
    return state.number == state.options.rounds or (state.revealed and first_home(state) is not None)


def past_halfway(state: State) -> bool:
    near_target = state.options.race and any(2 * state.total(p.id) >= p.target for p in state.players)
    return near_target or 2 * len(state.sheet) >= state.options.rounds


def outcome(state: State) -> Outcome:
    home = first_home(state)

    def standing(player: Player) -> tuple[bool, bool, Fraction]:
        return not player.away, player.id == home, Fraction(state.total(player.id), player.target or 1)

    played = (player for player in state.players if any(player.id in points for points in state.sheet))
    ranking = sorted(played, key=standing, reverse=True)
    return Outcome(
        scores=tuple(
            Score(player.id, state.total(player.id), max(points.get(player.id, 0) for points in state.sheet))
            for player in ranking
        ),
        winners=tuple(p.id for p in ranking if standing(p) == standing(ranking[0]) and not p.away),
        rounds=len(state.sheet),
        ranked=not state.options.race,
    )
