"""The screens that every table shows, whatever its game."""

from collections.abc import Sequence
from typing import Any

from bot.chat.phrases import listed
from bot.chat.screen import Button, Item, Line, Screen, Time, bold, code, joined, note, notice, rows_of
from bot.commands.word_choice import language_of, typing_note
from bot.core.open_table import PAUSE_SECONDS, OpenTable
from bot.core.page_button import page_button
from bot.storage.table_model import Seat, Stop
from games.common import Level, PhaseKind
from games.words.wordlist import WordList, entry_limit, miss_limit

_MISSES_WARNED_OF = 5


def card(open_table: OpenTable[Any]) -> Screen:
    """The lobby, and then the game at a glance."""
    return _lobby(open_table) if open_table.table.in_lobby else _under_way(open_table)


def card_has_scores(open_table: OpenTable[Any]) -> bool:
    threaded = open_table.job.capabilities.threads and not open_table.table.solo
    return threaded and open_table.group_game.card_has_scores(open_table.state)


def closed_lobby(open_table: OpenTable[Any], reason: str) -> Screen:
    reopen = open_table.button("Open it again", "rematch", "primary")
    return notice(f"The {open_table.game.title} lobby is closed. {reason}", buttons=[reopen])


def finished_card(open_table: OpenTable[Any]) -> Screen:
    return notice(f"This game of {open_table.game.title} is over.")


def with_windows(open_table: OpenTable[Any], seat: Seat, screen: Screen) -> Screen:
    """The answer to someone who has just sat down, followed by where their cards will come."""
    body: list[Item] = []
    row = page_button(open_table.job, open_table.table.id)
    if seat.surface == "channel":
        body = [("The cards will come to the channel. To play by DM, write to me.",)]
    elif seat.surface == "dm":
        body = [
            ("The cards will come to the channel and to your DMs. Play in either.",),
            note("In a DM, type ", code("!done"), " to finish a list, or ", code("!help"), " for more."),
        ]
        row = [open_table.button("No DMs", "no-dms"), *row]
    return Screen(body=[*screen.body, *body], buttons=[*screen.buttons, *rows_of(row)])


def dm_closed(open_table: OpenTable[Any], seat: Seat, how_to_open: str) -> Screen:
    name = bold(open_table.name(seat.id))
    return Screen(
        body=[(name, ", I cannot DM you. Play with the buttons in this channel."), note(how_to_open)]
    )


def stop_question(open_table: OpenTable[Any], stop: Stop, seconds: int) -> Screen:
    assert stop.by is not None
    by, asked = open_table.name(stop.by), listed(map(open_table.name, stop.asked))
    body: list[Item] = [
        (stop.reason,),
        (bold(asked), ": do you agree to stop here? The vote closes ", Time(seconds, from_sending=True), "."),
        note(f"If you all agree, the places stand. Otherwise {by} is placed last. The game ends either way."),
    ]
    buttons = [
        open_table.button("Agree to stop", "yes", "primary"),
        open_table.button("Object", "no", "danger"),
    ]
    return Screen("The game is stopping", body, [buttons])


def sat_out(open_table: OpenTable[Any]) -> Screen:
    return notice(
        f"You were silent for two {open_table.game.unit}s, so nobody will wait for you. "
        "Write anything to come back.",
        buttons=[open_table.button("I'm back", "join", "primary"), open_table.button("Leave", "leave")],
    )


def back_from_outage(open_table: OpenTable[Any], unheard: Sequence[Seat]) -> Screen:
    """`unheard` is those whose DMs could not be read back."""
    news: Line = ("I have read every DM that was sent meanwhile.",)
    if unheard:
        names = bold(listed(open_table.name(seat.id) for seat in unheard))
        news = names, ": I could not read the DMs that you sent meanwhile, so please send them again."
    clock = ("I was away for a moment, so you have your time back. Time is up ", open_table.ends, ".")
    buttons = [writing_buttons(open_table)] if open_table.phase.kind is PhaseKind.WRITING else []
    return Screen(body=[clock, news], buttons=buttons)


def list_limit_lines(words: WordList, seconds: int) -> list[Item]:
    """Why a list takes no more entries, or a warning that it soon will not. `seconds` is the window's."""
    most = miss_limit(seconds)
    if words.closed:
        return [(bold(f"Your list is closed after {most} misses."), " The words that you sent before stand.")]
    if words.overflows:
        return [
            (bold(f"Your list is full at {entry_limit(seconds)} entries,"), " so I have not taken the rest.")
        ]
    if most - len(words.misses) <= _MISSES_WARNED_OF:
        return [note(f"You have had {len(words.misses)} misses. Your list closes at {most}.")]
    return []


def writing_buttons(open_table: OpenTable[Any]) -> list[Button]:
    return [open_table.button("Enter words", "words", "primary", this_step=True), done_button(open_table)]


def done_button(open_table: OpenTable[Any]) -> Button:
    return open_table.button("Done", "done", this_step=True)


def bot_button(open_table: OpenTable[Any]) -> list[Button]:
    """Empty for a game with no computer players."""
    return [open_table.button("Add a bot", "bot")] if open_table.group_game.has_computers else []


def short_button(open_table: OpenTable[Any]) -> list[Button]:
    """Empty for a game with no short form, and once the host has chosen a length."""
    short = open_table.group_game.short_game
    offered = short and short.keys().isdisjoint(open_table.table.options)
    return [open_table.button("Short game", "short")] if offered else []


def level_buttons(open_table: OpenTable[Any], verb: str) -> list[Button]:
    return [open_table.button(f"{level.title()} bot", f"{verb} {level}") for level in Level]


def options_button(open_table: OpenTable[Any]) -> list[Button]:
    """Empty for a game with no options."""
    return [open_table.button("Options", "options")] if open_table.group_game.start_options else []


def break_footer(open_table: OpenTable[Any], *, last: bool) -> tuple[Line, list[Button]]:
    """What comes after a break, and any button that brings it on. It has no clock, which would go stale."""
    if open_table.table.stop:
        return ("The game stops here.",), []
    if open_table.table.paused_at is not None:
        line = (
            bold("Paused."),
            f" Unless the host resumes, the game stops after {PAUSE_SECONDS // 60} minutes.",
        )
        return line, [open_table.button("Resume", "resume", "primary")]
    coming = "Final scores" if last else f"Next {open_table.game.unit}"
    skip = open_table.button(coming, "skip", "primary", this_step=True)
    return (f"{coming} after a break of {open_table.phase.seconds} seconds.",), [skip]


def _lobby(open_table: OpenTable[Any]) -> Screen:
    table, game = open_table.table, open_table.group_game
    join, rules = open_table.button("Join", "join", "primary"), open_table.button("Rules", "rules")
    body: list[Item] = [(game.pitch,), *_options(open_table)]
    if not table.host:
        body.append(("Press Join to play. The first to join is the host.",))
        return Screen(f"{game.title} lobby", body, [[join, rules]])
    host = bold(open_table.name(table.host))
    body += [_players(open_table), ("Press Join to play. ", host, " presses Go when everyone is in.")]
    if short_button(open_table):
        short = game.describe(game.layered(table.options, game.short_game))
        body.append(note(f"Short game begins at once: {short}."))
    rows = [
        [
            join,
            open_table.button("Go", "go", "primary"),
            *short_button(open_table),
            open_table.button("Leave", "leave"),
        ],
        [*bot_button(open_table), *options_button(open_table), *game.lobby_buttons(open_table), rules],
        *filter(None, [page_button(open_table.job, table.id)]),
    ]
    return Screen(f"{game.title} lobby", body, rows)


def _under_way(open_table: OpenTable[Any]) -> Screen:
    game = open_table.group_game
    options = _options(open_table)
    buttons = [open_table.button("Join", "join")] if game.takes_latecomers else []
    buttons += [open_table.button(label, label.lower()) for label in ("Status", "Leave", "Rules")]
    buttons += page_button(open_table.job, open_table.table.id)
    pointer = [("Follow the game in this thread, and answer by DM or with the buttons there.",)]
    if card_has_scores(open_table):
        status = game.status(open_table, None)
        return Screen(status.title, [*options, *status.body, *pointer], [buttons])
    body = [*options, _players(open_table), *(pointer if open_table.in_thread else ())]
    return Screen(f"{game.title} is under way", body, [buttons])


def _options(open_table: OpenTable[Any]) -> list[Item]:
    described = open_table.group_game.describe(open_table.table.options)
    accents = typing_note(language_of(open_table.table.options).code)
    return [note(described), *accents] if described else []


def _players(open_table: OpenTable[Any]) -> Line:
    return "Players: ", *joined(_player(open_table, seat) for seat in open_table.table.present)


def _player(open_table: OpenTable[Any], seat: Seat) -> Line:
    details = [
        detail
        for detail in (seat.level, open_table.group_game.describe_seat(open_table.table, seat))
        if detail
    ]
    return bold(open_table.marked_name(seat.id)), f" ({', '.join(details)})" if details else ""
