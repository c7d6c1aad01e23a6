"""Appealing a word, and voting on one."""

from dataclasses import replace
from functools import partial
from itertools import islice

from bot.for_games import (
    Command,
    Game,
    Invocation,
    Item,
    Option,
    Refusal,
    Role,
    Screen,
    bold,
    flow,
    language_of,
    note,
    notice,
    rows_of,
    servers,
    setting_changes,
    settings_of,
    shown,
)
from bot.hosts.wow.receipts import appeal_buttons
from bot.hosts.wow.rounds import Wow
from bot.hosts.wow.scores import reveal
from games.wow import appeals, game
from games.wow.state import State
from games.wow.view import own_list

_BALLOT_ROWS = 5
_MOST_OFFERED = 10
_MOST_SEARCHED = 30


def appeal_commands(wow: Game[State]) -> list[Command]:
    entry, word = Option("entry", "The entry of your list.", "word"), Option("word", "The word.", "word")
    return [
        Command(
            "appeal",
            "Ask the table to accept an entry.",
            partial(_appeal, wow),
            [entry, word],
            listed=False,
            needs=Role.OUTSIDER,
        ),
        Command(
            "allow",
            "Allow a word in this server.",
            _allow,
            [replace(word, required=True)],
            listed=False,
            needs=Role.MODERATOR,
        ),
    ]


def show_changes(open_table: Wow, before: State | None) -> None:
    """Brings the ballots up to date, and the reveal if it has been scored again."""
    state = open_table.state
    if not state.revealed:
        return
    if before and state.agreed() != before.agreed():
        open_table.announce(reveal(open_table), slot=open_table.game.opening_slot(state))
    for start in range(0, len(state.appeals), _BALLOT_ROWS):
        slot = f"ballot {state.number} {start}"
        for voter in (None, *(seat.id for seat in open_table.table.attentive)):
            ballot = _ballot(open_table, state, start, voter)
            if before and ballot == _ballot(open_table, before, start, voter):
                continue
            if voter:
                open_table.tell(voter, ballot, slot=slot, copy=True)
            else:
                open_table.announce(ballot, slot=slot)


async def _allow(invocation: Invocation) -> Screen:
    """The word counts in the server's later games, and at once at the table that voted it in."""
    job, server, word = (
        invocation.job,
        invocation.server_for("words", in_channel=True),
        invocation.text("word"),
    )
    settings = await settings_of(job, server)
    await setting_changes.allow(invocation, settings, word)
    await servers.save(job.connection, server, settings)
    table = await invocation.table()
    word = language_of(table.options if table else {}).fold(word)
    if invocation.request.table and table and table.server == server and not table.over:
        invocation.open(table).table.allow = tuple(sorted({*table.allow, word}))
    return notice(
        bold(word), " counts in this server from now on. /parlor settings can take it off the list."
    )


async def _appeal(wow: Game[State], invocation: Invocation) -> Screen:
    open_table, seat = await invocation.playing(wow)
    state, lexicon = open_table.state, open_table.lexicon
    _check_round(invocation, state)
    _check_time_to_vote(open_table)
    if "entry" not in invocation.options:
        if reason := appeals.bar(state, seat.id):
            raise Refusal(reason)
        entries = own_list(state, seat.id, lexicon).appealable
        judge = state.judge(lexicon)
        hopeful = islice(filter(judge.offers, reversed(entries[-_MOST_SEARCHED:])), _MOST_OFFERED)
        if buttons := appeal_buttons(open_table, list(hopeful)[::-1]):
            return Screen(body=[("Which shall the table vote on?",)], buttons=rows_of(buttons, 4))
        raise Refusal(
            "You have nothing to appeal: that takes an entry that fits the cards, but that I do not know."
        )
    lodge = game.Lodge(
        seat.id, lexicon.read(invocation.text("entry")), lexicon.read(invocation.text("word")) or None
    )
    await _apply(open_table, lodge)
    return notice(
        "Appealed. The others are voting."
        if state.revealed
        else "Appealed. The others vote after the reveal."
    )


async def vote(wow: Game[State], invocation: Invocation, *, agrees: bool) -> Screen:
    open_table, seat = await invocation.playing(wow)
    _check_round(invocation, open_table.state)
    await flow.mark_active(open_table, seat)
    await _apply(open_table, game.Vote(seat.id, agrees, invocation.number("number")))
    return notice("You agreed." if agrees else "You objected.")


async def _apply(open_table: Wow, action: game.Action) -> None:
    await flow.play(open_table, game.apply(open_table.state, action, open_table.lexicon))


def _check_round(invocation: Invocation, state: State) -> None:
    """A receipt's buttons last through the break of its round."""
    step = invocation.request.step
    if step is not None and game.round_of(step) != state.number:
        raise Refusal("That round is final.")


def _check_time_to_vote(open_table: Wow) -> None:
    """An appeal made in the last moment of the vote could pass before anyone had time to object."""
    table = open_table.table
    running = (
        open_table.state.revealed and table.paused_at is None and not open_table.job.interrupted(table.id)
    )
    if table.stop or (running and table.deadline is not None and open_table.job.now > table.deadline):
        raise Refusal("It is too late for a new appeal in this round.")


def ballots_for(open_table: Wow, voter: str) -> list[Screen]:
    state = open_table.state
    starts = range(0, len(state.appeals), _BALLOT_ROWS) if state.revealed else ()
    return [_ballot(open_table, state, start, voter) for start in starts]


def _ballot(open_table: Wow, state: State, start: int, voter: str | None) -> Screen:
    """The appeals from `start` on, for the channel or with only the votes that `voter` has yet to cast."""
    lexicon, ballot = open_table.lexicon, state.appeals[start : start + _BALLOT_ROWS]
    body: list[Item] = []
    buttons = []
    for number, appeal in enumerate(ballot, start + 1):
        word = shown(appeal.word, lexicon)
        claim = (
            (f" typed {shown(appeal.entry, lexicon)} and meant ",)
            if appeal.entry != appeal.word
            else (" appeals ",)
        )
        verdict = {None: ".", True: ". ✅ It counts.", False: ". ❌ It does not count."}[appeal.passed]
        body.append((bold(open_table.name(appeal.player)), *claim, bold(word), verdict))
        may_vote = voter is None or (
            voter in appeals.voters(state, appeal.player) and voter not in appeal.agree
        )
        if appeal.passed and voter is None and appeal.word not in lexicon:
            label = "Allow here from now on" + (f": {word}" if len(ballot) > 1 else "")
            allow = [open_table.button(label, f"allow {appeal.word}")]
            buttons += [] if allow in buttons else [allow]
        elif appeal.passed is None and may_vote:
            yes = open_table.button(f"Agree: {word}", f"yes {number}", "primary", this_step=True)
            buttons.append(
                [yes, open_table.button(f"Object: {word}", f"no {number}", "danger", this_step=True)]
            )
    if any(appeal.passed is None for appeal in ballot):
        body.append(
            note("Vote before the break ends. It counts if half of the others agree and nobody objects.")
        )
    return Screen("Appeals", body, buttons)
