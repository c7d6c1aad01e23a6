"""What practice shows: the way in, a round's cards, and its result with the review."""

from collections.abc import Mapping

from bot.for_games import (
    Button,
    Item,
    Level,
    Screen,
    Value,
    action,
    bold,
    computer_seat,
    counted,
    note,
    words_note,
    words_typed,
    writing_buttons,
)
from bot.hosts.wow import rounds, scores
from bot.hosts.wow.practice import record
from bot.hosts.wow.review import reviewed
from bot.hosts.wow.rounds import Wow
from bot.storage.games.wow import Record
from games.wow.review import review
from games.wow.standings import is_last_round
from games.wow.state import State
from games.wow.view import view

NAME = "wowpractice"
START = "Start round"


def introduction(
    level: Level, length: int, words: Mapping[str, Value], records: Mapping[str, Record], *, in_dm: bool
) -> Screen:
    rival, terms = computer_seat(level).name, f"{length}{words_typed(words)}"
    body: list[Item] = [
        (f"You against {rival} 🤖 ({level}), for {counted(length, 'round')}. Only you see it.",),
        ("Two cards give a first and a last letter. List as many words as you can that fit.",),
        *words_note(words),
        (bold(START), " flips the cards and starts your 60 seconds."),
        *record.lines(records),
    ]
    start = Button(START, action(f"{NAME} start {level} {terms}", in_place=in_dm), "primary")
    others = [
        Button(f"{other.title()} bot", action(f"wow practice {other} {terms}", in_place=True))
        for other in Level
        if other is not level
    ]
    return Screen("WOW practice", body, [[start, *others, Button("Rules", action("wow rules"))]])


def flip(open_table: Wow, *, in_dm: bool) -> Screen:
    player = open_table.table.host
    seen = view(open_table.state, player, open_table.lexicon)
    if in_dm:
        return rounds.flip_in_dm(open_table, seen, player)
    return rounds.flip(open_table, seen, "Press Enter words.", [], writing_buttons(open_table))


def result(open_table: Wow, *, in_dm: bool, onward: bool = True) -> Screen:
    """The round just revealed, with the review and, if `onward`, the way on."""
    state, player, lexicon = open_table.state, open_table.table.host, open_table.lexicon
    seen = view(state, player, lexicon)
    body = [
        *scores.in_full(open_table, seen),
        *reviewed([review(state.judge(lexicon), state.lists[player].entries)]),
    ]
    if not is_last_round(state):
        body.append(note(f"Round {state.number + 1} waits for you. {START} starts its clock."))
        start = open_table.button(START, "next", "primary", this_step=True, in_place=in_dm)
        return Screen(f"Reveal · {rounds.heading(state)}", body, [[start]] if onward else [])
    rival = open_table.table.seats[1]
    own, other = state.total(player), state.total(rival.id)
    name = open_table.marked_name(rival.id)
    title = (
        f"🏆 You beat {name}, {own} to {other}"
        if own > other
        else f"{name} wins, {other} to {own}"
        if own < other
        else f"You tie with {name} on {own}"
    )
    if own > other and not is_won(state):
        body.append(note(f"A win in your stats needs {record.COUNTED_ROUNDS} rounds."))
    return Screen(title, [(rounds.heading(state),), *body], [_again(open_table)])


def left(open_table: Wow) -> Screen:
    return Screen(body=[("That practice game is over.",)], buttons=[_again(open_table)])


def is_won(state: State) -> bool:
    """Whether the person has won a game that was played out, and long enough to count."""
    person, rival = state.players
    played_out = state.revealed and is_last_round(state) and state.number >= record.COUNTED_ROUNDS
    return played_out and state.total(person.id) > state.total(rival.id)


def _again(open_table: Wow) -> list[Button]:
    state, levels = open_table.state, list(Level)
    level = state.players[1].level or Level.EASY
    terms = f"{state.options.rounds}{words_typed(open_table.table.options)}"
    buttons = [Button("Play again", action(f"wow practice {level} {terms}"), "primary")]
    if is_won(state) and level is not Level.HARD:
        harder = levels[levels.index(level) + 1]
        buttons.append(Button(f"Try {harder}", action(f"wow practice {harder} {terms}")))
    return buttons
