"""The one place that decides a table's result: who counts, in which place, and whether it is ranked.

A game reports only scores (`Outcome`), and the table reports how each player came to the end
(`Participant`). `decide` applies one principle to both: nobody gains by kicking, stopping, leaving or
going bust.

Players are placed by `Fate` first, and by score within a fate. A kicked player is placed by score among
those who stayed, is not rated, and still denies a win or a rise in rating to anyone who was behind them.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, IntEnum, auto

from msgspec import Struct

from games.common import Outcome, Score

RANKED_ROUNDS = 5  # The shortest game that can be ranked.
COUNTED_ROUNDS = 2  # The fewest that someone must play to be rated, or to be an opponent.


class Fate(IntEnum):
    """How a player came to the end of a game. Each is placed below the ones before it."""

    STAYED = auto()
    DROPPED_OUT = auto()  # Left, was sitting out, or went bust.
    STOPPED = auto()  # Stopped the game without everyone's agreement.


class Unranked(Enum):
    VARIANT = auto()
    TOO_SHORT = auto()
    NO_OPPONENT = auto()
    BEFORE_HALFWAY = auto()


class Participant(Struct, frozen=True):
    """What the table knows of one player."""

    fate: Fate = Fate.STAYED  # Before `Score.bust` is taken into account.
    computer: bool = False
    played: int = 0  # Rounds in which they did anything.
    contested: int = 0  # Rounds in which they sent a valid word or a bet.
    kicked: bool = False
    behind: tuple[str, ...] = ()  # For a kicked player, those who were behind them at the kick.


class Placing(Struct, frozen=True):
    score: Score
    fate: Fate
    place: int  # Shared in a tie.
    won: bool
    counts: bool  # Whether other people's ratings take this place into account.
    rated: bool  # Whether their own rating moves.
    may_rise: bool  # False when their rating may only stay or fall.
    opponent: bool  # Whether finishing ahead of them earns rating.
    lost_to: tuple[str, ...]  # The kicked players whom they were behind.

    @property
    def player(self) -> str:
        return self.score.player


class Result(Struct, frozen=True):
    placings: tuple[Placing, ...]  # Best first.
    unranked: Unranked | None  # Why a win does not go on the leaderboard.

    @property
    def winners(self) -> list[str]:
        return [placing.player for placing in self.placings if placing.won]


def decide(outcome: Outcome, players: Mapping[str, Participant], *, deserted: bool = False) -> Result:
    """`deserted` is for a game whose last person walked out: they keep their place, but cannot win."""
    scores = outcome.scores if outcome.rounds else ()
    fates = {score: _fate(score, players[score.player]) for score in scores}
    counted = [score for score in scores if _counts(score, players[score.player])]
    kicked = [score for score in scores if players[score.player].kicked]
    opponents = [score for score in scores if _is_opponent(players[score.player])]
    never_ranked = _never_ranked(outcome, opponents)
    # A kicked opponent still makes the game one that can be lost, but not one that can be won.
    opposed = len({score.side for score in opponents if score not in kicked}) > 1
    # A game stopped before halfway is rated only so that nobody escapes a loss by dropping out or stopping.
    forfeited = any(fates[score] is not Fate.STAYED for score in counted)
    stopping_sides = {score.side for score in scores if fates[score] is Fate.STOPPED}
    trying_sides = {score.side for score in scores if players[score.player].contested}

    def height(score: Score) -> tuple[int, tuple[float, ...]]:
        """Before halfway, those who stayed are rated as equals."""
        tied = fates[score] is Fate.STAYED and forfeited and not (outcome.past_halfway or never_ranked)
        return -fates[score], () if tied else score.merit

    def placing(score: Score) -> Placing:
        stayed = fates[score] is Fate.STAYED
        place = 1 + sum(height(other) > height(score) for other in scores)
        ahead = [k for k in kicked if score.player in players[k.player].behind or k.merit > score.merit]
        lost_to = tuple(k.player for k in ahead if k in counted)
        may_gain = not (ahead or score in kicked or score.side in stopping_sides)
        at_stake = not never_ranked and (outcome.past_halfway or forfeited or bool(lost_to))
        return Placing(
            score,
            fates[score],
            place,
            won=place == 1 and stayed and may_gain and outcome.past_halfway and not deserted,
            counts=score in counted,
            rated=at_stake and score in counted and score not in kicked,
            may_rise=may_gain and opposed,
            opponent=score.side in trying_sides and score not in kicked,
            lost_to=lost_to,
        )

    in_order = sorted(scores, key=lambda score: (-fates[score], score.merit), reverse=True)
    too_early = None if outcome.past_halfway else Unranked.BEFORE_HALFWAY
    unranked = never_ranked or (too_early if opposed else Unranked.NO_OPPONENT)
    return Result(tuple(map(placing, in_order)), unranked)


def behind(outcome: Outcome, player: str) -> list[str]:
    """Those whose score is below this player's."""
    own = [score.merit for score in outcome.scores if score.player == player]
    return [score.player for score in outcome.scores if own and score.merit < own[0]]


def _fate(score: Score, player: Participant) -> Fate:
    return max(player.fate, Fate.DROPPED_OUT) if score.bust else player.fate


def _counts(score: Score, player: Participant) -> bool:
    committed = player.played >= COUNTED_ROUNDS or score.bust or player.fate is Fate.STOPPED
    return committed and not player.computer


def _is_opponent(player: Participant) -> bool:
    return not player.computer and player.contested >= COUNTED_ROUNDS


def _never_ranked(outcome: Outcome, opponents: Sequence[Score]) -> Unranked | None:
    if not outcome.ranked:
        return Unranked.VARIANT
    if outcome.length < RANKED_ROUNDS:
        return Unranked.TOO_SHORT
    return Unranked.NO_OPPONENT if len({score.side for score in opponents}) < 2 else None
