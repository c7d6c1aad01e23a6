"""Wrummy: a walkthrough is typed to its win, and each board is the one that the rules give.

No line is sent twice, so a DM that the bot never reads leaves its game unfinished.
"""

from functools import partial

from games import wrummy
from games.words.load import load_lexicon
from tests.chaos.players import table
from tests.chaos.players.room import first


async def play(room):
    (name,) = room.names
    screens = room.private[name]
    await room.insist(partial(room.command, name, "wrummy start"), lambda: room.seen_by(name))
    dealt = await room.until(lambda: first(screens, lambda shown: shown.state.game or shown.table.over))
    if dealt.table.over:  # Each of its four searches was killed.
        return False
    game, shown = dealt.state.game, dealt
    for number, line in enumerate(dealt.state.game.proof, 1):
        await room.linger()
        room.dm(name, line)
        game = after(game, line)
        shown = await room.until(partial(first, screens, partial(_is_later, shown)))
        room.ledger.counts["Wrummy moves"] += 1
        if (shown.state.game.board, shown.state.game.words) != (game.board, game.words):
            room.breach("wrong screens", f"move {number}, or the one before, was lost or doubled")
            resign = partial(room.command, name, "wrummy resign")
            await room.insist(resign, lambda: room.seen_by(name)[-1].table.over)
            return False
        if not shown.table.over:
            room.check_shown(f"the board after move {number}", shown, wrummy.view(game).left)
    won = wrummy.view(game)
    await table.check_leaderboard(room, "wrummy", name, won.cleared - won.helps)
    return True


def _is_later(than, shown):
    return shown.state.game and shown.state.game.step > than.state.game.step


def after(game, line):
    lexicon, move = load_lexicon(), wrummy.parse(line)
    if isinstance(move, wrummy.Typed):
        move = wrummy.choices(game, move.word, lexicon, move.target)[0].move
    return wrummy.apply(game, move, lexicon)
