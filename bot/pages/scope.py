"""Which table a page shows.

A link from chat is for one table or one contest. Its page goes on only to that table's rematches, to that
contest's other rounds, and to a table at which one of the page's own buttons seats its person.
A link of `play --web` is for any game, so its page shows whichever table is nearest.
"""

from collections.abc import Mapping
from typing import Any

from bot.contests.rounds import EDITION
from bot.core.game import Game
from bot.core.links import Ticket
from bot.storage.table_model import Table
from bot.storage.table_reads import Near


def contest_of(opens: str) -> tuple[str, int | None]:
    """The game and the edition of a contest's button. Practice has no edition."""
    _, edition, _, line = opens.split("|", 3)
    return line.partition(" ")[0], int(edition) if edition else None


def is_for_edition(ticket: Ticket, table: Table | None, server: str, game: str, edition: int) -> bool:
    """Whether a page with this ticket, and this table on show, shows that edition of a contest."""
    if table:
        return _subject(table) == (server, game, edition)
    return ticket.opens is not None and (ticket.server, *contest_of(ticket.opens)) == (server, game, edition)


def choose(ticket: Ticket, near: Near, games: Mapping[str, Game[Any]], *, just_seated: bool) -> Table | None:
    """`just_seated` is for when a press on this page has given its person their seat."""
    seated, named, in_channel = (
        table if table and table.game in games and _is_in_reach(ticket, table) else None for table in near
    )
    if ticket.game:
        if seated and not (just_seated or _covers(ticket, named, seated, games)):
            seated = None
        if in_channel and not _covers(ticket, named, in_channel, games):
            in_channel = None
    if seated or (named and not named.over):
        return seated or named
    is_private = ticket.opens or (named and named.solo)  # It stays on show while others open a table.
    return named if is_private else in_channel or named


def _is_in_reach(ticket: Ticket, table: Table) -> bool:
    return table.channel == (ticket.person if table.solo else ticket.channel)


def _covers(ticket: Ticket, named: Table | None, table: Table, games: Mapping[str, Game[Any]]) -> bool:
    if named:
        return _subject(table) == _subject(named)
    if not (ticket.opens and table.solo):
        return False
    game, edition = contest_of(ticket.opens)
    if edition is None:
        return games[table.game].part_of == game and EDITION not in table.options
    return _subject(table) == (ticket.server, game, edition)


def _subject(table: Table) -> object:
    """The same for a table and its rematches, and for all the rounds of one edition."""
    if (edition := table.options.get(EDITION)) is not None:
        return table.server, table.game, edition
    return table.series or table.id
