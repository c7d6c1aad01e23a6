"""Who may see and do what. Each command declares the least role that it needs, and is checked here."""

from bot.chat.events import ANYONE, Request, Role
from bot.core.job import Job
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


def admit(job: Job, request: Request, server: str, needed: Role, *, afresh: bool = False) -> None:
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


async def expel(job: Job, server: str, person: str) -> None:
    """Has the person taken from any table of the server, once this job has been saved."""
    await job.schedule(EXPEL, f"{server} {person}", job.now)


def require(needed: Role, role: Role) -> None:
    """Refuses a role that is below the one needed, with the reason."""
    if role < needed:
        only_moderators = needed is Role.MODERATOR and role >= Role.GUEST
        raise Refusal("Only a moderator can do that." if only_moderators else _WHY_NOT[role])
