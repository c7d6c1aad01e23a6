"""Who may see and do what. Each command declares the least role that it needs, and is checked here."""

from bot.chat.events import Request, Role
from bot.core.job import Job
from games.common import Refusal

_WHY_NOT = {
    Role.GONE: "That belongs to a server that you or I have left.",
    Role.TIMED_OUT: "You are timed out in that server. You can play there again when the time-out ends.",
    Role.OUTSIDER: "That is only for this workspace's own people. You can play at the table in this channel.",
    Role.UNKNOWN: "I could not check that you are in that server. Try again in a few seconds.",
    Role.GUEST: "Guests cannot do that. Ask a full member of this workspace.",
}


def role_in(job: Job, request: Request, server: str, *, afresh: bool = False) -> Role:
    """The role in any server of the person who made a request."""
    if server == request.server:
        return request.role
    return job.services.members.role(server, request.person.id, for_event=request.key if afresh else None)


def require(needed: Role, role: Role) -> None:
    """Refuses a role that is below the one needed, with the reason."""
    if role < needed:
        only_moderators = needed is Role.MODERATOR and role >= Role.GUEST
        raise Refusal("Only a moderator can do that." if only_moderators else _WHY_NOT[role])
