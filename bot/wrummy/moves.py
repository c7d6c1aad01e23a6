"""Moves, whether typed in a DM, typed in the form or pressed."""

from msgspec.structs import replace

from bot.commands import Answer
from bot.screen import Form, Screen
from bot.table.seating import take_dms
from bot.table.sitting import Sitting
from bot.turn import Turn
from bot.wrummy import results, searches
from bot.wrummy.screens import BoardScreens
from bot.wrummy.solo import Solo, own_sitting
from games.common import Refusal
from games.words.wordlist import Part
from games.wrummy import (
    Choice,
    Command,
    Draw,
    DrawUntilPlay,
    Play,
    Typed,
    apply,
    choices,
    notate,
    parse,
    ready_hint,
)

LONGEST_LINE = 200
_STALE = "That button was for an earlier board, so it changed nothing."
_ALSO_COMMANDS = ("draw", "next", "undo", "hint", "resign", "finish", "back", "help", "rules", "board")


async def hear(sitting: Sitting[Solo], part: Part, text: str) -> Screen | None:
    """A DM. Editing one that was refused tries it again, and editing any other does nothing."""
    if not text.strip():
        return None
    outdated = part.changed_at > part.sent_at and part.sent_at < sitting.table.began_at
    if outdated or part.message == sitting.state.played:
        raise Refusal("Editing a message does not change a move. Type a new one, or !undo.")
    step = sitting.table.step
    screen = await _play(sitting, text, BoardScreens(sitting))
    if sitting.table.step != step:
        sitting.state = replace(sitting.state, played=part.message)
    return screen


async def exclaimed(name: str, turn: Turn) -> Screen:
    """A line of the notation that starts with a !, such as `!draw 4`."""
    return await _turn(turn, f"!{name} {turn.text('text')}")


async def move(turn: Turn) -> Answer:
    if "text" in turn.options:
        return await _turn(turn, turn.text("text"))
    sitting = await own_sitting(turn)
    if sitting.table.over:
        return await results.screen(sitting)
    return Form("Wrummy", BoardScreens(sitting).in_brief(), sitting.action("move", in_place=True))


async def board(turn: Turn) -> Screen:
    return await _turn(turn, None)


async def _turn(turn: Turn, line: str | None) -> Screen:
    sitting = await own_sitting(turn)
    if sitting.table.over:
        return await results.screen(sitting)
    await _claim(turn, sitting)
    screens = BoardScreens(sitting, in_channel=bool(turn.request.channel))
    # Only a button can be stale: a quick typist is often a move ahead of the board.
    if turn.request.table and turn.is_stale(sitting):
        return screens.board(_STALE)
    if line is not None:
        return await _play(sitting, line, screens)
    asked = {"columns": screens.columns, "resign": screens.confirm_resigning}.get(turn.text("ask"))
    return asked() if asked else screens.board()


async def _claim(turn: Turn, sitting: Sitting[Solo]) -> None:
    """Using a board resumes it."""
    owner = await turn.work.tables.of_person(turn.person.id)
    if owner is None or owner.id != sitting.table.id:
        await take_dms(sitting, turn.person.id)
    if not turn.request.channel:
        sitting.seat(turn.person.id).dm_closed = False


async def _play(sitting: Sitting[Solo], line: str, screens: BoardScreens) -> Screen:
    """Every answer is a board, so that the newest message is always one to play from."""
    line = line[:LONGEST_LINE].strip()
    try:
        if line.lower() == "!hint":
            await _hint(sitting)
        else:
            wanted = parse(line)
            if isinstance(wanted, Typed):
                ways = _ways(sitting, wanted)
                if len(ways) > 1:
                    return screens.offer(ways)
                wanted = ways[0].move
            await searches.advance(sitting, _after(sitting, wanted))
    except Refusal as refusal:
        meant = f" Did you mean !{line.lower()}?" if line.lower() in _ALSO_COMMANDS else ""
        return screens.board(f"{refusal}{meant}")
    if sitting.table.over:
        return await results.screen(sitting)
    return screens.board()


def _ways(sitting: Sitting[Solo], typed: Typed) -> tuple[Choice, ...]:
    """A typed word uses only the cards in sight, unless it is the word of the hint."""
    solo = sitting.state
    try:
        return choices(solo.dealt, typed.word, sitting.lexicon, typed.target)
    except Refusal:
        hinted = parse(solo.hinted) if solo.hinted else None
        if isinstance(hinted, Play) and hinted.word == typed.word and typed.target in (None, hinted.target):
            return (Choice(hinted, "The hint"),)
        raise


def _after(sitting: Sitting[Solo], command: Command) -> Solo:
    """A hint to draw also pays for the move that the draws lead to."""
    solo = sitting.state
    game = apply(solo.dealt, command, sitting.lexicon)
    following = solo.hinted.startswith(notate(Draw())) and isinstance(command, Draw | DrawUntilPlay)
    if following and (hint := ready_hint(game, sitting.lexicon)) and hint.move:
        return replace(solo.moved(replace(game, note=hint.text)), hinted=notate(hint.move))
    return solo.moved(game)


async def _hint(sitting: Sitting[Solo]) -> None:
    solo = sitting.state
    if solo.hinted or solo.wants_hint:
        return
    if hint := ready_hint(solo.dealt, sitting.lexicon):
        await searches.take_hint(sitting, hint)
    else:
        await searches.advance(sitting, replace(solo, wants_hint=True, searches=0))
