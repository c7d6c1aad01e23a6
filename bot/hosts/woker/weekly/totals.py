"""The challenge in WOKER's leaderboard and in a person's stats, and on their front page."""

from typing import Any

from sqlalchemy import Select, func, select

from bot.for_games import (
    Item,
    Job,
    Screen,
    Styled,
    Time,
    attempts,
    bold,
    counted,
    in_language,
    languages,
    names,
    note,
    opening,
    place,
    settings_of,
    standings,
)
from bot.hosts.woker.weekly import screens, weeks
from bot.hosts.woker.weekly.buttons import current_button
from bot.storage import contests
from games.woker.weekly import WORDS_A_WEEK

_SHOWN = 5
_a = contests.attempts.c


async def leaderboard_lines(job: Job, server: str, person: str, period: str) -> list[Item]:
    lines: list[Item] = []
    for code in await languages.in_use(job, weeks.contest(job), server):
        if leaders := await _leaders(job, server, code, person, period):
            lines += [(_heading(code),), *leaders]
    return lines


def _heading(language: str) -> Styled:
    return bold(f"Weekly challenge{in_language(language)}")


async def _leaders(job: Job, server: str, language: str, person: str, period: str) -> list[Item]:
    """This week's standings, or the totals of the weeks that run into the period."""
    if period == "week":
        week = await opening.peek(job, weeks.contest(job), server, language)
        return await standings.leaders(job, week, screens.score_line, _SHOWN, person)
    today = (await settings_of(job, server)).calendar.today(job.now)
    since = today.replace(day=1).toordinal() - weeks.WEEKS.days if period == "month" else 0
    totals = _totals(server).where(_a.language == language, _a.day >= since).subquery().c
    rank = func.rank().over(order_by=(totals.wins.desc(), totals.points.desc())).label("rank")
    ranked = select(*totals, rank).subquery()
    query = select(ranked).order_by(ranked.c.rank, ranked.c.person)
    rows = [*await job.connection.execute(query.limit(_SHOWN))]
    if len(rows) == _SHOWN and person not in (row.person for row in rows):
        rows += await job.connection.execute(query.where(ranked.c.person == person))
    labels = await names.labelled(job.connection, server, {row.person: row.name for row in rows})
    return [
        (
            f"{place(row.rank)} ",
            bold(labels[row.person]),
            f" · {counted(row.wins, 'win')} · {counted(row.points, 'point')}",
        )
        for row in rows
    ]


async def stats_lines(job: Job, server: str, person: str) -> list[Item]:
    lines: list[Item] = []
    for own in await attempts.records_of(job.connection, server, weeks.NAME, person):
        figures = counted(own.played, "week"), counted(own.wins, "win"), counted(own.points, "point")
        lines.append((_heading(own.language), f" · {' · '.join(figures)} · best week {own.best}"))
    return lines


async def at_a_glance(job: Job, server: str, person: str) -> Screen:
    """This week's words, how far this person has got, and the deadline."""
    week = await weeks.current_week(job, server)
    played = len(await attempts.rounds_of(job.connection, week, person))
    progress = f"You have played {played} of {WORDS_A_WEEK} hands of the challenge."
    body = [*await screens.word_list(job, week), (f"{progress} It closes ", Time(week.closes_at), ".")]
    if own := await attempts.standing(job.connection, week, person):
        position = standings.position(own, await attempts.count(job.connection, week))
        body.append(
            note(f"{counted(own.points or 0, 'point')}, {position} so far{screens.streak(own.streak)}")
        )
    return Screen(
        body=body,
        buttons=[[screens.next_hand_button(week, played), current_button("Standings", "week", week)]],
    )


def _totals(server: str) -> Select[*tuple[Any, ...]]:
    """A week is won only once it has closed, which is when places are stored."""
    return (
        select(
            _a.person,
            func.max(_a.name).label("name"),
            func.count().filter(_a.place == 1).label("wins"),
            func.sum(_a.points).label("points"),
        )
        .where(_a.server == server, _a.contest == weeks.NAME, _a.points.is_not(None))
        .group_by(_a.person)
    )
