"""Whatever the state of a game, nobody gains by kicking, stopping, leaving or going bust."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.rankings.ratings import Entrant, rate, rating
from bot.storage.rankings.profiles import Profile
from bot.table.ending import entrants
from bot.table.result import Fate, Participant, behind, decide
from games.common import Outcome, Score

GAMES = 1500


def random_game(seed):
    """An outcome, its participants and their skills. The first player, "p0", is a person who is present."""
    random = Random(seed)
    ids = [f"p{n}" for n in range(random.randint(2, 6))]
    sides = {player: ids[n - n % 2] if seed % 5 == 0 else player for n, player in enumerate(ids)}
    merits = {side: random.randint(0, 4) for side in ids}
    length = random.choice([3, 5, 10, 10])
    rounds = random.randint(1, length)
    scores = tuple(
        Score(p, 0, 0, (merits[sides[p]],), sides[p], seed % 3 == 0 and not merits[sides[p]]) for p in ids
    )
    players = {}
    for player in ids:
        played = Random(f"{seed} {sides[player]}").choice([0, 1, rounds, rounds, rounds])  # Partners alike.
        players[player] = Participant(played=played, contested=random.choice([0, played, played]))
        if player != "p0" and (odd := random.choice(["left", "computer", "kicked", *[None] * 6])):
            changes = {
                "left": {"fate": Fate.DROPPED_OUT},
                "computer": {"computer": True},
                "kicked": {"kicked": True, "behind": tuple(random.sample(ids, 1))},
            }
            players[player] = replace(players[player], **changes[odd])
    outcome = Outcome(scores, rounds, length, 2 * rounds >= length, rounds == length)
    return outcome, players, {player: random.uniform(15, 35) for player in ids}


def outcome_for(player, outcome, players, skills):
    """A win, a ranked win, the place and the rating. In each, more is better."""
    result = decide(outcome, players)
    profiles = {each: Profile(each, "", skill) for each, skill in skills.items()}
    rate(entrants(result.placings, profiles))
    placing = next(placing for placing in result.placings if placing.player == player)
    # Before halfway there is no win, and places matter only through ratings.
    place = -placing.place if outcome.past_halfway else 0
    return placing.won, placing.won and not result.unranked, place, rating(profiles[player])


def leave(outcome, players):
    yield outcome, players | {"p0": replace(players["p0"], fate=Fate.DROPPED_OUT)}


def stop(outcome, players):
    yield outcome, players | {"p0": replace(players["p0"], fate=Fate.STOPPED)}


def go_bust(outcome, players):
    scores = tuple(replace(s, merit=(0,), bust=True) if s.side == "p0" else s for s in outcome.scores)
    yield replace(outcome, scores=scores), players


def kick(outcome, players):
    for other, player in players.items():
        if other != "p0" and player.fate is Fate.STAYED and not player.kicked:
            yield (
                outcome,
                players | {other: replace(player, kicked=True, behind=tuple(behind(outcome, other)))},
            )


@pytest.mark.parametrize("act", [leave, stop, go_bust, kick])
def test_nobody_gains_by_it(act):
    for seed in range(GAMES):
        outcome, players, skills = random_game(seed)
        before = outcome_for("p0", outcome, players, skills)
        for changed in act(outcome, players):
            after = outcome_for("p0", *changed, skills)
            assert all(new <= old for new, old in zip(after, before, strict=True)), (seed, before, after)


def test_no_later_score_helps_someone_who_was_behind_the_player_that_they_kicked():
    for seed in range(GAMES):
        outcome, players, skills = random_game(seed)
        players["p1"] = replace(players["p1"], kicked=True, behind=("p0",))
        runaway = replace(outcome, scores=(replace(outcome.scores[0], merit=(99,)), *outcome.scores[1:]))
        won, _, _, after = outcome_for("p0", runaway, players, skills)
        assert not won
        assert after <= rating(Profile("p0", "", skills["p0"]))


def test_among_equal_ratings_a_better_place_gains_more_and_a_tie_moves_all_alike():
    for seed in range(300):
        random = Random(seed)
        points = [random.randint(0, 1 + seed % 25) for _ in range(random.randint(2, 20))]
        skill = random.choice([None, 12.3, 40])
        field = [
            Entrant(Profile(str(n), "", skill, random.uniform(1, 8)), 1 + sum(p > own for p in points))
            for n, own in enumerate(points)
        ]
        rate(field)
        by_place = sorted({(entrant.place, rating(entrant.profile)) for entrant in field})
        assert len(by_place) == len(set(points))
        assert [new for _, new in by_place] == sorted({new for _, new in by_place}, reverse=True)


def test_a_stored_rating_keeps_its_value_and_moves_from_there():
    """These two are the release's profiles after one game between newcomers."""
    ann, bob = Profile("ann", "", 27.635, 8.066), Profile("bob", "", 22.365, 8.066)
    assert (rating(ann), rating(bob)) == (1053, 947)
    rate([Entrant(ann, 1), Entrant(bob, 2)])
    assert (rating(ann), rating(bob)) == (1070, 930)
