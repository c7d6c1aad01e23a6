"""A lobby's options as menus, made from those that its game declares, so that nobody need know them."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.commands import Option
from bot.events import Person, Value
from bot.parsing import read_value
from bot.screen import Button, Item, Picker, Screen, bold, code, note, rows_of
from bot.table import naming, seating
from bot.table.game import GroupGame
from bot.table.sitting import Sitting
from bot.turn import Turn
from games.common import Refusal

_DEFAULT = "default"
_MENU_LENGTH = 24  # And the default.
_ROUND_NUMBERS = (5, 10, 15, 20, 25, 30, 40, 45, 50, 60, 75, 90, 100, 120, 150, 180, 240, 300, 600)


async def options(game: GroupGame[Any], turn: Turn) -> Screen:
    sitting = await _lobby(game, turn)
    if turn.options:
        _change(sitting, turn.options)
    return _overview(sitting)


async def choose(game: GroupGame[Any], turn: Turn) -> Screen:
    sitting = await _lobby(game, turn)
    option = next(option for option in game.start_options if option.name == turn.text("option"))
    text = turn.text("text").strip()
    if not text:
        return _menu(sitting, option)
    value: Value | None = None
    if text != _DEFAULT and option.kind == "person":
        seat = naming.seat_named(sitting, Person("", text))
        value = Person(seat.id, seat.name)
    elif text != _DEFAULT:
        value = read_value(option, text, turn.work.house.courier.person_named)
    _change(sitting, {option.name: value})
    return _overview(sitting)


async def _lobby(game: GroupGame[Any], turn: Turn) -> Sitting[Any]:
    sitting = await turn.hosting(game)
    if not sitting.table.in_lobby:
        raise Refusal("The game has begun, so its options are fixed.")
    return sitting


def _change(sitting: Sitting[Any], changes: Mapping[str, Value | None]) -> None:
    """None goes back to the default."""
    table = sitting.table
    old = {name: value for name, value in table.options.items() if name not in changes}
    new = {name: value for name, value in changes.items() if value is not None}
    table.options = sitting.group_game.layered(old, new)
    # `start` gives an option that a seat can have too to the host's seat as well as the table.
    host = sitting.seat(table.host)
    host.options = {name: value for name, value in host.options.items() if name not in changes}
    for seat in table.seats:
        try:
            sitting.group_game.describe_seat(table, seat)
        except Refusal:
            seat.options = {}  # Such as a target, in what is no longer a race.
    seating.show_lobby(sitting)


def _overview(sitting: Sitting[Any]) -> Screen:
    game, chosen = sitting.group_game, sitting.table.options
    body: list[Item] = [(bold(game.describe(chosen)),)]
    body += [note(f"{option.name.title()}: {option.help}") for option in game.start_options]
    buttons = [_button(sitting, option) for option in game.start_options]
    go = sitting.button("Go", "go", "primary")
    return Screen(f"{game.title} options", body, [*rows_of(buttons, 4), [go]])


def _button(sitting: Sitting[Any], option: Option) -> Button:
    value, label = sitting.table.options.get(option.name), option.name.title()
    if option.kind == "flag":
        verb = f"choose {option.name} {_DEFAULT if value else 'on'}"
        return sitting.button(f"{label}: {'on' if value else 'off'}", verb, in_place=True)
    shown = "…" if value is None else f": {value.name if isinstance(value, Person) else value}"
    return sitting.button(label + shown, f"choose {option.name}", in_place=True)


def _menu(sitting: Sitting[Any], option: Option) -> Screen:
    body: list[Item] = [(option.help,)]
    values = [(choice, choice) for choice in option.choices]
    if option.kind == "person":
        values = [(f"#{naming.tag(seat)}", seat.name) for seat in sitting.table.present]
    elif option.kind == "number":
        every = range(option.least, option.most + 1)
        offered: Sequence[int] = every
        if len(every) > _MENU_LENGTH:
            offered = [n for n in _ROUND_NUMBERS if n in every]
            body.append(
                note("For another, type ", code(f"/{sitting.game.name} options {option.name}:N"), ".")
            )
        values = [(str(n), str(n)) for n in offered]
    picker = Picker(
        option.name.title(),
        sitting.action(f"choose {option.name}", in_place=True),
        (*values[:_MENU_LENGTH], (_DEFAULT, "The default")),
    )
    return Screen(option.name.title(), body, [[sitting.button("Back", "options", in_place=True)]], picker)
