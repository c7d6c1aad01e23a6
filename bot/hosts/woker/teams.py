"""Teams of two: who shares a hand with whom."""

from bot.for_games import (
    Game,
    Invocation,
    Person,
    Refusal,
    Screen,
    Seat,
    Table,
    bold,
    label,
    label_at,
    naming,
    notice,
    rows_of,
    seating,
)
from games.woker import State


def teams(table: Table) -> list[list[Seat]]:
    """Those who share each hand, in the order of joining. A partner who has yet to join is left out."""
    pairs: dict[str, Seat] = {}
    for seat in table.people:
        other = _asked_for(table, seat)
        if other and other is not seat and not (other.level or seat.id in pairs or other.id in pairs):
            pairs |= {seat.id: other, other.id: seat}
    if table.options.get("teams"):
        single = [seat for seat in table.people if seat.id not in pairs]
        for seat, other in zip(single[::2], single[1::2], strict=False):
            pairs |= {seat.id: other, other.id: seat}
    found: list[list[Seat]] = []
    for seat in table.present:
        if not any(seat in team for team in found):
            found.append([seat, pairs[seat.id]] if seat.id in pairs else [seat])
    return found


def partner(table: Table, seat: Seat) -> Seat | None:
    return next((other for team in teams(table) if seat in team for other in team if other is not seat), None)


def describe(table: Table, seat: Seat) -> str:
    if other := partner(table, seat):
        return f"with {label_at(table, other.id)}"
    wanted = seat.options.get("partner")
    return (
        f"waiting for {label(wanted.id, wanted.name)}"
        if isinstance(wanted, Person) and table.in_lobby
        else ""
    )


def check(table: Table, most_hands: int) -> None:
    for seat in table.present:
        wanted = _asked_for(table, seat)
        if (seat.level and "partner" in seat.options) or (wanted and wanted.level):
            raise Refusal("A computer player plays alone. A team is two people.")
        if wanted is seat:
            raise Refusal("A partner has to be someone else.")
        if wanted and wanted is not partner(table, seat):
            one, other = label_at(table, seat.id), label_at(table, wanted.id)
            raise Refusal(f"{one} and {other} cannot team up, since one has a partner already.")
    if len(teams(table)) > most_hands:
        raise Refusal(f"All {most_hands} seats are taken. Two people can share one: press Team up.")


async def team(game: Game[State], invocation: Invocation) -> Screen:
    """Takes a seat beside someone, or parts from a partner."""
    open_table = await invocation.open_table(game)
    table, me = open_table.table, invocation.person
    if not table.in_lobby:
        raise Refusal("Teams are made before the game begins.")
    seat = table.seat(me.id)
    if invocation.options.get("alone") and seat:
        if table.options.get("teams"):
            raise Refusal("Everyone plays in pairs at this table. The host can change that under Options.")
        for member in (seat, partner(table, seat) or seat):
            member.options = {}
        seating.show_lobby(open_table)
        return notice("You play your own hand.")
    if "partner" not in invocation.options:
        asked = {other.id for each in table.people if (other := _asked_for(table, each))}
        free = [s for s in table.people if s is not seat and s.id not in asked and not _asked_for(table, s)]
        buttons = [
            open_table.button(open_table.name(s.id), f"team partner:#{naming.tag(s)}", in_place=True)
            for s in free
        ]
        if seat and (seat.options or seat.id in asked):
            buttons = [open_table.button("Play alone", "team alone", in_place=True)]
        if not buttons:
            raise Refusal("Nobody here is free to team up. Your partner has to join first.")
        return Screen(body=[("Partners share one hand, and either may play it.",)], buttons=rows_of(buttons))
    other = naming.seat_named(open_table, invocation.options["partner"])
    choice = Person(other.id, other.name)
    if seat:
        seat.options = {"partner": choice}
        seating.show_lobby(open_table)
    else:
        await seating.seat_person(open_table, Seat(me.id, me.name, {"partner": choice}))
    return notice("You and ", bold(open_table.name(other.id)), " are a team.")


def _asked_for(table: Table, seat: Seat) -> Seat | None:
    wanted = seat.options.get("partner")
    return naming.find_seat(table, wanted) if isinstance(wanted, Person) else None
