"""The pieces that the daily's screens share."""

from collections.abc import Sequence

from bot.for_games import (
    Attempt,
    Button,
    Edition,
    Item,
    Job,
    Line,
    Round,
    Screen,
    Tone,
    attempts,
    bold,
    buttons,
    closing,
    counted,
    in_language,
    lexicon_of,
    listed,
    note,
    notice,
    place,
    standings,
)
from bot.hosts.wow.apart.honours import honours_of
from games.wow.review import meaning

NAME = "wow-daily"  # Of the contest, and of the game at its tables.
TITLE = "Daily WOW"
ROUNDS = 3
PITCH = "Three private rounds of 60 seconds, the same cards for everyone, one try."
_FINDERS = 3
_MOST_SQUARES = 10


def button(label: str, verb: str, day: Edition, tone: Tone = "plain") -> Button:
    """For that day alone."""
    return buttons.button(NAME, label, verb, day.server, day.number, tone)


def play_button(day: Edition, label: str = "Play", verb: str = "start") -> Button:
    """Leads to today's next round in that day's language. `start` starts no clock."""
    return buttons.current_button(NAME, label, verb, day, "primary")


def past_button(day: Edition) -> Button:
    return buttons.current_button(NAME, "Past days", "past", day)


def dated(day: Edition) -> str:
    return f"{day.date:%a} {day.date.day} {day.date:%b}"


def titled(day: Edition) -> str:
    return f"{TITLE}{in_language(day.language)} · {dated(day)}"


def score_line(attempt: Attempt, label: str) -> Line:
    unfinished = "" if attempt.finished else f" ({attempt.rounds} of {ROUNDS} rounds)"
    points = counted(attempt.points or 0, "point")
    return f"{place(attempt.place or 0)} ", bold(label), f" · {points}{unfinished}{streak(attempt.streak)}"


def streak(days: int) -> str:
    return f" · 🔥 {days} days" if days > 1 else ""


def server_streak(days: int) -> list[Item]:
    return [(f"🔥 The server's streak is {counted(days, 'day')}.",)] if days else []


def shared(day: Edition, attempt: Attempt, rounds: Sequence[Round]) -> list[Item]:
    """A square for each point of each round, which says nothing of the cards or the words."""
    scores = [each.points or 0 for each in rounds]
    bars = [("🟩" * min(score, _MOST_SQUARES) or "⬜", f" {score}") for score in scores]
    return [(f"{titled(day)} · {counted(sum(scores), 'point')}{streak(attempt.streak)}",), *bars]


def outcome(attempt: Attempt, players: int) -> str:
    points = counted(attempt.points or 0, "point")
    if players == 1:
        return f"You were the only player, with {points}."
    if attempt.place == 1:
        return f"🏆 You came first of {players:,}, with {points}."
    return f"You came {standings.position(attempt, players)}, with {points}."


def recap_is_ready(day: Edition, attempt: Attempt, players: int) -> Screen:
    row = [button("Review", "recap", day), play_button(day, "Play today")]
    return notice(bold(titled(day)), f": {outcome(attempt, players)}", buttons=row)


async def notable_words(job: Job, day: Edition) -> list[Item]:
    """The rarest and longest words of a settled day, and who found them."""
    lexicon = await lexicon_of(job, day)
    honours = honours_of(closing.tally_of(day), lexicon)
    lines: list[Item] = []
    for which, word in honours.by_name():
        found = (
            await attempts.with_detail(job.connection, day, honours.details_with(word), _FINDERS + 1)
            if word
            else []
        )
        if not found:
            continue
        labels = await standings.labels_of(job, day, found)
        who = [labels[each.person] for each in found[:_FINDERS]] + ["others"] * (len(found) > _FINDERS)
        lines.append(
            (
                f"{'💎' if which == 'rarest' else '📏'} The {which} word was ",
                bold(lexicon.written(word)),
                f", found by {listed(who)}.",
            )
        )
        if which == "rarest" and (text := meaning(word, lexicon)):
            lines.append(note(f"{lexicon.written(word)}: {text}"))
    return lines
