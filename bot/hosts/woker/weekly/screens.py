"""The pieces that the week's screens share: its words, its standings, and a result that spoils nothing."""

from collections.abc import Callable, Sequence
from datetime import date

from bot.chat.phrases import counted, place
from bot.chat.picture import Cards, Pile
from bot.chat.screen import Item, Line, bold, note
from bot.hosts.woker.hands import faces
from bot.storage.challenge import Hand, Total
from bot.storage.weekly import Week
from games.woker import Play
from games.woker.options import WRITING_SECONDS
from games.woker.weekly import WORDS_A_WEEK
from games.words.lexicon import Lexicon

TITLE = "Words of the Week"
NO_WORDS = "This deck cannot spell five familiar words, so a moderator has to set the week's words."
PITCH: Line = (
    bold("The challenge:"),
    f" five private hands, {WRITING_SECONDS} seconds each, one try. Each can spell one of the five words.",
)
_LONGEST_NAME = 32  # So that the post fits one message, whoever wins.


def dated(week: Week) -> str:
    wednesday = date.fromordinal(week.day)
    return f"week of {wednesday.day} {wednesday:%b}"


def word_list(week: Week, lexicon: Lexicon) -> list[Item]:
    if not week.deal.words:
        return [(NO_WORDS,)]
    lines: list[Item] = [(bold("This week's words"), " score double in every WOKER game:")]
    for word in week.deal.words:
        meaning = lexicon.define(word)
        lines.append(("• ", bold(word), f": {meaning}" if meaning else ""))
    return lines


def word_cards(week: Week) -> Cards | None:
    words, deck = week.deal.words, week.deal.deck
    if not words or not set("".join(words)) <= set(deck.points):  # A joker stands in for some letter.
        return None
    return Cards(
        f"This week's words: {', '.join(words)}.", tuple(Pile("", faces(word, deck)) for word in words)
    )


def short_name(total: Total) -> str:
    return total.name if len(total.name) <= _LONGEST_NAME else total.name[: _LONGEST_NAME - 1] + "…"


def position(total: Total, players: int) -> str:
    ending = (
        "th" if total.rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(total.rank % 10, "th")
    )
    return f"{total.rank:,}{ending} of {players:,}"


def streak(weeks: int) -> str:
    return f" · 🔥 {weeks} weeks running" if weeks > 1 else ""


def standings(
    totals: Sequence[Total], more: Callable[[Total], str], most: int | None = None, viewer: str | None = None
) -> list[Item]:
    """The best few, and the viewer wherever they stand. `more` gives the end of each line."""

    def line(total: Total) -> Line:
        unfinished = f" ({total.hands} of {WORDS_A_WEEK} hands)" if total.hands < WORDS_A_WEEK else ""
        points = counted(total.score, "point")
        return f"{place(total.rank)} ", bold(short_name(total)), f" · {points}{unfinished}{more(total)}"

    top = totals[:most]
    lines: list[Item] = [line(total) for total in top]
    lines += [line(total) for total in totals[len(top) :] if total.person == viewer]
    if len(totals) > len(top):
        lines.append(note(f"{counted(len(totals), 'player')} in all."))
    return lines


def found_its_word(play: Play | None, week: Week) -> bool:
    return bool(play and any(word.word in week.deal.words for word in play.words))


def share_line(week: Week, hands: Sequence[Hand], total: Total) -> str:
    """Each player has their own order of hands, so the squares tell nobody which is which."""
    found = [found_its_word(hand.play, week) for hand in hands]
    squares = "".join("🟩" if each else "⬜" for each in found)
    return (
        f"WOKER challenge, {dated(week)}: {counted(total.score, 'point')} · "
        f"{squares} {sum(found)} of {WORDS_A_WEEK} words{streak(total.streak)}"
    )
