"""One person's game as its table saves it, and how to find that table."""

from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from bot.for_games import (
    Button,
    Detour,
    Game,
    Invocation,
    Job,
    Lexicon,
    OpenTable,
    Refusal,
    Role,
    Table,
    access,
    action,
)
from games.wrummy import Deck, Hint, State, apply, notate

NAME = "wrummy"
START = Button("New game", action("wrummy start"), "primary")


class Solo(Struct, frozen=True, omit_defaults=True):
    expert: bool = False
    day: date | None = None  # Set for a daily game.
    channel: str | None = None  # Where it was started, and where a daily result is shared.
    seed: int = 0
    game: State | None = None  # None until it has been dealt.
    first: bool = False  # The player's first game, which opens with a worked example.
    wants_hint: bool = False
    hinted: str = ""  # The move that a hint offers on this board, in notation.
    way_back: int = 0  # The undos that a hint offers instead, when it found no win.
    searches: int = 0  # How often the search that this board waits for has been started.
    played: str = ""  # The last DM that made a move, so that editing it does not make another.
    text_only: bool = False  # The player wants boards as text, and no picture.

    @property
    def dealt(self) -> State:
        if self.game is None:
            raise Refusal("I am still shuffling. The board is on its way.")
        return self.game

    @property
    def level(self) -> str:
        return "daily" if self.day else "expert" if self.expert else "standard"

    def given(self, hint: Hint, lexicon: Lexicon) -> Solo:
        """The game once the player has been shown this hint."""
        after = self.moved(apply(self.dealt, hint, lexicon))
        return replace(after, hinted=notate(hint.move) if hint.move else "", way_back=hint.way_back)

    def moved(self, game: State) -> Solo:
        return replace(self, game=game, wants_hint=False, hinted="", way_back=0, searches=0)


class Dealer(Game[Solo]):
    """The part of `WrummyHost` that its other modules need: the deck that the operator has configured."""

    name = NAME

    def __init__(self, deck: Deck) -> None:
        self.deck = deck


def dealer(job: Job) -> Dealer:
    game = job.services.games[NAME]
    assert isinstance(game, Dealer)
    return game


def place(person: str, *, daily: bool) -> str:
    """A person may have one daily game open, and one other."""
    return f"{NAME} {'daily' if daily else 'free'} {person}"


async def open_tables(job: Job, person: str) -> list[Table]:
    """The person's open games, the last played first."""
    found = [await job.tables.at_place(place(person, daily=daily)) for daily in (False, True)]
    return sorted(filter(None, found), key=lambda table: -table.touched)


async def own_table(invocation: Invocation) -> Table | None:
    """The one that the button was made for, or the one that has their DMs, or the one they last played."""
    tables = invocation.job.tables
    if invocation.request.table:
        table = await tables.get(invocation.request.table)
        if table and table.host != invocation.person.id:
            raise Detour("That is somebody else's game.", START)
        return table
    table = await tables.of_person(invocation.person.id)
    if table and table.game == NAME:
        return table
    return next(iter(await open_tables(invocation.job, invocation.person.id)), None)


async def open_own_table(invocation: Invocation) -> OpenTable[Solo]:
    if table := await own_table(invocation):
        return invocation.open(table)
    raise Detour(
        "That game is over." if invocation.request.table else "You have no game of Wrummy open.", START
    )


async def infer_server(invocation: Invocation) -> None:
    """Gives a request by DM the server of the person's game, if they may still play in that server."""
    job, table = invocation.job, None if invocation.request.server else await own_table(invocation)
    if table and table.server:
        role = job.services.members.role(table.server, invocation.person.id)
        if role >= Role.UNKNOWN and await access.lets_in(job, table.server, role):
            invocation.request = replace(invocation.request, server=table.server)
