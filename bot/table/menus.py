"""A lobby's options as menus, made from those that its game declares, so that nobody need know them."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.chat.events import Person, Value
from bot.chat.labels import label
from bot.chat.screen import Button, Item, Picker, Screen, bold, code, note, rows_of
from bot.commands.declaration import Option
from bot.commands.parsing import read_value
from bot.core.game import GroupGame
from bot.core.invocation import Invocation
from bot.core.open_table import OpenTable
from bot.table import lobby, naming, seating
from games.common import Refusal

_DEFAULT = "default"
_MENU_LENGTH = 24  # And the default.
_ROUND_NUMBERS = (5, 10, 15, 20, 25, 30, 40, 45, 50, 60, 75, 90, 100, 120, 150, 180, 240, 300, 600)


async def options(game: GroupGame[Any], invocation: Invocation) -> Screen:
    open_table = await _lobby(game, invocation)
    if invocation.options:
        _change(open_table, invocation.options)
    else:
        invocation.as_moderator = False  # They only look.
    return _overview(open_table)


async def choose(game: GroupGame[Any], invocation: Invocation) -> Screen:
    open_table = await _lobby(game, invocation)
    option = next(option for option in game.start_options if option.name == invocation.text("option"))
    text = invocation.text("text").strip()
    if not text:
        invocation.as_moderator = False  # They only look.
        return _menu(open_table, option)
    value: Value | None = None
    if text != _DEFAULT and option.kind == "person":
        seat = naming.seat_named(open_table, Person("", text))
        value = Person(seat.id, seat.name)
    elif text != _DEFAULT:
        value = read_value(option, text, invocation.job.services.platform.person_named)
    _change(open_table, {option.name: value})
    return _overview(open_table)


async def short(game: GroupGame[Any], invocation: Invocation) -> Screen:
    open_table = await _lobby(game, invocation)
    _change(open_table, game.short_game)
    return await lobby.begin(invocation, open_table)


async def _lobby(game: GroupGame[Any], invocation: Invocation) -> OpenTable[Any]:
    open_table = await lobby.hosting(game, invocation)
    if not open_table.table.in_lobby:
        raise Refusal("The game has begun, so its options are fixed.")
    return open_table


def _change(open_table: OpenTable[Any], changes: Mapping[str, Value | None]) -> None:
    """Sets these options of a lobby. A value of None puts one back to its default."""
    table = open_table.table
    old = {name: value for name, value in table.options.items() if name not in changes}
    new = {name: value for name, value in changes.items() if value is not None}
    table.options = open_table.group_game.layered(old, new)
    # `start` gives an option that a seat can have too to the host's seat as well as the table.
    host = open_table.seat(table.host)
    host.options = {name: value for name, value in host.options.items() if name not in changes}
    for seat in table.seats:
        try:
            open_table.group_game.describe_seat(table, seat)
        except Refusal:
            seat.options = {}  # Such as a target, in what is no longer a race.
    seating.show_lobby(open_table)


def _overview(open_table: OpenTable[Any]) -> Screen:
    game, chosen = open_table.group_game, open_table.table.options
    body: list[Item] = [(bold(game.describe(chosen)),)]
    body += [note(f"{option.name.title()}: {option.help}") for option in game.start_options]
    buttons = [_button(open_table, option) for option in game.start_options]
    go = open_table.button("Go", "go", "primary")
    return Screen(f"{game.title} options", body, [*rows_of(buttons, 4), [go]])


def _button(open_table: OpenTable[Any], option: Option) -> Button:
    value, title = open_table.table.options.get(option.name), option.name.title()
    if option.kind == "flag":
        verb = f"choose {option.name} {_DEFAULT if value else 'on'}"
        return open_table.button(f"{title}: {'on' if value else 'off'}", verb, in_place=True)
    shown = (
        "…" if value is None else f": {label(value.id, value.name) if isinstance(value, Person) else value}"
    )
    return open_table.button(title + shown, f"choose {option.name}", in_place=True)


def _menu(open_table: OpenTable[Any], option: Option) -> Screen:
    body: list[Item] = [(option.help,)]
    values = [(choice, choice) for choice in option.choices]
    if option.kind == "person":
        values = [(f"#{naming.tag(seat)}", open_table.name(seat.id)) for seat in open_table.table.present]
    elif option.kind == "number":
        every = range(option.least, option.most + 1)
        offered: Sequence[int] = every
        if len(every) > _MENU_LENGTH:
            offered = [n for n in _ROUND_NUMBERS if n in every]
            body.append(
                note("For another, type ", code(f"/{open_table.game.name} options {option.name}:N"), ".")
            )
        values = [(str(n), str(n)) for n in offered]
    picker = Picker(
        option.name.title(),
        open_table.action(f"choose {option.name}", in_place=True),
        (*values[:_MENU_LENGTH], (_DEFAULT, "The default")),
    )
    return Screen(option.name.title(), body, [[open_table.button("Back", "options", in_place=True)]], picker)
