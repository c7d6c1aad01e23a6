"""A person's view of a table, apart from what its game adds. Nothing here reads or writes the database."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from bot.chat.events import action
from bot.chat.phrases import listed
from bot.chat.picture import Sheet
from bot.chat.screen import Button, Grid, Item, Line, Note, Screen, beside_picture, note, starting_at
from bot.commands.word_choice import LANGUAGE
from bot.core import page_button, stranded
from bot.core.game import Game, GroupGame
from bot.core.job import Services
from bot.core.open_table import OpenTable
from bot.core.usable import usable_by
from bot.features.help_screens import first_command
from bot.pages.frames import Clock, Offered, Player, View
from bot.storage.table_model import Seat
from bot.table import flow, screens
from games.common import PhaseKind
from games.words.language import language

type _Stamper = Callable[[str], str]  # Turns an action into the one that a page may press.

_ONLY_IN_CHAT = {page_button.LABEL, "Text only", "Play here", "Enter words"}
# Labels in the list of games: for commands that have no button in chat's help, and for those that come last.
_ALSO = {"duel": "Offer a duel", "practice": "Practice hand"}
_SHORT = {"rules": "Rules", "leaderboard": "Leaderboard"}


def offered(services: Services, stamped: _Stamper) -> list[Offered]:
    def buttons(game: Game[Any]) -> list[Button]:
        commands = (each for each in services.groups[game.name].commands if each.name != "help")
        labels = {each.name: each.on_help or each.on_home or _ALSO.get(each.name) for each in commands}
        found = [
            Button(_SHORT.get(name, label), action(f"{game.name} {name}"))
            for name, label in sorted(labels.items(), key=lambda each: each[0] in _SHORT)
            if label
        ]
        if not isinstance(game, GroupGame):  # It has no lobby in which to choose a level or a language.
            first = first_command(services, game)
            found[1:1] = [
                Button(
                    language(choice).name if option.name == LANGUAGE.name else choice.title(),
                    action(f"{game.name} {first.name} {option.name}:{choice}"),
                )
                for option in sorted(first.options, key=lambda option: option.name == LANGUAGE.name)
                for choice in option.choices[1:]
            ]
        if "duel" in labels:
            found.insert(-len(_SHORT), Button("My duels", action("parlor duels")))
        return found

    return [Offered(game.title, game.pitch, _stamped(buttons(game), stamped)) for game in services.offered]


def fit_for_page(screen: Screen, now: float, stamped: _Stamper) -> Screen:
    """Leaves out text that the picture repeats, and chat's own buttons."""
    screen = starting_at(beside_picture(screen), now)
    rows = (_stamped(row, stamped) for row in screen.buttons)
    picker = screen.picker
    if picker:
        picker = replace(picker, action=stamped(picker.action))
    body = _without_grids(screen.body) if isinstance(screen.picture, Sheet) else screen.body
    return replace(screen, body=body, buttons=[row for row in rows if row], picker=picker)


def view(open_table: OpenTable[Any], viewer: str) -> View:
    """What this person's page shows of a table. For one that is over, `Page` adds the last screen."""
    table = open_table.table
    seat = table.seat(viewer)
    seat = seat if seat and not seat.away else None
    base = View("over", table.id, table.version, table.step, open_table.game.title, table.solo)
    if stranded.is_stranded(table):
        return replace(base, stage="playing", screen=stranded.explanation(table))
    if table.over:
        return replace(base, game=open_table.game.view(open_table, viewer)) if table.solo else base
    if table.in_lobby:
        return _lobby(open_table, base, viewer)
    phase, menu = open_table.phase, _menu(open_table, seat)
    if phase.kind is PhaseKind.WRITING and table.deadline is None and not (table.solo or table.stop):
        return replace(base, stage="dealing", menu=menu)  # The cards have yet to reach the channel.
    game = open_table.game.view(open_table, viewer)
    status, buttons = _prompt(open_table, seat)
    return replace(
        base,
        stage="playing",
        clock=_clock(open_table),
        game=game,
        screen=_stop_vote(open_table, viewer) or (None if game else open_table.game.opening(open_table)),
        status=status,
        buttons=buttons,
        menu=menu,
    )


def _lobby(open_table: OpenTable[Any], base: View, viewer: str) -> View:
    table, game, card = open_table.table, open_table.group_game, screens.card(open_table)
    players = [
        Player(
            open_table.marked_name(each.id),
            ", ".join(filter(None, (each.level, game.describe_seat(table, each)))),
            you=each.id == viewer,
            host=each.id == table.host,
        )
        for each in table.present
    ]
    shown = [b for row in usable_by(table, viewer, card).buttons for b in row if b.label not in _ONLY_IN_CHAT]
    described = game.describe(table.options)
    waiting = table.host not in ("", viewer)
    if waiting:  # Their Go works only once the host has been silent for a while.
        shown = [replace(each, tone="plain") if each.label == "Go" else each for each in shown]
    return replace(
        base,
        stage="lobby",
        players=players,
        screen=Screen(body=[(game.pitch,), *([note(described)] if described else [])]),
        status=(f"{open_table.name(table.host)} presses Go when everyone is in.",) if waiting else (),
        buttons=shown,
    )


def _prompt(open_table: OpenTable[Any], seat: Seat | None) -> tuple[Line, list[Button]]:
    """What the table is waiting for, and what the viewer can do about it."""
    table, phase = open_table.table, open_table.phase
    if table.stop:
        return (), []
    if seat is None:
        return ("You are watching.",), [open_table.button("Join", "join", "primary")]
    if seat.resting:
        return ("You are sitting out.",), [open_table.button("I'm back", "join", "primary")]
    if phase.kind is PhaseKind.BREAK and not table.solo:
        last = open_table.group_game.outcome(open_table.state).final
        line, buttons = screens.break_footer(open_table, last=last)
        buttons = [b for row in usable_by(table, seat.id, Screen(buttons=[buttons])).buttons for b in row]
        if table.paused_at is not None:
            return line, buttons
        return (("You are ready. Waiting for the others.",), []) if seat.done else ((), buttons)
    if phase.kind is not PhaseKind.WRITING:
        return (), []
    if table.solo and not table.timed:
        resume = open_table.button("Resume (starts the clock)", "resume", "primary")
        return ("I was away, so I have stopped the clock.",), [resume]
    if seat.id not in phase.players:
        return (f"You are in from the next {open_table.game.unit}.",), []
    if not seat.done:
        return (), [screens.done_button(open_table)]
    waiting = [open_table.name(other.id) for other in flow.awaited(open_table)]
    return (f"Done. Waiting for {listed(waiting)}." if waiting else "Done.",), []


def _clock(open_table: OpenTable[Any]) -> Clock | None:
    table = open_table.table
    if table.stop:
        return Clock(table.stop.until, flow.STOP_VOTE_SECONDS) if table.stop.until else None
    if table.deadline is None or table.paused_at is not None or not table.timed:
        return None
    return Clock(table.deadline, open_table.phase.seconds or 0)


def _stop_vote(open_table: OpenTable[Any], viewer: str) -> Screen | None:
    stop = open_table.table.stop
    if not (stop and stop.asked):
        return None
    left = stop.until - open_table.job.now if stop.until else flow.STOP_VOTE_SECONDS
    question = screens.stop_question(open_table, stop, round(left))
    return usable_by(open_table.table, viewer, question)


def _menu(open_table: OpenTable[Any], seat: Seat | None) -> list[Button]:
    table, button = open_table.table, open_table.button
    menu = [button("Rules", "rules")]
    if not isinstance(open_table.game, GroupGame):
        ends = open_table.job.services.groups[table.game].has("leave")
        return [*menu, button("End it here", "leave", "danger")] if ends else menu
    menu.append(button("Score sheet", "status"))
    if seat and seat.id == table.host:
        paused = table.pausing or table.paused_at is not None
        menu += [
            button("Resume", "resume") if paused else button("Pause", "pause"),
            button("Remove a player", "kick"),
            button("Stop the game", "stop", "danger"),
        ]
    return [*menu, button("Leave the game", "leave", "danger")] if seat else menu


def _stamped(buttons: Sequence[Button], stamped: _Stamper) -> list[Button]:
    shown = (button for button in buttons if button.label not in _ONLY_IN_CHAT)
    return [button if button.url else replace(button, action=stamped(button.action)) for button in shown]


def _without_grids(body: Sequence[Item]) -> list[Item]:
    """Also leaves out the small print under a grid, which explains it."""
    return [
        item
        for before, item in zip((None, *body), body, strict=False)
        if not (isinstance(item, Grid) or (isinstance(item, Note) and isinstance(before, Grid)))
    ]
