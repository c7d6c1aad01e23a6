"""Finds the server whose figures someone is asking for."""

from bot.commands.declaration import NeedsServer
from bot.core.invocation import Invocation


def server_asked_in(invocation: Invocation, what: str) -> str:
    """Refuses a request that comes from no server. `what` names the thing that each server has its own of."""
    if not invocation.request.server:
        raise NeedsServer(what)
    return invocation.request.server
