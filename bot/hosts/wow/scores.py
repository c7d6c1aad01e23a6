"""The reveal: who scored what, and the words worth knowing."""

from collections.abc import Sequence

from bot.chat.paging import key_prefix, weight
from bot.chat.phrases import counted, listed, shown
from bot.chat.screen import Item, Line, Screen, bold, joined, note
from bot.hosts.wow.rounds import Wow, crossed_out, heading, ranking, read_by, total
from bot.table.screens import break_footer
from games.wow.view import View


def reveal(open_table: Wow, view: View) -> Screen:
    """Every word if there is room. If not, as many for each player as fit, with the rest a button away."""
    footer, onward = break_footer(open_table, last=view.last_round)
    buttons = [*onward, open_table.button("Score sheet", "status")]
    if view.may_appeal:
        buttons.append(open_table.button("Appeal a word", "appeal", this_step=True))
    whole = _scores(open_table, view, None)
    for most in (None, 12, 6, 3, 0):
        body = whole if most is None else _scores(open_table, view, most)
        screen = Screen(f"Reveal · {heading(view)}", [*body, *_lesson(open_table, view), footer], [buttons])
        if weight(screen) <= open_table.job.capabilities.max_length:
            break
    if most is not None:
        prefix = key_prefix(open_table.table.channel, at_table=True)
        buttons.append(open_table.job.behind("Whole reveal", Screen(screen.title, whole), prefix))
    return screen


def _scores(open_table: Wow, view: View, most: int | None) -> list[Item]:
    points = view.sheet[-1]
    body: list[Item] = []
    for player in filter(points.__contains__, ranking(view)):
        words = _some([(word,) for word in read_by(open_table, view, player)], most)
        name = bold(f"{open_table.marked_name(player)} +{points[player]}")
        body.append((name, f" (total {total(view, player)})", *((": ", *words) if words else ())))
        if crossed := _some(crossed_out(open_table, view, player), most and most // 2):
            body.append(note("crossed out: ", *crossed))
    if passed := [shown(appeal.word, open_table.lexicon) for appeal in view.appeals if appeal.passed]:
        body.append(note(f"Counted on appeal: {', '.join(passed)}"))
    if view.home:
        body.append(("🏁 ", bold(open_table.name(view.home)), " reached the target first."))
    return body


def _lesson(open_table: Wow, view: View) -> list[Item]:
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
    return (*joined(items[:most]), f", and {counted(len(items) - most, 'other word')}") if most else ()
