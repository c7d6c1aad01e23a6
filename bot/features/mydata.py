"""Shows a person all that is kept about them, in words."""

from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, date, datetime

from msgspec import json

from bot.chat.events import action
from bot.chat.phrases import counted
from bot.chat.screen import Button, Item, Screen, bold, code, note
from bot.commands.declaration import Command
from bot.core.invocation import Invocation
from bot.core.job import Services
from bot.hosts.woker import hands
from bot.rankings.ratings import rating_of
from bot.storage import erasure
from bot.storage.erasure import Row
from bot.storage.table_model import Table
from games.woker import Play
from games.woker.deck import spaced

_Facts = list[str | None]  # What a row is about, and then its figures. Those that are empty are left out.


async def _mydata(invocation: Invocation) -> Screen:
    """A channel shows only what belongs to its own server."""
    job, person = invocation.job, invocation.person.id
    here = invocation.request.server if invocation.request.channel else None
    rows = await erasure.rows_about(job.connection, person)
    tables = await erasure.tables_of(job.connection, job.tables, person)
    servers = {row.server for kept in rows.values() for row in kept} | {table.server for table in tables}
    shown = sorted(servers & {here} if here else servers, key=lambda server: server or "")

    body: list[Item] = [("Your id: ", code(person))]
    for server in shown:
        if not here:
            body.append((bold("In the server "), code(server)) if server else (bold("In no server"),))
        own = {name: [row for row in kept if row.server == server] for name, kept in rows.items()}
        body += _described(job.services, own, [table for table in tables if table.server == server])
    if not shown:
        body.append((f"I keep nothing about you{' here' if here else ''}.",))
    if here:
        body.append(note("That is this server's part. For all of it, DM me ", code("!mydata"), "."))
    forget = Button("Forget me", action("parlor forget"), "danger")
    # Any further pages are a copy of their data, so they are kept where erasure finds them.
    return job.fitted(Screen("Your data", body, [[forget]]), erasure.shelf_prefix(person))


def _described(services: Services, rows: Mapping[str, list[Row]], tables: list[Table]) -> Iterator[Item]:
    if names := sorted({row.name for kept in rows.values() for row in kept if "name" in row._fields}):
        yield (f"Your name: {', '.join(names)}",)
    sections: dict[str, list[_Facts]] = {}
    for name, (heading, facts) in WORDING.items():
        sections.setdefault(heading, []).extend(filter(None, (facts(services, row) for row in rows[name])))
    sections["Saved games"] = [_saved(services, table) for table in tables]
    for heading, lines in sections.items():
        if lines:
            yield (bold(heading),)
            yield from ((" · ".join(filter(None, line)),) for line in lines)


def _standing(services: Services, row: Row) -> _Facts:
    game = services.games[row.game]
    totals = counted(row.games, "game"), counted(row.wins, "win"), counted(row.points, "point")
    return [f"{game.title}, {_period(row.period)}", *totals, f"best {game.unit} {row.best}"]


def _profile(services: Services, row: Row) -> _Facts:
    game = services.games[row.game]
    return [
        game.title,
        None if row.skill is None else f"rating {rating_of(row.skill)}",
        f"winning streak {row.streak} (best {row.best_streak})",
        f"best {game.unit} {row.best}",
        row.longest_word and f"longest word {row.longest_word}",
    ]


def _result(services: Services, row: Row) -> _Facts:
    game = services.games[row.game]
    return [
        f"{game.title}, {_moment(row.at)}",
        counted(row.points, "point"),
        f"best {game.unit} {row.best}",
        "won" if row.won else None,
        None if row.ranked else "unranked",
    ]


def _challenger(_services: Services, row: Row) -> _Facts:
    return [
        f"Last dealt a hand in the {_week(row.seen)}",
        f"streak of {counted(row.streak, 'week')} up to the {_week(row.played)}" if row.played else None,
        f"last shared in the {_week(row.shared)}" if row.shared else None,
    ]


def _hand(services: Services, row: Row) -> _Facts:
    dealt = [f"Hand {row.number}, {_week(row.day)}", spaced(row.cards)]
    if row.play is None:
        return [*dealt, "not scored"]
    return [
        *dealt,
        hands.words(json.decode(row.play, type=Play), services.lexicon),
        counted(row.score, "point"),
    ]


def _daily(_services: Services, row: Row) -> _Facts:
    day = f"Daily deal of {_day(date.fromisoformat(row.day))}"
    if row.won is None:
        return [day, "unfinished"]
    outcome = f"won, for a streak of {counted(row.streak, 'day')}" if row.won else "resigned"
    return [day, outcome, counted(row.helps, "help"), counted(row.words, "word")]


def _booker(_services: Services, row: Row) -> _Facts:
    return [f"You turned on {'game night' if row.booking == 'night' else 'the weekly post'}."]


def _saved(services: Services, table: Table) -> _Facts:
    """Not its state, which holds hidden cards and other people's words."""
    state = "finished" if table.over else "last played"
    return [services.games[table.game].title, f"{state} {_moment(table.touched)}"]


def _period(name: str) -> str:
    if name == "all":
        return "all time"
    first = date.fromisoformat(f"{name}-1" if "W" in name else f"{name}-01")
    return _week(first.toordinal()) if "W" in name else f"{first:%B %Y}"


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def _week(ordinal: int) -> str:
    return f"week of {_day(date.fromordinal(ordinal))}"


def _moment(at: float) -> str:
    moment = datetime.fromtimestamp(at, UTC)
    return f"{_day(moment)} {moment:%H:%M} UTC"


# For each of the database's tables that has a person and a server: a heading, and how a row reads.
WORDING: Mapping[str, tuple[str, Callable[[Services, Row], _Facts]]] = {
    "names": ("Name", lambda _services, _row: []),
    "moderators": ("Roles", lambda _services, _row: ["You are a named moderator."]),
    "bookers": ("Roles", _booker),
    "standings": ("Leaderboards", _standing),
    "profiles": ("Ratings and bests", _profile),
    "challengers": ("Weekly challenge", _challenger),
    "challenge_hands": ("Weekly challenge", _hand),
    "wrummy_players": ("Wrummy", lambda _services, _row: ["You have been shown how to play."]),
    "wrummy_tries": ("Wrummy", _daily),
    "results": ("Results", _result),
}

COMMAND = Command("mydata", "See all that I keep about you.", _mydata)
