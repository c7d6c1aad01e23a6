"""What the two players of a duel, and their channel, are shown. No score shows until it is settled."""

from typing import Protocol

from bot.chat.screen import Button, Item, Line, Mention, Screen, Time, Tone, bold, note
from bot.commands.word_choice import words_note
from bot.contests import attempts, buttons
from bot.contests.attempts import Attempt
from bot.contests.duels.sides import Duel, side_of
from bot.core.job import Job


class AnyDuel(Protocol):
    """What these screens need of a `DuelContest`."""

    game: str
    title: str
    pitch: str


def button(contest: AnyDuel, duel: Duel, label: str, verb: str, tone: Tone = "plain") -> Button:
    return buttons.button(contest.game, label, verb, duel.edition.server, duel.edition.number, tone)


def answer_buttons(contest: AnyDuel, duel: Duel) -> list[Button]:
    accept = button(contest, duel, "Accept", "accept", "primary")
    return [accept] if duel.terms.open_to_all else [accept, button(contest, duel, "Decline", "decline")]


def withdraw_button(contest: AnyDuel, duel: Duel) -> Button:
    return button(contest, duel, "Withdraw", "withdraw")


def invitation(contest: AnyDuel, duel: Duel, *, in_channel: bool) -> Screen:
    challenger, *named = duel.players
    who, to = bold(duel.label(challenger)), f" to a {contest.title}."
    line: Line
    if not named:
        line = "⚔️ ", who, f" wants a {contest.title}. The first to accept is in."
    elif in_channel:
        line = "⚔️ ", who, " challenges ", Mention(named[0].person, duel.label(named[0])), to
    else:
        line = "⚔️ ", who, f" challenges you{to}"
    terms = note(f"{contest.pitch} Accepting starts no clock. It closes ", Time(duel.edition.closes_at), ".")
    return Screen(
        body=[line, *words_note(duel.edition.word_options), terms], buttons=[answer_buttons(contest, duel)]
    )


def title(contest: AnyDuel, duel: Duel, person: str) -> str:
    rival = duel.rival(person)
    return f"{contest.title} with {duel.label(rival)}" if rival else contest.title


def rival_state(duel: Duel, person: str) -> str:
    """Where the other side of an open duel stands."""
    rival, terms = duel.rival(person), duel.terms
    if rival is None:
        if terms.open_to_all and not terms.accepted:
            return "Nobody has accepted yet."
        return "Your opponent has gone, so this duel will lapse."
    name = duel.label(rival)
    if duel.awaits_answer(person):
        return f"{name} is waiting for your answer."
    if not terms.accepted:
        return f"{name} has not answered yet."
    if rival.finished:
        return f"{name} has finished."
    return f"The duel is on, and {name} has played {rival.rounds} of the rounds."


def unrated(duel: Duel) -> list[Item]:
    if duel.terms.rated or not duel.is_joined:
        return []
    return [note("This one is a friendly: only your first three duels together each day are ranked.")]


async def result(job: Job, contest: AnyDuel, duel: Duel, own: Attempt) -> Screen:
    """For one of the players of a duel that has closed."""
    rival, side, heading = duel.rival(own.person), side_of(own), title(contest, duel, own.person)
    if not side.scores or rival is None:
        why = "was declined" if side.declined else "has lapsed"
        return Screen(heading, [(f"That duel {why}, so it counts for nothing.",)])
    name, theirs = duel.label(rival), side_of(rival)
    if own.place is None:
        who = (
            "Neither of you sent a"
            if side.blank and theirs.blank
            else f"{'You' if side.blank else name} sent no"
        )
        verdict = f"{who} valid word, so nobody wins."
    elif own.place == rival.place:
        verdict = f"You and {name} tie on {own.points}."
    elif own.place == 1:
        verdict = f"🏆 You beat {name} {own.points} to {rival.points}."
    else:
        verdict = f"{name} beat you {rival.points} to {own.points}."
    body: list[Item] = [(bold(verdict),)]
    if own.place:
        by_round = " · ".join(f"{a} to {b}" for a, b in zip(side.scores, theirs.scores, strict=True))
        body.append(note(f"Round by round, yours first: {by_round}"))
    body += await head_to_head(job, duel, own.person)
    if side.rating:
        before, after = side.rating
        why = "" if own.place else ", for leaving the duel after seeing its cards"
        body.append((f"Your rating is {after} ({after - before:+}){why}.",))
    row = [button(contest, duel, "Rematch", "rematch", "primary"), button(contest, duel, "Review", "review")]
    return Screen(heading, [*body, *unrated(duel)], [row])


async def line_in_channel(job: Job, contest: AnyDuel, duel: Duel) -> Screen:
    first, second = sorted(duel.players, key=lambda each: each.place or 0)
    one, other = bold(duel.label(first)), bold(duel.label(second))
    line: Line
    if first.place is None:
        line = f"⚔️ The {contest.title} between ", one, " and ", other, " ended with no winner."
    elif first.place == second.place:
        line = "⚔️ ", one, " and ", other, f" tie on {first.points} in a {contest.title}."
    else:
        line = "⚔️ ", one, " beat ", other, f" {first.points} to {second.points} in a {contest.title}."
    row = [button(contest, duel, "Rematch", "rematch"), button(contest, duel, "Review", "review")]
    return Screen(body=[line], buttons=[row])


async def head_to_head(job: Job, duel: Duel, person: str) -> list[Item]:
    """Empty if the two have no duel behind them."""
    rival = duel.rival(person)
    if rival is None:
        return []
    won, lost, tied = await attempts.head_to_head(job.connection, duel.edition, person, rival.person)
    ties = f", tied {tied}" if tied else ""
    return [(f"Head to head: you {won}, {duel.label(rival)} {lost}{ties}.",)] if won or lost or tied else []
