"""A table as one job has it open: the saved `Table`, its decoded state, its deadline, and its posts."""

from functools import cached_property, lru_cache
from math import inf
from typing import Any, cast

from msgspec import Raw, json
from msgspec.structs import replace

from bot.chat.events import action
from bot.chat.labels import labels
from bot.chat.platform import Post
from bot.chat.screen import Button, Screen, Time, Tone, notice
from bot.commands.word_choice import is_everyday, language_of
from bot.core.game import Game, GroupGame
from bot.core.job import Job
from bot.core.usable import usable_by
from bot.storage.table_model import Seat, Surface, Table
from bot.support.house_words import house_lexicon, lexicon_in
from games.common import Phase, PhaseKind
from games.words.lexicon import Lexicon

LOBBY_SECONDS = 5 * 60
SCHEDULED_LOBBY_SECONDS = 30 * 60
PAUSE_SECONDS = 30 * 60
STRAGGLER_SECONDS = 2
LONG_WINDOW_SECONDS = 90
WARNING_SECONDS = 30
KEPT_SECONDS = 7 * 24 * 3600  # How long the buttons of a finished game go on working.
_MOVED = notice("You are playing in the channel, so I will stop these DMs. Write here to get them again.")


def label_at(table: Table, player: str) -> str:
    """A seated player's name as screens show it, which differs from every other at the table."""
    return _labels(tuple((seat.id, seat.name) for seat in table.seats))[player]


@lru_cache(maxsize=1024)
def _labels(names: tuple[tuple[str, str], ...]) -> dict[str, str]:
    return labels(dict(names))


class OpenTable[S]:
    def __init__(self, job: Job, table: Table) -> None:
        self.job = job
        self.table = table
        self.game: Game[S] = job.services.games[table.game]
        self.channel_lost = False  # Set to stop posting there.
        self._lexicon: Lexicon | None = None

    @cached_property
    def state(self) -> S:
        saved: Raw | S = self.table.state
        return json.decode(saved, type=self.game.state_type) if isinstance(saved, Raw) else saved

    @cached_property
    def phase(self) -> Phase:
        return self.game.phase(self.state)

    def set_state(self, state: S) -> None:
        """Only for `flow.play`, which notices when the state is at a new step."""
        self.state, self.phase = state, self.game.phase(state)
        self.table.state = cast(Raw, state)  # It is encoded with the table.

    @property
    def lexicon(self) -> Lexicon:
        if self._lexicon is not None:
            return self._lexicon
        table = self.table
        standard = lexicon_in(self.job.services.lexicon, language_of(table.options).code)
        lexicon = house_lexicon(standard, table.allow, table.block)
        lexicon = lexicon.everyday if is_everyday(table.options) else lexicon
        self._lexicon = None if table.in_lobby else lexicon  # In the lobby, the options can still change.
        return lexicon

    @property
    def group_game(self) -> GroupGame[S]:
        assert isinstance(self.game, GroupGame)
        return self.game

    @property
    def ends(self) -> Time:
        """The deadline of this step, for a screen. Until the clock starts, it counts from the sending."""
        deadline = self.table.deadline
        return Time(self.phase.seconds or 0, from_sending=True) if deadline is None else Time(deadline)

    @property
    def due(self) -> float | None:
        """When the table next has to act by itself."""
        table = self.table
        if table.over:
            return table.touched + KEPT_SECONDS
        if table.in_lobby:
            if not (table.host or table.open_until):  # Saved before lobbies had `open_until`.
                return table.touched + SCHEDULED_LOBBY_SECONDS
            return max(table.open_until, table.touched + LOBBY_SECONDS)
        if table.stop:
            return table.stop.until
        if table.paused_at is not None:
            return table.paused_at + PAUSE_SECONDS
        if table.deadline is None:
            return None
        phase = self.phase
        if phase.kind is PhaseKind.BREAK:
            return table.deadline + phase.overtime
        return self.warning_at or min(table.deadline + STRAGGLER_SECONDS, table.closes_at or inf)

    @property
    def warning_at(self) -> float | None:
        """When the players are to be told that a long window is about to close, if they have yet to be."""
        table, phase = self.table, self.phase
        if (phase.seconds or 0) < LONG_WINDOW_SECONDS or phase.kind is not PhaseKind.WRITING:
            return None
        return (
            None
            if table.warned or table.closes_at or not table.deadline
            else table.deadline - WARNING_SECONDS
        )

    @property
    def in_thread(self) -> bool:
        """Whether the rounds go in a thread under the table's card."""
        return self.table.threaded or self.job.capabilities.threads

    def seat(self, player: str) -> Seat:
        seat = self.table.seat(player)
        assert seat is not None
        return seat

    def name(self, player: str) -> str:
        return label_at(self.table, player)

    def marked_name(self, player: str) -> str:
        """The name, with a mark after a computer player's."""
        return f"{self.name(player)} 🤖" if self.seat(player).level else self.name(player)

    def action(self, verb: str, *, this_step: bool = False, in_place: bool = False) -> str:
        """A button's action: one of this game's commands, at this table, and if asked only at this step."""
        step = self.table.step if this_step else None
        return action(f"{self.game.name} {verb}", self.table.id, step, in_place=in_place)

    def button(
        self, label: str, verb: str, tone: Tone = "plain", *, this_step: bool = False, in_place: bool = False
    ) -> Button:
        return Button(label, self.action(verb, this_step=this_step, in_place=in_place), tone)

    def show_card(self, screen: Screen, *, copy: bool = False) -> None:
        """Posts or edits the table's card: its lobby message, under which any thread hangs."""
        if not self.channel_lost:
            self.job.post(Post(self.table.channel, screen, self.table.id, slot=self.table.id, copy=copy))

    def announce(self, screen: Screen, *, slot: str | None = None, **manner: Any) -> None:  # noqa: ANN401
        """Posts in the table's channel, or for a solo table in its player's DM. `manner` goes to Post."""
        table = self.table
        if table.solo and self.seat(table.host).surface == "page":
            self.tell(table.host, screen, slot=slot)
        elif not self.channel_lost:
            parent = None if table.solo else table.id
            self._post(table.channel, screen, slot, {"parent": parent, "threaded": table.threaded, **manner})

    def close_opening(self, state: S) -> None:
        """Edits the messages that showed `state`, if the game has a closing screen for it."""
        if not (screen := self.game.closing(self, state)):
            return
        slot = self.game.opening_slot(state)
        self.announce(screen, slot=slot, copy=True, low_priority=True)
        for seat in self.table.people if slot and slot == self.game.dm_slot(state) else ():
            if seat.id in self.game.phase(state).players:
                self.tell(seat.id, screen, slot=slot, copy=True, low_priority=True)

    def tell(self, person: str, screen: Screen, *, slot: str | None = None, **manner: Any) -> None:  # noqa: ANN401
        """Sends a player a DM, or shows it on their page. One who plays in the channel gets none."""
        seat = self.seat(person)
        if seat.text_only and screen.picture:
            screen = replace(screen, picture=None)
        if seat.surface == "page":
            self.job.page_posts.append(Post(person, screen, self.table.id))
        elif seat.gets_dms or (self.channel_lost and not seat.dm_closed):
            self._post(person, screen, slot, manner)

    def tell_all(self, screen: Screen, *, opens: int | None = None) -> None:
        """To the channel, and to each DM whose player is paying attention."""
        self.announce(screen, opens=opens)
        for seat in () if self.table.solo else self.table.attentive:
            self.tell(seat.id, usable_by(self.table, seat.id, screen), copy=True)

    def follow(self, seat: Seat, surface: Surface) -> None:
        """Notes where a player has just sent words or made a move. The game then comes to them there."""
        if seat.surface == surface:
            return
        slot = None if self.table.in_lobby else self.game.dm_slot(self.state)
        if slot and surface == "channel" and seat.id in self.phase.players and not seat.resting:
            self.tell(seat.id, _MOVED, slot=slot, copy=True, low_priority=True)
        seat.surface = surface

    async def save(self) -> None:
        table = self.table
        table.version += 1
        due = self.due
        await self.job.tables.save(table, due)
        if due is not None:
            self.job.dues.append(due)

    def _post(self, to: str, screen: Screen, slot: str | None, manner: dict[str, Any]) -> None:
        """A group's posts make no sound, unless `manner` has `silent=False`."""
        table = self.table
        manner = {"silent": not table.solo, "slot": slot and f"{table.id} {slot}", **manner}
        self.job.post(Post(to, screen, table.id, **manner))
