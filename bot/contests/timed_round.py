"""One private, timed round of a contest, which is played at a table of its own.

No clock runs unless the player can see the cards. They come in the answer to a press, and also by DM, and the
clock starts when that DM has arrived or has been refused because their DMs are closed. Where answers last, a
game that `spares_dms` sends no DM: its clock starts with the answer, and again by DM if that answer is lost.
Someone who asks in their DM is shown the cards once: in the answer if it lasts, and otherwise by DM alone.

Words come by DM or form, until Done or the deadline. If an outage interrupts a round, its clock stops and it
gives up its timed seat until the player presses Resume.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.chat.events import ANYONE, Request, Value
from bot.chat.platform import Post
from bot.chat.screen import Button, Line, Screen, notice
from bot.commands.declaration import NO_ANSWER, Answer, Command, Option
from bot.core.game import Game
from bot.core.invocation import Invocation
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.storage.table_model import Seat
from bot.table import flow, writing
from bot.table.ending import finish
from bot.table.opening import open_solo
from bot.table.screens import writing_buttons
from bot.table.seating import take_dms
from games.common import Refusal
from games.words.wordlist import WordList, entry_limit

PRACTICE = 0  # The number of a round that counts for nothing.
# The options of a round's table.
NUMBER = "number"
_SHOWN = "shown"  # The score of the result that Done has answered with.
_PRESS, _PRESSED_IN = "press", "pressed in"  # The key and channel of the request whose answer has the cards.
_DM_ALONE = "dm alone"  # The key of the request that only the DM with the cards answers.


class RoundScore(NamedTuple):
    """What a player has made of a round so far."""

    points: int
    play: object  # Stored as JSON in `Round.play`.
    blank: bool  # They have no valid word.


class TimedRound[S](Game[S]):
    """The game at a round's table. A subclass gives the rules (`phase`, `hear`, `time_up`) and screens."""

    offered = False
    spares_dms = False
    seconds: int  # In a round.

    @abstractmethod
    def score(self, open_table: OpenTable[S]) -> RoundScore: ...

    @abstractmethod
    def points_with(self, open_table: OpenTable[S], entries: Sequence[str]) -> int:
        """What the round would be worth if these entries were on its list too."""

    @abstractmethod
    def form(self, open_table: OpenTable[S], seat: Seat) -> tuple[str, WordList]:
        """The title of the form for words, and the words so far."""

    @abstractmethod
    def cards(self, open_table: OpenTable[S], *, in_dm: bool) -> Screen:
        """The round in full, with its `clock` and `round_buttons`."""

    @abstractmethod
    def receipt(self, open_table: OpenTable[S]) -> Screen: ...

    @abstractmethod
    async def result(self, open_table: OpenTable[S]) -> Screen:
        """The round's score, and the way on. It must not give away what else the cards could make."""

    @abstractmethod
    async def record(self, open_table: OpenTable[S]) -> None:
        """Stores the score so far. It is called at Done, and again when the table ends."""

    def commands(self) -> Sequence[Command[Invocation]]:
        typed = [Option("text", "The words.", "text")]
        return [
            Command("resume", "Start the clock again after an outage.", self._resume, listed=False),
            Command("words", "Open the form for words.", self._words, typed, listed=False),
            Command("done", f"End this {self.unit}.", self._done, listed=False),
            Command(
                "leave",
                f"End this {self.unit} as it stands.",
                self._leave,
                listed=False,
                aliases=("stop", "quit", "exit"),
                needs=ANYONE,
            ),
            Command("status", "See your cards again.", self._status, listed=False),
        ]

    def place_of(self, person: str) -> str:
        return f"{self.name} {person}"

    async def open_round(
        self, invocation: Invocation, state: S, options: Mapping[str, Value]
    ) -> OpenTable[S]:
        place, options = self.place_of(invocation.person.id), {**options, **self._press(invocation)}
        return await open_solo(invocation, self, place, state, timed=True, options=options)

    async def still_open(self, invocation: Invocation) -> OpenTable[S] | None:
        """The round that they are playing. One that is done, and only awaits late DMs, is ended first."""
        table = await invocation.job.tables.at_place(self.place_of(invocation.person.id))
        if table is None:
            return None
        if table.seats[0].done:
            async with invocation.job.atomic():  # It is saved here, so its place is free for the next round.
                open_table = invocation.job.track(OpenTable[S](invocation.job, table))
                await flow.play(open_table, await self.time_up(open_table))
            return None
        if invocation.request.server not in (None, table.server):
            raise Refusal(
                f"You have a {self.unit} open for another server. Finish it first, in your DM with me."
            )
        return invocation.open(table)

    async def restart_clock(self, invocation: Invocation, open_table: OpenTable[S]) -> None:
        """A round that is waiting gets its whole time again, from when the cards arrive."""
        table = open_table.table
        if is_waiting(open_table):
            await take_dms(open_table, table.host)
            table.timed = True
            table.options |= self._press(invocation)
            _send_cards(open_table)

    def show(self, invocation: Invocation, open_table: OpenTable[S]) -> Screen:
        if open_table.table.options.get(_DM_ALONE) == invocation.request.key:
            return NO_ANSWER
        screen = self.cards(open_table, in_dm=invocation.request.channel is None)
        return replace(screen, picture=None) if open_table.table.seats[0].text_only else screen

    def opening(self, open_table: OpenTable[S]) -> Screen | None:
        """The DM that carries the cards, if one is needed."""
        if open_table.table.options.get(_PRESS):
            return None
        if open_table.table.options.get(_DM_ALONE):
            return self._in_words(open_table)
        return self.cards_again(open_table)

    def cards_again(self, open_table: OpenTable[S]) -> Screen:
        """The DM for someone who has been shown the cards in a channel too."""
        return self._in_words(open_table)

    def late(self, open_table: OpenTable[S], seat: Seat, step: int, entries: Sequence[str]) -> Screen | None:
        _, words = self.form(open_table, seat)
        if step != open_table.table.step or words.closed:
            return None
        had = self.score(open_table).points
        points = self.points_with(open_table, entries[: entry_limit(self.seconds)])
        if points <= had:
            return None
        return notice(f"⏰ Time was up before that came. You would have scored {points} in place of {had}.")

    def interrupted(self, open_table: OpenTable[S]) -> bool:
        table = open_table.table
        if round_number(open_table) == PRACTICE:
            return False
        table.deadline, table.closes_at, table.timed, table.seats[0].done = None, None, False, False
        news = f"I was away, so I have stopped the clock on your {self.unit}. It waits for you."
        open_table.tell(table.host, notice(news, buttons=[resume_button(open_table)]))
        return True

    async def ended(self, open_table: OpenTable[S]) -> None:
        """Sends the result, unless Done has answered with it. It goes where the player has been playing."""
        table = open_table.table
        await self.record(open_table)
        if table.options.get(_SHOWN) == self.score(open_table).points:
            return
        screen, channel = await self.result(open_table), str(table.options.get(_PRESSED_IN, ""))
        _, words = self.form(open_table, table.seats[0])
        if channel and all(part.message == writing.FORM for part in words.parts):
            open_table.job.post(Post(channel, screen, table.id, only=table.host, secret=True))
        else:
            open_table.tell(table.host, screen)

    def _in_words(self, open_table: OpenTable[S]) -> Screen:
        return replace(self.cards(open_table, in_dm=True), picture=None)

    def _press(self, invocation: Invocation) -> dict[str, Value]:
        """The options that say whether the answer to this request is enough to carry the cards."""
        request, job = invocation.request, invocation.job
        in_dm = invocation.surface == "dm"
        pressed = bool(request.channel or request.table)  # The answer to a typed DM is only another DM.
        lasts = bool(job.on_page) or (pressed and job.capabilities.lasting_replies)
        enough = lasts and (self.spares_dms or in_dm)
        return {
            _PRESS: request.key if enough else "",
            _PRESSED_IN: (enough and request.channel) or "",
            _DM_ALONE: request.key if in_dm and not enough else "",
        }

    async def _resume(self, invocation: Invocation) -> Screen:
        open_table = await invocation.open_table(self, even_if_over=True)
        if open_table.table.over:
            return await self.result(open_table)
        await self.restart_clock(invocation, open_table)
        return self.show(invocation, open_table)

    async def _words(self, invocation: Invocation) -> Answer:
        open_table = await invocation.open_table(self, even_if_over=True)
        if open_table.table.over:  # With DMs closed, this is how they learn of it.
            screen, table = await self.result(open_table), open_table.table
            entries = open_table.lexicon.entries(invocation.text("text"))
            late = self.late(open_table, table.seats[0], table.step or 0, entries)
            news = late or notice(f"That {self.unit} is over, so it takes no more words.")
            return replace(screen, body=[*news.body, *screen.body])
        seat = open_table.seat(invocation.person.id)
        return await writing.by_form(invocation, open_table, seat, self.form) or self.receipt(open_table)

    async def _done(self, invocation: Invocation) -> Screen:
        """Answers with the result at once. If a DM that Done overtook changes the score, another follows."""
        open_table = await invocation.open_table(self, even_if_over=True)
        if not open_table.table.over:
            seat = open_table.seat(invocation.person.id)
            writing.check_writing(invocation, open_table, seat)
            open_table.table.options[_SHOWN] = self.score(open_table).points
            await self.record(open_table)
            if open_table.table.deadline is None:
                flow.start_clock(open_table)  # Only a table with a deadline ever falls due.
            await writing.done(open_table, seat)
        return await self.result(open_table)

    async def _leave(self, invocation: Invocation) -> Screen:
        open_table = await invocation.open_table(self, even_if_over=True)
        if not open_table.table.over:
            open_table.table.options[_SHOWN] = self.score(open_table).points
            await finish(open_table)
        return await self.result(open_table)

    async def _status(self, invocation: Invocation) -> Screen:
        return self.show(invocation, await invocation.open_table(self))


async def reply_lost(request: Request, job: Job) -> None:
    """The answer to a request never reached its person. If it held a round's cards, they go by DM instead."""
    table = await job.tables.of_person(request.person.id)
    if table and table.timed and table.options.get(_PRESS) == request.key:
        table.options |= {_PRESS: "", _PRESSED_IN: ""}
        table.deadline = None
        _send_cards(job.track(OpenTable[Any](job, table)))


def round_number(open_table: OpenTable[Any]) -> int:
    """From 1, or PRACTICE."""
    return number_option(open_table, NUMBER)


def number_option(open_table: OpenTable[Any], name: str) -> int:
    option = open_table.table.options[name]
    assert isinstance(option, int)
    return option


def is_waiting(open_table: OpenTable[Any]) -> bool:
    """Whether an outage has stopped the round's clock."""
    return not open_table.table.timed


def clock(open_table: OpenTable[Any]) -> Line:
    if is_waiting(open_table):
        return ("The clock is stopped until you press Resume.",)
    return "Time is up ", open_table.ends, "."


def how_to_send(open_table: OpenTable[Any], *, in_dm: bool) -> Line:
    how = "Type your words here. " if in_dm else "Press Enter words, or DM me your words. "
    return how, *clock(open_table)


def round_buttons(open_table: OpenTable[Any]) -> list[Button]:
    return [*([resume_button(open_table)] if is_waiting(open_table) else []), *writing_buttons(open_table)]


def resume_button(open_table: OpenTable[Any]) -> Button:
    return open_table.button("Resume (starts the clock)", "resume", "primary")


def _send_cards(open_table: OpenTable[Any]) -> None:
    if prompt := open_table.game.opening(open_table):
        open_table.announce(prompt, opens=open_table.table.step)
    else:
        flow.start_clock(open_table)
