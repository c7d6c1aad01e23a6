"""`/parlor duels`: a person's open duels, and a way into the oldest that waits for them."""

from bot.chat.screen import Button, Item, Screen, Time, bold, code, joined, note
from bot.commands.declaration import Command
from bot.contests.duels import invitations, screens
from bot.contests.duels.contest import ROUNDS
from bot.contests.duels.sides import Duel
from bot.contests.rounds import START_ROUND
from bot.core.invocation import Invocation


async def duels(invocation: Invocation) -> Screen:
    """A channel shows only its own server's."""
    job, person, server = invocation.job, invocation.person.id, invocation.request.server
    kinds = invitations.duel_contests(job)
    shown = [
        duel for duel in await invitations.open_duels(job, person) if server in (None, duel.edition.server)
    ]
    if not shown:
        commands = joined(((code(f"/{each.ranked_under} duel"),) for each in kinds.values()), " or ")
        return Screen(
            "Your duels", [("You have none open. To begin one, type ", *commands, " in a channel.")]
        )

    def title(duel: Duel) -> str:
        return screens.title(kinds[duel.edition.contest], duel, person)

    hints: list[Item] = []
    body: list[Item] = []
    buttons: list[list[Button]] = []
    for duel in shown:
        own = duel.own(person)
        played = (
            "" if duel.awaits_answer(person) or not own else f" · you have played {own.rounds} of {ROUNDS}"
        )
        body.append((bold(title(duel)), played))
        body.append(note(screens.rival_state(duel, person), " It closes ", Time(duel.edition.closes_at), "."))
    if duel_to_play := next((duel for duel in shown if _waits_for(duel, person)), None):
        hints.append(
            (f"{START_ROUND} starts the clock in the oldest that waits for you: {title(duel_to_play)}.",)
        )
        buttons.append(
            [
                screens.button(
                    kinds[duel_to_play.edition.contest], duel_to_play, START_ROUND, "deal", "primary"
                )
            ]
        )
    if invitation := next(
        (duel for duel in shown if duel.awaits_answer(person) and duel.rival(person)), None
    ):
        hints.append((f"Accept and Decline answer the oldest invitation: {title(invitation)}.",))
        buttons.append(screens.answer_buttons(kinds[invitation.edition.contest], invitation))
    if unanswered := next((duel for duel in reversed(shown) if duel.may_withdraw(person)), None):
        hints.append((f"Withdraw takes back your newest unplayed challenge: {title(unanswered)}.",))
        buttons.append([screens.withdraw_button(kinds[unanswered.edition.contest], unanswered)])
    return invocation.paged(Screen("Your duels", [*hints, *body], buttons))


def _waits_for(duel: Duel, person: str) -> bool:
    own = duel.own(person)
    return bool(own and not own.finished and not duel.awaits_answer(person))


COMMAND = Command("duels", "See your open duels, and play the next.", duels)
