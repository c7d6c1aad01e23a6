"""The reveal: a line for each player, the best steals, and the words worth knowing."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bot.for_games import (
    Item,
    Line,
    OpenTable,
    Screen,
    bold,
    break_footer,
    counted,
    joined,
    key_prefix,
    listed,
    note,
    shown,
    struck,
    usable_by,
    weight,
)
from bot.hosts.wow.receipts import offered_appeals, reveal_slot
from bot.hosts.wow.rounds import Wow, heading, ranking, scored, total
from games.wow.view import View, own_list, view

_STEALS = 3
_NAMED_VICTIMS = 3
_OWN_WORDS = 20
_ROOM_FOR_OWN = 500  # Of a message's length, for what a DM adds about its reader's own words.


def reveal(open_table: Wow) -> Screen:
    """Gives the channel's reveal, and puts it in each DM: in place of the receipt, if that is in sight."""
    state, table, lexicon = open_table.state, open_table.table, open_table.lexicon
    public = view(state, None, lexicon)
    footer, onward = break_footer(open_table, last=public.last_round)
    buttons = [*onward, open_table.button("Score sheet", "status")]
    title, lesson = f"Reveal · {heading(public)}", worth_knowing(open_table, public)
    for most in _word_limits(public):
        scores = [*_scores(open_table, public, most), *_steals(open_table, public)]
        screen = Screen(title, [*scores, *lesson, footer], [buttons])
        if weight(screen) <= open_table.job.capabilities.max_length - _ROOM_FOR_OWN:
            break
    if most is not None or any(reading.crossed for reading in public.readings):
        whole, prefix = Screen(title, in_full(open_table, public)), key_prefix(table.channel, at_table=True)
        buttons.append(open_table.job.behind("Whole reveal", whole, prefix))

    for seat in table.attentive:
        if seat.gets_dms and seat.id in state.lists:
            body = [*scores, *_own(open_table, public, seat.id, most), *lesson, footer]
            rows = [buttons, offered_appeals(open_table, own_list(state, seat.id, lexicon, latest=()))]
            personal = usable_by(table, seat.id, Screen(title, body, rows))
            open_table.tell(seat.id, personal, slot=reveal_slot(state, seat.id), copy=True)
    appeal = [open_table.button("Appeal a word", "appeal", this_step=True)] if public.may_appeal else []
    return replace(screen, buttons=[[*buttons, *appeal]])


def in_full(open_table: OpenTable[Any], view: View) -> list[Item]:
    """Every word that each player read, and every word of theirs that was crossed out."""
    body: list[Item] = []
    for player in _scorers(view):
        body.append(_score(open_table, view, player, None))
        if crossed := _crossed_out(open_table, view, player):
            body.append(note("crossed out: ", *joined(crossed)))
    return body


def _word_limits(view: View) -> Sequence[int | None]:
    """How many words to show for each player, most first. None is all of them."""
    players = len(view.sheet[-1])
    return (None, 12, 6, 2) if players <= 3 else (2, 1, 0) if players <= 8 else (1, 0)


def _scorers(view: View) -> list[str]:
    return [player for player in ranking(view) if player in view.sheet[-1]]


def _scores(open_table: Wow, view: View, most: int | None) -> list[Item]:
    body: list[Item] = [_score(open_table, view, player, most) for player in _scorers(view)]
    if passed := [shown(appeal.word, open_table.lexicon) for appeal in view.appeals if appeal.passed]:
        body.append(note(f"Counted on appeal: {', '.join(passed)}"))
    if view.home:
        body.append(("🏁 ", bold(open_table.name(view.home)), " reached the target first."))
    return body


def _score(open_table: OpenTable[Any], view: View, player: str, most: int | None) -> Line:
    words = _some(_read_by(open_table, view, player), most)
    name = bold(f"{open_table.marked_name(player)} +{view.sheet[-1][player]}")
    return name, f" (total {total(view, player)})", *((": ", *words) if words else ())


def _steals(open_table: Wow, view: View) -> list[Item]:
    """The words that cost the other players most."""
    steals = [reading for reading in view.readings if reading.crossed]
    steals.sort(key=lambda reading: -reading.points * len(reading.crossed))
    lines: list[Item] = []
    for steal in steals[:_STEALS]:
        names = [open_table.name(player) for player in steal.crossed]
        victims = listed(names) if len(names) <= _NAMED_VICTIMS else counted(len(names), "player")
        word = bold(shown(steal.word, open_table.lexicon))
        lines.append((f"✂️ {open_table.name(steal.player)} stole ", word, f" from {victims}."))
    return lines


def _own(open_table: Wow, view: View, player: str, most: int | None) -> list[Item]:
    """What became of the player's own words, where the lines for everyone leave that out."""
    read, crossed = _read_by(open_table, view, player), _crossed_out(open_table, view, player)
    lines: list[Item] = []
    if most is not None and len(read) > most:
        lines.append(note("You scored with ", *_some(read, _OWN_WORDS)))
    if crossed:
        lines.append(note("You had these crossed out: ", *_some(crossed, _OWN_WORDS // 4)))
    return lines


def _read_by(open_table: OpenTable[Any], view: View, player: str) -> list[Line]:
    lexicon = open_table.lexicon
    return [(scored(shown(r.word, lexicon), r.points),) for r in view.readings if r.player == player]


def _crossed_out(open_table: OpenTable[Any], view: View, player: str) -> list[Line]:
    """Each word of theirs that another read first, and who that was."""
    return [
        (struck(shown(reading.crossed[player], open_table.lexicon)), f" by {open_table.name(reading.player)}")
        for reading in view.readings
        if player in reading.crossed
    ]


def worth_knowing(open_table: Wow, view: View) -> list[Item]:
    if view.lesson is None:
        return []
    lesson, lines = view.lesson, list[Item]()
    if gem := lesson.gem:
        finder = f" ({open_table.name(gem.player)})" if gem.player else ""
        lines.append(("📖 Word of the round: ", bold(gem.word), f"{finder}: {gem.meaning}"))
    if lesson.familiar:
        missed = f"Nobody found {listed(lesson.missed, 'or')}." if lesson.missed else "You found them all!"
        lines.append(note(f"These cards had {counted(lesson.familiar, 'familiar word')}. {missed}"))
    return lines


def _some(items: Sequence[Line], most: int | None) -> Line:
    if most is None or len(items) <= most:
        return joined(items)
    return (*joined(items[:most]), ", …") if most else ()
