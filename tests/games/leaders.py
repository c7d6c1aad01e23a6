def leaders(outcome):
    """Those with the highest merit, whom the table would name as winners if everyone had stayed."""
    best = max(score.merit for score in outcome.scores)
    return tuple(score.player for score in outcome.scores if score.merit == best)
