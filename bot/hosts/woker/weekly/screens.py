"""The pieces that the week's screens share: its words, its standings, and a result that spoils nothing."""

from bot.for_games import (
    DEFAULT,
    Attempt,
    Button,
    Cards,
    Edition,
    Item,
    Job,
    Line,
    Pile,
    bold,
    counted,
    lexicon_of,
    name_of,
    place,
    settings,
    standings,
)
from bot.hosts.woker.hands import faces
from bot.hosts.woker.weekly.buttons import play_button
from bot.hosts.woker.weekly.weeks import deal_of
from games.woker import Play
from games.woker.options import WRITING_SECONDS
from games.woker.weekly import WORDS_A_WEEK

TITLE = "Words of the Week"
NO_WORDS = "This deck cannot spell five familiar words, so a moderator has to set the week's words."
PITCH: Line = (
    bold("The challenge:"),
    f" five private hands, {WRITING_SECONDS} seconds each, one try. Each can spell one of the five words.",
)


def dated(week: Edition) -> str:
    return f"week of {week.date.day} {week.date:%b}"


async def word_list(job: Job, week: Edition) -> list[Item]:
    if not (words := deal_of(week).words):
        return [(NO_WORDS,)]
    game = "WOKER game" if week.language == DEFAULT else f"WOKER game in {name_of(week.language)}"
    lines: list[Item] = [(bold("This week's words"), f" score double in every {game}:")]
    lexicon, own = (
        await lexicon_of(job, week),
        (await settings.settings_of(job, week.server)).meanings,
    )
    for word in words:
        meaning = own.get(word) or lexicon.define(word)
        lines.append(("• ", bold(lexicon.written(word)), f": {meaning}" if meaning else ""))
    return lines


def word_cards(week: Edition) -> Cards | None:
    deal = deal_of(week)
    words, deck = deal.words, deal.deck
    if not words or not set("".join(words)) <= set(deck.points):  # A joker stands in for some letter.
        return None
    return Cards(
        f"This week's words: {', '.join(words)}.", tuple(Pile("", faces(word, deck)) for word in words)
    )


def streak(weeks: int) -> str:
    return f" · 🔥 {weeks} weeks running" if weeks > 1 else ""


def score_line(attempt: Attempt, label: str) -> Line:
    unfinished = f" ({attempt.rounds} of {WORDS_A_WEEK} hands)" if attempt.rounds < WORDS_A_WEEK else ""
    return (
        f"{place(attempt.place or 0)} ",
        bold(label),
        f" · {counted(attempt.points or 0, 'point')}{unfinished}",
    )


def found_its_word(play: Play, week: Edition) -> bool:
    words = deal_of(week).words
    return any(word.word in words for word in play.words)


def next_hand_button(server: str, played: int) -> Button:
    return play_button(
        server, "Your result" if played == WORDS_A_WEEK else f"Play hand {played + 1}" if played else "Play"
    )


def share_line(week: Edition, attempt: Attempt, players: int, of_the_best: int | None = None) -> str:
    """`of_the_best` is a percentage, which is secret until the week is over."""
    result = f"{counted(attempt.points or 0, 'point')} · {standings.position(attempt, players)}"
    ending = " so far" if of_the_best is None else f" · {of_the_best}% of the best possible"
    return f"WOKER challenge, {dated(week)}: {result}{ending}{streak(attempt.streak)}"
