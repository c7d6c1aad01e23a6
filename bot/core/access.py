"""Who may see and do what. Each command declares the least role that it needs, and is checked here."""

from bot.chat.events import ANYONE, Request, Role
from bot.core.job import Job
from bot.core.settings import settings_of
from games.common import Refusal

EXPEL = "expel"  # The scheduled job that unseats someone.
_WHY_NOT = {
    Role.GONE: "That belongs to a server that you or I have left.",
    Role.TIMED_OUT: "You are timed out in that server. You can play there again when the time-out ends.",
    Role.OUTSIDER: "That is only for this workspace's own people. You can play at the table in this channel.",
    Role.UNKNOWN: "I could not check that you are in that server. Try again in a few seconds.",
    Role.GUEST: "Guests cannot do that. Ask a full member of this workspace.",
}


class ShutOut(Refusal):
    """The person has left the server, or is banned or timed out, and so loses any seat there."""

    def __init__(self, server: str, role: Role) -> None:
        super().__init__(_WHY_NOT[role])
        self.server = server


async def admit(job: Job, request: Request, server: str, needed: Role, *, afresh: bool = False) -> None:
    """Refuses the maker of a request unless they have the needed role in a server.

    A request tells their role in the server that it comes from. For any other, the platform is asked.
    """
    job.tables.require_lock(server)
    if needed is ANYONE:
        return
    role = request.role
    if server != request.server:
        role = job.services.members.role(server, request.person.id, for_event=request.key if afresh else None)
    if role <= Role.TIMED_OUT:
        raise ShutOut(server, role)
    require(needed, role)
    if not await lets_in(job, server, role) and not await _finishing(job, request, server, needed):
        raise Refusal("The moderators keep the games here to full members.")


async def lets_in(job: Job, server: str, role: Role) -> bool:
    """False for a guest, or someone from another organisation, in a server that has turned guests off."""
    return role not in (Role.OUTSIDER, Role.GUEST) or (await settings_of(job, server)).guests


async def _finishing(job: Job, request: Request, server: str, needed: Role) -> bool:
    """Whether this is a move in a game under way, which nobody may win by shutting a guest out of it."""
    table = await job.tables.of_person(request.person.id) if needed is Role.OUTSIDER else None
    if table is None or table.server != server or table.in_lobby:
        return False
    if request.table:
        return request.table == table.id
    return request.channel is None or table.channel in (request.channel, request.parent_channel)


async def expel(job: Job, server: str, person: str) -> None:
    """Has the person taken from any table of the server, once this job has been saved."""
    await job.schedule(EXPEL, f"{server} {person}", job.now)


def require(needed: Role, role: Role) -> None:
    """Refuses a role that is below the one needed, with the reason."""
    if role < needed:
        only_moderators = needed is Role.MODERATOR and role >= Role.GUEST
        raise Refusal("Only a moderator can do that." if only_moderators else _WHY_NOT[role])
