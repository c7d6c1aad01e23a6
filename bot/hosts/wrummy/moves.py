"""Moves, whether typed in a DM, typed in the form or pressed."""

from msgspec.structs import replace

from bot.chat.screen import Form, Screen
from bot.commands.declaration import Answer
from bot.core.invocation import Invocation
from bot.core.open_table import OpenTable
from bot.hosts.wrummy import results, searches
from bot.hosts.wrummy.screens import BoardScreens
from bot.hosts.wrummy.solo import Solo, own_sitting
from bot.table.seating import take_dms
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


async def hear(open_table: OpenTable[Solo], part: Part, text: str) -> Screen | None:
    """A DM. Editing one that was refused tries it again, and editing any other does nothing."""
    if not text.strip():
        return None
    outdated = part.changed_at > part.sent_at and part.sent_at < open_table.table.began_at
    if outdated or part.message == open_table.state.played:
        raise Refusal("Editing a message does not change a move. Type a new one, or !undo.")
    step = open_table.table.step
    screen = await _play(open_table, text, BoardScreens(open_table))
    if open_table.table.step != step:
        open_table.state = replace(open_table.state, played=part.message)
    return screen


async def exclaimed(name: str, invocation: Invocation) -> Screen:
    """A line of the notation that starts with a !, such as `!draw 4`."""
    return await _invocation(invocation, f"!{name} {invocation.text('text')}")


async def move(invocation: Invocation) -> Answer:
    if "text" in invocation.options:
        return await _invocation(invocation, invocation.text("text"))
    open_table = await own_sitting(invocation)
    if open_table.table.over:
        return await results.screen(open_table)
    return Form("Wrummy", BoardScreens(open_table).in_brief(), open_table.action("move", in_place=True))


async def board(invocation: Invocation) -> Screen:
    return await _invocation(invocation, None)


async def _invocation(invocation: Invocation, line: str | None) -> Screen:
    open_table = await own_sitting(invocation)
    if open_table.table.over:
        return await results.screen(open_table)
    await _claim(invocation, open_table)
    screens = BoardScreens(open_table, in_channel=bool(invocation.request.channel))
    # Only a button can be stale: a quick typist is often a move ahead of the board.
    if invocation.request.table and invocation.is_stale(open_table):
        return screens.board(_STALE)
    if line is not None:
        return await _play(open_table, line, screens)
    asked = {"columns": screens.columns, "resign": screens.confirm_resigning}.get(invocation.text("ask"))
    return asked() if asked else screens.board()


async def _claim(invocation: Invocation, open_table: OpenTable[Solo]) -> None:
    """Using a board resumes it."""
    owner = await invocation.job.tables.of_person(invocation.person.id)
    if owner is None or owner.id != open_table.table.id:
        await take_dms(open_table, invocation.person.id)
    if not invocation.request.channel:
        open_table.seat(invocation.person.id).dm_closed = False


async def _play(open_table: OpenTable[Solo], line: str, screens: BoardScreens) -> Screen:
    """Every answer is a board, so that the newest message is always one to play from."""
    line = line[:LONGEST_LINE].strip()
    try:
        if line.lower() == "!hint":
            await _hint(open_table)
        else:
            wanted = parse(line)
            if isinstance(wanted, Typed):
                ways = _ways(open_table, wanted)
                if len(ways) > 1:
                    return screens.offer(ways)
                wanted = ways[0].move
            await searches.advance(open_table, _after(open_table, wanted))
    except Refusal as refusal:
        meant = f" Did you mean !{line.lower()}?" if line.lower() in _ALSO_COMMANDS else ""
        return screens.board(f"{refusal}{meant}")
    if open_table.table.over:
        return await results.screen(open_table)
    return screens.board()


def _ways(open_table: OpenTable[Solo], typed: Typed) -> tuple[Choice, ...]:
    """A typed word uses only the cards in sight, unless it is the word of the hint."""
    solo = open_table.state
    try:
        return choices(solo.dealt, typed.word, open_table.lexicon, typed.target)
    except Refusal:
        hinted = parse(solo.hinted) if solo.hinted else None
        if isinstance(hinted, Play) and hinted.word == typed.word and typed.target in (None, hinted.target):
            return (Choice(hinted, "The hint"),)
        raise


def _after(open_table: OpenTable[Solo], command: Command) -> Solo:
    """A hint to draw also pays for the move that the draws lead to."""
    solo = open_table.state
    game = apply(solo.dealt, command, open_table.lexicon)
    following = solo.hinted.startswith(notate(Draw())) and isinstance(command, Draw | DrawUntilPlay)
    if following and (hint := ready_hint(game, open_table.lexicon)) and hint.move:
        return replace(solo.moved(replace(game, note=hint.text)), hinted=notate(hint.move))
    return solo.moved(game)


async def _hint(open_table: OpenTable[Solo]) -> None:
    solo = open_table.state
    if solo.hinted or solo.wants_hint:
        return
    if hint := ready_hint(solo.dealt, open_table.lexicon):
        await searches.take_hint(open_table, hint)
    else:
        await searches.advance(open_table, replace(solo, wants_hint=True, searches=0))
