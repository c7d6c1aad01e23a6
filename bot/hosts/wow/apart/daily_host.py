"""The daily's rounds, and the commands behind `/wow daily` and its buttons."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from bot.for_games import (
    LANGUAGE,
    PRACTICE,
    START_ROUND,
    Attempt,
    Button,
    Command,
    Detour,
    Edition,
    ExtraRankings,
    Invocation,
    Item,
    Job,
    Lexicon,
    Option,
    Refusal,
    ScheduledJob,
    Screen,
    Time,
    action,
    attempts,
    bold,
    buttons,
    counted,
    in_language,
    label,
    languages,
    lexicon_of,
    note,
    notice,
    number_option,
    opening,
    round_number,
    standings,
    streaks,
)
from bot.hosts.wow.apart import past, post, screens
from bot.hosts.wow.apart.daily import DailyWow
from bot.hosts.wow.apart.rounds import WowRounds
from bot.hosts.wow.apart.screens import NAME, ROUNDS, TITLE, button, play_button
from bot.hosts.wow.review import reviewed
from bot.hosts.wow.rounds import Wow
from games.wow.cards import Decks
from games.wow.lesson import examples
from games.wow.review import review

_SHOWN = 5
_HOW = "Each round turns two cards. Send words that start with the first and end with the second"
# In a past day that is played unranked: the round, and the points before it. Buttons and tables carry both.
_ROUND = Option("round", "Which round.", "number", least=1, most=ROUNDS)
_POINTS = Option("points", "The points so far.", "number")


class DailyHost(WowRounds, ExtraRankings):
    name = NAME
    title = TITLE
    pitch = screens.PITCH
    shown_under = "wow"
    rounds = ROUNDS
    start_label = START_ROUND
    spares_dms = True

    def __init__(self, decks: Decks) -> None:
        super().__init__(DailyWow(decks))

    def commands(self) -> Sequence[Command[Invocation]]:
        day = [LANGUAGE, Option("text", "The date.", "text")]
        return [
            *super().commands(),
            Command(
                "play",
                "Start the clock, unless this is your first daily.",
                self._play,
                [LANGUAGE],
                listed=False,
            ),
            Command("standings", "See everyone's score.", self._everyone, listed=False),
            Command("share", "Post your result.", self._share, listed=False),
            Command("recap", "See the results of a day that has closed.", self._recap, listed=False),
            Command("past", "Pick a day that has closed.", self._past, day, listed=False),
            Command("replay", "Play a past day, unranked.", self._replay, [_ROUND, _POINTS], listed=False),
        ]

    def scheduled_jobs(self) -> Mapping[str, ScheduledJob]:
        return {**super().scheduled_jobs(), post.UNDELIVERED: post.undelivered}

    def cards_for(self, edition: Edition, person: str, number: int) -> str:
        cards: str = self.contest.deal_of(edition)[number - 1]
        return cards

    def counts(self, attempt: Attempt) -> bool:
        return bool(attempt.points)

    def worth(self, points: int) -> str:
        return counted(points, "point")

    def heading(self, open_table: Wow) -> str:
        if round_number(open_table) == PRACTICE:
            return f"Past day, unranked · round {number_option(open_table, _ROUND.name)} of {ROUNDS}"
        return super().heading(open_table)

    async def overview(self, invocation: Invocation) -> Screen:
        return await self.start(invocation)

    async def introduction(self, job: Job, edition: Edition, *, newcomer: bool) -> Screen:
        body: list[Item] = [(screens.PITCH, " At the close, a word that only you found scores double.")]
        body += [(_how(await lexicon_of(job, edition)),)] if newcomer else []
        if players := await attempts.count(job.connection, edition):
            body.append((f"{counted(players, 'player')} so far today.",))
        body.append(note("The clock starts when you press. The day closes ", Time(edition.closes_at), "."))
        return Screen(
            screens.titled(edition), body, [[self.deal_button(edition), *await self._earlier(job, edition)]]
        )

    async def summary(self, job: Job, edition: Edition, person: str) -> Screen:
        server, own = edition.server, await attempts.standing(job.connection, edition, person)
        players = await attempts.count(job.connection, edition)
        body: list[Item] = [("You sent no valid word, so today does not count. New cards come tomorrow.",)]
        row = await self._earlier(job, edition)
        if own:
            points = bold(counted(own.points or 0, "point"))
            place = (
                f", {standings.position(own, players)} so far."
                if players > 1
                else ", and the first score today."
            )
            body = [("That is all three: ", points, place)]
            body.append((f"🔥 Your streak is {counted(own.streak, 'day')}.",))
            row.insert(0, button("Share", "share", edition, "primary"))
            row.append(Button("Send me the recap", action("parlor notify recap on", server)))
        if players > bool(own):
            body += await standings.leaders(job, edition, screens.score_line, _SHOWN, person)
        if players > _SHOWN:
            row.append(button("Everyone", "standings", edition))
        closes = "Words that only you found double, and your review is ready, when the day closes "
        body += [note(closes, Time(edition.closes_at), ".")] if own else []
        if not await post.channel_of(job, server):
            body.append(note("For a post each day, type ", post.TURN_ON, " in a channel."))
        return Screen(screens.titled(edition), body, [row] if row else [])

    async def after_close(self, job: Job, edition: Edition, person: str) -> Screen:
        row = [
            play_button(edition, "Play today"),
            button("Results", "recap", edition),
        ]
        return notice("That day is over, and every round that you began in it counts.", buttons=row)

    async def result(self, open_table: Wow) -> Screen:
        if round_number(open_table) != PRACTICE:
            return await super().result(open_table)
        state, server = open_table.state, open_table.table.server or ""
        day = await self.edition_of(open_table)
        number = number_option(open_table, _ROUND.name)
        points = number_option(open_table, _POINTS.name) + self.score(open_table).points
        entries = state.lists[open_table.table.host].entries
        outcome = self.outcome(open_table)
        body = [*outcome.body, *reviewed([review(state.judge(open_table.lexicon), entries)])]
        if day and number < ROUNDS:
            body.append((f"The clock on round {number + 1} starts when you press.",))
            verb = f"replay {_ROUND.name}:{number + 1} {_POINTS.name}:{points}"
            row = [button(START_ROUND, verb, day, "primary")]
        else:
            body.append(("That is all three: ", bold(counted(points, "point")), ", unranked."))
            today = await opening.peek(open_table.job, self.contest, server, open_table.lexicon.language.code)
            row = [play_button(today, "Play today"), screens.past_button(today)]
        return Screen(outcome.title, body, [row])

    async def stats_lines(self, job: Job, server: str, person: str) -> list[Item]:
        lines: list[Item] = []
        for own in await attempts.records_of(job.connection, server, NAME, person):
            figures = f" · {counted(own.played, 'day')} · {counted(own.wins, 'win')} · best day {own.best}"
            lines.append((bold(f"{TITLE}{in_language(own.language)}"), figures))
            if days := await streaks.of(job, self.contest, server, person, own.language):
                lines.append(note(f"streak of {counted(days, 'day')}"))
        return lines

    async def leaderboard_lines(self, job: Job, server: str, person: str, period: str) -> list[Item]:
        lines: list[Item] = []
        for code in await languages.in_use(job, self.contest, server):
            today = await opening.peek(job, self.contest, server, code)
            if leaders := await standings.leaders(job, today, screens.score_line, 3, person):
                lines += [(bold(f"{TITLE}{in_language(code)}, so far today"),), *leaders]
        return lines

    async def past_day(self, invocation: Invocation, typed: str) -> Screen:
        """The day that `typed` names as "yesterday" or by its date, or with any other text the choice."""
        job, server = invocation.job, await buttons.server_of(invocation, self.contest)
        today = await opening.peek(job, self.contest, server, await languages.asked(invocation, server))
        if typed.lower() == "yesterday":
            typed = str(today.date - timedelta(days=1))
        for day in await past.days(job, today):
            if str(day.date) == typed:
                return await past.recap(invocation, day)
        return await past.choice(job, today)

    async def _play(self, invocation: Invocation) -> Screen:
        """The post's button. Someone who has never played reads the rules before their one try."""
        newcomer = await self.is_newcomer(invocation, await buttons.server_of(invocation, self.contest))
        return await (self.start if newcomer else self.deal)(invocation)

    async def _past(self, invocation: Invocation) -> Screen:
        return await self.past_day(invocation, invocation.text("text"))

    async def _earlier(self, job: Job, today: Edition) -> list[Button]:
        last = next(iter(await past.days(job, today, most=1)), None)
        if last is None:
            return []
        yesterday = [button("Yesterday", "recap", last)] if last.day == today.day - 1 else []
        return [*yesterday, screens.past_button(today)]

    async def _closed_day(self, invocation: Invocation) -> Edition:
        day = await self.edition_asked(invocation)
        if day.is_settled and day.deal:
            return day
        if day.is_settled or day.is_open(invocation.job.now):
            raise Detour("I have no results for that day.", play_button(day, "Play today"))
        raise Refusal("Someone is finishing a round of that day. Try again in a minute.")

    async def _recap(self, invocation: Invocation) -> Screen:
        return await past.recap(invocation, await self._closed_day(invocation))

    async def _replay(self, invocation: Invocation) -> Screen:
        day, number = await self._closed_day(invocation), invocation.number(_ROUND.name) or 1
        cards = self.cards_for(day, invocation.person.id, number)
        points = invocation.number(_POINTS.name) or 0
        return await self.practise(invocation, day, cards, **{_ROUND.name: number, _POINTS.name: points})

    async def _everyone(self, invocation: Invocation) -> Screen:
        day = await self.edition_asked(invocation)
        return await standings.everyone(invocation, day, screens.score_line, Screen(screens.titled(day)))

    async def _share(self, invocation: Invocation) -> Screen:
        """In the channel that they are in. From a DM, in the daily post's, or else where they began."""
        job, request, person = invocation.job, invocation.request, invocation.person
        day = await self.edition_asked(invocation)
        if not day.is_open(job.now):
            raise Detour("That day is over.", play_button(day, "Play today"))
        own = await attempts.get(job.connection, day, person.id)
        if own is None or not (own.finished and own.points):
            raise Detour("Play all three rounds first.", play_button(day))
        lines = screens.shared(day, own, await attempts.rounds_of(job.connection, day, person.id))
        channel = request.channel or await post.channel_of(job, day.server) or own.channel
        if channel is None or request.obstacle:
            return Screen(
                body=[("I have no channel to post it in, so copy this to wherever you like:",), *lines]
            )
        screen = Screen(body=[(bold(label(person.id, person.name)),), *lines], buttons=[[play_button(day)]])
        await standings.share(job, day, person.id, channel, screen)
        return notice("Shared.")


def _how(lexicon: Lexicon) -> str:
    shown = next((each for each in examples(lexicon) if not each.flip.length), None)
    if shown is None:
        return f"{_HOW}."
    first = shown.flip.first.upper()
    last = shown.flip.last.upper()
    short, long = map(lexicon.written, shown.words)
    return f"{_HOW}: {first} and {last} would take {short} for 1 point, and {long} for 2."
