"""Shows a person all that is kept about them, in words."""

from collections.abc import Iterator, Mapping
from datetime import date

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.events import ANYONE, action
from bot.chat.phrases import counted
from bot.chat.screen import Button, Item, Screen, bold, code, note
from bot.commands.declaration import Command
from bot.contests import seasons
from bot.contests.contest import contests_of
from bot.contests.personal_data import WORDINGS as OF_CONTESTS
from bot.contests.personal_data import shown_rounds
from bot.core.invocation import Invocation
from bot.core.job import Services
from bot.core.personal_data import Facts, Wording, dated, game_title, timed
from bot.features import night
from bot.rankings.ratings import rating_of
from bot.storage import erasure
from bot.storage.erasure import Row
from bot.storage.people import moderator_log
from bot.storage.table_model import Table
from games.words.language import name_of


async def _mydata(invocation: Invocation) -> Screen:
    """A channel shows only what belongs to its own server."""
    job, person = invocation.job, invocation.person.id
    here = invocation.request.server if invocation.request.channel else None
    rows = await rows_about(job.connection, person)
    tables = await erasure.tables_of(job.connection, job.tables, person)
    servers = {row.server for kept in rows.values() for row in kept} | {table.server for table in tables}
    shown = sorted(servers & {here} if here else servers, key=lambda server: server or "")

    body: list[Item] = [("Your id: ", code(person))]
    for server in shown:
        if not here:
            body.append((bold("In the server "), code(server)) if server else (bold("In no server"),))
        own = {name: [row for row in kept if row.server == server] for name, kept in rows.items()}
        body += described(job.services, own, [table for table in tables if table.server == server])
    if not shown:
        body.append((f"I keep nothing about you{' here' if here else ''}.",))
    if here:
        body.append(note("That is this server's part. For all of it, DM me ", code("!mydata"), "."))
    forget = Button("Forget me", action("parlor forget"), "danger")
    return invocation.paged(Screen("Your data", body, [[forget]]))


async def rows_about(connection: AsyncConnection, person: str) -> dict[str, list[Row]]:
    """A person's rows as `wordings` takes them, by the name of the database's table."""
    return await erasure.rows_about(connection, person) | {
        "attempt_rounds": await shown_rounds(connection, person),
        "moderator_log_people": await moderator_log.naming(connection, person),
    }


def described(services: Services, rows: Mapping[str, list[Row]], tables: list[Table]) -> Iterator[Item]:
    if names := sorted({row.name for kept in rows.values() for row in kept if "name" in row._fields}):
        yield (f"Your name: {', '.join(names)}",)
    worded = wordings(services)
    sections: dict[str, list[Facts]] = {}
    for name in [*worded, *(name for name in rows if name not in worded and name != "names")]:
        heading, facts = worded.get(name) or Wording(name.replace("_", " ").capitalize(), _by_column)
        sections.setdefault(heading, []).extend(facts(services, row) for row in rows.get(name, ()))
    sections["Saved games"] = [_saved(services, table) for table in tables]
    for heading, lines in sections.items():
        if lines:
            yield (bold(heading),)
            yield from ((" · ".join(filter(None, line)),) for line in lines)


def wordings(services: Services) -> dict[str, Wording]:
    """By the name of the database's table, in the order shown."""
    of_games = {name: each for game in services.games.values() for name, each in game.wordings().items()}
    return {**_WORDINGS, **OF_CONTESTS, **of_games, "results": Wording("Results", _result)}


def _by_column(_services: Services, row: Row) -> Facts:
    """For a table that nothing words, as when its game is no longer offered. Bytes may hold hidden cards."""
    return [
        f"{column} {value}"
        for column, value in row._mapping.items()
        if column not in ("server", "person", "name") and not isinstance(value, bytes | None)
    ]


def _best(services: Services, row: Row) -> str:
    game = services.games.get(row.game)
    return f"best {game.unit} {row.best}" if game else f"best {row.best}"


def _standing(services: Services, row: Row) -> Facts:
    totals = counted(row.games, "game"), counted(row.wins, "win"), counted(row.points, "point")
    return [f"{game_title(services, row.game)}, {_period(row.period)}", *totals, _best(services, row)]


def _profile(services: Services, row: Row) -> Facts:
    return [
        game_title(services, row.game),
        None if row.skill is None else f"rating {rating_of(row.skill)}",
        f"winning streak {row.streak} (best {row.best_streak})",
        _best(services, row),
        row.longest_word and f"longest word {row.longest_word}",
    ]


def _language_best(services: Services, row: Row) -> Facts:
    return [
        f"{game_title(services, row.game)} in {name_of(row.language)}",
        _best(services, row),
        row.longest_word and f"longest word {row.longest_word}",
    ]


def _result(services: Services, row: Row) -> Facts:
    return [
        f"{game_title(services, row.game)}, {timed(row.at)}",
        counted(row.points, "point"),
        f"place {row.place}" if row.place else None,
        _best(services, row),
        "won" if row.won else None,
        None if row.ranked else "unranked",
    ]


def _recipient(_services: Services, row: Row) -> Facts:
    sent = f"{row.sent} sent on {dated(date.fromordinal(row.day))}" if row.sent else None
    return [row.zone and f"Your time zone: {row.zone}", sent]


def _season_points(_services: Services, row: Row) -> Facts:
    month = date(row.month // 12, row.month % 12 + 1, 1)
    return [f"{month:%B %Y}", counted(row.played, "contest"), counted(row.points, "season point")]


def _team(_services: Services, row: Row) -> Facts:
    return [f"Team {row.team}" if row.team else "No team", f"from {seasons.title(row.season)}"]


def _booker(services: Services, row: Row) -> Facts:
    done = dict.fromkeys(night.BOOKINGS, "You turned on game night.")
    for contest in contests_of(services).values():
        done |= contest.booker_facts
    return [done.get(row.booking, f"You turned on the {row.booking} post.")]


def _logged(_services: Services, row: Row) -> Facts:
    return [timed(row.at), f"/{row.command}", "used by you" if row.part == "by" else "used on you"]


def _saved(services: Services, table: Table) -> Facts:
    """Leaves out the game's state, which holds hidden cards and other people's words."""
    state = "finished" if table.over else "last played"
    return [game_title(services, table.game), f"{state} {timed(table.touched)}"]


def _period(name: str) -> str:
    if name == "all":
        return "all time"
    first = date.fromisoformat(f"{name}-1" if "W" in name else f"{name}-01")
    return f"week of {dated(first)}" if "W" in name else f"{first:%B %Y}"


_WORDINGS = {
    "preferences": Wording(
        "Preferences",
        lambda _services, row: ["Boards as text only" if row.text_only else "Boards as pictures"],
    ),
    "reminder_choices": Wording(
        "Reminders",
        lambda _services, row: [row.kind, "on" if row.wanted else "off", row.channel and f"in {row.channel}"],
    ),
    "recipients": Wording("Reminders", _recipient),
    "held_reminders": Wording("Reminders", lambda _services, row: [row.kind, f"to go {timed(row.due)}"]),
    "season_points": Wording("Seasons", _season_points),
    "team_members": Wording("Seasons", _team),
    "moderators": Wording("Roles", lambda _services, _row: ["You are a named moderator."]),
    "moderator_log_people": Wording("Moderators' log", _logged),
    "standings": Wording("Leaderboards", _standing),
    "language_bests": Wording("Bests in other languages", _language_best),
    "profiles": Wording("Ratings and bests", _profile),
    "bookers": Wording("Roles", _booker),
}

COMMAND = Command("mydata", "See all that I keep about you.", _mydata, needs=ANYONE)
