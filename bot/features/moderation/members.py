"""Lets a moderator see or erase what their server holds about one person, such as someone who has left."""

import re
from collections.abc import Mapping
from hashlib import sha256

from bot.chat.events import Person, Role, action
from bot.chat.labels import NAMELESS, bare, label, labels
from bot.chat.screen import Button, Form, Picker, Screen, bold, code, note, notice
from bot.commands.declaration import Answer, Command, Option
from bot.contests.personal_data import without_open_contests
from bot.core.confirming import BACK_TO_SETTINGS, OFFERED, confirm_button, confirmed
from bot.core.invocation import Invocation
from bot.features import mydata
from bot.storage import erasure, names, servers
from bot.storage.table_model import Table
from games.common import Refusal
from games.words.typed import plain

MOST_TO_PICK = 25


def token(person: str) -> str:
    """Stands for a person on a button, where their id might not fit."""
    return sha256(person.encode()).hexdigest()[:16]


def with_token(wanted: str, people: Mapping[str, str]) -> Person | None:
    """The one of these people, given as names by id, whom a token stands for."""
    return next((Person(person, name) for person, name in people.items() if token(person) == wanted), None)


async def _member(invocation: Invocation) -> Answer:
    server, typed = invocation.server_for("data"), invocation.text("text").strip()
    if not typed:
        return Form("Someone's data", "Their name, a part of it, or their id", action("parlor member"))
    if person := await _picked(invocation, server, typed):
        return await _data(invocation, server, person)
    known = await _known(invocation, server)
    found = _matching(invocation, typed, known)
    if not found:
        raise Refusal("I keep nothing here about anyone with that name or id.")
    if len(found) == 1:
        return await _data(invocation, server, Person(found[0], known[found[0]]))
    invocation.as_moderator = False
    shown = labels({person: known[person] for person in found[:MOST_TO_PICK]})
    options = tuple((token(person), text) for person, text in shown.items())
    question = (
        f"{len(found):,} people match. Pick one of the first {MOST_TO_PICK}, or type more of the name."
        if len(found) > MOST_TO_PICK
        else f"{len(found)} people match. Which do you mean?"
    )
    return Screen(
        body=[(question,)], picker=Picker("Pick a person", action("parlor member", in_place=True), options)
    )


async def _known(invocation: Invocation, server: str) -> dict[str, str]:
    """The name of everyone of whom the server holds anything, by id."""
    connection = invocation.job.connection
    found = await erasure.people_in(connection, server) | await names.everyone(connection, server)
    return {person: name or NAMELESS for person, name in found.items()}


async def _picked(invocation: Invocation, server: str, wanted: str) -> Person | None:
    """The person whom a token stands for. Most have a kept name, which spares a search of every table."""
    if not re.fullmatch("[0-9a-f]{16}", wanted):
        return None
    named = await names.everyone(invocation.job.connection, server)
    return with_token(wanted, named) or with_token(wanted, await _known(invocation, server))


def _matching(invocation: Invocation, typed: str, known: dict[str, str]) -> list[str]:
    """Those whose id is typed, with or without its platform, or else whose name is, or else a part of it."""
    mentioned, wanted = invocation.job.services.platform.person_named(typed), _folded(typed)
    ids = {typed, typed.lstrip("@"), mentioned.id if mentioned and typed[0] == "<" else ""} - {""}
    found = [person for person in known if person in ids or person.rpartition("@")[2] in ids]
    if not found:
        folded = {person: _folded(name) for person, name in known.items()}
        found = [person for person, name in folded.items() if name == wanted] or [
            person for person, name in folded.items() if wanted and wanted in name
        ]
    return sorted(found, key=lambda person: (known[person], person))


def _folded(name: str) -> str:
    return " ".join(plain(bare(name)).casefold().lstrip("@").split())


async def _data(invocation: Invocation, server: str, person: Person) -> Screen:
    connection = invocation.job.connection
    invocation.options = {"text": token(person.id)}  # So that its pages are this person's, whoever joins.
    invocation.about, invocation.logged_options = person, ""
    rows = await mydata.rows_about(connection, person.id)
    own = {
        name: [row for row in kept if row.server == server]
        for name, kept in rows.items()
        if name not in erasure.one_row_a_person()
    }
    own = await without_open_contests(connection, server, own)
    tables = await _tables(invocation, server, person.id)
    body = [
        ("Id: ", code(person.id)),
        note("This is what they see with ", code("/parlor mydata"), ", without any contest that is open."),
        *mydata.described(invocation.job.services, own, tables),
    ]
    erase = Button("Erase their data", action(f"parlor erase-member {token(person.id)}"), "danger")
    return invocation.paged(Screen(f"Data here · {label(person.id, person.name)}", body, [[erase]]))


async def _tables(invocation: Invocation, server: str, person: str) -> list[Table]:
    job = invocation.job
    return [
        table
        for table in await erasure.tables_of(job.connection, job.tables, person)
        if table.server == server
    ]


async def _erase(invocation: Invocation) -> Screen:
    job, server, wanted = invocation.job, invocation.server_for("data"), invocation.text("who")
    if (picked := await _picked(invocation, server, wanted)) is None:
        raise Refusal("I keep nothing here about that person now.")
    person = picked.id
    if person == invocation.person.id:
        raise Refusal("To erase your own data, type /parlor forget.")
    _, is_named, _ = await servers.read(job.connection, server, person)
    if is_named and invocation.named_moderator:
        raise Refusal("Only the server's own moderators can erase a named moderator's data.")
    if not all(table.over or table.solo for table in await _tables(invocation, server, person)):
        raise Refusal("A game that they took part in is still running. Ask me again when it is over.")
    if not confirmed(invocation):
        return notice(
            "This erases all that I keep in this server about ",
            bold(label(person, picked.name)),
            ": results, ratings, contests, saved games and reminders. It cannot be undone.",
            buttons=[
                BACK_TO_SETTINGS,
                confirm_button(invocation, "Erase it all", f"parlor erase-member {wanted}"),
            ],
        )
    await erasure.erase_member(job.connection, job.tables, server, person, job.now)
    invocation.logged_options = ""  # The log must not keep what has just been erased.
    return notice("Their data in this server is erased. Messages that I have posted stay where they are.")


COMMANDS = [
    Command(
        "member",
        "Moderators: see or erase one person's data here, even if they have left.",
        _member,
        [Option("text", "Their name, a part of it, or their id.", "text")],
        needs=Role.MODERATOR,
    ),
    Command(
        "erase-member",
        "Erase one person's data in this server.",
        _erase,
        [Option("who", "The person, as a button names them.", "word", required=True), OFFERED],
        listed=False,
        needs=Role.MODERATOR,
    ),
]
