"""`/parlor season`, `/parlor team`, and the post that ends a season."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import timedelta

from bot.chat.events import action
from bot.chat.phrases import counted, listed, place
from bot.chat.platform import Post
from bot.chat.screen import Button, Form, Item, Line, Screen, bold, code, note
from bot.commands.declaration import Answer, Command, Option
from bot.contests import seasons
from bot.contests.contest import contests_of
from bot.core.invocation import Invocation
from bot.core.job import Job, ScheduledJob
from bot.core.settings import settings_of
from bot.features.seasons import results, teams
from bot.features.seasons.results import Standing, TeamStanding
from bot.scheduling import bookings, schedule
from bot.storage import names

_SHOWN = 10
_TEAMS_SHOWN = 5
_WINNERS_NAMED = 3
_LEAVING = ("leave", "none", "off")
_HOW = (
    f"Each daily gives {seasons.FOR_PLAYING} points for playing and up to {seasons.FOR_FIRST_PLACE} for your "
    f"place, once it closes. The weekly challenge gives {seasons.WEEKLY_WEIGHT} times as many."
)
SEASON = Button("Season", action("parlor season"))
_TEAMS = Button("Teams", action("parlor team"))


async def own_line(job: Job, server: str, person: str) -> Line:
    """Where a person stands this season. Empty if they have no points."""
    season = await _under_way(job, server)
    players = await results.standings(job.connection, server, season)
    own = next((each for each in players if each.person == person), None)
    if own is None:
        return ()
    figures = f" · {counted(own.points, 'point')} · place {own.place:,} of {len(players):,}"
    return bold(f"Season {seasons.title(season)}"), figures


async def _season(invocation: Invocation) -> Screen:
    job, server = invocation.job, invocation.server_for("seasons")
    season = await _under_way(job, server)
    if invocation.text("show") == "past":
        return await _past(invocation, server, season)
    players = await results.standings(job.connection, server, season)
    title = f"Season {seasons.title(season)}"
    if invocation.text("show") == "everyone":
        page = invocation.page_of(len(players))
        return page.around(Screen(title, await _lines(job, server, players[page.rows]), [[SEASON]]))
    own = [each for each in players[_SHOWN:] if each.person == invocation.person.id]
    body = await _lines(job, server, [*players[:_SHOWN], *own])
    if improved := await _improved(job, server, season, players):
        body.append(("📈 Most improved so far: ", bold(improved)))
    if by_team := await results.team_standings(job.connection, server, season, players):
        body += [(bold("Teams"), ", by points a player:"), *_team_lines(by_team[:_TEAMS_SHOWN])]
    last_day = seasons.first_day(season + 1) - timedelta(days=1)
    body.append(note(f"{_HOW} The season ends on {last_day.day} {last_day:%B}."))
    buttons = [Button("Past winners", action("parlor season past")), _TEAMS]
    if len(players) > _SHOWN:
        buttons.append(Button("Everyone", action("parlor season everyone")))
    return Screen(title, body, [buttons])


async def _past(invocation: Invocation, server: str, current: int) -> Screen:
    job = invocation.job
    past = [season for season in await results.played(job.connection, server) if season < current]
    page = invocation.page_of(len(past))
    body: list[Item] = []
    for season in past[page.rows]:
        body += [(bold(seasons.title(season)),), *await _honours(job, server, season)]
    return page.around(Screen("Past seasons", body or [("No season has ended here yet.",)], [[SEASON]]))


async def _team(invocation: Invocation) -> Answer:
    job, server, person = invocation.job, invocation.server_for("teams"), invocation.person.id
    season = await _under_way(job, server)
    team_of = await teams.members(job.connection, server, season)
    if typed := (invocation.text("name") or invocation.text("text")).strip():
        others = {team for member, team in team_of.items() if member != person}
        team_of[person] = (
            "" if typed.lower() in _LEAVING else teams.named(typed, others, job.services.lexicon)
        )
        await teams.join(job.connection, server, season, person, team_of[person])
    own = team_of.get(person)
    sizes = Counter(filter(None, team_of.values()))
    players = await results.standings(job.connection, server, season)
    ranked = await results.team_standings(job.connection, server, season, players)
    body: list[Item] = [
        ("You are in ", bold(own), ".") if own else ("You are in no team.",),
        *_team_lines(ranked),
    ]
    body += [
        (bold(team), f" · {counted(sizes[team], 'member')} · not placed yet")
        for team in sorted(sizes.keys() - {each.team for each in ranked})
    ]
    body.append(
        note(
            f"A team is placed by its players' average points, once {results.FEWEST_IN_A_TEAM} have any. "
            "To join or start one, type ",
            code("/parlor team NAME"),
            ".",
        )
    )
    change = (
        Button("Leave the team", action("parlor team leave", in_place=True))
        if own
        else Button("Join a team", action("parlor team-form"), "primary")
    )
    return Screen("Teams", body, [[change, SEASON]])


async def _team_form(invocation: Invocation) -> Answer:
    if "text" in invocation.request.given:
        return await _team(invocation)
    return Form("Teams", "The team to join, or to start", action("parlor team-form"))


async def _announce_end(job: Job, subject: str) -> None:
    """Posts a season's winners, in one channel that has asked for a contest's posts."""
    server, season = subject.split()[0], int(subject.split()[1])
    await seasons.catch_up(job, server)
    if schedule.is_stale(job, await seasons.announced_at(job, server, season)):
        return
    channels = [
        each.channel
        for each in await bookings.turned_on(job.connection, server)
        if each.channel and each.name in contests_of(job.services)
    ]
    if channels and (honours := await _honours(job, server, season)):
        body = [*honours, ("A new season starts today, with everyone on 0.",)]
        job.post(
            Post(channels[0], Screen(f"Season {seasons.title(season)} is over", body, [[SEASON, _TEAMS]]))
        )


async def _under_way(job: Job, server: str) -> int:
    """The season under way, with its points brought up to date."""
    await seasons.catch_up(job, server)
    return seasons.season_of((await settings_of(job, server)).calendar.today(job.now))


async def _honours(job: Job, server: str, season: int) -> list[Item]:
    if not (players := await results.standings(job.connection, server, season)):
        return []
    winners = [each for each in players if each.place == 1]
    who = (
        listed((await _labels(job, server, winners)).values())
        if len(winners) <= _WINNERS_NAMED
        else counted(len(winners), "player")
    )
    lines: list[Item] = [("🏆 ", bold(who), f" won with {counted(winners[0].points, 'point')}.")]
    if improved := await _improved(job, server, season, players):
        lines.append(("📈 Most improved: ", bold(improved)))
    if by_team := await results.team_standings(job.connection, server, season, players):
        best = listed(each.team for each in by_team if each.average == by_team[0].average)
        lines.append(("🤝 Best team: ", bold(best)))
    return lines


async def _improved(job: Job, server: str, season: int, players: Sequence[Standing]) -> str | None:
    person = await results.most_improved(job.connection, server, season)
    if person is None:
        return None
    shown = [*players[:_SHOWN], *(each for each in players if each.person == person)]
    return (await _labels(job, server, shown))[person]


async def _lines(job: Job, server: str, shown: Sequence[Standing]) -> list[Item]:
    labels = await _labels(job, server, shown)
    lines: list[Item] = [
        (
            f"{place(each.place)} ",
            bold(labels[each.person]),
            f" · {counted(each.points, 'point')} · {each.played:,} played",
        )
        for each in shown
    ]
    return lines or [("Nobody has season points yet.",)]


def _team_lines(ranked: Sequence[TeamStanding]) -> list[Item]:
    return [
        (
            f"{place(1 + sum(other.average > each.average for other in ranked))} ",
            bold(each.team),
            f" · {round(each.average, 1):g} · {counted(each.players, 'player')}",
        )
        for each in ranked
    ]


async def _labels(job: Job, server: str, shown: Sequence[Standing]) -> dict[str, str]:
    return await names.labelled(job.connection, server, {each.person: each.name for each in shown})


_TEAM = "The team to join or start, or leave."
COMMANDS = [
    Command(
        "season",
        "See this quarter's standings in the dailies and the weekly challenge.",
        _season,
        [Option("show", "Past winners, or everyone's points.", "choice", ("past", "everyone"))],
        aliases=("seasons",),
    ),
    Command(
        "team",
        "See the season's teams, or join one.",
        _team,
        [Option("name", _TEAM, "text")],
        aliases=("teams",),
    ),
    Command("team-form", "Name a team in a form.", _team_form, [Option("text", _TEAM, "text")], listed=False),
]
SCHEDULED_JOBS: Mapping[str, ScheduledJob] = {seasons.END: _announce_end}
