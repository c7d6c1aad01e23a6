"""How a person's attempts and rounds read in `/parlor mydata`."""

from collections.abc import Mapping
from datetime import date
from math import inf

from sqlalchemy import case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.phrases import counted
from bot.contests.attempts import Attempt, Round
from bot.contests.contest import contests_of
from bot.contests.periods import Weekly
from bot.core.job import Services
from bot.core.personal_data import Facts, Wording, dated
from bot.rankings import records
from bot.storage.contests import Stage, attempt_rounds, editions, its_edition
from bot.storage.erasure import Row
from bot.support.house_words import lexicon_in
from games.words.language import DEFAULT, is_installed

_SECRET = ("cards", "play")


async def shown_rounds(connection: AsyncConnection, person: str) -> list[Row]:
    """A person's rows of `attempt_rounds`. Until its edition has closed, a row has no cards or play.

    Each row also has its edition's `language`.
    """
    r, e = attempt_rounds.c, editions.c
    columns = [
        case((e.stage >= Stage.TELLING, column)).label(column.name) if column.name in _SECRET else column
        for column in r
    ]
    query = (
        select(*columns, func.coalesce(e.language, DEFAULT).label("language"))
        .outerjoin_from(attempt_rounds, editions, its_edition(attempt_rounds))
        .where(r.person == person)
    )
    return list(await connection.execute(query.order_by(*attempt_rounds.primary_key)))


async def without_open_contests(
    connection: AsyncConnection, server: str, rows: Mapping[str, list[Row]]
) -> dict[str, list[Row]]:
    """Given a person's rows in one server, by table, leaves out all that is of an edition not yet settled."""
    e = editions.c
    query = select(e.contest, e.number, e.opened_at).where(e.server == server, e.stage < Stage.TELLING)
    opened = {(contest, number): at for contest, number, at in await connection.execute(query)}
    kept = dict(rows)
    for name in ("attempts", "attempt_rounds"):
        kept[name] = [row for row in rows[name] if (row.contest, row.edition) not in opened]
    # A daily game that is played to its end has a result too.
    since = min(
        (at for row in rows["attempts"] if (at := opened.get((row.contest, row.edition)))), default=inf
    )
    kept["results"] = [row for row in rows["results"] if row.kind != "daily" or row.at < since]
    return kept


def _attempt(services: Services, row: Row) -> Facts:
    attempt, contest = Attempt(*row), contests_of(services).get(row.contest)
    unit = contest.period.unit if contest and contest.period else "edition"
    return [
        _edition(services, row),
        None if attempt.finished else "unfinished",
        *(contest.attempt_facts(attempt) if contest else ()),
        None if attempt.points is None else counted(attempt.points, "point"),
        f"place {attempt.place}" if attempt.place else None,
        f"streak of {counted(attempt.streak, unit)}" if attempt.streak else None,
        "shared" if attempt.shared else None,
    ]


def _round(services: Services, row: Row) -> Facts:
    played = Round(row.number, row.cards, row.points, row.play)
    contest = contests_of(services).get(row.contest)
    unit = services.games[contest.game].unit if contest else "round"
    code = row.language if is_installed(row.language) else DEFAULT
    if row.cards is None:
        cards: Facts = ["cards and words are secret until it closes"]
    else:
        cards = contest.round_facts(played, lexicon_in(services.lexicon, code)) if contest else [played.cards]
    return [
        f"{_edition(services, row)}, {unit} {played.number}",
        *cards,
        "not scored" if played.points is None else counted(played.points, "point"),
    ]


def _edition(services: Services, row: Row) -> str:
    """Rows outlast their contest, if an operator stops offering its game."""
    contest, day = contests_of(services).get(row.contest), dated(date.fromordinal(row.day))
    if contest is None:
        return f"{row.contest}, {day}"
    title = f"{contest.title}{records.in_language(row.language)}"
    return f"{title}, week of {day}" if isinstance(contest.period, Weekly) else f"{title}, {day}"


WORDINGS: Mapping[str, Wording] = {
    "attempts": Wording("Contests", _attempt),
    "attempt_rounds": Wording("Contests", _round),
}
