"""Wrummy: a walkthrough is typed to its win, and each board is the one that the rules give.

No line is sent twice, so a DM that the bot never reads leaves its game unfinished.
"""

import re
from functools import cache, partial

from bot.hosts.wrummy.layout import grid
from games import wrummy
from games.words.load import load_lexicon
from tests.chaos import table
from tests.chaos.room import latest

_WON = "won"


async def play(room, shuffles):
    (name,) = room.names
    screens = room.private[name]

    def boards():
        return [board for shown in screens if shown.new and (board := _board(shown.text))]

    def gave_up():
        return latest(screens, "I could not deal")

    start = partial(room.command, name, "wrummy start")
    await room.insist(start, lambda: latest(screens, "Shuffling|not finished|to go"))
    await room.until(lambda: boards() or gave_up())
    if gave_up():  # Each of its four tries was killed.
        return False
    lines, expected, points = next(w for w in map(_walkthrough, shuffles) if w[1][0] == boards()[0])
    for number, line in enumerate(lines, 1):
        await room.think()
        room.dm(name, line)
        board = await room.until(partial(_first_new, boards, expected[:number]))
        room.ledger.counts["Wrummy moves"] += 1
        if board != expected[number]:
            room.breach("wrong boards", f"move {number}, or the one before, was lost or doubled")
            await room.insist(
                partial(room.command, name, "wrummy resign"), partial(latest, screens, "resigned")
            )
            return False
    table.check_order(room, screens, lambda text: (board := _board(text)) and expected.index(board))
    await table.check_leaderboard(room, "wrummy", name, points)
    return True


def _first_new(boards, earlier):
    return next((board for board in boards() if board not in earlier), None)


def _board(text):
    if "You won!" in text:
        return _WON
    if found := re.match(r"Wrummy · (\d+) to go\n(.*)Stock (\d+) [^\n]*?(\d+) word", text, re.DOTALL):
        return int(found[1]), found[2].split(), int(found[3]), int(found[4]), "⚠" in text
    return None


@cache
def _walkthrough(seed):
    """Its lines, the board before each and after the last, and the points of the win."""
    lexicon = load_lexicon()
    games = [wrummy.deal(seed, lexicon=lexicon)]
    for line in games[0].proof:
        move = wrummy.parse(line)
        if isinstance(move, wrummy.Typed):
            move = wrummy.choices(games[-1], move.word, lexicon, move.target)[0].move
        games.append(wrummy.apply(games[-1], move, lexicon))
    *views, last = map(wrummy.view, games)
    boards = [(v.left, " ".join(grid(v).rows).split(), v.stock, v.words, False) for v in views]
    return games[0].proof, [*boards, _WON], last.cleared - last.helps
