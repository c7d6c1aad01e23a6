"""What a player is told of their own list."""

from collections import defaultdict

from bot.chat.phrases import counted, shown
from bot.chat.screen import Button, Item, Screen, bold, note
from bot.hosts.wow.rounds import Wow, cards, scored
from bot.table.screens import done_button, list_is_shut, writing_buttons
from games.wow.view import OwnList

_OFFERED_ON_RECEIPT = 2


def receipt(open_table: Wow, own: OwnList, *, by_form: bool) -> Screen:
    # A DM that is read back after an outage is about to get a new deadline.
    deadline = (
        (" · time is up ", open_table.ends) if not open_table.job.interrupted(open_table.table.id) else ()
    )
    reminder = (cards(own.flip), *deadline)
    return Screen("", [reminder, *judged(open_table, own)], list_buttons(open_table, own, by_form=by_form))


def judged(open_table: Wow, own: OwnList) -> list[Item]:
    lexicon = open_table.lexicon
    good = [verdict for verdict in own.verdicts if verdict.points]
    body = list_is_shut(own.written, open_table.state.options.seconds)
    if good:
        worth = counted(sum(verdict.points for verdict in good), "point")
        words = (
            scored(shown(v.word, lexicon), v.points)
            + (f" (for {shown(v.entry, lexicon)})" if v.entry != v.word else "")
            for v in good
        )
        body.append(("✅ ", bold(f"{counted(len(good), 'word')}, up to {worth}: "), ", ".join(words)))
    refused = defaultdict(list)
    for verdict in own.verdicts:
        if verdict.fault:
            refused[verdict.fault].append(shown(verdict.entry, lexicon))
    for fault, entries in refused.items():
        body.append(("❌ ", ", ".join(entries), f": {fault}"))
    if not own.verdicts:
        body.append(("Your list is empty.",))
    if own.appealed:
        appealed = ", ".join(shown(entry, lexicon) for entry in own.appealed)
        body.append(note(f"The table will vote after the reveal on: {appealed}"))
    return body


def list_buttons(open_table: Wow, own: OwnList, *, by_form: bool) -> list[list[Button]]:
    buttons = [writing_buttons(open_table) if by_form else [done_button(open_table)]]
    if own.appealable:
        offers = appeal_buttons(open_table, own.appealable[-_OFFERED_ON_RECEIPT:])
        if len(own.appealable) > _OFFERED_ON_RECEIPT:
            offers.append(
                open_table.button("Appeal another" if offers else "Appeal a word", "appeal", this_step=True)
            )
        buttons += [offers] if offers else []
    return buttons


def appeal_buttons(open_table: Wow, entries: list[str]) -> list[Button]:
    lexicon = open_table.lexicon
    judge = open_table.state.judge(lexicon)
    buttons = []
    for entry in entries:
        for word in judge.offers(entry):
            label = f"Appeal {shown(entry, lexicon)}" + (f" as {word}" if word != entry else "")
            verb = f"appeal {entry}" + (f" {word}" if word != entry else "")
            buttons.append(open_table.button(label, verb, this_step=True))
    return buttons
