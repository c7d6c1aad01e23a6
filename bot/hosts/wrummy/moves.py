"""Moves, whether typed in a DM, typed in the form or pressed."""

from msgspec.structs import replace

from bot.for_games import (
    Answer,
    Form,
    Heard,
    Invocation,
    Lexicon,
    OpenTable,
    Part,
    Refusal,
    Screen,
    flow,
    preferences,
    take_dms,
)
from bot.hosts.wrummy import results, searches
from bot.hosts.wrummy.screens import BoardScreens
from bot.hosts.wrummy.solo import Solo, open_own_table, own_table
from games.wrummy import Draw, DrawUntilPlay, Play, Stack, Typed, apply, choices, notate, parse, ready_hint
from games.wrummy.notation import read_move

LONGEST_LINE = 200
_STALE = "That button was for an earlier board, so it changed nothing."
_ALSO_COMMANDS = ("draw", "next", "undo", "hint", "resign", "finish", "back", "rules", "board", "ways")


async def hear(open_table: OpenTable[Solo], part: Part, text: str) -> Heard[Solo]:
    """A DM. Editing one that was refused tries it again, and editing any other does nothing."""
    solo = open_table.state
    if not text.strip():
        return Heard.unchanged(solo, None)
    outdated = part.changed_at > part.sent_at and part.sent_at < open_table.table.began_at
    if outdated or part.message == solo.played:
        raise Refusal("Editing a message does not change a move. Type a new one, or !undo.")
    return _decide(open_table, text, BoardScreens(open_table), part.message)


def could_play(open_table: OpenTable[Solo], word: str) -> bool:
    try:
        return bool(choices(open_table.state.dealt, word, open_table.lexicon))
    except Refusal:
        return False


async def play_command(name: str, invocation: Invocation) -> Screen:
    """A line of the notation that starts with a !, such as `!draw 4`."""
    return await _respond(invocation, f"!{name} {invocation.text('text')}")


async def move(invocation: Invocation) -> Answer:
    if "text" in invocation.options:
        return await _respond(invocation, invocation.text("text"))
    open_table = await open_own_table(invocation)
    if open_table.table.over:
        return await results.screen(open_table)
    return Form("Wrummy", BoardScreens(open_table).in_brief(), open_table.action("move", in_place=True))


async def board(invocation: Invocation) -> Screen:
    return await ask(invocation.text("ask"), invocation)


async def ask(question: str, invocation: Invocation) -> Screen:
    return await _respond(invocation, question=question)


async def way(invocation: Invocation) -> Screen:
    return await (play_command("way", invocation) if invocation.text("text") else ask("ways", invocation))


async def finish(invocation: Invocation) -> Screen:
    """With no word being built, it is the game that they want to finish."""
    table = await own_table(invocation)
    game = OpenTable[Solo](invocation.job, table).state.game if table else None
    if game and game.without_empty_build.build:
        return await play_command("finish", invocation)
    return await ask("resign", invocation)


async def show_as(text_only: bool, invocation: Invocation) -> Screen:
    """Chooses text or a picture for this board, and for every later game."""
    open_table = await open_own_table(invocation)
    if open_table.table.over:
        return await results.screen(open_table)
    request = invocation.request
    await preferences.set_text_only(invocation.job.connection, request.person.id, request.server, text_only)
    await flow.play(open_table, replace(open_table.state, text_only=text_only))
    return BoardScreens(open_table, in_channel=bool(request.channel)).board()


async def _respond(invocation: Invocation, line: str | None = None, question: str = "") -> Screen:
    """Plays the line, or with none shows the board and any question under it."""
    open_table = await open_own_table(invocation)
    if open_table.table.over:
        return await results.screen(open_table)
    await _claim(invocation, open_table)
    screens = BoardScreens(open_table, in_channel=bool(invocation.request.channel))
    # Only a button can be stale: a quick typist is often a move ahead of the board.
    if invocation.request.table and invocation.is_stale(open_table):
        return screens.board(_STALE)
    if line is None:
        return screens.asking(question)
    heard = _decide(open_table, line, screens, open_table.state.played)
    await flow.play(open_table, heard.state)
    return await heard.answer() or screens.board()


async def _claim(invocation: Invocation, open_table: OpenTable[Solo]) -> None:
    """Using a board resumes it."""
    owner = await invocation.job.tables.of_person(invocation.person.id)
    if owner is None or owner.id != open_table.table.id:
        await take_dms(open_table, invocation.person.id)
    if not invocation.request.channel:
        open_table.seat(invocation.person.id).dm_closed = False


def _decide(open_table: OpenTable[Solo], line: str, screens: BoardScreens, message: str) -> Heard[Solo]:
    """Every answer is a board, so that the newest message is always one to play from."""
    solo, line = open_table.state, line.strip()[:LONGEST_LINE]
    try:
        after = _after(solo, line, open_table.lexicon)
    except Refusal as refusal:
        meant = f" Did you mean !{line.lower()}?" if line.lower() in _ALSO_COMMANDS else ""
        return Heard.unchanged(solo, screens.board(f"{refusal}{meant}"))
    if after is solo:
        return Heard.unchanged(solo, screens.board())

    async def answer() -> Screen:
        await searches.follow(open_table)
        return await results.screen(open_table) if open_table.table.over else screens.board()

    return Heard(replace(after, played=message), answer)


def _after(solo: Solo, line: str, lexicon: Lexicon) -> Solo:
    if line.lower() == "!hint":
        return _asking_for_a_hint(solo, lexicon)
    wanted = parse(line, lexicon)
    if isinstance(wanted, Typed) and solo.hinted:  # The hint's word is played the hint's way.
        hinted = read_move(solo.hinted)
        if isinstance(hinted, Play | Stack) and wanted in (
            Typed(hinted.word),
            Typed(hinted.word, hinted.target),
        ):
            wanted = hinted
    game = apply(solo.dealt, wanted, lexicon)
    # A hint to draw also pays for the move that the draws lead to.
    following = solo.hinted.startswith(notate(Draw())) and isinstance(wanted, Draw | DrawUntilPlay)
    if following and (hint := ready_hint(game, lexicon)) and hint.move:
        return replace(solo.moved(replace(game, note=hint.text)), hinted=notate(hint.move))
    return solo.moved(game)


def _asking_for_a_hint(solo: Solo, lexicon: Lexicon) -> Solo:
    if solo.hinted or solo.wants_hint:
        return solo
    hint = ready_hint(solo.dealt, lexicon)
    return solo.given(hint, lexicon) if hint else replace(solo, wants_hint=True, searches=0)
