"""Appealing a word, and voting on one."""

from itertools import islice

from bot.commands import Command, Option
from bot.phrases import shown
from bot.screen import Item, Screen, bold, note, notice, rows_of
from bot.table import flow
from bot.table.game import Game
from bot.turn import Turn
from bot.wow.receipts import appeal_buttons
from bot.wow.rounds import Wow
from bot.wow.scores import reveal
from games.common import Refusal
from games.words.typed import plain
from games.wow import appeals, game
from games.wow.state import Appeal, State
from games.wow.view import own_list, view

_BALLOT_ROWS = 5
_MOST_OFFERED = 10
_MOST_SEARCHED = 30


def appeal_commands(wow: Game[State]) -> list[Command]:
    entry = Option("entry", "The entry of your list.", "word")
    word = Option("word", "The word that you meant.", "word")
    number = Option("number", "Which appeal. Leave it out for all of them.", "number", least=1)
    return [
        Command(
            "appeal",
            "Ask the table to accept an entry.",
            lambda turn: _appeal(wow, turn),
            [entry, word],
            listed=False,
        ),
        Command(
            "yes", "Agree to an appeal.", lambda turn: _vote(wow, turn, agrees=True), [number], listed=False
        ),
        Command(
            "no", "Object to an appeal.", lambda turn: _vote(wow, turn, agrees=False), [number], listed=False
        ),
    ]


def show_changes(sitting: Wow, before: State | None) -> None:
    """Brings the ballots up to date, and the reveal if it has been scored again."""
    state = sitting.state
    if not state.revealed:
        return
    if before and state.agreed() != before.agreed():
        public = view(state, None, sitting.lexicon)
        sitting.announce(reveal(sitting, public), slot=str(sitting.table.step))
    old = before.appeals if before else ()
    for start in range(0, len(state.appeals), _BALLOT_ROWS):
        now, then = (each[start : start + _BALLOT_ROWS] for each in (state.appeals, old))
        if [appeal.passed for appeal in now] != [appeal.passed for appeal in then]:
            sitting.tell_all(_ballot(sitting, now, start + 1), slot=f"ballot {state.number} {start}")


async def _appeal(wow: Game[State], turn: Turn) -> Screen:
    sitting, seat = await turn.playing(wow)
    state, lexicon = sitting.state, sitting.lexicon
    _check_round(turn, state)
    if "entry" not in turn.options:
        if reason := appeals.bar(state, seat.id):
            raise Refusal(reason)
        entries = own_list(state, seat.id, lexicon).appealable
        judge = state.judge(lexicon)
        hopeful = islice(filter(judge.offers, reversed(entries[-_MOST_SEARCHED:])), _MOST_OFFERED)
        if buttons := appeal_buttons(sitting, list(hopeful)[::-1]):
            return Screen(body=[("Which shall the table vote on?",)], buttons=rows_of(buttons, 4))
        raise Refusal(
            "You have nothing to appeal: that takes an entry that fits the cards, but that I do not know."
        )
    lodge = game.Lodge(seat.id, plain(turn.text("entry")), plain(turn.text("word")) or None)
    await _apply(sitting, lodge)
    return notice(
        "Appealed. The others are voting."
        if state.revealed
        else "Appealed. The others vote after the reveal."
    )


async def _vote(wow: Game[State], turn: Turn, *, agrees: bool) -> Screen:
    sitting, seat = await turn.playing(wow)
    _check_round(turn, sitting.state)
    await flow.stir(sitting, seat)
    await _apply(sitting, game.Vote(seat.id, agrees, turn.number("number")))
    return notice("You agreed." if agrees else "You objected.")


async def _apply(sitting: Wow, action: game.Action) -> None:
    before = sitting.state
    await flow.play(sitting, game.apply(before, action, sitting.lexicon))
    show_changes(sitting, before)


def _check_round(turn: Turn, state: State) -> None:
    """A receipt's buttons last through the break of its round."""
    step = turn.request.step
    if step is not None and game.round_of(step) != state.number:
        raise Refusal("That round is final.")


def _ballot(sitting: Wow, ballot: tuple[Appeal, ...], first_number: int) -> Screen:
    lexicon = sitting.lexicon
    body: list[Item] = []
    buttons = []
    for number, appeal in enumerate(ballot, first_number):
        word = shown(appeal.word, lexicon)
        claim = (
            (f" typed {shown(appeal.entry, lexicon)} and meant ",)
            if appeal.entry != appeal.word
            else (" appeals ",)
        )
        verdict = {None: ".", True: ". ✅ It counts.", False: ". ❌ It does not count."}[appeal.passed]
        body.append((bold(sitting.name(appeal.player)), *claim, bold(word), verdict))
        if appeal.passed is None:
            yes = sitting.button(f"Agree: {word}", f"yes {number}", "primary", this_step=True)
            buttons.append([yes, sitting.button(f"Object: {word}", f"no {number}", "danger", this_step=True)])
    if buttons:
        body.append(
            note("Vote before the break ends. It counts if half of the others agree and nobody objects.")
        )
    return Screen("Appeals", body, buttons)
