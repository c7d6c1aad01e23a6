"""Finds the seat that a command or a button names."""

from typing import Any
from zlib import crc32

from bot.chat.events import Person, Value
from bot.chat.labels import bare, labels
from bot.core.open_table import OpenTable
from bot.storage.table_model import Seat, Table
from games.common import Refusal


def find_seat(table: Table, person: Person) -> Seat | None:
    """Goes by id, or for a computer player or someone whom the platform could not identify, by label."""
    name, called = bare(person.name).casefold(), labels({seat.id: seat.name for seat in table.seats})
    by_name = [seat for seat in table.present if seat.level or not person.id]
    named = (
        [seat for seat in table.present if person.id == seat.id or name == f"#{tag(seat)}"]
        or [seat for seat in by_name if bare(called[seat.id]).casefold() == name]
        or [seat for seat in by_name if seat.name.casefold() == name]
    )
    return named[0] if len(named) == 1 else None


def seat_named(open_table: OpenTable[Any], person: Value) -> Seat:
    assert isinstance(person, Person)
    if seat := find_seat(open_table.table, person):
        return seat
    raise Refusal("That player is not in this game.")


def tag(seat: Seat) -> str:
    """Stands for a seat on a button, where an id might not fit."""
    return f"{crc32(seat.id.encode()):x}"
