"""Teams. A person stays in theirs from season to season, and a past season keeps the teams that it had."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.labels import columns
from bot.chat.phrases import tidy
from bot.storage.schema import team_members
from bot.storage.sql.upsert import replacing
from games.common import Refusal
from games.words.lexicon import Lexicon
from games.words.typed import plain

LONGEST_NAME = 24
MOST_TEAMS = 25
_c = team_members.c


async def members(connection: AsyncConnection, server: str, season: int) -> dict[str, str]:
    """The team of each person who is in one."""
    query = select(_c.person, _c.team).where(_c.server == server, _c.season <= season).order_by(_c.season)
    latest = {row.person: row.team for row in await connection.execute(query)}
    return {person: team for person, team in latest.items() if team}


async def join(connection: AsyncConnection, server: str, season: int, person: str, team: str) -> None:
    """An empty `team` takes them out of theirs."""
    row = {"server": server, "person": person, "season": season, "team": team}
    await connection.execute(replacing(team_members), row)


def named(text: str, existing: set[str], lexicon: Lexicon) -> str:
    """The team that the text means, however it is spaced or capitalised, or else a name fit for a new one."""
    name = tidy(text[: 10 * LONGEST_NAME], lexicon).strip("\"“”'`*_ ")
    if same := next((team for team in existing if _key(team) == _key(name)), None):
        return same
    if "•" in name or lexicon.hides_slur(_key(name)) or not _key(name):
        raise Refusal("That will not do as a team's name. Give one with letters or digits, and no slur.")
    if max(len(name), columns(name)) > LONGEST_NAME:
        raise Refusal(f"A team's name can have {LONGEST_NAME} characters at most.")
    if len(existing) >= MOST_TEAMS:
        raise Refusal(f"This server has {MOST_TEAMS} teams, which is the most. Join one of them.")
    return name


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, plain(name)))
