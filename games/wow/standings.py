"""The scores, and how far the game has come."""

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
        if totals[player.id] >= player.target:
            return player.id
    return None


def is_last_round(state: State) -> bool:
    return state.number == state.options.rounds or (state.revealed and first_home(state) is not None)


def past_halfway(state: State) -> bool:
    near_target = state.options.race and any(2 * state.total(p.id) >= p.target for p in state.players)
    return near_target or 2 * len(state.sheet) >= state.options.rounds


def outcome(state: State) -> Outcome:
    home = first_home(state)

    def score(player: Player) -> Score:
        total, best = state.total(player.id), max(points.get(player.id, 0) for points in state.sheet)
        return Score(player.id, total, best, (player.id == home, total / (player.target or 1)), player.id)

    played = (player for player in state.players if any(player.id in points for points in state.sheet))
    final = state.revealed and is_last_round(state)
    return Outcome(
        scores=tuple(map(score, played)),
        rounds=len(state.sheet),
        length=state.options.rounds,
        past_halfway=past_halfway(state),
        final=final,
        ranked=not state.options.race,
    )
