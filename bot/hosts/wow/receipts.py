"""What a player is told of their own list."""

from collections.abc import Collection, Iterable, Sequence

from bot.for_games import (
    FORM,
    MISTAKE,
    Button,
    Item,
    Lexicon,
    Part,
    Screen,
    WordList,
    bold,
    counted,
    done_button,
    list_limit_lines,
    note,
    shown,
    writing_buttons,
)
from bot.hosts.wow.rounds import Wow, heading, scored, slot
from games.wow import appeals, game
from games.wow.judge import Verdict
from games.wow.state import State
from games.wow.view import OwnList, own_list

_OFFERED_ON_RECEIPT = 2
_DMS_IN_SIGHT = 3


def receipt(open_table: Wow, player: str, part: Part | None = None) -> Screen | None:
    """The list so far, with the mistakes in `part`, the message just heard. In a DM it replaces the flip."""
    if open_table.job.on_page:
        return None  # A page draws the list by itself.
    state, lexicon = open_table.state, open_table.lexicon
    latest, by_form = (part.entries, part.message == FORM) if part else ((), False)
    own = own_list(state, player, lexicon, latest)
    if part and own.written.overflows > 1 and not by_form:
        return None  # One refusal is all that a flood gets.
    # An outage is about to move the deadline, and a receipt that is left behind would go on showing it.
    held = (_is_out_of_sight(own.written) and not by_form) or open_table.job.interrupted(open_table.table.id)
    lines = judged(own, lexicon, state.options.seconds, latest)
    if not held:
        lines.append(note("Time is up ", open_table.ends, "."))
    return Screen(heading(state), lines, list_buttons(open_table, own, by_form=by_form))


def reveal_slot(state: State, player: str) -> str:
    """The DM for a player's reveal: their receipt, or a new one if that has scrolled away."""
    return f"reveal {state.number}" if _is_out_of_sight(state.lists[player]) else slot(state)


def _is_out_of_sight(written: WordList) -> bool:
    """Whether the player has sent so many DMs that their receipt has scrolled off a phone's screen."""
    return len(written.parts) > _DMS_IN_SIGHT


def judged(own: OwnList, lexicon: Lexicon, seconds: int, latest: Collection[str] | None = None) -> list[Item]:
    """The words that count, and why others do not: all of them, or only those among the `latest` entries."""
    body = list_limit_lines(own.written, seconds)
    good: list[Verdict] = []
    refused: dict[str, list[str]] = {}
    points = 0
    for verdict in own.verdicts:
        if verdict.points:
            good.append(verdict)
            points += verdict.points
        elif verdict.fault and (latest is None or verdict.entry in latest):
            refused.setdefault(verdict.fault, []).append(shown(verdict.entry, lexicon))
    if good:
        worth = bold(f"{counted(len(good), 'word')}, up to {counted(points, 'point')}: ")
        body.append(("✅ ", worth, _words(good, lexicon)))
    for fault, entries in refused.items():
        body.append((MISTAKE, ", ".join(entries), f": {fault}"))
    for word, meant in own.likelier.items():
        if latest is None or word in latest:
            rare, likelier = shown(word, lexicon), lexicon.written(meant)
            body.append(note(f"{rare} is very rare. If you meant {likelier}, send that too."))
    if not (good or refused):
        body.append(("You have no words yet." if own.verdicts else "Your list is empty.",))
    if own.appealed:
        appealed = ", ".join(shown(entry, lexicon) for entry in own.appealed)
        body.append(note(f"The table will vote after the reveal on: {appealed}"))
    return body


def late(open_table: Wow, player: str, step: int, entries: Sequence[str]) -> Screen | None:
    """What a list that missed its round would have scored. None if it holds no word for those cards."""
    state, lexicon, number = open_table.state, open_table.lexicon, game.round_of(step)
    if not 1 <= number <= state.number:
        return None
    good = [verdict for verdict in state.judge(lexicon, number).verdicts(entries, {}) if verdict.points]
    if not good:
        return None
    if number == state.number and state.revealed and player in state.lists:
        worth = f"It would have added {counted(game.would_add(state, player, entries, lexicon), 'point')}: "
    else:
        worth = f"It would have scored up to {counted(sum(verdict.points for verdict in good), 'point')}: "
    missed = f"⏰ Time was up in round {number} before that came, so it changed nothing."
    return Screen(body=[(missed,), (bold(worth), _words(good, lexicon))])


def list_buttons(open_table: Wow, own: OwnList, *, by_form: bool) -> list[list[Button]]:
    writing = writing_buttons(open_table) if by_form else [done_button(open_table)]
    offers = offered_appeals(open_table, own) if own.appealable else None
    return [writing, offers] if offers else [writing]


def offered_appeals(open_table: Wow, own: OwnList) -> list[Button]:
    """For the latest entries that can be appealed, and a way to the others."""
    offers = appeal_buttons(open_table, own.appealable[-_OFFERED_ON_RECEIPT:])
    if len(own.appealable) > _OFFERED_ON_RECEIPT:
        label = "Appeal another" if offers else "Appeal a word"
        offers.append(open_table.button(label, "appeal", this_step=True))
    return offers


def appeal_buttons(open_table: Wow, entries: list[str]) -> list[Button]:
    lexicon = open_table.lexicon
    judge = open_table.state.judge(lexicon)
    buttons = []
    for entry in entries:
        for word in appeals.on_offer(open_table.state, judge, entry):
            meant = f" as {lexicon.written(word)}" if word != entry else ""
            label = f"Appeal {shown(entry, lexicon)}{meant}"
            verb = f"appeal {entry}" + (f" {word}" if word != entry else "")
            buttons.append(open_table.button(label, verb, this_step=True))
    return buttons


def _words(verdicts: Iterable[Verdict], lexicon: Lexicon) -> str:
    words = []
    for verdict in verdicts:
        word = scored(shown(verdict.word, lexicon), verdict.points)
        words.append(
            word if verdict.entry == verdict.word else f"{word} (for {shown(verdict.entry, lexicon)})"
        )
    return ", ".join(words)
