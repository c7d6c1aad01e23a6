from collections import Counter

from sqlalchemy import select

from bot.storage.rankings.rank_counts import BY_WINS, RANK, SCORE, rank_counts


async def assert_ranks_are_counted(connection):
    """Every rank on every leaderboard is what plain counting gives, and no count is left over."""
    rows, wanted = (await connection.execute(select(*SCORE, RANK))).all(), Counter()
    for *board, wins, points, rank in rows:
        assert rank == 1 + sum([*other[:3]] == board and other[3:5] > (wins, points) for other in rows)
        wanted.update([(*board, BY_WINS, wins), (*board, wins, points)])
    assert {
        row[:5]: row.players for row in await connection.execute(select(rank_counts)) if row.players
    } == wanted
